"""How a list is to be read. The box guesses a Layout, and the host may change any part of it."""

import json
from enum import StrEnum
from typing import NamedTuple, Self

MOST_COLUMNS = 50  # that each have a use of their own. Any more share the last one's
TOP_ROWS = 10  # how far down a header may be


class Split(StrEnum):
    """How lines are divided into cells."""

    LIST = "list"  # not at all, but a line may be a heading over those below it
    BLOCKS = "blocks"  # the same, and each line after an empty one is a heading
    ITEMS = "items"  # the same, but a line has several entries between commas
    LINES = "lines"  # not at all
    TAB = "tab"
    SEMICOLON = "semicolon"
    COMMA = "comma"
    PIPE = "pipe"
    DASH = "dash"  # this and the next three divide a list's line once
    EQUALS = "equals"
    COLON = "colon"
    QUESTION = "question"


LISTS = Split.LIST, Split.BLOCKS, Split.ITEMS  # which may have titles, but no header


class Use(StrEnum):
    """What a column holds."""

    WORDS = "words"
    HEADED = "headed"  # the words of the category that its heading, or else its sheet, names
    CATEGORIES = "categories"
    SUBJECTS = "subjects"
    ANSWERS = "answers"
    HINTS = "hints"
    NOTHING = "nothing"


ENTRIES = Use.WORDS, Use.HEADED, Use.SUBJECTS  # the uses that are dealt


class Table(NamedTuple):
    """How one sheet is read. A file that is no workbook has one sheet."""

    sheet: int  # from 0
    split: Split
    across: bool = False  # whether rows and columns change places
    header: int = 0  # which row has the headings, from 1, or 0 for none. Those above it are titles
    uses: tuple[Use, ...] = ()

    def use(self, column: int) -> Use:
        if column < len(self.uses):
            return self.uses[column]
        runs_on = self.uses[-1:] == (Use.ANSWERS,) or len(self.uses) == MOST_COLUMNS
        return self.uses[-1] if runs_on else Use.NOTHING


class Layout(NamedTuple):
    charset: str  # empty where the file is left to show it
    tables: tuple[Table, ...]  # one for each sheet that is taken

    def as_text(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_text(cls, text: str) -> Self | None:
        """Nothing, unless it is what `as_text` wrote."""
        try:
            charset, tables = json.loads(text)
            return cls(
                str(charset),
                tuple(
                    Table(int(sheet), Split(split), bool(across), int(header), tuple(map(Use, uses)))
                    for sheet, split, across, header, uses in tables
                ),
            )
        except (TypeError, ValueError):
            return None
