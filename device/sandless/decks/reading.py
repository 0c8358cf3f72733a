"""A deck as it was read, with all that its owner needs to see whether that was right."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from sandless.decks.entries import BATCH, Entries, without_repeats
from sandless.files.mistakes import Mistake, Where, quoted
from sandless.files.text import MB
from sandless.gamekit.cards import Deck
from sandless.screens.drawable import SURELY_FITS, why_undrawable

LARGEST_DECK = 5 * MB
MOST_CELLS = 1_100_000  # lines of a list, or cells of a table
MOST_PAIRS = 150_000  # hints, marks and rows that have answers, or objects in JSON
MOST_ANSWERS = 400_000
MOST_HEADINGS = 10_000
FIRST = 3  # entries that are shown
MOST_NAMED = 8  # columns or keys in a message, and remarks on a row
MOST_WARNINGS = 200  # for one deck


class Reading(NamedTuple):
    deck: Deck
    layout: str
    size: int  # in different entries
    first: tuple[str, ...]
    notes: tuple[str, ...]  # of what was passed over and is surely no entry: a title, bullets, repeats
    warnings: tuple[str, ...]  # of what was left out or may be wrong, each with its file and line
    damaged: tuple[int, ...] = ()  # the first lines of the box's own CSV that could not be read
    answers: int = 0  # how many there are
    is_unsure: bool = False  # whether its first warnings are doubts, which the host's answer would settle

    @classmethod
    def of(cls, deck: Deck, layout: str, notes: Iterable[str], warnings: Iterable[str]) -> "Reading":
        """Counts the deck's entries."""
        parts = [part for part in deck.words.values() if part] or [deck.subjects]
        entries = without_repeats(parts[0] if len(parts) == 1 else Entries(chain.from_iterable(parts)))
        first, answers = tuple(entries[:FIRST]), sum(map(len, deck.answers.values()))
        notes = [
            *notes,
            *[counted(len(deck.hints), "hint", "hints")] * bool(deck.hints),
            *_undrawable(entries),
        ]
        return cls(deck, layout, len(entries), first, tuple(notes), tuple(warnings), answers=answers)

    def describe(self) -> list[str]:
        """All but the warnings."""
        shown = few(self.first, self.size)
        lines = [f"read as {self.layout}", f"{counted(self.size, 'entry', 'entries')}: {shown}".rstrip(": ")]
        if self.answers:
            lines.append(counted(self.answers, "answer", "answers"))
        return [*lines, *self.notes]


def _undrawable(entries: Iterable[str]) -> Iterator[str]:
    """A note of those that the box's own screen cannot draw, if there are any."""
    unusual = (entry for entry in entries if len(entry) > SURELY_FITS or not entry.isascii())
    found = filter(why_undrawable, islice(unusual, BATCH))  # measuring is slow
    if first := list(islice(found, FIRST)):
        count, more = len(first) + sum(1 for _ in found), "at least " if next(unusual, None) else ""
        what = f"{more}{counted(count, 'entry is', 'entries are')} dealt only while the card is on a phone"
        yield f"{what}, since the box's screen cannot draw {few(first, count)}"


def too_many(where: Where, most: int, what: str) -> Mistake:
    return Mistake(
        where, f"has more than the limit of {most:,} {what}. Divide it, or check that it is the right file."
    )


def few(names: Sequence[str], count: int) -> str:
    """The first of so many, in quotes."""
    return ", ".join(map(quoted, names[:FIRST])) + (", ..." if count > FIRST else "")


def counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
