"""The screens that games share. Their moments are on the game's own clock, which stops when it does."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from sandless.backend import SECOND

LAST_SECONDS = 5  # of a turn, which tick and look urgent
BUZZER_SECONDS = 1.5


@dataclass(frozen=True)
class Phase:
    screen: ClassVar[str]


@dataclass(frozen=True)
class Timed(Phase):
    ends: int


class Ready(Phase):
    screen = "ready"


@dataclass(frozen=True)
class Running(Timed):
    screen = "turn"
    lasts: int

    @classmethod
    def begin(cls, clock: int, seconds: float) -> Self:
        lasts = round(seconds * SECOND)
        return cls(clock + lasts, lasts)

    @property
    def began(self) -> int:
        return self.ends - self.lasts


@dataclass(frozen=True)
class Buzzer(Timed):
    screen = "buzzer"
    timed_out: bool

    @classmethod
    def begin(cls, clock: int, seconds: float, timed_out: bool) -> Self:
        return cls(clock + round(seconds * SECOND), timed_out)


class Verdict(Phase):
    screen = "verdict"


@dataclass(frozen=True)
class Tally(Phase):
    screen = "tally"
    count: int

    def mend(self, change: int) -> Self:
        return replace(self, count=max(0, self.count + change))


class RoundEnd(Phase):
    screen = "round"


class Over(Phase):
    screen = "over"
