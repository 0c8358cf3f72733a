"""Which row of a table is its header, if any is.

Orange, World and Subject are words as well as headings. The rules are tried in order, the surest first.
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from sandless.decks.headings import ANSWERS, CATEGORY, SUBJECT, WORD, Headings, role
from sandless.decks.rows import Row, rows, width

TOP_ROWS = 10  # how far down a header is looked for


class Header(NamedTuple):
    delimiter: str
    row: Row


class _Top(NamedTuple):
    """The first rows of a file, as one delimiter divides them."""

    lines: Sequence[str]
    delimiter: str
    rows: list[Row]
    headings: Headings

    def under_titles(self, row: Row) -> bool:
        """Whether only titles are above the row. A title has fewer cells than the header."""
        above = (self.lines[each.line - 1] for each in self.rows if each.line < row.line)
        return all(width(line, self.delimiter) < len(row.filled) for line in above)

    def divided_below(self, row: Row) -> int:
        return sum(len(each.cells) > 1 for each in self.rows if each.line > row.line)

    def begins_table(self, row: Row) -> bool:
        """Only titles are above it, and the rows below have columns: half of the other rows, or more."""
        return self.under_titles(row) and self.divided_below(row) * 2 >= max(1, len(self.rows) - 1)

    def categories(self, row: Row) -> int:
        """How many the row names. A column of words for any colour counts, as does one of subjects."""
        return len(set(map(self.headings.meaning, row.filled)) - {None, CATEGORY, ANSWERS})

    def names_category(self, cell: str) -> bool:
        return cell.casefold() in self.headings.categories


def find_header(lines: Sequence[str], delimiters: Sequence[str], headings: Headings) -> Header | None:
    tops = [_Top(lines, each, list(islice(rows(lines, each), TOP_ROWS)), headings) for each in delimiters]
    for rule in (_pair_of_headings, _category_on_each_row, _several_categories, _one_heading):
        for top in tops:
            if row := rule(top):
                return Header(top.delimiter, row)
    return None


def looks_like_title(text: str) -> bool:
    """Whether a line above a lone heading may be a title, as "Our words", "Sheet1" and "Feuil2" are."""
    return " " in text or bool(re.fullmatch(r"[^\W\d]{4,}\d", text))


def _pair_of_headings(top: _Top) -> Row | None:
    pairs = {CATEGORY, WORD}, {SUBJECT, ANSWERS}
    return next((row for row in top.rows if any(pair <= set(map(role, row.filled)) for pair in pairs)), None)


def _category_on_each_row(top: _Top) -> Row | None:
    """A header made up for a table whose rows each begin with a category."""
    pairs = [row for row in top.rows if len(row.filled) == 2 and top.headings.category(row.cell(0))]
    return Row(0, [CATEGORY, WORD]) if len(pairs) > max(2, len(top.rows) // 2) else None


def _several_categories(top: _Top) -> Row | None:
    """The row that names most categories, unless they seem to be data or one entry: "Red, white, blue"."""

    def heads(row: Row) -> bool:
        named = any(map(top.names_category, row.filled))
        if top.categories(row) == len(row.filled):
            return named or top.divided_below(row) > 0
        return top.under_titles(row) if named else top.begins_table(row)

    found = (row for row in top.rows if top.categories(row) > 1 and heads(row))
    return max(found, key=top.categories, default=None)


def _one_heading(top: _Top) -> Row | None:
    """A row with one heading that the box knows, beside unknown ones or empty cells."""
    after_titles = True
    for row in top.rows:
        heads_entries = any(role(cell) in (WORD, SUBJECT) for cell in row.filled)
        known = heads_entries or top.names_category(row.filled[0])
        if known and len(row.filled) > 1 and top.begins_table(row):
            return row
        if heads_entries and after_titles and len(row.cells) > 1:
            return row
        after_titles = after_titles and looks_like_title(row.filled[0])
    return None
