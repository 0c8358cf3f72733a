"""A sheet's text to rows of cells, whichever way a spreadsheet or a person separated them.

Rows are made as they are needed, so a large list is never held twice. `csv` is given one row at a time, so
that a stray quote cannot swallow the rows below it.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sandless.decks.layout import Split
from sandless.files.text import MB, tidy

DELIMITERS = {Split.TAB: "\t", Split.SEMICOLON: ";", Split.COMMA: ",", Split.PIPE: "|"}
UNDIVIDED = "\x1f"  # as a delimiter: each line is one cell
TALLEST_ROW = 5  # in lines; a quote still open after that many was a stray one
SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|\w+ column):(.*)|sep=.$")  # Anki, Excel

_ASIDE = re.compile(r"(?P<comment>\s*# )|(?P<fence>```)|(?P<divider>(?=[-|: ]++$)(?=.*\|).*---)")
_ESCAPE = "\ufffe"  # not a character, so in nobody's text
_ENTITY = re.compile(r"&(#\w+|nbsp|amp|quot|[gl]t|\w(acute|grave|uml));$")  # its semicolon is no separator
_LINE = re.compile("(?m)^.*")

csv.field_size_limit(16 * MB)  # more than any deck, so that a long cell is only an entry that is too long


class Row(NamedTuple):
    line: int  # from 1
    cells: list[str]
    aside: str = ""  # why it is no part of the table, if it is not
    raw: str = ""  # its first line, as it was written

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that have anything in them."""
    is_simple = re.compile(rf"[A-Za-z0-9]++(?:[ {delimiter}][A-Za-z0-9]++)*+").fullmatch  # and so is tidy
    taken = 0  # the last line of the latest row
    for number, found in enumerate(_LINE.finditer(text), 1):
        if not (line := found[0]) or number <= taken:
            continue
        if is_simple(line):
            taken = number
            yield Row(number, line.split(delimiter), "", line)
        elif aside := _ASIDE.match(line):
            yield Row(number, [tidy(line)], f"a {aside.lastgroup}")
        elif not taken and SETTING.match(line):
            yield Row(number, [tidy(line)], "a setting of the program that saved it")
        else:
            cells, height = _cells(text, found.start(), line, delimiter)
            taken = number + height - 1
            if any(cells := list(map(tidy, cells))):
                yield Row(number, cells, "", line)


def whole_lines(text: str) -> Iterator[Row]:
    """Each line of a list as one cell, without the empty cells that a spreadsheet adds."""
    for row in rows(text, UNDIVIDED):
        whole = " ".join(row.cells)
        is_closed = row.aside or row.raw.endswith('"') or (";" in whole and _ENTITY.search(whole[-12:]))
        if whole := whole if is_closed else whole.strip(" ;,"):
            row.cells[:] = [whole]
            yield row


def _cells(text: str, start: int, line: str, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that begins with this line, and how many lines it takes."""
    if '"' not in line:
        return line.split(delimiter), 1
    lines = (_trimmed(each[0], delimiter) + "\n" for each in islice(_LINE.finditer(text, start), TALLEST_ROW))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:  # a quote that opens a cell and does not close it was typed, as in: "Weird" Al
        stray = rf'(?<![^{delimiter}]) *+(?="(?!(?:[^"]|"")*+"(?![^{delimiter}])))'
        line = re.sub(stray, _ESCAPE, _trimmed(line, delimiter))
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, escapechar=_ESCAPE)), 1


def _trimmed(line: str, delimiter: str) -> str:
    """Without the padding round quotes, which `csv` would take for a fault."""
    if '"' not in line:
        return line
    line = re.sub(rf"[^\S{delimiter}]+", " ", line)
    if delimiter == UNDIVIDED:
        return bare if (bare := line.strip(" ;,")).endswith('"') else line.lstrip(" ;,")
    return line.replace(f'" {delimiter}', f'"{delimiter}').rstrip(" ")
