"""What a deck's file holds, and how a game asks for its decks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, Self, TypeVar

from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.settings import Values

REGIONS = ("UK", "US")  # an entry that only one of them would know ends in its mark: Wellies [UK]
MIX = "+"  # joins the names of decks that are played together

T = TypeVar("T")


class WrongGame(Mistake):
    """The deck may be sound, but it is laid out for another game."""


class Deck(NamedTuple):
    """What one file holds. Any part may be empty."""

    where: Where  # of its header
    by_category: dict[str, list[str]]  # by the category's name in lower case
    subjects: list[str]
    plain: list[str]  # for every colour, or as subjects where there are no others
    answers: dict[str, list[str]]  # by subject, for those that have any
    regions: dict[str, str]  # one of REGIONS, by each entry or answer that was marked with it
    shipped: bool = False

    @classmethod
    def empty(cls, where: Where) -> Self:
        return cls(where, {}, [], [], {}, {})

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
        """A game's decks, by their names in the menu, each made when it is first asked for.

        Names joined by MIX are in the mapping too, though it does not list them.

        `stack` makes a deck from files, or raises a Mistake. At launch it is tried on the owner's files and
        on the first rows of the `shipped` one, and any mix of files that pass must pass too. A column may
        be headed by one of the `categories`, or by one of the `colours` that stand for them.
        """


def split_mark(text: str) -> tuple[str, str | None]:
    """An entry, and the region that it is marked with."""
    entry, _, mark = text.rpartition(" [")
    region = mark[:-1].upper()
    return (entry, region) if entry and mark.endswith("]") and region in REGIONS else (text, None)


def distinct(entries: Iterable[str]) -> tuple[str, ...]:
    first_spellings: dict[str, str] = {}
    for entry in entries:
        first_spellings.setdefault(entry.casefold(), entry)
    return tuple(first_spellings.values())
