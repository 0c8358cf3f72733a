"""Guesses a file's Layout from its first lines, and says where it is unsure. docs/decks.md has the rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from sandless.decks.grid import grid
from sandless.decks.guess_header import TOP_ROWS, find_header, without_prose
from sandless.decks.guess_uses import guess_uses, stands_out
from sandless.decks.headings import SUBJECT, WORD, Headings, role
from sandless.decks.layout import MOST_COLUMNS, Layout, Split, Table, Use
from sandless.decks.lists import HEADING, PAIRED, list_lines, looks_like_title
from sandless.decks.markup import MARKER, SAMPLE, bare, without_marker
from sandless.decks.rows import DELIMITERS, SETTING, Row, rows, whole_lines, with_plain_commas
from sandless.decks.sheets import JSON, Contents
from sandless.files.mistakes import Findings, Where, quoted

LONGEST_LINE = 2000  # characters of each that are looked at
_NOT_RUN_ON = re.compile(r"[;=]|:( |$)| [-–—] |^(##|\[|\*\*)")  # the signs of pairs, columns and headings
_FOREWORD = re.compile("read ?me|instructions?|about|notes?|how to.*|help|cover|intro.*", re.IGNORECASE)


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
        lines = (found[0][:LONGEST_LINE].removesuffix("\n") for found in re.finditer(r".*\n|.+", text))
        text = "\n".join(_first(lines))
        table = self._shape(text, [split] if split else self._contents.splits)
        if across not in (None, table.across):
            table = Table(0, table.split, bool(across), header=int(bool(across)))
        if not table.uses:
            sample = [row for row in grid(text, table, self._headings, Where(self._name)) if not row.aside]
            table = guess_uses(table, sample, self._headings, self._doubt, self._contents.kind == JSON)
        if not table.header and self._headings.category(title):
            table = table._replace(uses=tuple(Use.HEADED if it == Use.WORDS else it for it in table.uses))
        return table._replace(sheet=sheet)

    def _doubt(self, line: int, what: str) -> None:
        self._findings.warn(Where(self._name, line or None), what)

    def _shape(self, text: str, splits: Sequence[Split]) -> Table:
        if self._contents.kind == JSON:
            return Table(0, Split.TAB, header=1)
        if anki := _from_anki(text, splits):
            return anki
        lines = [row for row in whole_lines(text) if not row.aside]
        is_piped = len(splits) == 1 or any(row.raw.startswith("|") for row in lines)
        delimited = [it for it in splits if it in DELIMITERS and (it != Split.PIPE or is_piped)]
        samples = {it: [row for row in rows(text, DELIMITERS[it]) if not row.aside] for it in delimited}
        header = self._list_header(lines)
        name, _, rest = bare(lines[0].cell(0) if lines else "").partition(": ")
        is_list = header or ("," in rest and self._headings.category(name))
        if len(lines) == 1 and not is_list and (table := self._one_line(lines[0].raw, samples)):
            return table
        if table := find_header(samples, self._headings):
            return table
        listed = lines
        if not (header and role(lines[header - 1].cell(0))):
            listed = [row for row in list_lines(text, self._headings) if not row.aside]
            header = self._list_header(listed)
        if not is_list and (table := self._paired(listed, splits, only_answers=True)):
            return table
        if Split.COMMA in splits and (table := self._run_on(lines, splits, bool(is_list))):
            return table
        for split in delimited:
            if len(splits) == 1 or (not is_list and _has_columns(lines, DELIMITERS[split])):
                return Table(0, split)
        return self._list(listed, splits, header)

    def _one_line(self, line: str, samples: Mapping[Split, list[Row]]) -> Table | None:
        """Entries side by side, unless the line is a header, a subject's answers or one entry."""
        for split, sample in samples.items():
            found = list(rows(with_plain_commas(line), ",")) if split == Split.COMMA else sample
            cells = found[0].filled if found else []
            is_prose = len(cells) == 2 and f"{DELIMITERS[split]} " in line  # as "Paris, France" is
            is_header = all(map(self._headings.meaning, cells))
            if len(cells) > 1 and not (is_prose or is_header or ": " in cells[0]):
                return Table(0, split, across=True, uses=(Use.WORDS,))
        return None

    def _run_on(self, lines: Sequence[Row], splits: Sequence[Split], is_list: bool) -> Table | None:
        """Lines of words with commas typed between them, which a spreadsheet would write with no space."""
        raws = [row.raw.strip() for row in lines]
        items = list(rows(with_plain_commas("\n".join(raws)), ","))
        if not items or any(re.search(r",[^\s,]|\t", raw) for raw in raws):
            return None
        if stands_out(items[0], items[1:]) and (len(splits) == 1 or _has_columns(lines, ",")):
            return None
        if len(splits) > 1:
            counts = [len(row.filled) for row in items]
            is_usual = sum(it > 1 for it in counts) * 2 > len(counts) or not items[0].cells[-1]  # or it wraps
            is_other = is_list or any(MARKER.match(raw) or _NOT_RUN_ON.search(raw) for raw in raws)
            if is_other or not is_usual or sum(it > 2 for it in counts) * 2 < len(counts):
                return None
            cure = f'If each whole line is an entry, put "{WORD}" on the first line.'
            self._doubt(lines[0].line, f"each line is split at its commas, into words. {cure}")
        return Table(0, Split.COMMA, uses=(Use.WORDS,) * MOST_COLUMNS)

    def _list_header(self, lines: Sequence[Row]) -> int:
        """Which line is "word", "subject" or a category, with only titles above it. From 1, or 0 for none."""
        texts = [row.cell(0) for row in lines[:TOP_ROWS]]
        title, second = [*texts, "", ""][:2]
        if title not in (WORD, SUBJECT) and (second == SUBJECT or role(title) == role(second) == SUBJECT):
            return 2
        for order, text in enumerate(texts, 1):
            if role(text) in (WORD, SUBJECT) or text.casefold() in self._headings.categories:
                return order
            if not looks_like_title(text) or MARKER.match(text):
                break
        return 0

    def _list(self, lines: Sequence[Row], splits: Sequence[Split], header: int) -> Table:
        heading = lines[header - 1].cell(0) if header else ""
        titles = ", ".join(quoted(row.cell(0)) for row in lines[: max(0, header - 1)])
        is_lone = sum(row.cell(0).casefold() in self._headings.categories for row in lines) == 1
        is_lone = is_lone and not any(MARKER.match(row.cell(0)) for row in lines[header : header + 1])
        if titles and is_lone and not role(heading) and Split.LINES in splits:  # Nature is one of its entries
            return Table(0, Split.LINES, uses=(Use.WORDS,))
        if titles and not (heading.islower() and not titles.islower()):
            cure = f'If they are entries, put "{WORD}" on the first line. If not, begin the title with "# ".'
            what = f"{quoted(heading)} is taken for a header, under the title {titles}."
            self._doubt(lines[0].line, f"{what} {cure}")
        if role(heading) and Split.LINES in splits:
            use = Use.SUBJECTS if role(heading) == SUBJECT else Use.WORDS
            return Table(0, Split.LINES, header=header, uses=(use,))
        plain = Table(0, splits[0], header=header - 1 if titles else 0, uses=(Use.WORDS, Use.CATEGORIES))
        return self._paired(lines, splits) or plain

    def _paired(
        self, lines: Sequence[Row], splits: Sequence[Split], only_answers: bool = False
    ) -> Table | None:
        """A list nearly all of whose lines have two parts: a word and its hint, or a subject and answers."""
        entries = [(row.line, bare(row.cell(0))) for row in lines if not HEADING.fullmatch(row.cell(0))]
        for split in (it for it in splits if it in PAIRED):
            parts = ((line, PAIRED[split].split(entry, 1)) for line, entry in entries)
            pairs = [(line, it[0], it[1]) for line, it in parts if len(it) == 2 and all(it)]
            listed = sum("," in rest and rest.count(" ") < 3 * rest.count(",") + 2 for *_, rest in pairs)
            has_answers = listed * 3 > len(pairs) * 2
            is_usual = len(pairs) * 5 >= len(entries) * 4 and len(pairs) > (not has_answers)
            are_categories = sum(bool(self._headings.category(it[1])) for it in pairs) * 2 >= len(pairs)
            if len(splits) > 1 and (are_categories or not is_usual or has_answers < only_answers):
                continue
            for line, entry, rest in pairs[:1]:
                what = "a subject, with the answers" if has_answers else "a word, with the hint"
                cure = f'If each whole line is an entry, put "{WORD}" on the first line.'
                self._doubt(line, f"{quoted(entry)} is taken for {what} {quoted(rest)}. {cure}")
            uses = (Use.SUBJECTS, Use.ANSWERS) if has_answers else (Use.WORDS, Use.HINTS)
            return Table(0, split, uses=(*uses, Use.NOTHING if has_answers else Use.CATEGORIES))
        return None


