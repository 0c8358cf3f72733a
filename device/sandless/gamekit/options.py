"""What players choose before a game, in the menu or with flags."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

Value = int | float | str
Choices = Mapping[str, Value]

PRINTED, BOX = "printed", "box"

T = TypeVar("T")


class Span(NamedTuple):
    """The numbers from one to the other, both included."""

    low: float
    high: float
    whole: bool = False

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high and not (self.whole and number % 1)

    def __str__(self) -> str:
        return f"a {'whole number' if self.whole else 'number'} from {self.low} to {self.high}"


TURN_SECONDS = Span(0.5, 3600)


class Option(NamedTuple):
    name: str
    values: tuple[Value, ...]  # those that the menu steps through
    default: Value
    span: Span | None = None  # any number in here will do too

    @property
    def label(self) -> str:
        return self.name.capitalize()

    def allows(self, value: Value) -> bool:
        if self.span and not isinstance(value, str):
            return self.span.holds(value)
        return value in self.values


def seconds_option(default: float, usual: Iterable[int]) -> Option:
    return Option("seconds", tuple(sorted({*usual, default})), default, TURN_SECONDS)


def seconds_of(choices: Choices) -> float:
    return as_number(choices["seconds"])


def as_number(value: Value) -> float:
    """A whole number stays whole, so that it is shown and saved as one. Raises ValueError for other text."""
    number = float(value)
    return int(number) if number.is_integer() else number


def cards_option(default: str, decks: Iterable[str]) -> Option:
    """`decks` names those the box can deal from: its own, and any that were dropped in."""
    return Option("cards", (PRINTED, *decks), default)


def complete(options: Iterable[Option], wanted: Choices) -> Choices:
    """What was wanted where it can still be had, and the defaults for the rest."""

    def choose(option: Option) -> Value:
        value = wanted.get(option.name, option.default)
        return value if option.allows(value) else option.default

    return {option.name: choose(option) for option in options}


def after(current: T, ring: Sequence[T]) -> T:
    """The next one, wrapping round."""
    return ring[(ring.index(current) + 1) % len(ring)] if current in ring else ring[0]
