"""A deck file to its entries. docs/decks.md describes the layouts."""

from collections.abc import Iterator, Sequence

from sandless.decks import rows as sheet
from sandless.decks.header import SUBJECT, WORD, Header, Headings, find_header, role
from sandless.decks.rows import Row
from sandless.files.mistakes import Findings, Mistake, Where, one_of, quoted, suggest
from sandless.gamekit.cards import Deck, WrongGame
from sandless.settings.schema import WhyUndrawable

MOST_WARNINGS = 200  # for one deck


class DeckReader:
    """Reads one file, with a warning for everything that it leaves out."""

    def __init__(
        self, file: str, headings: Headings, findings: Findings, why_undrawable: WhyUndrawable
    ) -> None:
        self._file, self._headings = file, headings
        self._findings, self._why_undrawable = findings, why_undrawable
        self._warnings = 0

    def read(self, text: str) -> Deck:
        lines = text.split("\n")
        header = find_header(lines, self._headings)
        deck = Deck(Where(self._file, max(1, header.row.line) if header else 1), {}, [], [])
        if header and header.pair:
            self._read_pairs(deck, lines, header, *header.pair)
        elif header:
            self._read_columns(deck, lines, header)
        elif sheet.is_a_table(lines):
            names = self._headings.categories.values()
            cure = (
                f"Head them {one_of(names)}, or category and word." if names else "Head one of them subject."
            )
            raise Mistake(deck.where, f"has several columns but no header that the box knows. {cure}")
        else:
            deck.plain.extend(entry for line, entry in sheet.entries(lines) if self._is_fit(line, entry))
        return deck

    def _read_columns(self, deck: Deck, lines: Sequence[str], header: Header) -> None:
        names = header.row.cells
        columns = [self._column(deck, name) for name in names]
        if len(columns) == 1:  # its commas were typed, and separate nothing
            rows: Iterator[Row] = (Row(line, [text]) for line, text in sheet.entries(lines, header.row.line))
        else:
            rows = sheet.rows(lines, header.delimiter, header.row.line)
        for line, cells in self._without_repeats(header, rows):
            for index, cell in enumerate(cells):
                if index >= len(names) or not names[index]:
                    self._stray(line, cell)
                elif (entries := columns[index]) is not None and self._is_fit(line, cell):
                    entries.append(cell)

    def _column(self, deck: Deck, name: str) -> list[str] | None:
        """Where the entries under this heading go."""
        if category := self._headings.category(name):
            return deck.by_category.setdefault(category.casefold(), [])
        if role(name) in (SUBJECT, WORD):
            return deck.subjects if role(name) == SUBJECT else deck.plain
        if name:
            self._warn(deck.where.line, f"the column {quoted(name)} is left out.", misspelt=name)
        return None

    def _read_pairs(self, deck: Deck, lines: Sequence[str], header: Header, named: int, entered: int) -> None:
        if not self._headings.categories:
            raise WrongGame(deck.where, "has a category for each word.")
        for row in self._without_repeats(header, sheet.rows(lines, header.delimiter, header.row.line)):
            name, word = row.cell(named), row.cell(entered)
            for cell in row.cells[len(header.row.cells) :]:
                self._stray(row.line, cell)
            if category := self._headings.category(name):
                if self._is_fit(row.line, word):
                    deck.by_category.setdefault(category.casefold(), []).append(word)
            elif word:
                why = f"{quoted(name)} is not a category" if name else "it has no category"
                self._warn(row.line, f"{quoted(word)} is left out: {why}.", misspelt=name)

    def _without_repeats(self, header: Header, rows: Iterator[Row]) -> Iterator[Row]:
        """A header comes again where two files were joined, or where colours stand over their categories."""

        def meanings(row: Row) -> Iterator[str]:
            return (self._headings.meaning(cell) or cell for cell in row.cells if cell)

        headings = list(meanings(header.row))
        for row in rows:
            if len(headings) == 1:  # Green may well be a word under Nature
                repeats = row.filled[0].casefold() == headings[0].casefold()
            else:
                repeats = next(meanings(row)) == headings[0] and list(meanings(row)) == headings
            if not repeats:
                yield row

    def _is_fit(self, line: int, entry: str) -> bool:
        why = self._why_undrawable(entry)
        if not why and len(entry) > 2 and not any(map(str.isalnum, entry)):  # a rule under a heading, say
            why = "it has no letters"
        if why:
            self._warn(line, f"{quoted(entry)} is left out: {why}.")
        return bool(entry) and not why

    def _stray(self, line: int, cell: str) -> None:
        if cell:
            cure = "Put quotes round an entry that has a comma."
            self._warn(line, f"{quoted(cell)} is left out: its column has no heading. {cure}")

    def _warn(self, line: int | None, what: str, misspelt: str | None = None) -> None:
        self._warnings += 1
        if self._warnings <= MOST_WARNINGS:
            if misspelt is not None and self._headings.categories:
                what += " " + suggest(misspelt, self._headings.categories.values())
            self._findings.warn(Where(self._file, line), what)
        elif self._warnings == MOST_WARNINGS + 1:
            self._findings.warn(Where(self._file, line), "more is left out from here on, and not listed.")
