"""The one description of a game. docs/add-a-game.md shows how to write one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Any, ClassVar, NamedTuple

from sandless.backend import Notice
from sandless.gamekit.cards import Deck, distinct
from sandless.gamekit.cast import Cast
from sandless.gamekit.options import Choices, Flag, Option
from sandless.gamekit.party import Party, Word
from sandless.gamekit.piles import Seen
from sandless.gamekit.play import Correction, Json, Move, Play
from sandless.gamekit.save_format import SaveFormat
from sandless.gamekit.settings import Setting, Values


class Page(NamedTuple):
    """One screenful of "how to play"."""

    title: str
    text: str
    on_pages: str | None = None  # in its place on a phone, where the buttons differ


class Needs(NamedTuple):
    players: range = range(0)  # how many. Without teams, numbered players make up too few
    teams: int = 0  # how many, unless it has an option `teams`
    guests_words: bool = False
    suggests_words: bool = False  # whether the host's page ticks the guests' words while any are unplayed
    decks: bool = False  # whether it has the option `cards`. `check_decks` says which ones suit it
    shipped_deck: str | None = None  # its own or another game's, by the name of its file in config/cards


class Column(NamedTuple):
    """A column of the league: the total of one key of each player's results, or one total over another."""

    heading: str
    total: str
    per: str | None = None


class PastGame(NamedTuple):
    """A finished game, as the history has it. A restored one may lack any key but a player's `name`."""

    options: Choices
    players: Sequence[Json]


class Table(NamedTuple):
    """All that a game begins with."""

    choices: Choices
    cast: Cast
    handicaps: Mapping[str, Choices]  # by name, in lower case
    words: tuple[Word, ...]  # the guests', if it takes them
    seen: Seen
    decks: Mapping[str, Sequence[Deck]] = {}  # those that the choices and the handicaps name
    undrawable: frozenset[str] = (
        frozenset()
    )  # those decks' cards and the guests' words that the OLED cannot draw
    has_pages: bool = False  # whether there is a page open, or no box
    has_box: bool = True  # if so, its OLED may come to show any card
    names: Mapping[int, str] = {}  # of everybody in the party, by id, as a word gives its author
    history: Sequence[PastGame] = ()  # its own recent games, the latest first, if it `reads_history`

    @property
    def unplayed(self) -> tuple[str, ...]:
        """The guests' words that no game has dealt, each once."""
        return distinct(word.text for word in self.words if word.text.casefold() not in self.seen)


class Game(ABC):
    """The class is the game as shipped. An instance is the game under one owner's settings."""

    rank: ClassVar[int] = 50  # in the menu, lowest first
    needs: ClassVar[Needs] = Needs()
    columns: ClassVar[tuple[Column, ...]] = ()
    settings: ClassVar[tuple[Setting, ...]]  # whose shipped values are in the folder's defaults.yaml
    flags: ClassVar[Mapping[str, Flag]]  # by the option that each one chooses
    save_format: ClassVar[SaveFormat]

    lesson: tuple[Page, ...]
    categories: Mapping[str, str] = {}  # which may head a deck's columns, by the colours that stand for them
    usual_categories: Mapping[str, str] = {}  # the same, as shipped

    def __init__(self, name: str, values: Values) -> None:
        self.name, self.title, self.values = name, title_of(name), values

    @abstractmethod
    def options(self, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
        """Given how many of the party play, and the decks that suit it."""

    def why_not(self, table: Table) -> str | None:
        """Why it cannot begin yet, in a sentence for the host. The table has no decks yet."""
        allowed = self.needs.players
        if allowed and len(table.cast.players) not in allowed:
            return f"{self.title} takes from {allowed[0]} to {allowed[-1]} players."
        return None

    def warnings(self, table: Table) -> list[Notice]:
        """What the table should know, before it begins and as it does. The table has no decks or history."""
        return []

    def reads_history(self, table: Table) -> bool:
        """Whether `begin` needs the table's `history`, which is then read off the loop as the cards are."""
        return False

    def reminder(self, unplayed: int) -> str:
        """What the host should know before beginning, given how many of the guests' words are unplayed."""
        return ""

    @abstractmethod
    def begin(self, table: Table, chance: Random) -> Play: ...

    # Its decks

    def check_decks(self, decks: Sequence[Deck]) -> None:  # noqa: B027
        """Raises a Mistake unless it can play these together. It may see only their first entries."""

    def cards_in(self, deck: Deck) -> Iterable[str]:
        """The entries of a deck that it could deal."""
        return chain.from_iterable(deck.parts())

    def describe_decks(self, decks: Sequence[Deck]) -> str:
        """What it would deal from these, for `sandless check`."""
        return "playable"

    # Putting a play right

    def corrections(self, play: Any, party: Party) -> tuple[Correction, ...]:
        return ()

    def apply(self, play: Any, correction: Correction, value: str, party: Party, clock: int) -> Move:
        return Move(play)

    def look_up(self, play: Any, word: str) -> str | None:
        """What the box can tell a host about a word that is being judged."""
        return None

    # The OLED

    @abstractmethod
    def draw(self, canvas: Any, play: Any, clock: int) -> None:
        """Draws a play on a `screens.canvas.Canvas`. The box adds the buttons' labels."""

    def draw_without_card(self, canvas: Any, play: Any, clock: int) -> None:
        """The same while a phone holds the card, so that the box can face the table."""
        self.draw(canvas, play, clock)

    def score(self, play: Any) -> str:
        """In a few characters, for the pause menu."""
        return ""


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()
