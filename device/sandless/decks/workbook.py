"""A workbook, `.xlsx` or `.ods`, to the lines that its spreadsheet would have saved as text."""

import csv
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO, StringIO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sandless.files.mistakes import Findings, Mistake, Where, quoted
from sandless.files.text import MB, tidy

LARGEST_UNPACKED = 20 * MB
MOST_CELLS = 500_000  # from A1 to the last row and column in use, all of which the library holds in memory
SAVE_AS = "Use Save As, and choose CSV UTF-8."

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)([\s/][^<>]*)?>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})"')


def read_workbook(data: bytes, where: Where, findings: Findings) -> list[str]:
    """Gives the first sheet that has anything in it, with tabs between its cells."""
    try:
        _check_size(data, where)
        sheets = list(_sheets(data))
    except Mistake:
        raise
    except Exception:  # between them, the two libraries have a dozen ways to say that it is damaged
        what = f"is a zipped document, but not a workbook that the box can open. {SAVE_AS}"
        raise Mistake(where, what) from None
    for name, _ in sheets[1:]:
        cure = f"Only {quoted(sheets[0][0])} is read: move these words there, or to a file of their own."
        findings.warn(where, f"the sheet {quoted(name)} is left out. {cure}")
    return sheets[0][1].split("\n") if sheets else []


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            table = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            file = StringIO()
            csv.writer(file, delimiter="\t", lineterminator="\n").writerows(map(_text, row) for row in table)
            if file.getvalue().strip('\t\n"'):
                yield sheet.name, file.getvalue()


def _text(cell: object) -> str:
    """A cell as it was typed, though a spreadsheet keeps 1984 as 1984.0."""
    return tidy(str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell))


def _check_size(data: bytes, where: Where) -> None:
    """Refuses a huge workbook. The library cannot be stopped, and one far cell would fill a Pi's memory."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Mistake(where, f"unpacks to more than the limit of {LARGEST_UNPACKED // MB} MB. {SAVE_AS}")
        for part in archive.infolist():
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)
            rows = columns = 0
            for row, column in _ods_cells(xml) if part.filename == "content.xml" else _xlsx_cells(xml):
                rows, columns = max(rows, row), max(columns, column)
            if rows * columns > MOST_CELLS:
                what = f"reaches row {rows:,} and column {columns:,}, past the limit of {MOST_CELLS:,} cells."
                raise Mistake(where, f"{what} Clear its far cells.")


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """The row and column of each cell that is in use."""
    for cell in _XLSX_CELL.finditer(xml):
        column = 0
        for letter in cell[1]:
            column = column * 26 + letter - ord("A") + 1
        yield int(cell[2]), column


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        kind, attributes = tag[1], tag[2] or b""
        count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
        if kind == b"-cell":
            column += count
            if b"value-type" in attributes:
                yield row, column
        else:
            row, column = (row + count if kind == b"-row" else 0), 0
