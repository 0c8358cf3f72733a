"""A deck's bytes to its entries: the file's sheets, a Layout, a grid for each sheet, and then the deck."""

from collections.abc import Iterable

from sandless.decks.builder import Builder
from sandless.decks.formats import open_file
from sandless.decks.grid import grid
from sandless.decks.guess import Guesser
from sandless.decks.headings import Headings
from sandless.decks.layout import LISTS, Layout, Split, Use
from sandless.decks.limits import check_sheets
from sandless.decks.reading import Reading
from sandless.decks.sheets import JSON, TEXT, Contents
from sandless.decks.shown import Shown
from sandless.files.mistakes import Mistake, Where, all_of

_HOLDS = {
    Use.WORDS: "words",
    Use.HEADED: "a category's words",
    Use.CATEGORIES: "categories",
    Use.SUBJECTS: "subjects",
    Use.ANSWERS: "answers",
    Use.HINTS: "hints",
}


def read_deck(data: bytes, name: str, headings: Headings, layout: Layout | None = None) -> Reading:
    """Reads a deck as the host has said, or else as the box guesses. Raises a Mistake.

    The name is only for messages: what a file holds decides how it is read.
    """
    contents = open_file(data, name, layout.charset if layout else "")
    if layout:
        return read_as(contents, name, headings, layout)[0]
    if contents.flaw:
        raise contents.flaw
    guesser = Guesser(contents, name, headings)
    return read_as(contents, name, headings, guesser.layout(), [*contents.doubts, *guesser.doubts])[0]


def read_as(
    contents: Contents, name: str, headings: Headings, layout: Layout, doubts: Iterable[str] = ()
) -> tuple[Reading, list[Shown]]:
    """With as much of each sheet's grid as the host is shown. Any `doubts` are its first warnings."""
    where, builder, doubts = Where(name), Builder(name, headings, contents.kind != JSON), list(doubts)
    builder.notes += contents.notes
    if not all(0 <= table.sheet < len(contents.sheets) for table in layout.tables):
        raise Mistake(where, "no longer has a sheet that was chosen. Choose again on the host's page.")
    check_sheets(((contents.sheets[table.sheet].text, table) for table in layout.tables), where)
    for table in layout.tables:
        title, text = contents.sheets[table.sheet]
        builder.read(title, table, grid(text, table, headings, where))
    reading = builder.finish(_described(contents, builder.grids), doubts)
    return reading._replace(is_unsure=bool(doubts)), builder.grids


def _described(contents: Contents, grids: list[Shown]) -> str:
    is_list = all(each.table.split in (*LISTS, Split.LINES) or each.table.across for each in grids)
    kind = contents.kind if contents.kind != TEXT else "a list" if is_list else "a table"
    uses = {use for each in grids for use in each.table.uses[: each.width]}
    return f"{kind} of {all_of([it for use, it in _HOLDS.items() if use in uses] or ['nothing'])}"
