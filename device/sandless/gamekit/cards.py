"""What a deck's file holds, and how a game asks for its decks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.settings import Values

T = TypeVar("T")


class WrongGame(Mistake):
    """The deck may be sound, but it is laid out for another game."""


class Deck(NamedTuple):
    """What one file holds. Each part is a list of entries, and any part may be empty."""

    where: Where  # of its header
    by_category: dict[str, list[str]]
    subjects: list[str]
    plain: list[str]  # for every colour, or as subjects
    shipped: bool = False

    def words(self, category: str) -> list[str]:
        return self.by_category.get(category.casefold(), [])


class DeckLibrary(Protocol):
    def decks(
        self,
        values: Values,
        shipped: str,
        stack: Callable[[Sequence[Deck]], T],
        categories: Sequence[str] = (),
        colours: Mapping[str, str] = {},
    ) -> Mapping[str, T]:
        """A game's decks, by their names in the menu.

        `stack` makes one from files, or raises a Mistake. A column may be headed by one of the
        `categories`, or by one of the `colours` that stand for them.
        """


def distinct(entries: Iterable[str]) -> tuple[str, ...]:
    first_spellings: dict[str, str] = {}
    for entry in entries:
        first_spellings.setdefault(entry.casefold(), entry)
    return tuple(first_spellings.values())
