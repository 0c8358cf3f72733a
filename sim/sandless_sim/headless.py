"""A backend in real time with nothing to see, hear or press. The pages are all of those."""

import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from sandless.backend import SECOND, Event, Frame, Tune

LONGEST_WAIT = SECOND  # on Windows, Ctrl-C is not heard during one


class Headless:
    def __init__(self) -> None:
        self._posted = SimpleQueue[Event]()

    def now(self) -> int:
        return time.perf_counter_ns()

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        while (left := LONGEST_WAIT if until is None else until - self.now()) > 0:
            with suppress(Empty):
                return [self._posted.get(timeout=min(left, LONGEST_WAIT) / SECOND)], self.now()
        return [], self.now()

    def post(self, event: Event) -> None:
        self._posted.put(event)

    def play(self, tune: Tune) -> None:
        pass

    def show(self, frame: Frame) -> None:
        pass

    def power_off(self) -> None:
        """Only the menu asks for this, and no page can reach it."""

    def self_test(self) -> None:
        """Nor this."""

    def write_report(self, with_game: bool) -> None:
        """Nor this."""
