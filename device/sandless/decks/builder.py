"""Makes a deck from grids whose uses are known, and keeps account of all that is left out."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from sandless.decks.columns import Column, as_heading, columns_of
from sandless.decks.entries import Entries, repeats, without_repeats
from sandless.decks.headings import ANSWERS, CATEGORY, HINT, Headings
from sandless.decks.layout import ENTRIES, LISTS, TOP_ROWS, Table, Use
from sandless.decks.markup import BULLET, SAMPLE, is_rule, without_emoji, without_marker, without_markup
from sandless.decks.own_csv import CONTROL, as_meant, unescape
from sandless.decks.reading import MOST_HEADINGS, MOST_NAMED, MOST_WARNINGS, Reading, counted, few, too_many
from sandless.decks.rows import Row
from sandless.decks.sheets import ERROR
from sandless.decks.shown import Shown
from sandless.files.mistakes import Findings, Where, nearest, quoted
from sandless.gamekit.cards import LONGEST_ENTRY, LONGEST_HINT, Deck, distinct, split_mark
from sandless.screens.drawable import why_undrawable

_is_ordinary = re.compile(r"[^\W_]++|[^\W\d_]{2}(?:[^\W_]++|[ ,.'’!?-])*+").fullmatch


class _Part:
    """One of the deck's lists, with the grid and the line that each entry came from."""

    def __init__(self, heading: str, line: int) -> None:
        self.heading, self.line, self.column = heading, line, 0
        self.entries, self.grids, self.lines = Entries(), bytearray(), array("I")


