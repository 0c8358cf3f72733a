"""What every kind of file is turned into before it is split: sheets of text."""

from collections.abc import Iterable
from typing import NamedTuple

from sandless.decks.layout import Split
from sandless.files.mistakes import Mistake

TEXT, JSON, WORKBOOK = "text", "JSON", "a workbook"
ERROR = "\uffff"  # begins a cell for which a spreadsheet shows an error. It is in nobody's text


class Sheet(NamedTuple):
    name: str
    text: str  # for JSON and workbooks, with tabs between its cells


class Contents(NamedTuple):
    kind: str
    sheets: list[Sheet]
    charset: str = ""  # if the host chose one
    doubts: tuple[str, ...] = ()  # warnings that the host's answer settles
    notes: tuple[str, ...] = ()
    flaw: Mistake | None = None  # for which it is not played until the host has seen it

    @property
    def splits(self) -> list[Split]:
        """The ways in which its lines can be divided."""
        typed = (Split.COMMA, Split.SEMICOLON, Split.PIPE)
        if self.kind == JSON:
            return [Split.TAB]
        return [split for split in Split if self.kind == TEXT or split not in typed]


def tabbed(cells: Iterable[str]) -> str:
    """A line of a sheet, from cells that are tidy."""
    return "\t".join(in_quotes(cell) if '"' in cell else cell for cell in cells).rstrip("\t") + "\n"


def in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
