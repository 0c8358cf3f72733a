"""Gathers a workbook's cells into sheets, within the limits, whichever format they come from."""

from bisect import bisect_left, bisect_right

from sandless.decks.reading import LARGEST_DECK, too_many
from sandless.decks.sheets import ERROR, WORKBOOK, Contents, Sheet, tabbed
from sandless.files.mistakes import Mistake, Where
from sandless.files.text import MB, printable, tidy

MOST_CELLS = 500_000  # from A1 to the last row and column in use, in all of its sheets together
MOST_SHEETS = 50
SAVE_AS = "Use Save As, and choose CSV UTF-8."


class Cells:
    """Rows and columns count from 1. Each method raises a Mistake once a limit is passed."""

    def __init__(self, where: Where) -> None:
        self.where = where
        self._sheets: list[Sheet] = []
        self._rows: dict[int, list[str]] = {}  # of the sheet that is being read
        self._merges: list[tuple[int, int, int, int]] = []
        self._height = self._width = self._earlier = self._size = self._merged = 0
        self._flaw: Mistake | None = None

    def check_reach(self, row: int, column: int) -> None:
        if self._earlier + row * column > MOST_CELLS:
            what = f"reaches row {row:,} and column {column:,}, past the limit of {MOST_CELLS:,} cells."
            raise Mistake(self.where, f"{what} Clear its far cells.")

    def check_size(self, size: int) -> None:
        if size > LARGEST_DECK:
            what = f"has more text in its cells than the limit of {LARGEST_DECK // MB} MB."
            raise Mistake(self.where, f"{what} Shorten it, or check that it is the right file.")

    def put(self, row: int, column: int, text: str) -> None:
        self._size += len(text)
        self.check_size(self._size)
        if text := tidy(text):
            self._height, self._width = max(self._height, row), max(self._width, column)
            self.check_reach(self._height, self._width)
            cells = self._rows.setdefault(row, [])
            cells += [""] * (column - len(cells))
            cells[column - 1] = text

    def put_impossible(self, row: int, column: int, value: object) -> None:
        """A value that its format cannot show, such as a date before the calendar."""
        self.put(row, column, f"{ERROR}{value}")
        what = f"column {column} has {value}, which its format cannot show."
        cure = "Mend that cell, or take the rest on the host's page."
        self._flaw = self._flaw or Mistake(self.where._replace(line=row), f"{what} {cure}")

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        self._merges.append((top, left, bottom, right))
        if len(self._merges) > MOST_CELLS // 10:
            raise too_many(self.where, MOST_CELLS // 10, "merged cells")

    def end_sheet(self, name: str) -> None:
        self._fill_merges()
        if self._rows:
            lines = (tabbed(self._rows.pop(row, ())) for row in range(1, self._height + 1))
            self._sheets.append(Sheet(printable(tidy(name[:100])), "".join(lines)))
        if len(self._sheets) > MOST_SHEETS:
            raise too_many(self.where, MOST_SHEETS, "sheets")
        self._earlier += self._height * self._width
        self._height, self._width, self._merges = 0, 0, []

    def contents(self) -> Contents:
        return Contents(WORKBOOK, self._sheets or [Sheet("", "")], flaw=self._flaw)

    def _fill_merges(self) -> None:
        """A merged cell's text is in each row that it spans, and in each column unless it is a title."""
        used = sorted(self._rows)
        for top, left, bottom, right in self._merges:
            cells = self._rows.get(top, [])
            if not (0 < left <= len(cells) and (text := cells[left - 1])):
                continue
            is_title = cells.count("") == len(cells) - 1
            columns = range(left, (left if is_title or bottom > top else min(right, self._width)) + 1)
            rows = used[bisect_left(used, top) : bisect_right(used, bottom)]
            self._merged += len(rows) * len(columns)
            self.check_reach(1, self._merged - self._earlier)
            for row in rows:
                for column in columns:
                    self.put(row, column, text)
