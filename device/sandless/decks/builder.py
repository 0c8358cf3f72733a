"""Makes a deck from grids whose uses are known, and keeps account of all that is left out."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from sandless.decks.columns import ENTRIES, Columns, as_heading, is_ordinary
from sandless.decks.entries import Entries
from sandless.decks.headings import ANSWERS, CATEGORY, HINT, Headings
from sandless.decks.layout import LISTS, MOST_COLUMNS, TOP_ROWS, Table, Use
from sandless.decks.markup import (
    BULLET,
    SAMPLE,
    is_rule,
    without_emoji,
    without_marker,
    without_markup,
)
from sandless.decks.own_csv import CONTROL, unescape
from sandless.decks.reading import (
    FIRST,
    MOST_HEADINGS,
    MOST_NAMED,
    MOST_WARNINGS,
    Reading,
    counted,
    repeats,
    too_many,
    without_repeats,
)
from sandless.decks.rows import Row
from sandless.decks.sheets import ERROR
from sandless.decks.shown import Shown, shortened
from sandless.files.mistakes import Findings, Where, nearest, quoted
from sandless.gamekit.cards import LONGEST_ENTRY, LONGEST_HINT, Deck, distinct, split_mark
from sandless.screens.drawable import why_undrawable


class _Part:
    """One of the deck's lists, with the line that each entry came from."""

    def __init__(self, heading: str, line: int) -> None:
        self.heading, self.line, self.entries = heading, line, Entries()
        self.lines = array("I")
        self.starts: list[tuple[int, Shown, int]] = []  # where each grid's entries begin, and their column

    def add(self, entry: str, line: int) -> None:
        self.entries.append(entry)
        self.lines.append(line)


