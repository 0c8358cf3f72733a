"""Guesses which row of a table is its header, from the headings that the box knows.

Orange, World and Subject are words as well as headings. The rules are tried in order, the surest first.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sandless.decks.headings import ANSWERS, CATEGORY, SUBJECT, WORD, Headings, role
from sandless.decks.layout import Split, Table, Use
from sandless.decks.lists import looks_like_title
from sandless.decks.rows import DELIMITERS, Row, rows

TOP_ROWS = 10  # how far down a header is looked for


def column_role(heading: str) -> str | None:
    """Among columns, "Word 2" and "Answer 3" are headings too."""
    return role(re.sub(r"[ _]?[0-9]{1,3}$", "", heading[:100]))


def without_prose(line: str) -> str:
    """A comma and a space separate nothing in "Paris, France"."""
    return re.sub("[,;] ", " ", line) if line.count(",") + line.count(";") < 3 else line


def find_header(samples: Mapping[Split, list[Row]], headings: Headings) -> Table | None:
    """A table with no uses yet, unless the rule that found it implies them."""
    tops = [_Top(split, sample[:TOP_ROWS], headings) for split, sample in samples.items() if sample]
    rules = _Top.paired, _Top.first, _Top.in_first_column, _Top.several_categories, _Top.one_heading
    return next((table for rule in rules for top in tops if (table := rule(top))), None)


class _Top(NamedTuple):
    """The first rows of a file, as one delimiter divides them."""

    split: Split
    rows: list[Row]
    headings: Headings

    def paired(self) -> Table | None:
        """A row has "category" with "word", or "subject" with "answers"."""
        pairs = {CATEGORY, WORD}, {SUBJECT, ANSWERS}
        found = (row for row in self.rows if any(pair <= set(map(role, row.filled)) for pair in pairs))
        return self._headed_by(next(found, None))

    def first(self) -> Table | None:
        """The first row has "word" or "subject" as the box writes them, and no row below is wider."""
        top = self.rows[0]
        is_widest = 1 < len(top.filled) >= max(len(row.cells) for row in self.rows)
        is_own = len(self.rows) > 1 and is_widest and {WORD, SUBJECT} & set(top.cells)
        return self._headed_by(top if is_own and self._divided_below(top) else None)

    def in_first_column(self) -> Table | None:
        """Most rows begin with a category, and have one word or several."""
        named = [row for row in self.rows if len(row.filled) > 1 and self.headings.category(row.cell(0))]
        names = {row.cell(0) for row in named}
        if not named or (len(names) == len(named) and self._categories(self.rows[0]) > 1):
            return None
        if sum(len(row.filled) == 2 for row in named) > max(1, len(self.rows) // 2):
            return Table(0, self.split, uses=(Use.CATEGORIES, Use.WORDS))
        is_across = len(names) == len(named) > max(1, len(self.rows) // 2) and named[0] is self.rows[0]
        is_named = all(name.casefold() not in self.headings.colours for name in names)
        return Table(0, self.split, True, 1) if is_across and is_named and ":" not in "".join(names) else None

    def several_categories(self) -> Table | None:
        """The widest row to name categories, unless they seem to be data or one entry: "Red, white, blue"."""

        def heads(row: Row) -> bool:
            named = any(cell.casefold() in self.headings.categories for cell in row.filled)
            if self._categories(row) == len(row.filled):
                return named or self._divided_below(row) > 0
            return self._under_titles(row) if named else self._begins_table(row)

        found = [row for row in self.rows if self._categories(row) > 1 and heads(row)]
        return self._headed_by(max(found, key=lambda row: len(row.filled), default=None))

    def one_heading(self) -> Table | None:
        """A row with one heading that the box knows, beside unknown ones or empty cells."""
        after_titles = True
        for row in self.rows:
            heads_entries = any(role(cell) in (WORD, SUBJECT) for cell in row.filled)
            known = heads_entries or row.filled[0].casefold() in self.headings.categories
            if known and len(row.filled) > 1 and self._begins_table(row):
                return self._headed_by(row)
            if heads_entries and after_titles and len(row.cells) > 1 and len(self.rows) > 1:
                return self._headed_by(row)
            after_titles = after_titles and looks_like_title(row.filled[0])
        return None

    def _headed_by(self, row: Row | None) -> Table | None:
        return row and Table(0, self.split, header=self.rows.index(row) + 1)

    def _under_titles(self, row: Row) -> bool:
        """Whether only titles are above the row. A title has fewer cells than the header."""
        above = "\n".join(without_prose(each.raw) for each in self.rows if each.line < row.line)
        return all(len(each.filled) < len(row.filled) for each in rows(above, DELIMITERS[self.split]))

    def _divided_below(self, row: Row) -> int:
        return sum(len(each.cells) > 1 for each in self.rows if each.line > row.line)

    def _begins_table(self, row: Row) -> bool:
        """Only titles are above it, and the rows below have columns: half of the other rows, or more."""
        return self._under_titles(row) and self._divided_below(row) * 2 >= max(1, len(self.rows) - 1)

    def _categories(self, row: Row) -> int:
        """How many the row names. A column of words for any colour counts, as does one of subjects."""
        known = (
            self.headings.category(cell) or (role(cell) in (WORD, SUBJECT) and role(cell))
            for cell in row.filled
        )
        return len(set(filter(None, known)))
