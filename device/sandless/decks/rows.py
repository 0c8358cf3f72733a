"""A deck's text to rows of cells, whichever way a spreadsheet or a person separated them.

The csv module would let one stray quote swallow the rows below it. Here a quote means something only
where a pair of them encloses a whole cell.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from sandless.files.text import tidy

DELIMITERS = ("\t", ";", ",")
UNDIVIDED = "\n"  # as a delimiter: each line is one cell
TALLEST_ROW = 5  # in lines; a quote still open after that many was a stray one
SAMPLE = 200  # lines that show what kind of file it is


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def rows(lines: Sequence[str], delimiter: str, start: int = 0) -> Iterator[Row]:
    """The rows that have anything in them, from the line after `start`."""
    while start < len(lines):
        line, start = lines[start], start + 1
        if not line or line.lstrip().startswith("# "):
            continue
        if '"' in line:
            cells, more = _quoted_row("\n".join(lines[start - 1 : start - 1 + TALLEST_ROW]), delimiter)
        else:
            cells, more = line.split(delimiter), 0
        if any(cells := list(map(tidy, cells))):
            yield Row(start, cells)
        start += more


def entries(lines: Sequence[str], start: int = 0) -> Iterator[tuple[int, str]]:
    """Each line of a plain list, without the empty cells that a spreadsheet adds."""
    for line, (text,) in rows(lines, UNDIVIDED, start):
        if entry := text.strip(" ;,"):
            yield line, entry


def is_a_table(lines: Sequence[str]) -> bool:
    """Whether several columns are in use, and most lines reach past the first."""
    sample = [_without_prose(lines[line - 1]) for line, _ in islice(entries(lines), SAMPLE)]
    for delimiter in DELIMITERS:
        table = [row.cells for line in sample for row in rows([line], delimiter)]
        widest = max((sum(map(bool, cells)) for cells in table), default=0)
        if widest > 1 and sum(any(cells[1:]) for cells in table) * 2 > len(table):
            return True
    return False


def _without_prose(line: str) -> str:
    """A comma and a space separate nothing in "Paris, France"."""
    return re.sub("[,;] ", " ", line) if line.count(",") + line.count(";") < 3 else line


def _quoted_row(text: str, delimiter: str) -> tuple[list[str], int]:
    """The cells of the first row in `text`, and how many line breaks they hold."""
    cells = []
    for found in _cell(delimiter).finditer(text):
        inside, bare, end = found.groups()
        cells.append(bare if inside is None else inside.replace('""', '"'))
        if end in ("", "\n"):
            break
    return cells, sum(cell.count("\n") for cell in cells)


@cache
def _cell(delimiter: str) -> re.Pattern[str]:
    padding = r"[ \t;,]*+" if delimiter == UNDIVIDED else rf"[^\S\n{delimiter}]*+"
    quoted = rf'{padding}"((?:[^"]++|"")*+)"{padding}'
    return re.compile(rf"(?:{quoted}|([^\n{delimiter}]*+))([\n{delimiter}]|\Z)")
