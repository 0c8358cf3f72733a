"""Plays a recording again, through the same core that the box ran."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from sandless.backend import Event
from sandless.box.state import State, advance
from sandless.box.timeline import Timeline
from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.sounds import Sound
from sandless.recording import file, values
from sandless.screens.picture import Painter


class Moment(NamedTuple):
    """One step of the loop. Positions are nanoseconds from the start, and run on over a restart."""

    position: int
    now: int  # on the box's own clock
    state: State
    events: Sequence[Event] = ()
    sounds: Sequence[Sound] = ()
    is_restart: bool = False


class Replay(NamedTuple):
    painter: Painter
    steps: Sequence[Moment]
    moments: Sequence[Moment]  # the steps at which something happened

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises a Mistake."""
        lines, steps, run = file.lines(path), list[Moment](), None
        try:
            for kind, now, rows in lines:
                if kind == "open":
                    lights, state = values.read(rows)
                    is_restart, run = run not in (None, state.navigation.run), state.navigation.run
                    timeline, events, sounds = Timeline.begin(state), (), list[Sound]()
                else:
                    is_restart, events = False, values.read(rows) if rows else ()
                    timeline, sounds = timeline.step(events, now)
                position = steps[-1].position + (1 if is_restart else now - steps[-1].now) if steps else 0
                steps.append(Moment(position, now, timeline.present, events, sounds, is_restart))
            moments = [step for step in steps if step.events or step.sounds or step.is_restart]
            return cls(Painter(lights), steps, moments)
        except Exception as error:  # its checksums hold, so it can only be from code that differs
            what = f"cannot be played by this copy of sandless ({type(error).__name__})."
            raise Mistake(Where(str(path)), f"{what} Replay it with the one that made it.") from None

    @property
    def length(self) -> int:
        return self.steps[-1].position

    def state_at(self, position: int) -> State:
        position = min(max(position, 0), self.length)
        step = self.steps[bisect_right(self.steps, position, key=lambda step: step.position) - 1]
        return advance(step.state, step.now + position - step.position, [])
