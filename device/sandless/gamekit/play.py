"""A game at one instant, and what a press can do to it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self

from sandless.backend import Control
from sandless.gamekit.options import Choices, Option, Value
from sandless.gamekit.phases import Phase
from sandless.gamekit.piles import Pile
from sandless.gamekit.sounds import Sound

Seen = Mapping[str, frozenset[str]]  # by the name of the pile


class Result(NamedTuple):
    outcome: str
    score: int  # what "highest yet" compares
    rounds: tuple[Mapping[str, int], ...]
    sound: Sound | None


class Move(NamedTuple):
    """What a press did."""

    play: "Play"
    action: str | None = None  # what Undo says it took back; None if the game did not change
    sound: Sound | None = None
    moves_on: bool = False  # a double press must not reach the next screen


class Leave(Enum):
    """A press that ends this game."""

    TO_MENU = auto()
    TO_PLAY_AGAIN = auto()


@dataclass(frozen=True)
class Play(ABC):
    """The box runs its clock, and sees to pause and undo."""

    phase: Phase

    # The box pauses when a clock has run this long with no press.
    pauses_after: ClassVar[int | None] = None

    @abstractmethod
    def press(self, control: Control, clock: int) -> Move | Leave | None:
        """What a press does, if anything."""

    @abstractmethod
    def follow(self, clock: int) -> "Play":
        """What comes when `buzzer`, or a timed screen of the game's own, has run out."""

    @property
    @abstractmethod
    def choices(self) -> Choices:
        """The options it is being played with."""

    def report(self) -> dict[str, object]:
        """The game's own keys for a script's `show`."""
        return {"round": 1}

    @property
    def result(self) -> Result | None:
        """How the game ended, once it is over."""
        return None

    @property
    def colour(self) -> str | None:
        """The colour for the LED."""
        return None

    @property
    def piles(self) -> Mapping[str, Pile]:
        return {}

    @property
    def dealt(self) -> Mapping[str, int]:
        """How many cards of each pile have been shown."""
        return {}

    @property
    def adjustable(self) -> Option | None:
        """An option that the pause menu may change, with its present value as the default."""
        return None

    def adjust(self, value: Value) -> "Play":
        return self

    def at(self, phase: Phase) -> Self:
        return replace(self, phase=phase)

    def refuse(self) -> Move:
        return Move(self, sound=Sound.REFUSED)
