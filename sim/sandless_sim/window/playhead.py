"""Where a replay has got to, and the ways to move it."""

from bisect import bisect_left, bisect_right

from sandless.backend import MILLISECOND, Button, Edge, Event
from sandless.gamekit.sounds import Sound
from sandless.recording.replay import Moment, Replay

# An edge counts only once it has lasted, so a step goes this far past it, to where its result shows.
SETTLED = 30 * MILLISECOND


class Playhead:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.position, self.is_playing = replay, 0, True
        self._positions = [moment.position for moment in replay.moments]
        self._stops = _stops(replay)

    @property
    def passed(self) -> int:
        """How many of the moments are behind it."""
        return bisect_right(self._positions, self.position)

    def run(self, duration: int) -> list[Sound]:
        """Lets time pass, and gives the sounds on the way."""
        if not self.is_playing:
            return []
        sounds = self._move_on(self.position + duration)
        self.is_playing = self.position < self.replay.length
        return sounds

    def pause_or_play(self) -> None:
        """At the end, it plays from the start."""
        self.is_playing = not self.is_playing
        if self.is_playing and self.position == self.replay.length:
            self.position = 0

    def step(self) -> list[Sound]:
        self.is_playing = False
        return self._move_on(self._stops[min(bisect_right(self._stops, self.position), len(self._stops) - 1)])

    def step_back(self) -> None:
        self.go_to(self._stops[max(bisect_left(self._stops, self.position) - 1, 0)])

    def go_to(self, position: int) -> None:
        """And pauses there."""
        self.position, self.is_playing = min(max(position, 0), self.replay.length), False

    def _move_on(self, position: int) -> list[Sound]:
        passed, self.position = self.passed, min(position, self.replay.length)
        return [sound for moment in self.replay.moments[passed : self.passed] for sound in moment.sounds]


def _stops(replay: Replay) -> list[int]:
    """One for each press, message, sound or restart. A press's bounce and its sound share its stop."""
    stops = [0]
    for moment in filter(_is_worth_a_stop, replay.moments):
        if moment.position > stops[-1]:
            has_edge = any(isinstance(event, Edge) for event in moment.events)
            stops.append(min(moment.position + SETTLED * has_edge, replay.length))
    return [*stops, replay.length]


def _is_worth_a_stop(moment: Moment) -> bool:
    return bool(moment.sounds) or moment.is_restart or not all(map(_is_idle_release, moment.events))


def _is_idle_release(event: Event) -> bool:
    """Only Dispute acts as it comes up."""
    return isinstance(event, Edge) and not event.down and event.control is not Button.DISPUTE
