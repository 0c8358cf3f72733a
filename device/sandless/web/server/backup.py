"""The host's page for the backup: downloading it, restoring one, and picking where the two differ."""

import asyncio
import re
import time
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakSet

from tornado.iostream import StreamClosedError

from sandless.decks.reading import counted
from sandless.files.mistakes import all_of
from sandless.files.text import KB
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.messages import ShowBackup, TakeRules
from sandless.web.server import backup_reader, backup_transfer, render
from sandless.web.server.handlers import HostRoute
from sandless.web.server.hub import Hub
from sandless.web.server.limits import LARGEST_BACKUP, LARGEST_FORM

SHOWN = "shown "  # before a field's name: the hidden one that has the box's own value, as the page showed it
CHANGED = "The box has changed since this list was made. Download every part again."
CROWDED = "Another backup is being restored. Wait for that to finish."
SHOWN_SECONDS = 3600  # for which the page still says what a restore brought
FORM_WRAPPING = 4 * KB  # more than a browser puts round a file


class Latest(NamedTuple):
    """What the last restore brought, so that a reload or Back shows it again."""

    came: Json | None = None
    earlier: Json | None = None  # if that brought nothing, as after a second tap: the last one that did
    picked: Json | None = None  # once its differences have been answered


class _Page(HostRoute):
    @property
    def latest(self) -> Latest:
        at, latest = self.settings.get("restored", (0, Latest()))
        return Latest(*latest) if time.monotonic() - at < SHOWN_SECONDS else Latest()

    def _show(self, status: int = 200, **shown: object) -> None:
        blank = {"latest": Latest(), "differences": (), "parts": None, "wrong": ""}
        self.set_status(status)
        self.finish(render.page("backup", **blank | shown, summary=_summary, SHOWN=SHOWN))

    async def _show_with_differences(self, latest: Latest) -> None:
        self._show(latest=latest, differences=(await self.hub.box.job(ShowBackup()))["differences"])

    async def _answer(self, latest: Latest, for_a_program: Latest) -> None:
        """A browser is sent on to a GET. A program is answered directly, about its own request alone."""
        self.settings["restored"] = time.monotonic(), latest
        if self.is_browser:
            self.redirect("/backup", status=303)
        else:
            await self._show_with_differences(for_a_program)

    def _show_refusal(self, refused: Refusal) -> None:
        outcome = "Nothing was changed." if refused.status < 500 else "It is safe to restore it again."
        self.let_back_return()
        self._show(refused.status, wrong=f"{refused} {outcome}")


class Backup(_Page):
    """An upload is held once, in one buffer, since Tornado's reader of forms would make three more copies."""

    largest = LARGEST_BACKUP + FORM_WRAPPING
    _transfer = asyncio.Lock()  # the daemon keeps its place in one backup at a time
    _open = WeakSet["Backup"]()

    def initialize(self, hub: Hub) -> None:
        super().initialize(hub)
        self._upload, self._is_crowded_out, self._has_arrived = bytearray(), False, False
        self._open.add(self)

    def data_received(self, chunk: bytes) -> None:
        """All the uploads together are kept within one's limit."""
        self._size += len(chunk)
        self._is_crowded_out |= len(chunk) + sum(len(each._upload) for each in self._open) > self.largest
        if self._is_crowded_out:
            self._upload.clear()
        else:
            self._upload += chunk

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if not self._has_arrived:
            self._upload = bytearray()

    def on_finish(self) -> None:
        self._upload = bytearray()

    async def get(self) -> None:
        if (wanted := self.get_query_argument("download", None)) is None:
            async with self._transfer:  # so a reload in the middle of a restore shows what it brought
                await self._show_with_differences(self.latest)
            return
        number = int(wanted) if re.fullmatch("[0-9]{1,4}", wanted) else 1
        async with self._transfer:
            parts = await backup_transfer.fetch(self.hub.box, number)
        edition, today = self.get_query_argument("of", ""), (await self.hub.box.job(ShowBackup()))["today"]
        if edition == str(parts.edition) and 0 < number <= parts.count:
            self.download(f"sandless-backup-{today}-part-{number}-of-{parts.count}.json", "application/json")
        elif parts.count == number == 1:
            self.download(f"sandless-backup-{today}.json", "application/json")
        else:
            self._show(409, parts=parts, wrong=CHANGED if edition else "")
            return
        with suppress(StreamClosedError):
            for chunk in await backup_transfer.file_of(parts.content):
                self.write(chunk)
                await self.flush()
                await asyncio.sleep(0)  # a quick reader would otherwise keep the presses waiting

    async def post(self) -> None:
        self._has_arrived = True
        try:
            self.body()  # which refuses one that is too large, or whose sender is no longer a host
            if self._is_crowded_out:
                raise Refusal(CROWDED)
            file = _cut_to_file(self._upload, self.request.headers.get("Content-Type", ""))
            if len(file) > LARGEST_BACKUP:
                raise backup_reader.too_large()
            async with self._transfer:
                came = await backup_transfer.restore(self.hub.box, file, await self.headings())
        except Refusal as refused:
            self._show_refusal(refused)
        else:
            self.hub.box.has_new_result.set()
            brought = (it for it in (self.latest.came, self.latest.earlier) if it and _has_news(it))
            earlier = None if _has_news(came) else next(brought, None)
            await self._answer(Latest(came, earlier), Latest(came))


class PickRules(_Page):
    """Takes the backup's side of the differences that a restore showed. A blank field keeps the box's own."""

    largest = LARGEST_FORM

    def get(self) -> None:
        self.redirect("/backup")

    async def post(self) -> None:
        try:
            form = self.form()
            shown = {key.removeprefix(SHOWN): form.pop(key) for key in list(form) if key.startswith(SHOWN)}
            picked = await self.hub.box.job(TakeRules(form, shown))
        except Refusal as refused:
            self._show_refusal(refused)
        else:
            await self._answer(self.latest._replace(picked=picked), Latest(picked=picked))


def _cut_to_file(body: bytearray, content_type: str) -> bytearray:
    """Cuts a multipart form down to its first file, in place."""
    boundary = re.search(r'boundary="?([^";\s]+)', content_type)
    heading = re.compile(rb"filename\*?=.*?\r\n\r\n", re.DOTALL).search(body, 0, FORM_WRAPPING)
    if not (boundary and heading) or (end := body.find(f"\r\n--{boundary[1]}".encode(), heading.end())) < 0:
        raise Refusal("Choose the backup's file first.", MALFORMED)
    del body[end:], body[: heading.end()]
    return body


def _has_news(came: Json) -> bool:
    return any(came[key] for key in came if key != "warnings")


def _summary(came: Json) -> str:
    return all_of(
        [
            counted(len(came["playing"]) + len(came["out"]), "player", "players"),
            counted(len(came["rules"]), "rule", "rules"),
            counted(came["games"], "finished game", "finished games"),
            counted(len(came["decks"]), "deck", "decks"),
            *([counted(len(came["groups"]), "group", "groups")] if came["groups"] else []),
            *([counted(came["words"], "guest's word", "guests' words")] if came["words"] else []),
        ]
    )