class Builder:
    def __init__(self, file: str, headings: Headings, has_lines: bool) -> None:
        self.grids: list[Shown] = []
        self.notes: list[str] = []
        self._deck, self._headings, self._has_lines = Deck.empty(Where(file, 1)), headings, has_lines
        self._parts: dict[str, _Part] = {}  # by their headings in lower case
        self._subjects = _Part("", 0)
        self._findings = Findings()
        self._had_emoji = False
        self._subject = ""  # to which answers now belong
        self._remarks: list[str] = []  # on the row that is being read
        self._line = 0

    def read(self, name: str, table: Table, rows: Iterable[Row]) -> None:
        """Adds the entries of one sheet's grid."""
        self.grids.append(shown := Shown(name, table))
        rows, order, header = iter(rows), 0, Row(0, [])
        while order < table.header and (row := next(rows, None)):
            order += not row.aside
            shown.tops += [row] * (not row.aside)
            if row.aside or order < table.header or table.split in LISTS:
                shown.add(row, [f"Left out: {row.aside or 'a title'}."])
                self.notes += [f"{quoted(', '.join(row.filled))} is taken for a title"] * (not row.aside)
            else:
                header = row
        sample = list(islice(rows, SAMPLE))
        shown.tops += [row for row in sample if not row.aside][: max(0, TOP_ROWS - order)]
        if len(self.grids) == 1:
            self._deck = self._deck._replace(where=self._deck.where._replace(line=max(1, header.line)))
        self._read_body(shown, Columns(table, header, sample, self._headings), chain(sample, rows))

    def _read_body(self, shown: Shown, columns: Columns, rows: Iterable[Row]) -> None:
        shown.header, shown.width = (
            list(map(shortened, columns.names[:MOST_COLUMNS])),
            len(columns.names) or 1,
        )
        self._line, lone = columns.line, None
        shown.tops = [Row(row.line, [shortened(it)[:20] for it in row.filled[:FIRST]]) for row in shown.tops]
        for index, use in enumerate(columns.uses):
            if use == Use.HEADED or (use == Use.WORDS and columns.category is None):
                self._part(columns.heading(index, "", shown.name))
            elif use == Use.NOTHING and columns.name(index) and len(self.notes) < MOST_NAMED:
                self.notes.append(f"the column {quoted(columns.name(index))} is passed over")
        for row in rows:
            if columns.is_lone_entry(row):  # as nearly every line of a long list is
                lone = lone or self._place(columns.use(0), columns.heading(0, "", shown.name), 0, shown)
                lone.add(row.cells[0], row.line)
                shown.add(row, [])
                continue
            self._line, self._remarks = row.line, []
            if why := row.aside or columns.why_no_entries(row):
                self._remarks.append(f"Left out: {why}.")
            else:
                shown.width = max(shown.width, len(row.cells))
                self._read_row(row, columns, shown)
            shown.add(row, self._remarks)

    def _read_row(self, row: Row, columns: Columns, shown: Shown) -> None:
        """Leaves the row's cells as they were read."""
        cells, category, answers = row.cells, "", list[str]()
        is_used = False
        if columns.category is not None and (text := row.cell(columns.category)):
            category = cells[columns.category] = as_heading(text, CATEGORY)
            is_used = bool(self._part(category))
        for index, text in enumerate(cells):
            if not text:
                continue
            use = columns.use(index)
            if use in ENTRIES:
                is_used = True
                entry = (
                    text
                    if is_ordinary(text)
                    else self._entry(text, columns.escaped_as(index), columns.marker(index))
                )
                if entry:
                    cells[index] = entry
                    if not (
                        use == Use.SUBJECTS and columns.has_answers and entry == self._subject
                    ):  # a row each
                        self._place(use, columns.heading(index, category, shown.name), index, shown).add(
                            entry, row.line
                        )
                    if (at := columns.hints.get(index)) is not None and row.cell(at):
                        cells[at] = self._add_hint(entry, cells[at])
                if use == Use.SUBJECTS:
                    self._subject = entry or ""
            elif use == Use.ANSWERS:
                answers.append(text)
            elif use == Use.NOTHING and columns.is_stray(index):
                self._leave_out(text, "its column has no heading. Put quotes round an entry that has a comma")
        if answers and self._subject:
            self._add_answers(answers)
        elif answers:
            self._leave_out(answers[0], "it is an answer with no subject")
        elif not is_used and not self._remarks:
            self._leave_out(row.filled[0], "its row has nothing in a column that is played")

    def _entry(self, text: str, heading: str, marker: re.Pattern[str]) -> str | None:
        """A cell as an entry, unless it is left out. After an escaping apostrophe, it is as written."""
        if is_ordinary(text):
            return text
        written = unescape(text, heading)
        entry, region = split_mark(
            without_markup(without_marker(text, marker)) if written == text else written
        )
        if written == text and len(entry) <= LONGEST_ENTRY:
            entry = self._without_emoji(entry)
            entry, region = (entry, region) if region else split_mark(entry)
        if text.startswith(ERROR):
            self._leave_out(text[1:], "the spreadsheet shows an error there")
        elif not entry or (written == text and is_rule(entry)):
            self._leave_out(text, "it has no letters")
        elif len(entry) > LONGEST_ENTRY:
            self._leave_out(entry, f"it is too long, at over {LONGEST_ENTRY} characters")
        elif control := CONTROL.search(entry):
            self._leave_out(entry, f"U+{ord(control[0]):04X} is no character that can be shown")
        else:
            if region:
                self._deck.regions[entry] = region
            return entry
        return None

    def _without_emoji(self, entry: str) -> str:
        """Only if the box's screen can then draw it."""
        if (bare := without_emoji(entry)) == entry or not why_undrawable(entry) or why_undrawable(bare):
            return entry
        if not self._had_emoji:
            self._warn(
                self._line, f"the screen cannot draw emoji, so {quoted(bare)} and any others lose theirs."
            )
        self._had_emoji = True
        return bare

    def _place(self, use: Use, heading: str, column: int, shown: Shown) -> _Part:
        """The part that an entry in this column is about to be added to."""
        part = self._subjects if use == Use.SUBJECTS else self._part(heading)
        if not part.starts or part.starts[-1][1] is not shown:
            part.starts.append((len(part.lines), shown, column))
        return part

    def _add_hint(self, entry: str, text: str) -> str:
        written = unescape(text, HINT)
        hint = CONTROL.sub("?", without_markup(text) if written == text else written)
        if len(hint) > LONGEST_HINT:
            self._leave_out(hint[LONGEST_HINT:], f"a hint has at most {LONGEST_HINT} characters")
        if hint := hint[:LONGEST_HINT].rstrip():
            self._deck.hints.setdefault(entry, hint)
        return hint

    def _add_answers(self, cells: Sequence[str]) -> None:
        """Adds to the latest subject's answers, which are one to a cell or all in one."""
        texts = re.split(" ?[,;] ?", cells[0]) if len(cells) == 1 else cells
        if answers := [answer for text in texts if text and (answer := self._entry(text, ANSWERS, BULLET))]:
            self._deck.answers.setdefault(self._subject, []).extend(answers)

    def _part(self, heading: str) -> _Part:
        if not (part := self._parts.get(key := heading.casefold())):
            if len(self._parts) > MOST_HEADINGS:
                raise too_many(self._at(self._line), MOST_HEADINGS, "categories")
            part = self._parts[key] = _Part(heading, self._line)
        return part

    def _at(self, line: int) -> Where:
        has_lines = self._has_lines and not (self.grids and self.grids[-1].table.across)
        return Where(self._deck.where.file, line if has_lines and line else None)

    def _leave_out(self, text: str, why: str) -> None:
        if len(self._remarks) < MOST_NAMED:
            self._remarks.append(f"{quoted(text)} is left out: {why}.")
            self._warn(self._line, self._remarks[-1])

    def _warn(self, line: int, what: str) -> None:
        if (count := len(self._findings.warnings)) <= MOST_WARNINGS:
            last = "more is left out from here on, and not listed."
            self._findings.warn(self._at(line), what if count < MOST_WARNINGS else last)

    def finish(self, layout: str, doubts: Iterable[str]) -> Reading:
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
            _, shown, column = [each for each in part.starts if each[0] <= index][-1]
            entry = part.entries[index]
            shown.remark(part.lines[index], column, entry, f"Left out: it repeats row {part.lines[first]}.")
            if entry in answers and entry != part.entries[first]:
                answers.setdefault(part.entries[first], []).extend(answers.pop(entry))
            yield index, first

    def _report_own_categories(self, deck: Deck) -> None:
        """Notes the headings that the board lacks, and warns of one that may be a slip."""
        own = [name for name in deck.words if name and not self._headings.category(name)]
        if own:
            names = ", ".join(map(quoted, own[:FIRST])) + (", ..." if len(own) > FIRST else "")
            self.notes.append(f"categories that the board lacks are for any colour: {names}")
        for name in own[:MOST_NAMED] if deck.on_board else ():
            near = nearest(name, self._headings.categories.values())
            if near and abs(len(near) - len(name)) < 2:
                what = f"{quoted(name)} is not a category on the board, so its words are for any colour."
                self._warn(self._parts[name.casefold()].line, f'{what} Did you mean "{near}"?')
