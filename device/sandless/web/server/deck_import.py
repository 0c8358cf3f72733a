"""Brings a list in: holds it, shows it as a grid, and saves it once the host has seen what that will do.

A browser is sent on to a GET after every POST, so that Back always works. A program is answered directly.
"""

import asyncio
from base64 import b64decode
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from sandless.decks.reading import LARGEST_DECK
from sandless.files.mistakes import Mistake
from sandless.files.text import CHARSETS, KB, MB, tidy
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import LONGEST_NAME
from sandless.web.messages import FetchDeckFile, RememberLayout, SaveDeck, TryDeck
from sandless.web.server import render
from sandless.web.server.handlers import HostRoute
from sandless.web.server.held_lists import HeldList, HeldLists
from sandless.web.server.limits import LARGEST_LIST_FORM

if TYPE_CHECKING:
    from sandless.web.server.preview import Preview, Previewer

LONGEST_MENDED = 256 * KB  # of pasted text that the page offers for mending
TOO_LARGE = f"That is larger than the limit of {LARGEST_DECK // MB} MB."
NOT_YET = "It is not saved yet. Read what is said here, and then save it again."


class Imports:
    """What outlasts a request."""

    def __init__(self) -> None:
        self.held, self.reading = HeldLists(), asyncio.Lock()  # two large lists would not fit in memory
        self.previewer: Previewer | None = None


class ImportRoute(HostRoute):
    largest = LARGEST_LIST_FORM

    @property
    def imports(self) -> Imports:
        imports: Imports = self.settings.setdefault("imports", Imports())
        return imports

    def body(self) -> bytes:
        try:
            return super().body()
        except Refusal as refused:
            raise Refusal(TOO_LARGE, 413) if refused.status == 413 else refused from None

    async def open_file(self, name: str) -> None:
        """Shows the grid for one of the box's own files."""
        file = await self.hub.box.job(FetchDeckFile(name))
        held = HeldList(b64decode(file["data"]), file=name, layout=file["layout"])
        self._send_on({"held": self.imports.held.hold(held)})

    async def take_list(self, fields: dict[str, str]) -> None:
        shown, before = self.imports.held.get(fields.get("held", "")), None
        if shown and shown.is_pasted and "text" in fields and not self.upload():
            if _lines(fields["text"]) != _lines(shown.data.decode()):
                before = await self._take_mended(shown, fields)
        elif not fields.get("held") or fields.get("text") or self.upload():
            fields["held"] = self.imports.held.hold(self._sent(fields))
        fields.pop("text", None)
        self.request.files.clear()
        if self.is_browser and "save" not in fields:
            self._send_on(fields)
        else:
            await self.show_list(fields, before)

    async def _take_mended(self, shown: HeldList, fields: dict[str, str]) -> "Preview | None":
        """Gives how the old text was read. The host's choices stay, and a guess is made afresh."""
        mended, before = self._sent(fields), None
        with suppress(Mistake):
            before = await self._preview(shown, fields)
        if not before or before.is_guess:
            for key in fields.keys() - {"name", "replaces", "save", "seen", "asked"}:
                del fields[key]
        fields["held"] = self.imports.held.hold(mended)
        return before

    def _sent(self, fields: dict[str, str]) -> HeldList:
        """A file's name is offered as the deck's, so that a download finds its original."""
        text, file = fields.get("text", ""), self.upload()
        if len(data := file or text.encode()) > LARGEST_DECK:
            raise Refusal(TOO_LARGE, 413)
        if file and self.is_browser and not fields.get("name"):
            sent = next(each for files in self.request.files.values() for each in files)
            fields["name"] = tidy(PurePosixPath(sent.filename).stem)[:LONGEST_NAME]
        return HeldList(data, is_pasted=not file, unread=text if file and text.strip() else "")

    async def show_list(self, fields: dict[str, str], before: "Preview | None" = None) -> None:
        """Saves it instead, if the fields ask for that and nothing is left for the host to see."""
        from sandless.web.server.preview import plainly  # only a host who brings a list pays for the reader

        held = self.imports.held.find(fields["held"])
        name, replaces = fields.get("name", ""), fields.get("replaces", "")
        try:
            preview = await self._preview(held, fields)
        except Mistake as mistake:
            self._answer(held, fields, MALFORMED, plainly(str(mistake), held))
            return
        trial = await self.hub.box.job(TryDeck(name, preview.outline, replaces))
        is_unseen = preview.reading.warnings and fields.get("seen") != preview.seen
        is_moved = before and (  # mended text is laid out otherwise, or may have lost its chosen header
            before.layout != preview.layout
            or (not before.is_guess and any(table.header for table in before.layout.tables))
        )
        is_agreed = fields.get("asked") == name
        if "save" not in fields:
            self._answer(held, fields, 200, "", preview, trial)
        elif is_unseen or is_moved or (trial["outcome"] and not is_agreed and self.is_browser):
            self._answer(held, fields, 200, f"{NOT_YET} {trial['outcome'] or ''}".strip(), preview, trial)
        else:
            try:
                if held.file:
                    await self.hub.box.job(RememberLayout(held.file, preview.layout.as_text()))
                else:
                    old = trial["namesake"] if is_agreed and not replaces else replaces
                    await self.hub.box.job(SaveDeck(name, preview.whole, old))
            except Refusal as refused:
                self._answer(held, fields, refused.status, str(refused), preview, trial)
            else:
                self.redirect("/decks" if held.file else f"/decks?{urlencode({'saved': name})}", status=303)

    async def _preview(self, held: HeldList, fields: dict[str, str]) -> "Preview":
        from sandless.web.server.preview import Previewer

        headings, imports = await self.headings(), self.imports
        async with imports.reading:
            imports.previewer = imports.previewer or Previewer()
            return await asyncio.to_thread(imports.previewer.preview, held, fields, headings)

    def _answer(
        self,
        held: HeldList,
        fields: dict[str, str],
        status: int,
        wrong: str,
        preview: "Preview | None" = None,
        trial: Any = None,
    ) -> None:
        from sandless.web.server import layout_form
        from sandless.web.server.preview import has_charset

        if self.is_browser and self.request.method == "POST":
            held.wrong = wrong
            self._send_on(fields)
            return
        wrong, held.wrong = wrong or held.wrong, ""
        typed = held.data.decode() if held.is_pasted and len(held.data) <= LONGEST_MENDED else held.unread
        self.set_status(status)
        page = render.page(
            "deck_import",
            **{key: fields.get(key, "") for key in ("held", "name", "replaces")},
            file=held.file,
            wrong=wrong,
            preview=preview,
            trial=trial,
            text=typed if len(typed) <= LONGEST_MENDED else "",
            is_pasted=held.is_pasted,
            charsets=CHARSETS if has_charset(held) else {},
            charset=preview.layout.charset if preview else fields.get("charset", ""),
            form=layout_form,
        )
        self.finish(page)

    def _send_on(self, fields: dict[str, str]) -> None:
        kept = {
            key: value[:100] for key, value in fields.items() if key not in ("save", "seen", "asked", "file")
        }
        self.redirect(f"/decks?{urlencode(kept)}", status=303)


def _lines(text: str) -> list[str]:
    """A browser changes a text area's line ends, and drops an empty first line."""
    return text.strip("\r\n").splitlines()
