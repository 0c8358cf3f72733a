"""A plain timer, for any other game that comes with sand."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from sandless.backend import Button, Control
from sandless.gamekit.options import Choices, Option, seconds_of, seconds_option
from sandless.gamekit.phases import Ready, Running
from sandless.gamekit.play import Move, Play, Seen
from sandless.gamekit.sounds import Sound


@dataclass(frozen=True)
class Timer(Play):
    seconds: float

    def press(self, control: Control, clock: int) -> Move | None:
        match self.phase, control:
            case Ready() | Running(), Button.CORRECT:
                return Move(self.at(Running.begin(clock, self.seconds)), "timer started", moves_on=True)
            case Running(), Button.PASS:
                return Move(self.at(Ready()), "timer stopped", Sound.PASS)
            case Running(), Button.DISPUTE:
                return self.refuse()
        return None

    def follow(self, clock: int) -> Self:
        return self.at(Ready())

    @property
    def choices(self) -> Choices:
        return {"seconds": self.seconds}


class TimerOffer(NamedTuple):
    seconds: float

    @property
    def options(self) -> tuple[Option, ...]:
        return (seconds_option(self.seconds, usual=(10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)),)

    def begin(self, choices: Choices, seen: Seen, chance: Random) -> Timer:
        return Timer(Ready(), seconds_of(choices))

    def describe(self) -> list[str]:
        return [f"runs for {self.seconds} s"]
