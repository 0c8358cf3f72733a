"""A deck's text to rows of cells, whichever way a spreadsheet or a person separated them.

`csv` is given one row at a time, so that a stray quote cannot swallow the rows below it.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sandless.files.text import MB, tidy

DELIMITERS = ("\t", ";", ",")
UNDIVIDED = "\x1f"  # as a delimiter: each line is one cell
TALLEST_ROW = 5  # in lines; a quote still open after that many was a stray one
SAMPLE = 200  # lines that show what kind of file it is
_ESCAPE = "\uffff"  # not a character, so in nobody's text

csv.field_size_limit(8 * MB)  # more than any deck, so that a long cell is only an entry that is too long


class Row(NamedTuple):
    line: int  # from 1, or 0 for a row that has no line of its own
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
        cells, height = line.split(delimiter), 1
        if '"' in line:
            cells, height = _cells(lines[start - 1 : start - 1 + TALLEST_ROW], delimiter)
        if any(cells := list(map(tidy, cells))):
            yield Row(start, cells)
        start += height - 1


def whole_lines(lines: Sequence[str]) -> Iterator[Row]:
    """Each line of a list as one cell, without the empty cells that a spreadsheet adds."""
    for line, cells in rows(lines, UNDIVIDED):
        text, raw = " ".join(cells), lines[line - 1]
        if text := text if raw.endswith('"') else text.strip(" ;,"):
            yield Row(line, [raw if text == raw else text])  # so that a large list is not held twice


def width(line: str, delimiter: str) -> int:
    """How many cells have text."""
    return sum(len(row.filled) for row in rows([_without_prose(line)], delimiter))


def table_delimiter(lines: Sequence[str], delimiters: Sequence[str]) -> str | None:
    """A table has several columns in use, and its rows are equally long or mostly reach past the first."""
    sample = [_without_prose(lines[row.line - 1]) for row in islice(whole_lines(lines), SAMPLE)]
    for delimiter in delimiters:
        table = [row for line in sample for row in rows([line], delimiter)]
        even = len({len(row.cells) for row in table}) == 1
        reaching = sum(any(row.cells[1:]) for row in table)
        if any(len(row.filled) > 1 for row in table) and (even or reaching * 2 > len(table)):
            return delimiter
    return None


def _without_prose(line: str) -> str:
    """A comma and a space separate nothing in "Paris, France"."""
    return re.sub("[,;] ", " ", line) if line.count(",") + line.count(";") < 3 else line


def _cells(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that these lines begin with, and how many of the lines it takes."""
    trimmed = (_trimmed(line, delimiter) + "\n" for line in lines)
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:  # a quote that opens a cell and does not close it was typed, as in: "Weird" Al
        stray = rf'(?<![^{delimiter}]) *+(?="(?!(?:[^"]|"")*+"(?![^{delimiter}])))'
        line = re.sub(stray, _ESCAPE, _trimmed(lines[0], delimiter))
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, escapechar=_ESCAPE)), 1


def _trimmed(line: str, delimiter: str) -> str:
    """Without the padding round quotes, which `csv` would take for a fault."""
    if '"' not in line:
        return line
    line = re.sub(rf"[^\S{delimiter}]+", " ", line)
    if delimiter == UNDIVIDED:
        return bare if (bare := line.strip(" ;,")).endswith('"') else line.lstrip(" ;,")
    return line.replace(f'" {delimiter}', f'"{delimiter}').rstrip(" ")
