"""Which row of a deck is its header, if any is, and what each heading means.

Orange, World and Subject are words as well as headings, so a row has to earn the part.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from sandless.decks import rows as sheet
from sandless.decks.rows import Row

TOP_ROWS = 10  # how far down a header is looked for

CATEGORY, WORD, SUBJECT = "category", "word", "subject"
_ROLES = {
    **dict.fromkeys([CATEGORY, "categories", "colour", "color"], CATEGORY),
    **dict.fromkeys([WORD, "words", "entry", "entries"], WORD),
    **dict.fromkeys([SUBJECT, "subjects"], SUBJECT),
}
_DECORATION = re.compile(r"[-():./]")


def role(heading: str) -> str | None:
    return _ROLES.get(heading.casefold())


class Headings(NamedTuple):
    """What may head a column, in lower case, and the category that each one means."""

    categories: Mapping[str, str]
    colours: Mapping[str, str]

    def category(self, heading: str) -> str | None:
        """Also reads "Objects", "Nature:" and "Green (Nature)"."""
        if category := self._named(heading := heading.casefold()):
            return category
        if not _DECORATION.search(heading):
            return self.categories.get(_singular(heading))
        parts = filter(None, map(str.strip, _DECORATION.split(heading)))
        meanings = {self._named(part) or self.categories.get(_singular(part)) for part in parts}
        return meanings.pop() if len(meanings) == 1 else None

    def meaning(self, heading: str) -> str | None:
        return self.category(heading) or role(heading)

    def _named(self, name: str) -> str | None:
        return self.categories.get(name) or self.colours.get(name)


def _singular(name: str) -> str:
    return "person" if name == "people" else name.removesuffix("s")


class Header(NamedTuple):
    delimiter: str
    row: Row

    @property
    def pair(self) -> tuple[int, int] | None:
        """The columns of the category and of the word, in a deck that has one word a row."""
        roles = list(map(role, self.row.cells))
        return (roles.index(CATEGORY), roles.index(WORD)) if CATEGORY in roles and WORD in roles else None


def find_header(lines: Sequence[str], headings: Headings) -> Header | None:
    """Of equally good rows the first wins."""
    candidates = [
        (merit, Header(delimiter, row))
        for delimiter in sheet.DELIMITERS
        for merit, row in _candidates(list(islice(sheet.rows(lines, delimiter), TOP_ROWS)), headings)
    ]
    best = max(candidates, key=lambda found: (found[0], -found[1].row.line), default=None)
    return best[1] if best else None


def _candidates(top: list[Row], headings: Headings) -> Iterator[tuple[float, Row]]:
    """The rows that might be the header, each with its merit: about as many headings as it gets right."""
    for order, row in enumerate(top):
        names = [cell.casefold() for cell in row.filled]
        roles = set(map(role, names))
        categories = len(set(map(headings.category, names)) - {None})
        only_colours = not any(name in headings.categories for name in names)
        under_a_title = all(" " in above.filled[0] for above in top[:order])
        heads_a_list = under_a_title and (roles & {SUBJECT, WORD} or names[0] in headings.categories)
        if {CATEGORY, WORD} <= roles:
            yield 3, row
        elif categories > 1:
            # "Red, white, blue" is one entry of a list, unless it has columns under it.
            if categories > 3 or not only_colours or any(len(below.cells) > 1 for below in top[order + 1 :]):
                yield categories, row
        elif heads_a_list or (SUBJECT in names and not headings.categories):
            yield 1 if len(names) == 1 else 1.5, row

    pairs = [row for row in top if len(row.filled) == 2 and headings.category(row.cell(0))]
    if len(pairs) > max(2, len(top) // 2):  # each row names its category, so no header is needed
        yield 2.5, Row(0, [CATEGORY, WORD])
