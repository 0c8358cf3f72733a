"""What a Table says of each column of a grid, worked out once for all of its rows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sandless.decks.headings import SUBJECT, WORD
from sandless.decks.layout import ENTRIES, Split, Table, Use
from sandless.decks.markup import BULLET, markers_of
from sandless.decks.own_csv import CONTROL, as_meant
from sandless.decks.rows import DELIMITERS, Row
from sandless.gamekit.cards import LONGEST_HEADING

MOST_NAMES = 1000  # columns whose headings are read


class Column(NamedTuple):
    use: Use
    name: str
    heading: str  # of its entries. Without one, they go under their row's category, or else under `sheet`
    sheet: str
    escaped_as: str  # the heading for which `as_csv` would have escaped its entries
    marker: re.Pattern[str]  # that its entries lose
    hints_at: int | None
    is_stray: bool  # whether it lies outside the table: under no heading, or past all that have a use


def columns_of(table: Table, sheet: str, header: Row, sample: Sequence[Row]) -> Iterator[Column]:
    """The last one stands for any further columns too."""
    names = [as_heading(name, "") for name in header.cells[:MOST_NAMES]]
    played = [index for index, use in enumerate(table.uses) if use in ENTRIES]
    hints: dict[int, int] = {}  # by the column that they are for, which is on their left if it can be
    for at in (at for at, use in enumerate(table.uses) if use == Use.HINTS and played):
        hints.setdefault(max((it for it in played if it < at), default=played[0]), at)
    has_markers = table.split in (*DELIMITERS, Split.LINES)  # a list has lost its own already
    for index in range(max(len(names), len(table.uses)) + 1):
        use, name, marker = table.use(index), names[index] if index < len(names) else "", BULLET
        if has_markers and index in played and name.casefold() not in (WORD, SUBJECT):
            marker = markers_of([row.cell(index) for row in sample if row.cell(index) and not row.aside])
        escaped_as = "" if use == Use.WORDS and Use.CATEGORIES in table.uses else name
        is_stray = use == Use.NOTHING and (not name if names else index >= len(table.uses))
        under = (name, sheet) if use == Use.HEADED else ("", "")
        yield Column(use, name, *under, escaped_as, marker, hints.get(index), is_stray)


def as_heading(text: str, under: str) -> str:
    """A cell as an owner's heading, in a form that the box's own CSV can hold."""
    return CONTROL.sub("?", as_meant(text, under)[:LONGEST_HEADING]).rstrip()
