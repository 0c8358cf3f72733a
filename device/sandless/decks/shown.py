"""The part of a grid that the host is shown: its first rows, and those from which something is left out."""

from typing import NamedTuple

from sandless.decks.layout import MOST_COLUMNS, TOP_ROWS, Table
from sandless.decks.markup import without_markup
from sandless.decks.reading import FIRST, MOST_WARNINGS
from sandless.decks.rows import Row

FIRST_ROWS = 30
LONGEST_SHOWN = 100  # characters of a cell


class ShownRow(NamedTuple):
    line: int
    cells: list[str]
    remarks: list[str]  # what is left out, and why


class Shown:
    def __init__(self, name: str, table: Table) -> None:
        self.name, self.table = name, table
        self.tops: list[Row] = []  # the rows that could be its header
        self.header: list[str] = []
        self.rows: list[ShownRow] = []
        self.count, self.width = 0, 1  # of the whole grid
        self.unlisted = 0  # rows with something left out, past those that are listed

    def add(self, row: Row, remarks: list[str]) -> None:
        self.count += 1
        if len(self.tops) < TOP_ROWS or len(row.cells) > self.width:
            self._measure(row)
        if self.count <= FIRST_ROWS or remarks:
            self._list(row.line, row.cells, remarks)

    def add_header(self, row: Row) -> None:
        self._measure(row)
        self.header = [shortened(without_markup(cell)) for cell in row.cells[:MOST_COLUMNS]]

    def _measure(self, row: Row) -> None:
        self.width = max(self.width, len(row.cells))
        if len(self.tops) < TOP_ROWS and not row.aside:
            self.tops.append(Row(row.line, [shortened(cell)[:20] for cell in row.filled[:FIRST]]))

    def remark(self, line: int, column: int, entry: str, remark: str) -> None:
        """On a row that has been added already."""
        if self.unlisted > MOST_WARNINGS:
            self.unlisted += 1
        elif found := [row for row in self.rows if row.line == line and entry in row.cells]:
            found[-1].remarks.append(remark)
        else:
            self._list(line, [""] * min(column, MOST_COLUMNS - 1) + [entry], [remark])
            self.rows.sort(key=lambda row: row.line)

    def _list(self, line: int, cells: list[str], remarks: list[str]) -> None:
        if len(self.rows) < FIRST_ROWS + MOST_WARNINGS:
            self.rows.append(ShownRow(line, list(map(shortened, cells[:MOST_COLUMNS])), remarks))
        else:
            self.unlisted += 1


def shortened(cell: str) -> str:
    text = cell[:LONGEST_SHOWN] + "…" * (len(cell) > LONGEST_SHOWN)
    return text.replace("\uffff", "").encode(errors="replace").decode()
