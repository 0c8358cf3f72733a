"""What players choose before a game, in the menu or with flags."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sandless.backend import Notice
from sandless.gamekit.cards import MIX
from sandless.gamekit.settings import SECONDS, Number

Value = int | float | str
Choices = Mapping[str, Value]

PRINTED, BOX = "printed", "box"
MIX_WITH, NONE = "mix_with", "nothing"
SMALL_TABLE = 8  # players

T = TypeVar("T")


class Flag(NamedTuple):
    """How the command line chooses an option."""

    metavar: str
    help: str


SECONDS_FLAG = Flag("N", "the length of a turn")
CARDS_FLAG = Flag("CARDS", "printed, box, or the name of a deck")
DECK_FLAG = Flag("CARDS", "box, or the name of a deck")


class Option(NamedTuple):
    name: str
    values: tuple[Value, ...]  # those that the menu steps through
    default: Value
    span: Number | None = None  # any number in here will do too
    stand_in: Value | None = None  # for a value that has gone, if not the default
    is_extra: bool = False  # listed under a second Start, so that it costs the others no press
    mixes: bool = False  # any of its values but PRINTED can be joined, as in box+kids
    help: str = ""  # for the host's page, where its label does not say enough
    short: int = 0  # presses go round only so many of the first values, and a hold reaches the rest

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def read(self, text: str) -> Value | None:
        """The value that somebody has typed, if it is allowed."""
        readings: list[Value] = [text, text.lower()]
        with suppress(ValueError):
            readings.append(as_number(text))
        return next(filter(self.allows, readings), None)

    def allows(self, value: Value) -> bool:
        if self.mixes and isinstance(value, str) and value not in self.values:
            return all(part in self.values and part != PRINTED for part in value.split(MIX))
        if self.span and not isinstance(value, str):
            return self.span.holds(value)
        return value in self.values


def seconds_option(default: float, usual: Iterable[int]) -> Option:
    return Option("seconds", tuple(sorted({*usual, default})), default, SECONDS)


def seconds_of(choices: Choices) -> float:
    return as_number(choices["seconds"])


def as_number(value: Value) -> float:
    """A whole number stays whole, so that it is shown and saved as one. Raises ValueError for other text."""
    number = float(value)
    return int(number) if number.is_integer() else number


def players_option(allowed: range, playing: int, usual: int) -> Option:
    """Everyone who plays, as far as the game allows. With too few names it is the `usual` number."""
    default = min(playing, allowed[-1]) if playing >= allowed[0] else usual
    return Option("players", tuple(allowed), default, short=small_tables(allowed))


def small_tables(allowed: range) -> int:
    """How many of these numbers of players are a press apart, as an option's `short`."""
    return len(range(allowed.start, SMALL_TABLE + 1))


def cards_option(default: str, decks: Iterable[str]) -> Option:
    """`decks` names those the box can deal from: its own, and any that were dropped in."""
    return Option("cards", (PRINTED, *decks), default, stand_in=BOX, mixes=True)


def deck_option(decks: Iterable[str]) -> Option:
    """The same, for a game that has no printed cards."""
    return cards_option(BOX, ())._replace(values=tuple(decks))


def mix_options(decks: Iterable[str]) -> tuple[Option, ...]:
    """How three buttons mix two decks."""
    names = tuple(decks)
    return (Option(MIX_WITH, (NONE, *names), NONE, is_extra=True),) if len(names) > 1 else ()


def cards_of(choices: Choices) -> str:
    cards, other = str(choices["cards"]), str(choices.get(MIX_WITH, NONE))
    return cards if cards == PRINTED or other in (NONE, *cards.split(MIX)) else cards + MIX + other


def complete(options: Iterable[Option], wanted: Choices) -> Choices:
    """What was wanted where it can still be had, and the defaults for the rest."""

    def choose(option: Option) -> Value:
        value = wanted.get(option.name, option.default)
        return value if option.allows(value) else option.stand_in or option.default

    return {option.name: choose(option) for option in options}


def gone(options: Iterable[Option], wanted: Choices) -> list[Notice]:
    """What the players must be told when `complete` cannot give them what they had."""
    return [
        Notice(f"{option.label}: {wanted[option.name]}", f"has gone. Using {option.stand_in}")
        for option in options
        if option.stand_in and option.name in wanted and not option.allows(wanted[option.name])
    ]


def after(current: T, ring: Sequence[T], short: int = 0) -> T:
    """The next one, wrapping round. The first `short` are a ring of their own."""
    ring = ring[:short] if current in ring[:short] else ring
    return ring[(ring.index(current) + 1) % len(ring)] if current in ring else ring[0]