def _first(lines: Iterator[str]) -> Iterator[str]:
    """As far as is needed for a sample of those with anything in them."""
    count = 0
    for line in islice(lines, 100 * SAMPLE):
        yield line
        if (count := count + bool(line.strip(" \t,;") and not line.startswith("# "))) == SAMPLE:
            return


def _from_anki(text: str, splits: Sequence[Split]) -> Table | None:
    """Its export says how it is split, and which columns are no fields. The first two are a card's sides."""
    asides = (row.cells[0] for row in whole_lines(text) if row.aside)
    settings = {found[1]: found[2] for line in asides if (found := SETTING.match(line))}
    named = (settings.get("separator") or "").lower()
    split = next((it for it in splits if named in (it, DELIMITERS.get(it))), None)
    others = [value.strip() for key, value in settings.items() if key and key.endswith(" column")]
    sides = iter((Use.WORDS, Use.HINTS))
    columns = range(1, len(others[:9]) + 3)
    uses = (Use.NOTHING if str(n) in others else next(sides, Use.NOTHING) for n in columns)
    return Table(0, split, uses=tuple(uses)) if split else None


def _has_columns(lines: Sequence[Row], delimiter: str) -> bool:
    """A table has several columns in use, and its rows are equally long or mostly reach past the first."""
    bare_lines = (without_prose(without_marker(row.raw.lstrip(" "))) for row in lines)
    table = [row for line in bare_lines for row in rows(line, delimiter)]
    even = len({len(row.cells) for row in table}) == 1
    reaching = sum(any(row.cells[1:]) for row in table)
    return any(len(row.filled) > 1 for row in table) and (even or reaching * 2 > len(table))
