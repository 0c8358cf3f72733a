"""A deck as it was read, with all that its owner needs to see whether that was right."""

from typing import NamedTuple

from sandless.files.mistakes import Mistake, quoted
from sandless.gamekit.cards import Deck, distinct

FIRST = 3  # entries that are shown


class OtherAlphabet(Mistake):
    """The screen can draw none of the deck."""


class Reading(NamedTuple):
    deck: Deck
    layout: str
    size: int  # in different entries
    first: tuple[str, ...]
    notes: tuple[str, ...]  # of what was passed over and is surely no entry: a title, bullets, repeats
    warnings: tuple[str, ...]  # of what was left out or may be wrong, each with its file and line

    def describe(self) -> list[str]:
        """All but the warnings."""
        shown = ", ".join(map(quoted, self.first)) + (", ..." if self.size > len(self.first) else "")
        lines = [f"read as {self.layout}", f"{counted(self.size, 'entry', 'entries')}: {shown}".rstrip(": ")]
        if answers := sum(map(len, self.deck.answers.values())):
            lines.append(counted(answers, "answer", "answers"))
        return [*lines, *self.notes]


def entries_of(deck: Deck) -> tuple[str, ...]:
    parts = (*deck.by_category.values(), deck.plain)
    return distinct(entry for part in parts for entry in part) or distinct(deck.subjects)


def counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
