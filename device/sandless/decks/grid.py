"""A sheet as a grid of cells, split and turned as its Table says."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from sandless.decks.headings import Headings
from sandless.decks.layout import MOST_COLUMNS, Split, Table, Use
from sandless.decks.lists import ITEM, PAIRED, list_rows
from sandless.decks.reading import MOST_CELLS
from sandless.decks.rows import DELIMITERS, Row, rows, whole_lines
from sandless.files.mistakes import Mistake, Where


def grid(text: str, table: Table, headings: Headings, where: Where) -> Iterator[Row]:
    if table.split in DELIMITERS:
        found = rows(text, DELIMITERS[table.split])
    else:
        found = whole_lines(text) if table.split == Split.LINES else list_rows(text, table.split, headings)
    if table.split in PAIRED and table.use(0) == Use.CATEGORIES and table.use(1) in (Use.WORDS, Use.HEADED):
        found = found if table.across else _one_word_each(found)
    return _turned(found, where) if table.across else found


def _one_word_each(found: Iterator[Row]) -> Iterator[Row]:
    """A row for each word that is listed after a category, as in "Pets: cat, dog"."""
    for row in found:
        if not ITEM.search(row.cell(1)):
            yield row
        for word in ITEM.finditer(row.cell(1)):
            yield row._replace(cells=[row.cells[0], word[1] or word[2], *row.cells[2:]])


def _turned(found: Iterator[Row], where: Where) -> Iterator[Row]:
    """Each column as a row, which has the column's number for its line."""
    table = [row.cells for row in islice((row for row in found if not row.aside), MOST_COLUMNS + 1)]
    if len(table) > MOST_COLUMNS or len(table) * max(map(len, table), default=0) > MOST_CELLS:
        what = f"is too large to be read across, which takes up to {MOST_COLUMNS} rows."
        raise Mistake(where, f"{what} Read it down, with its first column as categories.")
    for number, cells in enumerate(zip_longest(*table, fillvalue=""), 1):
        if any(cells):
            yield Row(number, list(cells))
