"""Guesses a file's Layout from its first lines, and says where it is unsure. docs/decks.md has the rules.

It picks how the lines are split. If that makes a table, `guess_columns` does the rest.
"""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from sandless.decks.grid import grid
from sandless.decks.guess_columns import guess_columns, known_header, runs_across, share, stands_out
from sandless.decks.headings import SUBJECT, WORD, Headings, role
from sandless.decks.layout import ENTRIES, TOP_ROWS, Layout, Split, Table, Use
from sandless.decks.lists import HEADING, PAIRED
from sandless.decks.markup import MARKER, SAMPLE, bare, without_marker
from sandless.decks.rows import DELIMITERS, SETTING, Row, rows
from sandless.decks.sheets import JSON, Contents
from sandless.files.mistakes import Findings, Where, all_of, quoted

WHOLE = f'If each whole line is an entry, put "{WORD}" on the first line.'
AS_WORDS = "To describe each answer, choose Categories and Words on the host's page."
TOP_LINES, LONGEST_LINE = 5000, 2000  # that are looked at, and the characters of each
_FOREWORD = re.compile("read ?me|instructions?|about|notes?|how to.*|help|cover|intro.*", re.IGNORECASE)
_TYPED = re.compile("[,;] |[、，]")  # a spreadsheet writes no space after a separator
_TITLE = re.compile(r".* |[^\W\d]{4,}\d$").match  # as "Our words", "Sheet1" and "Feuil2" may be


class Guesser:
    """What it is unsure of gathers in `doubts`, as warnings."""

    def __init__(self, contents: Contents, name: str, headings: Headings) -> None:
        self._contents, self._name, self._headings = contents, name, headings
        self._findings = Findings()
        self.doubts = self._findings.warnings

    def layout(self) -> Layout:
        return Layout(self._contents.charset, tuple(map(self.table, self.sheets())))

    def sheets(self) -> list[int]:
        """Those that are named after categories, if several are, or else the first that is no foreword."""
        names = [sheet.name for sheet in self._contents.sheets]
        taken = [n for n, name in enumerate(names) if not _FOREWORD.fullmatch(name)] or [0]
        if sum(bool(self._headings.category(name)) for name in names) < 2:
            taken = taken[:1]
        for name in (name for n, name in enumerate(names) if n not in taken):
            cure = "To play it, give it a file of its own, or tick it on the host's page."
            self._doubt(0, f"the sheet {quoted(name)} is left out. {cure}")
        return taken

    def table(self, sheet: int, split: Split | None = None, across: bool | None = None) -> Table:
        """Whatever the host has chosen is kept, and the rest is guessed to suit it."""
        title, text = self._contents.sheets[sheet]
        text = "\n".join(line[:LONGEST_LINE] for line in text.split("\n", TOP_LINES)[:TOP_LINES])
        splits = [split] if split else self._contents.splits
        anki = None if across else _from_anki(text, splits)
        table = anki or self._shape(text, self._split(text) if splits[1:] else splits[0], across)
        if not table.header and self._headings.category(title):
            table = table._replace(uses=tuple(Use.HEADED if it == Use.WORDS else it for it in table.uses))
        return table._replace(sheet=sheet)

    def _doubt(self, line: int, what: str) -> None:
        self._findings.warn(Where(self._name, line or None), what)

    def _read(self, text: str, split: Split, across: bool = False) -> list[Row]:
        """The first rows that would come of reading it that way."""
        found = grid(text, Table(0, split, across), self._headings, Where(self._name))
        return list(islice((row for row in found if not row.aside), SAMPLE))

    def _split(self, text: str) -> Split:
        """The first that fits, with the surest first."""
        lines = self._read(text, Split.LINES)
        texts = [row.cells[0] for row in lines]
        delimited = [it for it in self._contents.splits if it in DELIMITERS]
        for split in delimited:
            if known_header(self._read(text, split), self._headings):
                return split
        if _list_header(texts):
            return Split.LINES
        for split in PAIRED:
            if _are_pairs(pairs := [row for row in self._read(text, split) if row.cell(0)]):
                are_named = share(lambda row: self._headings.category(bare(row.cell(0))), pairs) >= 0.5
                return Split.ITEMS if are_named and split == Split.COLON else split
        for split in delimited:
            if _has_columns(lines, DELIMITERS[split]):
                return Split.ITEMS if split in (Split.COMMA, Split.SEMICOLON) and not texts[1:] else split
        commas = [0 if MARKER.match(it) else len(_TYPED.findall(it)) for it in texts if not HEADING.match(it)]
        if Split.COMMA in delimited and sum(commas) > len(commas) and share(lambda it: it > 1, commas) >= 0.5:
            if texts[1:]:
                self._doubt(lines[0].line, f"each line is split at its commas, into words. {WHOLE}")
            return Split.ITEMS
        return Split.BLOCKS if self._has_plain_headings(text) else Split.LIST

    def _has_plain_headings(self, text: str) -> bool:
        """Whether the first lines of its blocks stand out. If they do not, it asks."""
        found, plain = self._read(text, Split.BLOCKS), self._read(text, Split.LIST)
        firsts = [row for row in found if not row.cell(0)]
        names = [it.cell(1) for it in firsts if it not in plain and not self._headings.category(it.cell(1))]
        if len(firsts) < 2 or not names or HEADING.search(text):
            return False
        if stands_out(names, [row.cell(0) for row in found if row.cell(0)]):
            return True
        cure = "If it is a heading, end each heading with a colon, or say so on the host's page."
        self._doubt(0, f"{quoted(names[-1])} follows an empty line, and is taken for an entry. {cure}")
        return False

    def _shape(self, text: str, split: Split, across: bool | None) -> Table:
        sample, is_json = self._read(text, split), self._contents.kind == JSON
        if split not in DELIMITERS and not across:
            return self._list_shape(sample, split)
        if across is None:
            across = not is_json and runs_across(sample, self._headings)
        if not sample or (across and len(sample) == 1):
            return Table(0, split, across, uses=(Use.WORDS,))
        table = Table(0, split, across, header=int(across or is_json))
        return guess_columns(table, self._read(text, split, across), is_json, self._headings, self._doubt)

    def _list_shape(self, sample: Sequence[Row], split: Split) -> Table:
        if split == Split.LINES:
            header = _list_header([row.cells[0] for row in sample])
            name = sample[header - 1].cells[0] if header else WORD
            self._ask_about_titles(sample[:header] if header > 1 and not name.islower() else [])
            return Table(0, split, header=header, uses=(role(name) or Use.WORDS,))
        titles = sample[:1] if sample[2:] and self._has_title(sample, split) else []
        self._ask_about_titles(titles)
        uses = self._paired_uses(sample, split) if split in PAIRED else (Use.WORDS, Use.CATEGORIES)
        return Table(0, split, header=len(titles), uses=uses)

    def _ask_about_titles(self, titles: Sequence[Row]) -> None:
        if titles:
            named = all_of(quoted(row.filled[0]) for row in titles)
            self._doubt(titles[0].line, f"its entries are taken to begin below {named}. {WHOLE}")

    def _has_title(self, found: Sequence[Row], split: Split) -> bool:
        """Whether the first line stands over a heading, or is the only one that is set apart."""
        first, name = found[0], found[0].filled[0]
        gaps = [below.line > row.line + 1 for row, below in pairwise(found)]
        if not found[1].cell(0):
            return bool(not first.cell(0) or gaps[0] or _TITLE(name)) and not self._headings.category(name)
        is_apart = not first.cell(1) if split in PAIRED else gaps[0] and not any(gaps[1:])
        return bool(first.cell(0)) and is_apart

    def _paired_uses(self, found: Sequence[Row], split: Split) -> tuple[Use, ...]:
        pairs = [row for row in found if row.cell(0) and row.cell(1)]
        if split == Split.QUESTION:
            what, uses = "a hint, for the word", (Use.HINTS, Use.WORDS, Use.CATEGORIES)
        elif _are_answers(pairs):
            what, uses = "a subject, with the answers", (Use.SUBJECTS, Use.ANSWERS, Use.NOTHING)
        else:
            what, uses = "a word, with the hint", (Use.WORDS, Use.HINTS, Use.CATEGORIES)
        cure = f"{WHOLE} {AS_WORDS}" if Use.ANSWERS in uses else WHOLE
        for row in pairs[:1]:
            self._doubt(row.line, f"{quoted(row.cell(0))} is taken for {what} {quoted(row.cell(1))}. {cure}")
        return uses


