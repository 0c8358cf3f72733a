"""Reads an Excel workbook, and formats each value as Excel would show it."""

import re
import warnings
from array import array
from contextlib import closing
from io import BytesIO
from itertools import chain, islice, pairwise
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet._reader import WorkSheetParser
from xlfmt import format_value

from sandless.decks.cells import MOST_CELLS, SAVE_AS, Cells
from sandless.decks.sheets import ERROR
from sandless.files.mistakes import Mistake

MOST_NODES = 60_000  # tags and attributes that the library would hold at once: one row's, or all the styles
MOST_PIECES = 300_000  # rows and different texts, each of which leaves something in its memory
LAST_DATE = 2_958_466  # days, to the end of the year 9999
LONGEST_FORMAT = 255  # Excel's own limit

_UNREAD = re.compile(r"xl/(calcChain|pivot|comments|threadedComments|media/|printerSettings/)|docProps/thumb")
_PIECE = re.compile(rb"<(?:\w+:)?(?:row|si)[\s/>]")  # what the library reads one at a time
_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_SHARED = re.compile(rb'\st="s"[^<>]*><(?:\w+:)?v>(\d{1,9})<')
_TEXT = re.compile(rb"<(?:\w+:)?t(?:\s[^<>]*)?>([^<]*)")
_ESCAPED = re.compile("_x(00[01][0-9A-F])_")  # a line break, say


def read_xlsx(data: bytes, archive: ZipFile, cells: Cells) -> None:
    _check(archive, cells)
    with warnings.catch_warnings(action="ignore"):  # of the features that the library does not keep
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        with closing(book):
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    _read_sheet(sheet, book.epoch == CALENDAR_MAC_1904, cells)


def _read_sheet(sheet: Any, is_1904: bool, cells: Cells) -> None:
    """Uses a read-only sheet's parser, which alone knows of merged cells and gives dates as numbers."""
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, data_only=True)
        for _, row in parser.parse():
            parser.row_dimensions.clear()  # which would come to a kilobyte for each row
            for cell in row:
                if cell["value"] is not None:
                    _put(ReadOnlyCell(sheet, **cell), is_1904, cells)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        cells.merge(merged.min_row, merged.min_col, merged.max_row, merged.max_col)
    cells.end_sheet(sheet.title)


def _put(cell: Any, is_1904: bool, cells: Cells) -> None:
    value = cell.value
    if isinstance(value, str):
        text = _ESCAPED.sub(" ", value) if "_x" in value else value
        cells.put(cell.row, cell.column, ERROR * (cell.data_type == "e") + text)
        return
    form = cell.number_format[:LONGEST_FORMAT]
    try:
        if isinstance(value, int | float) and abs(value) >= LAST_DATE and is_date_format(form):
            raise OverflowError
        text = str(format_value(value, form, date1904=is_1904))
    except (ArithmeticError, LookupError, TypeError, ValueError):
        cells.put_impossible(cell.row, cell.column, str(value)[:30])
    else:
        cells.put(cell.row, cell.column, text)


def _check(archive: ZipFile, cells: Cells) -> None:
    """Refuses a workbook that is past a limit, in a tenth of the time that the library would take to."""
    lengths, uses, size, pieces = array("I"), array("I"), 0, 0
    for part in (each for each in archive.infolist() if not _UNREAD.match(each.filename)):
        with archive.open(part) as file:
            xml = file.read(part.file_size + 1)
        starts = array("I", (found.start() for found in islice(_PIECE.finditer(xml), MOST_PIECES + 1)))
        spans = pairwise(chain([0], starts, [len(xml)]))
        large = (span for span in spans if span[1] - span[0] > MOST_NODES)
        pieces += len(starts)
        if (
            pieces > MOST_PIECES
            or xml.count(b"<") > 5 * MOST_CELLS
            or any(xml.count(b"<", *span) + xml.count(b"=", *span) > MOST_NODES for span in large)
            or b"<!ENTITY" in xml.replace(b"\0", b"")
        ):
            raise Mistake(cells.where, f"has more cells, styles or links than the box can hold. {SAVE_AS}")
        if "sharedStrings" in part.filename:
            spans = pairwise(chain(starts, [len(xml)]))
            lengths.extend(sum(map(len, _TEXT.findall(xml, *span))) for span in spans)
        elif starts:
            rows, columns = 0, {b"A"}
            for cell in _CELL.finditer(xml):
                rows = max(rows, int(cell[2]))
                columns.add(cell[1])
            cells.check_reach(rows, max(column_index_from_string(each.decode()) for each in columns))
            uses.extend(int(found[1]) for found in _SHARED.finditer(xml))
            size += sum(len(found[1]) for found in _TEXT.finditer(xml))
    cells.check_size(size + sum(lengths[index] for index in uses if index < len(lengths)))
