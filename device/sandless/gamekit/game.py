"""The one description of a game. docs/add-a-game.md shows how to write one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, NamedTuple

from sandless.gamekit.cards import DeckLibrary
from sandless.gamekit.options import Choices, Flag, Option
from sandless.gamekit.play import Play, Seen
from sandless.gamekit.players import Lineup
from sandless.gamekit.save_format import SaveFormat
from sandless.gamekit.settings import Setting, Values


class Page(NamedTuple):
    """One screenful of "how to play"."""

    title: str
    text: str


class Game(ABC):
    """The class is the game as shipped. An instance is the game under one owner's settings."""

    settings: ClassVar[tuple[Setting, ...]]  # whose shipped values are in the folder's defaults.yaml
    flags: ClassVar[Mapping[str, Flag]]  # by the option that each one chooses
    save_format: ClassVar[SaveFormat]

    lesson: tuple[Page, ...]
    decks: Mapping[str, Any] = {}

    def __init__(self, name: str, values: Values, library: DeckLibrary) -> None:
        self.name, self.title, self.values = name, title_of(name), values

    @abstractmethod
    def options(self, lineup: Lineup) -> tuple[Option, ...]: ...

    @abstractmethod
    def begin(self, choices: Choices, lineup: Lineup, seen: Seen, chance: Random) -> Play: ...

    @abstractmethod
    def draw(self, canvas: Any, play: Any, clock: int) -> None:
        """Draw one of this game's plays on a `screens.canvas.Canvas`."""

    def draw_without_card(self, canvas: Any, play: Any, clock: int) -> None:
        """The same while a phone holds the card, so that the box can face the table."""
        self.draw(canvas, play, clock)

    def score(self, play: Any) -> str:
        """In a few characters, for the pause menu."""
        return ""

    def describe_decks(self) -> list[str]:
        """For `sandless check`."""
        return []


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()
