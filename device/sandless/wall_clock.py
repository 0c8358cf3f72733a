"""The date, on a machine that may not know it and may be put right at any moment."""

import time

from sandless.backend import SECOND
from sandless.box.tonight import Calendar

TOLERANCE = 2  # seconds
_STEADY = getattr(time, "CLOCK_BOOTTIME", getattr(time, "CLOCK_MONOTONIC", None))  # it runs on in a sleep


def uptime() -> float:
    return time.monotonic() if _STEADY is None else time.clock_gettime(_STEADY)


class WallClock:
    def __init__(self) -> None:
        self._zero = self._system_zero = time.time() - uptime()

    def unmoved(self) -> float:
        """The date as it would be if nothing had put the clock right since the program began."""
        return self._zero + uptime()

    def calendar(self, now: int) -> Calendar:
        return Calendar(self.unmoved() - now / SECOND)

    def check(self, calendar: Calendar, now: int) -> Calendar | None:
        """A new calendar, if the system's clock has been set or the machine has slept."""
        moved, system_zero = calendar.moved, time.time() - uptime()
        if abs(system_zero - self._system_zero) > TOLERANCE:
            moved, self._system_zero = system_zero - self._zero, system_zero
        zero = self.calendar(now).zero + moved
        is_same = abs(zero - calendar.zero) < TOLERANCE and moved == calendar.moved
        return None if is_same else calendar._replace(zero=zero, moved=moved)
