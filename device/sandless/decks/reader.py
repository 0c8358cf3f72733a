"""A deck's bytes to its entries, by whichever layout they have. docs/decks.md describes the layouts."""

import re
from collections.abc import Sequence
from itertools import islice

from sandless.decks.builder import Builder
from sandless.decks.header import TOP_ROWS, find_header
from sandless.decks.headings import Headings
from sandless.decks.json_list import is_json, read_json
from sandless.decks.lists import begins_with_heading, read_list, read_one_line
from sandless.decks.reading import LARGEST_DECK, Reading
from sandless.decks.rows import DELIMITERS, table_delimiter, whole_lines
from sandless.decks.tables import Pick, read_table, read_unknown_table
from sandless.files.mistakes import Mistake, Where
from sandless.files.text import decode, too_large

_ZIP = b"PK\x03\x04"


def read_deck(data: bytes, name: str, headings: Headings, column: Pick | None = None) -> Reading:
    """Reads a deck or raises a Mistake. After a WhichColumn, call again with the `column` that was picked.

    The name is only for messages: what a file holds decides how it is read.
    """
    where, builder = Where(name), Builder(name, headings)
    if len(data) > LARGEST_DECK:
        raise too_large(where, LARGEST_DECK)
    if data.startswith(_ZIP):
        try:
            from sandless.decks.workbook import read_workbook  # only a workbook pays for this import
        except ImportError:
            what = "is a workbook, which needs python-calamine. Save it as CSV UTF-8."
            raise Mistake(where, what) from None

        lines = read_workbook(data, where, builder.findings)
        return builder.finish("a workbook with " + _read_lines(builder, lines, ["\t"], column))
    text = decode(data, where, builder.findings)
    if is_json(text):
        return builder.finish(read_json(builder, text))
    lines = [line[0] for line in re.finditer("(?m)^.*", text)]  # `split` would stall the loop
    del text
    layout = _read_lines(builder, lines, DELIMITERS, column)
    del lines  # to make room for finding the repeats
    return builder.finish(layout)


def _read_lines(
    builder: Builder, lines: Sequence[str], delimiters: Sequence[str], column: Pick | None
) -> str:
    """Reads text by the first layout that suits it, and gives that layout."""
    top = list(islice(whole_lines(lines), TOP_ROWS))
    is_list = begins_with_heading(builder, top)
    if len(top) == 1 and not is_list and (layout := read_one_line(builder, top[0].line, lines, delimiters)):
        return layout
    if header := find_header(lines, delimiters, builder.headings):
        return read_table(builder, lines, header)
    if not is_list and (delimiter := table_delimiter(lines, delimiters)):
        return read_unknown_table(builder, lines, delimiter, column)
    return read_list(builder, lines)
