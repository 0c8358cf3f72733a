"""A held list, read as the page's controls say, with all that the page shows of it."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from sandless.decks.formats import ZIP, open_file
from sandless.decks.guess import Guesser
from sandless.decks.headings import Headings
from sandless.decks.layout import Layout
from sandless.decks.own_csv import as_csv
from sandless.decks.reader import read_as
from sandless.decks.reading import Reading
from sandless.decks.sheets import WORKBOOK, Contents
from sandless.decks.shown import Shown
from sandless.files.mistakes import Mistake
from sandless.files.text import CHARSETS, accented
from sandless.web.server.cures import HOSTS_PAGE, with_cure
from sandless.web.server.held_lists import HeldList
from sandless.web.server.layout_form import chosen_layout

LIST = "The list"  # in messages, in place of a file's name
BOTH = "You gave both a file and text. The file was read, and the text is left out."


class Preview(NamedTuple):
    contents: Contents  # without its text
    layout: Layout
    reading: Reading  # whose deck is only the outline
    grids: list[Shown]
    is_guess: bool
    accented: list[str]  # lines by which to judge the character set
    outline: str = ""  # as the box's own CSV
    whole: str = ""  # the same for the whole deck, if that was asked for

    @property
    def seen(self) -> str:
        """Stands for its warnings."""
        return str(crc32(repr(self.reading.warnings).encode()))


class Previewer:
    """Keeps the latest workbook's cells, since opening one is slow. For one thread at a time."""

    def __init__(self) -> None:
        self._opened: tuple[HeldList, Contents] | None = None

    def preview(self, held: HeldList, fields: Mapping[str, str], headings: Headings) -> Preview:
        """Raises a Mistake."""
        preview = self._read(held, fields, headings)
        deck = preview.reading.deck
        whole = as_csv(deck) if "save" in fields and not held.file else ""
        reading = preview.reading._replace(deck=deck.outline())  # the rest may be most of the server's memory
        return preview._replace(reading=reading, outline=as_csv(reading.deck), whole=whole)

    def _read(self, held: HeldList, fields: Mapping[str, str], headings: Headings) -> Preview:
        """With the whole deck. The sheets' text is let go, to make room for writing it."""
        has_controls = any(key.startswith(("shape", "sheets", "guess")) for key in fields)
        remembered = None if has_controls else Layout.from_text(held.layout)
        charset = fields.get("charset", remembered.charset if remembered else "")
        contents = self._open(held, charset if charset in CHARSETS else "")
        guesser = Guesser(contents, LIST, headings)
        guess = guesser.layout()
        layout = remembered or chosen_layout(fields, contents, Guesser(contents, LIST, headings))
        doubts = [BOTH] * bool(held.unread) + list(contents.doubts)
        doubts += guesser.doubts if layout == guess and not remembered else ()
        reading, grids = read_as(contents, LIST, headings, layout, doubts)
        reading = reading._replace(warnings=tuple(plainly(it, held) for it in reading.warnings))
        lines = list(accented(contents.sheets[0].text).values()) if has_charset(held) else []
        emptied = contents._replace(sheets=[sheet._replace(text="") for sheet in contents.sheets])
        return Preview(emptied, layout, reading, grids, layout == guess, lines)

    def _open(self, held: HeldList, charset: str) -> Contents:
        if self._opened and self._opened[0] is held:
            return self._opened[1]
        self._opened = None
        try:
            contents = open_file(held.data, LIST, charset)
        except Mistake as mistake:
            raise mistake.with_traceback(None) from None  # whose frames hold all that was read
        self._opened = (held, contents) if contents.kind == WORKBOOK else None
        return contents


def has_charset(held: HeldList) -> bool:
    return not held.is_pasted and not held.data.startswith(ZIP)


def plainly(message: str, held: HeldList) -> str:
    """A phone is no terminal, so "The list:3: warning: ..." becomes "The list, line 3: ..."."""
    message = with_cure(message, "below") if has_charset(held) else message.replace(HOSTS_PAGE, "below.")
    return re.sub(rf"^{LIST}:(\d+)", rf"{LIST}, line \1", message).replace(": warning: ", ": ", 1)
