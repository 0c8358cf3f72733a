"""What a Table says of each column of a grid, worked out once for all of its rows."""

import re
from collections.abc import Sequence

from sandless.decks.headings import SUBJECT, WORD, Headings
from sandless.decks.layout import MOST_COLUMNS, Split, Table, Use
from sandless.decks.markup import BULLET, is_rule, markers_of, without_markup
from sandless.decks.own_csv import CONTROL, unescape
from sandless.decks.rows import DELIMITERS, Row
from sandless.gamekit.cards import LONGEST_ENTRY, LONGEST_HEADING

ENTRIES = (Use.WORDS, Use.HEADED, Use.SUBJECTS)
MOST_NAMES = 1000  # columns whose headings are read

_ORDINARY = re.compile(r"[^\W\d_]{2}(?:[^\W_]++|[ ,.'’!?-])*+").fullmatch


def is_ordinary(text: str) -> bool:
    """Whether a cell is an entry just as it stands."""
    return len(text) <= LONGEST_ENTRY and (text.isalnum() or bool(_ORDINARY(text)))


class Columns:
    def __init__(self, table: Table, header: Row, sample: Sequence[Row], headings: Headings) -> None:
        self.use, self.uses, self.line = table.use, table.uses, header.line
        self.names = [as_heading(name, "") for name in header.cells[:MOST_NAMES]]
        self.category = table.uses.index(Use.CATEGORIES) if Use.CATEGORIES in table.uses else None
        self.hints: dict[int, int] = {}  # the column of each one's hints, which is on its right if it can be
        entries = [index for index, use in enumerate(table.uses) if use in ENTRIES]
        for at in (at for at, use in enumerate(table.uses) if use == Use.HINTS and entries):
            self.hints.setdefault(max((it for it in entries if it < at), default=entries[0]), at)
        self.has_answers = Use.ANSWERS in table.uses
        self._may_be_lone = table.use(0) in ENTRIES and not self.has_answers
        self._header = [cell.casefold() for cell in header.filled]
        self._meanings = [headings.category(cell) for cell in header.filled[:MOST_COLUMNS]]
        self._under_colours = len(self._header) > 2 and all(it in headings.colours for it in self._header)
        self._headings = headings
        is_split = table.split in DELIMITERS or table.split == Split.LINES  # a list has lost its markers
        self._markers = {
            index: markers_of([row.cell(index) for row in sample if row.cell(index) and not row.aside])
            for index in entries
            if is_split and self.name(index).casefold() not in (WORD, SUBJECT)
        }

    def name(self, index: int) -> str:
        return self.names[index] if index < len(self.names) else ""

    def is_stray(self, index: int) -> bool:
        """Whether the column lies outside the table: under no heading, or past all that have a use."""
        return not self.name(index) if self.names else index >= len(self.uses)

    def heading(self, index: int, category: str, sheet: str) -> str:
        """That of an entry in this column, on a row which has this category."""
        return (self.name(index) or category or sheet) if self.use(index) == Use.HEADED else category

    def escaped_as(self, index: int) -> str:
        """The heading for which `as_csv` would have escaped the column's entries."""
        return "" if self.category is not None and self.use(index) == Use.WORDS else self.name(index)

    def marker(self, index: int) -> re.Pattern[str]:
        return self._markers.get(index, BULLET)

    def is_lone_entry(self, row: Row) -> bool:
        """Whether all that the row has is one ordinary entry."""
        is_lone = self._may_be_lone and len(row.cells) == 1 and not row.aside and is_ordinary(row.cells[0])
        return is_lone and (not self._header or row.cells[0].casefold() != self._header[0])

    def why_no_entries(self, row: Row) -> str | None:
        """A header comes again where two files were joined, or where colours head categories."""
        first = row.cells[0] or next(filter(None, row.cells), "")
        if self._header and first.casefold() == self._header[0]:
            is_header = [cell.casefold() for cell in row.filled] == self._header
        else:
            is_header = (
                self._under_colours and list(map(self._headings.category, row.filled)) == self._meanings
            )
        if is_header:
            return "it repeats the headings"
        return (
            "a ruled line"
            if is_rule(first) and len(row.filled) > 1 and all(map(is_rule, row.filled))
            else None
        )


def as_heading(text: str, under: str) -> str:
    """A cell as an owner's heading, in a form that the box's own CSV can hold."""
    written = unescape(text, under)
    name = without_markup(text) if written == text else written
    return CONTROL.sub("?", name[:LONGEST_HEADING]).rstrip()
