"""The host's page for decks. A list is read here, so that the daemon never parses what is uploaded."""

import asyncio
import re
from base64 import b64decode, b64encode
from zlib import crc32

from sandless.files.mistakes import Mistake
from sandless.gamekit.refusal import Refusal
from sandless.web.messages import DeleteDeck, ListDecks, SaveDeck, ShowDeck
from sandless.web.server import render
from sandless.web.server.handlers import HostRoute
from sandless.web.server.limits import LARGEST_LIST

LIST = "The list"  # in messages, in place of a file's name
BLANK = {"text": "", "reading": None, "columns": (), "held": "", "wrong": "", "seen": ""}


class Decks(HostRoute):
    largest = LARGEST_LIST

    async def get(self) -> None:
        if name := self.get_query_argument("download", ""):
            text = await self.hub.box.job(ShowDeck(name))
            self.download(f"{name}.csv", "text/csv; charset=utf-8")
            self.finish(text.encode("utf-8-sig"))  # without the mark, Excel garbles accents
        elif name := self.get_query_argument("edit", ""):
            self._edit(name=name, replaces=name, text=await self.hub.box.job(ShowDeck(name)))
        else:
            self.finish(render.page("decks", **await self.hub.box.job(ListDecks())))

    async def post(self) -> None:
        fields = self.form()
        if "delete" in fields:
            await self.hub.box.job(DeleteDeck(fields["delete"]))
            self.redirect("/decks", status=303)
        else:
            await self._read(fields)

    async def _read(self, fields: dict[str, str]) -> None:
        """Shows how the list was read, and saves it once the host has seen whatever is dropped."""
        from sandless.decks.own_csv import as_csv
        from sandless.decks.reader import read_deck  # only a host who brings a list pays for these
        from sandless.decks.tables import Pick, WhichColumn

        name, replaces, text = (fields.get(key, "") for key in ("name", "replaces", "text"))
        file = self.upload() or _held(fields.get("held", ""))
        data = file or text.encode()
        headings = await self.headings()
        picked = fields.get("column", "")[:4]
        column: Pick | None = int(picked) if picked.isdecimal() else "all" if picked else None
        try:
            reading = await asyncio.to_thread(read_deck, data, LIST, headings, column)
        except WhichColumn as which:
            self._edit(name=name, replaces=replaces, columns=which.columns, held=b64encode(data).decode())
            return
        except Mistake as mistake:
            self._edit(400, name=name, replaces=replaces, text=text, wrong=_plainly(str(mistake)))
            return
        deck, seen = (
            await asyncio.to_thread(as_csv, reading.deck),
            str(crc32(repr(reading.warnings).encode())),
        )
        reading = reading._replace(deck=reading.deck.outline())  # the rest may be most of the server's memory
        shown = {
            "name": name,
            "replaces": replaces,
            "text": deck if file or column else text,  # what was typed stays, so that a cure can be followed
            "reading": reading._replace(warnings=tuple(map(_plainly, reading.warnings))),
            "seen": seen,
        }
        if "save" not in fields or (reading.warnings and fields.get("seen") != seen):
            self._edit(200, **shown)
            return
        try:
            await self.hub.box.job(SaveDeck(name, deck, replaces))
        except Refusal as refused:
            self._edit(refused.status, **shown, wrong=str(refused))
        else:
            self.redirect("/decks", status=303)

    def _edit(self, status: int = 200, **shown: object) -> None:
        self.set_status(status)
        self.finish(render.page("deck", **BLANK | shown))


def _plainly(message: str) -> str:
    """A phone is no terminal, so "The list:3: warning: ..." becomes "The list, line 3: ..."."""
    return re.sub(rf"^{LIST}:(\d+)", rf"{LIST}, line \1", message).replace(": warning: ", ": ", 1)


def _held(text: str) -> bytes:
    """The file comes back with the choice of its column, so that the server need keep nothing."""
    try:
        return b64decode(text)
    except ValueError:
        raise Refusal("That is not a form of this page's.", 400) from None
