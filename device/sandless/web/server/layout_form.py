"""The controls over a list's grid: what they are called, and the Layout that they come to."""

from collections.abc import Mapping

from sandless.decks.guess import Guesser
from sandless.decks.layout import MOST_COLUMNS, Layout, Split, Table, Use
from sandless.decks.sheets import Contents

USES = {
    Use.WORDS: "Words",
    Use.HEADED: "A category's words",
    Use.CATEGORIES: "Categories",
    Use.SUBJECTS: "Subjects",
    Use.ANSWERS: "Answers",
    Use.HINTS: "Hints",
    Use.NOTHING: "Nothing",
}
SPLITS = {
    Split.LIST: "Entries, under any headings",
    Split.BLOCKS: "Entries, with a heading after each gap",
    Split.ITEMS: "Entries between commas",
    Split.LINES: "Entries, just as written",
    Split.TAB: "Cells, or split at tabs",
    Split.SEMICOLON: "Split at semicolons",
    Split.COMMA: "Split at commas",
    Split.PIPE: "Split at |",
    Split.DASH: "Split in two at a dash",
    Split.EQUALS: "Split in two at =",
    Split.COLON: "Split in two at a colon",
    Split.QUESTION: "Questions and their answers",
}


def chosen_layout(fields: Mapping[str, str], contents: Contents, guesser: Guesser) -> Layout:
    """What the fields say, with the box's guess for whatever they leave out."""
    ticked = [sheet for sheet in range(len(contents.sheets)) if f"take{sheet}" in fields]
    sheets = ticked if ticked or "sheets" in fields else guesser.sheets()
    return Layout(contents.charset, tuple(_table(fields, sheet, contents, guesser) for sheet in sheets))


def shape_of(table: Table) -> str:
    """The page sends this back, to show which grid its other controls were set for."""
    return f"{table.split} {'across' if table.across else 'down'}"


def _table(fields: Mapping[str, str], sheet: int, contents: Contents, guesser: Guesser) -> Table:
    split = next((each for each in contents.splits if each == fields.get(f"split{sheet}")), None)
    runs, shown = fields.get(f"runs{sheet}"), fields.get(f"shape{sheet}")
    table = guesser.table(sheet)
    if split and split != table.split:
        table = guesser.table(sheet, split)
    if shown and shown.partition(" ")[0] != table.split:
        return table
    if runs and (runs == "across") != table.across:
        table = guesser.table(sheet, table.split, runs == "across")
    if shown and shown != shape_of(table):
        return table
    if (header := fields.get(f"header{sheet}", "")[:2]).isdecimal():
        table = table._replace(header=int(header))
    if column := fields.get("column", "")[:4]:
        return _with_column(table, column)
    given = {n: Use(use) for n in range(MOST_COLUMNS) if (use := fields.get(f"use{sheet}_{n}", "")) in USES}
    if all(use == table.use(n) for n, use in given.items()):
        return table
    width = max(len(table.uses), max(given) + 1)
    return table._replace(uses=tuple(given.get(n, table.use(n)) for n in range(width)))


def _with_column(table: Table, column: str) -> Table:
    """A program may name the one column that has the words, from 1, or ask for all of them."""
    numbers = range(1, len(table.uses) + 1)
    picked = [int(column)] if column.isdecimal() else numbers
    return table._replace(uses=tuple(Use.WORDS if n in picked else Use.NOTHING for n in numbers))