class Builder:
    """Is given each sheet's grid with `read`, and then gives the deck with `finish`."""

    def __init__(self, file: str, headings: Headings, has_lines: bool) -> None:
        self.grids: list[Shown] = []
        self.notes: list[str] = []
        self._deck, self._headings, self._has_lines = Deck.empty(Where(file, 1)), headings, has_lines
        self._parts: dict[str, _Part] = {}  # by their headings in lower case
        self._subjects = _Part("", 0)
        self._findings = Findings()
        self._had_emoji = False
        self._subject = ""  # to which answers now belong
        self._line, self._remarks = 0, list[str]()  # of the row that is being read

    def read(self, name: str, table: Table, rows: Iterator[Row]) -> None:
        self.grids.append(shown := Shown(name, table))
        header, sample = self._read_top(rows, shown), list(islice(rows, SAMPLE))
        columns, self._line = list(columns_of(table, name, header, sample)), header.line
        if len(self.grids) == 1:
            self._deck = self._deck._replace(where=Where(self._deck.where.file, header.line or 1))
        for column in columns:
            if column.use == Use.HEADED or (column.use == Use.WORDS and Use.CATEGORIES not in table.uses):
                self._part(column.heading or column.sheet)  # which keeps its place, even if it is empty
            elif column.use == Use.NOTHING and column.name and len(self.notes) < MOST_NAMED:
                self.notes.append(f"the column {quoted(column.name)} is passed over")
        names = list(map(str.casefold, header.filled))
        category_at = table.uses.index(Use.CATEGORIES) if Use.CATEGORIES in table.uses else None
        for row in chain(sample, rows):
            self._line, self._remarks = row.line, []
            if row.aside or (names and list(map(str.casefold, row.filled)) == names):  # two files were joined
                self._remarks.append(f"Left out: {row.aside or 'it repeats the headings'}.")
            else:
                self._read_row(row, columns, category_at)
            shown.add(row, self._remarks)

    def _read_top(self, rows: Iterator[Row], shown: Shown) -> Row:
        """Passes over the titles, and gives the header. That is an empty row if there is none."""
        while len(shown.tops) < min(shown.table.header, TOP_ROWS) and (row := next(rows, None)):
            if not row.aside and len(shown.tops) + 1 == shown.table.header and shown.table.split not in LISTS:
                shown.add_header(row)
                return row
            shown.add(row, [f"Left out: {row.aside or 'a title'}."])
            if not row.aside:
                self.notes.append(f"{quoted(', '.join(row.filled))} is taken for a title")
        return Row(0, [])

    def _read_row(self, row: Row, columns: Sequence[Column], category_at: int | None) -> None:
        """Leaves the row's cells as they were read, for the grid to show."""
        cells, category, answers, is_used = row.cells, "", [], False
        if category_at is not None and row.cell(category_at):
            category = cells[category_at] = as_heading(cells[category_at], CATEGORY)
            is_used = bool(self._part(category))
        for index, text in enumerate(cells):
            if not text:
                continue
            column = columns[index if index < len(columns) else -1]
            if column.use in ENTRIES:
                is_used, entry = True, self._entry(text, column.escaped_as, column.marker)
                self._add(entry, column, index, category)
                cells[index] = entry or text
                if entry and column.hints_at is not None and row.cell(column.hints_at):
                    cells[column.hints_at] = self._add_hint(entry, cells[column.hints_at])
            elif column.use == Use.ANSWERS:
                answers.append(text)
            elif column.is_stray:
                self._leave_out(text, "its column has no heading. Put quotes round an entry that has a comma")
        if answers:
            self._add_answers(answers)
        elif not is_used and not self._remarks:
            self._leave_out(row.filled[0], "its row has nothing in a column that is played")

    def _entry(self, text: str, heading: str, marker: re.Pattern[str]) -> str:
        """A cell as an entry, or "" if it is left out. After an escaping apostrophe, it is as written."""
        if len(text) <= LONGEST_ENTRY and _is_ordinary(text):
            return text
        is_escaped = (written := unescape(text, heading)) != text
        entry, region = split_mark(written if is_escaped else without_markup(without_marker(text, marker)))
        if not is_escaped and len(entry) <= LONGEST_ENTRY:
            entry = self._without_emoji(entry)
            entry, region = (entry, region) if region else split_mark(entry)
        if text.startswith(ERROR):
            self._leave_out(text[1:], "the spreadsheet shows an error there")
        elif not entry or (not is_escaped and is_rule(entry)):
            self._leave_out(text, "it has no letters")
        elif len(entry) > LONGEST_ENTRY:
            self._leave_out(entry, f"it is too long, at over {LONGEST_ENTRY} characters")
        elif control := CONTROL.search(entry):
            self._leave_out(entry, f"U+{ord(control[0]):04X} is no character that can be shown")
        else:
            if region:
                self._deck.regions[entry] = region
            return entry
        return ""

    def _without_emoji(self, entry: str) -> str:
        """Only if the box's screen can then draw it."""
        if (bare := without_emoji(entry)) == entry or not why_undrawable(entry) or why_undrawable(bare):
            return entry
        if not self._had_emoji:
            self._warn(f"the screen cannot draw emoji, so {quoted(bare)} and any others lose theirs.")
        self._had_emoji = True
        return bare

    def _add(self, entry: str, column: Column, index: int, category: str) -> None:
        """A subject may have a row for each of its answers, and is no repeat then."""
        if column.use == Use.SUBJECTS:
            if entry == self._subject and Use.ANSWERS in self.grids[-1].table.uses:
                return
            part, self._subject = self._subjects, entry
        else:
            part = self._part(column.heading or category or column.sheet)
        if entry:
            part.entries.append(entry)
            part.grids.append(len(self.grids) - 1)
            part.lines.append(self._line)
            part.column = index

    def _add_hint(self, entry: str, text: str) -> str:
        hint = CONTROL.sub("?", as_meant(text, HINT))
        if len(hint) > LONGEST_HINT:
            self._leave_out(hint[LONGEST_HINT:], f"a hint has at most {LONGEST_HINT} characters")
        if hint := hint[:LONGEST_HINT].rstrip():
            self._deck.hints.setdefault(entry, hint)
        return hint

    def _add_answers(self, cells: Sequence[str]) -> None:
        """Adds to the latest subject's answers, which are one to a cell or all in one."""
        whole = cells[0] if cells[0].startswith("'") else without_markup(cells[0])
        texts = cells if cells[1:] else re.split(" ?[,;] ?", whole)
        if not self._subject:
            self._leave_out(cells[0], "it is an answer with no subject")
        elif answers := [answer for text in texts if text and (answer := self._entry(text, ANSWERS, BULLET))]:
            self._deck.answers.setdefault(self._subject, []).extend(answers)

    def _part(self, heading: str) -> _Part:
        if not (part := self._parts.get(key := heading.casefold())):
            if len(self._parts) > MOST_HEADINGS:
                raise too_many(self._where(), MOST_HEADINGS, "categories")
            part = self._parts[key] = _Part(heading, self._line)
        return part

    def _where(self) -> Where:
        has_lines = self._has_lines and self._line and not self.grids[-1].table.across
        return Where(self._deck.where.file, self._line if has_lines else None)

    def _leave_out(self, text: str, why: str) -> None:
        if len(self._remarks) < MOST_NAMED:
            self._remarks.append(f"{quoted(text)} is left out: {why}.")
            self._warn(self._remarks[-1])

    def _warn(self, what: str) -> None:
        if (count := len(self._findings.warnings)) <= MOST_WARNINGS:
            last = "more is left out from here on, and not listed."
            self._findings.warn(self._where(), what if count < MOST_WARNINGS else last)

    def finish(self, layout: str, doubts: Sequence[str]) -> Reading:
        parts = [*self._parts.values(), self._subjects]
        *words, subjects = kept = [without_repeats(it.entries, self._noted_repeats(it)) for it in parts]
        named = {part.heading: it for part, it in zip(parts, words, strict=False) if it or part.heading}
        deck = self._deck._replace(
            words=named, subjects=subjects, on_board=self._headings.count_shipped(named)
        )
        count = sum(len(part.entries) for part in parts) - sum(map(len, kept))
        for answers in (it for it in deck.answers.values() if it[1:]):
            count += len(answers) - len(different := distinct(answers))
            answers[:] = different
        if count:
            self.notes.append(f"{counted(count, 'repeat is', 'repeats are')} passed over")
            for marks in filter(None, (deck.hints, deck.regions)):
                for entry in marks.keys() - filter(marks.__contains__, chain.from_iterable(deck.parts())):
                    del marks[entry]
        self._report_own_categories(deck)
        self._parts.clear()  # to make room for counting
        return Reading.of(deck, layout, self.notes, dict.fromkeys([*doubts, *self._findings.warnings]))

    def _noted_repeats(self, part: _Part) -> Iterator[tuple[int, int]]:
        """The grid shows each repeat, and a subject's first spelling takes the answers of its others."""
        answers = self._deck.answers if part is self._subjects else {}
        for index, first in repeats(part.entries):
            entry, why = part.entries[index], f"Left out: it repeats row {part.lines[first]}."
            self.grids[part.grids[index]].remark(part.lines[index], part.column, entry, why)
            if entry in answers and entry != part.entries[first]:
                answers.setdefault(part.entries[first], []).extend(answers.pop(entry))
            yield index, first

    def _report_own_categories(self, deck: Deck) -> None:
        """Notes the headings that the board lacks, and warns of one that may be a slip."""
        if own := [name for name in deck.words if name and not self._headings.category(name)]:
            self.notes.append(f"categories that the board lacks are for any colour: {few(own, len(own))}")
        for name in own[:MOST_NAMED] if deck.on_board else ():
            near = nearest(name, self._headings.categories.values())
            if near and abs(len(near) - len(name)) < 2:
                self._line = self._parts[name.casefold()].line
                what = f"{quoted(name)} is not a category on the board, so its words are for any colour."
                self._warn(f'{what} Did you mean "{near}"?')
