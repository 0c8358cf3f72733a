"""The box as a function of timestamped edges, which may arrive late and out of order.

The state after each recent event is kept. A late edge is applied at its own timestamp, and what followed
it is played again. So a press made just before the deadline counts even if the buzzer has begun.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple, Self

from sandless.backend import Edge, Event, Remote
from sandless.box.messages import take_message
from sandless.box.state import Outputs, Reply, State, advance, next_change, take_edge, take_signal
from sandless.gamekit.sounds import TIMEOUT_LASTS, Cue, Sound

# Each pin has a queue of its own, so after a stall one pin's edges can overtake another's.
# An edge that more events than this have overtaken is dated from the oldest that is remembered.
REMEMBERED = 256

WHEN = attrgetter("at")


class Dated(NamedTuple):
    at: int
    event: Event


class Mark(NamedTuple):
    """The box just after an event."""

    at: int
    state: State


class Timeline(NamedTuple):
    present: State
    now: int
    marks: tuple[Mark, ...]
    events: tuple[Dated, ...]  # each led from one mark to the next
    timeout_ends: int
    begun: tuple[Cue, ...] = ()  # the sounds that playing again must not repeat
    replies: Sequence[Reply] = ()  # from the latest step. Playing again may repeat one

    @classmethod
    def begin(cls, state: State) -> Self:
        return cls(state, state.now, (Mark(state.now, state),), (), timeout_ends=state.now)

    @property
    def wake(self) -> int | None:
        """When `step` is next needed, if nothing happens first."""
        return next_change(self.present)

    def step(self, events: Iterable[Event], now: int) -> tuple[Self, list[Sound]]:
        """The box at `now`, and the sounds to begin."""
        now, oldest, outputs = max(now, self.now), self.marks[0].at, Outputs()
        due = [
            Dated(max(event.at, oldest) if isinstance(event, Edge | Remote) else now, event)
            for event in events
        ]
        timeline = self._take(due, outputs) if due else self
        now = max(now, timeline.now)
        present = advance(timeline.present, now, outputs)
        replies = [each for each in outputs if isinstance(each, Reply)]
        cues = [each for each in outputs if isinstance(each, Cue)]
        return timeline._replace(present=present, now=now, replies=replies)._sound(cues)

    def _take(self, due: Sequence[Dated], outputs: Outputs) -> Self:
        earliest = min(map(WHEN, due))
        kept = bisect_right(self.events, earliest, key=WHEN)
        state = self.present if earliest >= self.now else self.marks[kept].state
        due = sorted((*self.events[kept:], *due), key=WHEN)
        marks = []
        for at, event in due:
            state = advance(state, at, outputs)
            if isinstance(event, Edge):
                state = take_edge(state, event._replace(at=at))
            elif isinstance(event, Remote):
                state = take_message(state, event.message, outputs)
            else:
                state = take_signal(state, event)
            marks.append(Mark(at, state))
        return self._replace(
            present=state,
            now=due[-1].at,
            marks=(*self.marks[: kept + 1], *marks)[-REMEMBERED - 1 :],
            events=(*self.events[:kept], *due)[-REMEMBERED:],
        )

    def _sound(self, cues: list[Cue]) -> tuple[Self, list[Sound]]:
        if not cues:
            return self, []
        timeout_ends, fresh = self.timeout_ends, []
        for cue in cues:
            if cue.at >= timeout_ends and cue not in self.begun:  # the timeout's second is its own
                fresh.append(cue)
                if cue.sound is Sound.TIMEOUT:
                    timeout_ends = cue.at + TIMEOUT_LASTS
        begun = (*self.begun, *fresh)[-REMEMBERED:]
        return self._replace(timeout_ends=timeout_ends, begun=begun), [cue.sound for cue in fresh]
