"""The host's page for the backup. Its file is read here, so that the daemon never parses what is uploaded."""

import asyncio
import json
from collections.abc import Iterable
from zlib import crc32

from sandless.decks.headings import Headings
from sandless.files.mistakes import Mistake, quoted
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.messages import MakeBackup, Restore
from sandless.web.server import render
from sandless.web.server.handlers import HostRoute
from sandless.web.server.limits import LARGEST_BACKUP

FORMAT, VERSION = "sandless backup", 1
MOST_DECKS = 200  # a box's own files count too, so it may have more than a phone can add
DAMAGED = "That is not a sandless backup, or it is damaged."


class Backup(HostRoute):
    largest = LARGEST_BACKUP

    async def get(self) -> None:
        if self.get_query_argument("download", None) is None:
            self.finish(render.page("backup", said="", wrong=""))
            return
        content = await self.hub.box.job(MakeBackup())
        self.download("sandless-backup.json", "application/json")
        self.finish(
            json.dumps({"format": FORMAT, "version": VERSION, "crc": _crc(content), "content": content})
        )

    async def post(self) -> None:
        try:
            self.form()
            saved = await asyncio.to_thread(_read, self.upload() or b"", await self.headings())
            said = await self.hub.box.job(Restore(saved))
        except Refusal as refused:
            outcome = "Nothing was changed." if refused.status < 500 else "It is safe to restore it again."
            self.set_status(refused.status)
            self.finish(render.page("backup", said="", wrong=f"{refused} {outcome}"))
        else:
            self.hub.box.has_new_result.set()
            self.finish(render.page("backup", said=said, wrong=""))


def _crc(content: object) -> int:
    return crc32(json.dumps(content, sort_keys=True).encode())


def _read(data: bytes, headings: Headings) -> Json:
    match _content(data):
        case {"players": dict(players), "history": list(history), "rules": dict(rules), "decks": dict(decks)}:
            has_names = all(isinstance(names, list) and _is_text(names) for names in players.values())
            if has_names and _is_text([*rules.values(), *decks.values()]) and len(decks) <= MOST_DECKS:
                decks = {name: _rewritten(name, text, headings) for name, text in decks.items()}
                return {"players": players, "history": history, "rules": rules, "decks": decks}
    raise Refusal(DAMAGED, 400)


def _content(data: bytes) -> object:
    try:
        saved = json.loads(data)
        if isinstance(saved, dict) and saved.get("format") == FORMAT:
            if isinstance(version := saved.get("version"), int) and version > VERSION:
                raise Refusal("That backup is from a newer release of sandless. Upgrade this box first.", 400)
            if version == VERSION and saved.get("crc") == _crc(saved.get("content")):
                return saved.get("content")
    except (ValueError, RecursionError):
        pass
    raise Refusal(DAMAGED, 400)


def _is_text(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)


def _rewritten(name: str, text: str, headings: Headings) -> str:
    from sandless.decks.own_csv import as_csv, read_own  # only a host who brings a deck pays for this

    try:
        return as_csv(read_own(text.encode(errors="replace"), name, headings).deck)
    except Mistake as mistake:
        raise Refusal(f"The backup's deck {quoted(name)} cannot be read: {mistake.what}", 400) from None
