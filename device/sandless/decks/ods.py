"""Reads an OpenDocument spreadsheet, which stores each cell's text as it is shown."""

from xml.parsers import expat
from zipfile import ZipFile

from sandless.decks.cells import Cells
from sandless.decks.sheets import ERROR

DEEPEST = 100  # elements within each other
LONGEST_TAG = 2**18  # bytes; the parser holds all of one, and its attributes

_CELLS = ("table:table-cell", "table:covered-table-cell")
_UNSHOWN = ("office:annotation", "draw:frame", "draw:custom-shape", "table:shapes")  # comments and pictures
_SPACES = ("text:p", "text:s", "text:tab", "text:line-break")


def read_ods(archive: ZipFile, cells: Cells) -> None:
    parser, reader = expat.ParserCreate(), _Reader(cells)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = reader.text, _refuse
    with archive.open("content.xml") as file:
        while chunk := file.read(LONGEST_TAG):
            if (b"<" not in chunk and chunk.count(b"=") > 1000) or len(
                getattr(parser, "intern", ())
            ) > 10_000:
                _refuse()
            parser.Parse(chunk)
    parser.Parse(b"", True)
    if not reader.is_spreadsheet:
        _refuse()


def _refuse(*_: object) -> None:
    raise ValueError("no spreadsheet wrote this")


class _Reader:
    def __init__(self, cells: Cells) -> None:
        self.is_spreadsheet = False
        self._cells, self._hidden = cells, set[str]()  # the styles of hidden sheets
        self._style = self._sheet = ""
        self._depth = self._skipping = 0  # the second is the depth of an element that is not shown
        self._row = self._column = self._rows = 1
        self._cell: dict[str, str] = {}  # its attributes
        self._texts: list[str] | None = None  # while in a cell

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            _refuse()
        if self._skipping:
            return
        if name in _CELLS:
            self._cell, self._texts = attributes, []
        elif name in _SPACES:
            self.text(" ")
        elif name == "table:table-row":
            self._column, self._rows = 1, _count(attributes, "rows-repeated")
        elif name in _UNSHOWN or attributes.get("table:style-name") in self._hidden:
            self._skipping = self._depth
        elif name == "table:table":
            self._sheet, self._row = attributes.get("table:name", ""), 1
        elif name == "style:style":
            self._style = attributes.get("style:name", "")
        elif name == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden.add(self._style)
        elif name == "office:spreadsheet":
            self.is_spreadsheet = True

    def text(self, text: str) -> None:
        if self._texts is not None and not self._skipping:
            self._texts.append(text)

    def end(self, name: str) -> None:
        if self._skipping:
            self._skipping *= self._skipping != self._depth
        elif name in _CELLS:
            self._end_cell("".join(self._texts or ()).strip())
        elif name == "table:table-row":
            self._row += self._rows
        elif name == "table:table":
            self._cells.end_sheet(self._sheet)
        self._depth -= 1

    def _end_cell(self, text: str) -> None:
        row, column, cell = self._row, self._column, self._cell
        self._column, self._texts = column + _count(cell, "columns-repeated"), None
        if not text:
            return
        self._cells.check_reach(row + self._rows - 1, self._column - 1)
        self._cells.check_size(len(text) * self._rows * (self._column - column))
        for each_row in range(row, row + self._rows):
            for each in range(column, self._column):
                self._cells.put(each_row, each, ERROR * (cell.get("calcext:value-type") == "error") + text)
        height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if height * width > 1:
            self._cells.merge(row, column, row + height - 1, column + width - 1)


def _count(attributes: dict[str, str], what: str) -> int:
    return max(1, int(attributes.get(f"table:number-{what}", 1)))
