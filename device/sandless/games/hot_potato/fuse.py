"""The secret clock: how long a round lasts, and how it ticks."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from sandless.backend import MILLISECOND, SECOND

FIRST_GAP, LAST_GAP = 3 * SECOND // 2, SECOND // 4  # between ticks, at the start and at the longest time


class Fuse(NamedTuple):
    shortest: float  # seconds
    longest: float
    seed: int

    def length(self, draw: int, burnt: int = 0) -> int:
        """The secret time of that number, for a round that has run for `burnt` already."""
        least = max(round(self.shortest * 1000), burnt // MILLISECOND + 1)
        most = max(round(self.longest * 1000), least)
        return Random(f"{self.seed} {draw}").randint(least, most) * MILLISECOND

    @property
    def ticks(self) -> tuple[int, ...]:
        """They are the same in every round, so they tell how long it has run and nothing of its end."""
        return _ticks(round(self.longest * SECOND))


@lru_cache(maxsize=2)
def _ticks(longest: int) -> tuple[int, ...]:
    ticks = [FIRST_GAP]
    while (last := ticks[-1]) < longest:
        gap = FIRST_GAP * (LAST_GAP / FIRST_GAP) ** (last / longest)
        ticks.append(last + round(gap / MILLISECOND) * MILLISECOND)
    return tuple(ticks)