def _from_anki(text: str, splits: Sequence[Split]) -> Table | None:
    """Its export says how it is split, and which columns are no fields. The first two are a card's sides."""
    settings = {found[1]: found[2] for line in text.split("\n") if (found := SETTING.match(line))}
    named = (settings.get("separator") or "").lower()
    split = next((it for it in splits if named in (it, DELIMITERS.get(it))), None)
    others = [value.strip() for key, value in settings.items() if key and key.endswith(" column")]
    sides = iter((Use.WORDS, Use.HINTS))
    columns = map(str, range(1, len(others[:9]) + 3))
    uses = (Use.NOTHING if it in others else next(sides, Use.NOTHING) for it in columns)
    return Table(0, split, uses=tuple(uses)) if split else None


def _list_header(texts: Sequence[str]) -> int:
    """Which line is "word" or "subject", with only titles above it. From 1, or 0 for none."""
    title, second = [*texts, "", ""][:2]
    if title not in (WORD, SUBJECT) and (second == SUBJECT or role(title) == role(second) == Use.SUBJECTS):
        return 2
    order = next((n for n, it in enumerate(texts[:TOP_ROWS], 1) if MARKER.match(it) or not _TITLE(it)), 0)
    return order if order and role(texts[order - 1]) in ENTRIES else 0


def _has_columns(lines: Sequence[Row], delimiter: str) -> bool:
    """Whether its rows are equally long, or most reach past the first column. "Paris, France" is one cell."""
    untyped = (_TYPED.sub(" ", without_marker(row.raw.lstrip(" "))) for row in lines)
    table = [row for line in untyped for row in rows(line, delimiter)]
    is_even = len({len(row.cells) for row in table}) == 1
    is_usual = share(lambda row: any(row.cells[1:]), table) > 0.5
    return any(row.filled[1:] for row in table) and (is_even or is_usual)


def _are_pairs(found: Sequence[Row]) -> bool:
    """Whether nearly every line below any title has two parts, and is no table's row."""
    body = found[1:] if found[2:] else found
    is_usual = share(lambda row: row.cell(1) and not re.search(r",\S", row.cell(0)), body) >= 0.8
    return is_usual and (len(found) > 1 or (_are_answers(found) and "," not in found[0].cell(0)))


def _are_answers(pairs: Sequence[Row]) -> bool:
    """Whether most second parts are short items between commas, where a hint would be a phrase."""
    return share(lambda it: 0 < it.count(",") * 3 > it.count(" ") - 2, [row.cell(1) for row in pairs]) > 2 / 3
