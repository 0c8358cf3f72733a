"""The window's own time, which a developer can stop or move on."""

import time
from typing import NamedTuple


def real_time() -> int:
    return time.perf_counter_ns()  # on Windows, monotonic() moves in steps of 16 ms before Python 3.13


class Running(NamedTuple):
    ahead: int  # of real time


class Frozen(NamedTuple):
    at: int


class Clock:
    """It never goes back. Any thread may read it."""

    def __init__(self) -> None:
        self._motion: Running | Frozen = Running(0)

    @property
    def is_frozen(self) -> bool:
        return isinstance(self._motion, Frozen)

    def now(self) -> int:
        motion = self._motion
        return motion.at if isinstance(motion, Frozen) else real_time() + motion.ahead

    def freeze(self) -> None:
        self._motion = Frozen(self.now())

    def thaw(self) -> None:
        self._motion = Running(self.now() - real_time())

    def move_on_to(self, moment: int) -> None:
        if moment > self.now():
            self._motion = Frozen(moment) if self.is_frozen else Running(moment - real_time())
