"""How much a deck may hold, counted quickly in its text so that a refusal does not wait for the reading."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from sandless.decks.headings import ANSWERS, CATEGORY, HINT, WORD
from sandless.decks.layout import Split, Table, Use
from sandless.decks.markup import MARKER
from sandless.decks.reading import MOST_ANSWERS, MOST_HEADINGS, MOST_PAIRS, too_many
from sandless.decks.rows import DELIMITERS
from sandless.files.mistakes import Where

WIDEST_ROW = 100_000  # cells, which are all held at once
SLACK = 100  # a file is counted by its line breaks, so its sheets may each have had one row more

_MARK = re.compile(r"\[U[KS]\]", re.IGNORECASE)
_BULLET = rf"(?x:{MARKER.pattern})"
_HEADINGS = (
    r".*:$|##|\[[^]\n]*\]$",  # marked as one
    r"\*\*[^*\n]++\*\*\n++(?!\*\*).",  # bold, over lines that are not
    rf"(?!{_BULLET}|\s).++\n++ *+{_BULLET}",  # over bullets
    rf"(?P<indent> *+).++\n(?P=indent)(?:\t|  )[ \t]*+{_BULLET}",  # in an outline
)
_HEADINGS_BY_SPLIT = {
    Split.BLOCKS: rf"(?<=\n\n)(?!{_BULLET})(?P<name>.++)(?=\n.)",
    Split.ITEMS: r"(?m)^(?P<name>[^,:\n]++): .*,",
}


def check_sheets(sheets: Iterable[tuple[str, Table]], where: Where) -> None:
    """Raises a Mistake if these texts, each read as its table says, are past a limit."""
    pairs = answers = 0
    for text, table in sheets:
        has_answers = Use.ANSWERS in table.uses
        pairs += text.count("\n") * (table.uses.count(Use.HINTS) + has_answers) + _marks(text)
        answers += sum(map(text.count, ",;\t|")) * has_answers
        _check(pairs, answers, _categories(text, table), where)
        if between := DELIMITERS.get(table.split):
            long_lines = re.finditer(f"(?m)^.{{{WIDEST_ROW},}}", text)
            if any(line[0].count(between) >= WIDEST_ROW for line in long_lines):
                raise too_many(where, WIDEST_ROW, "cells in a row")


def check_own(text: str, where: Where) -> None:
    """The same for the box's own CSV."""
    header = text[: text.find("\n")].strip("\ufeff\r").split(",")
    hints = [index for index, name in enumerate(header) if name == HINT]
    pairs, answers = _marks(text) - SLACK, -SLACK
    for cells in _rows(text) if hints or header[-1] == ANSWERS else ():
        count = max(0, len(cells) - len(header) + 1) if header[-1] == ANSWERS else 0
        pairs += bool(count) + sum(1 for index in hints if index < len(cells) and cells[index])
        if pairs > MOST_PAIRS or (answers := answers + count) > MOST_ANSWERS:
            break
    table = Table(0, Split.COMMA, uses=(Use.CATEGORIES,) * (header[:2] == [CATEGORY, WORD]))
    _check(pairs, answers, _categories(text, table), where)


def _check(pairs: int, answers: int, categories: Iterable[str], where: Where) -> None:
    if pairs > MOST_PAIRS:
        raise too_many(where, MOST_PAIRS, "rows with hints, answers or marks")
    if answers > MOST_ANSWERS:
        raise too_many(where, MOST_ANSWERS, "answers")
    names, categories = set[str](), iter(categories)
    while batch := set(islice(categories, MOST_HEADINGS)):
        names.update(map(str.casefold, batch))
        if len(names) > MOST_HEADINGS + 2:  # the two may be a header and a blank
            raise too_many(where, MOST_HEADINGS, "categories")


def _marks(text: str) -> int:
    return sum(1 for _ in islice(_MARK.finditer(text), MOST_PAIRS + 1))


def _categories(text: str, table: Table) -> Iterable[str]:
    """Those in a column, or the usual kinds of heading. The reading counts any that this misses."""
    if Use.CATEGORIES not in table.uses or table.across or text.count("\n") < MOST_HEADINGS:
        return ()
    pattern = _HEADINGS_BY_SPLIT.get(table.split) or rf"(?m)^(?={'|'.join(_HEADINGS)})(?P<name>.+)"
    if between := re.escape(DELIMITERS.get(table.split, "")):
        cell = rf'(?:"(?:[^"\n]|"")*+"|[^{between}\n]*+)'
        # One match takes all the rows in a run that have the same category.
        before = rf"(?:{cell}{between}){{{table.uses.index(Use.CATEGORIES)}}}"
        pattern = rf"(?m)^{before}(?P<name>{cell}).*+(?:\n{before}(?P=name)(?:{between}.*+|$))*+"
    return (found["name"] for found in re.finditer(pattern, text))


def _rows(text: str) -> Iterator[list[str]]:
    for found in re.finditer(".+", text):
        try:
            yield next(csv.reader([found[0]])) if '"' in found[0] else found[0].split(",")
        except csv.Error:
            continue
