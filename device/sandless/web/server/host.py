"""The pages that are ordinary forms: house rules, decks, the backup and the league."""

import asyncio
import json
from zlib import crc32

from sandless.gamekit.play import Json
from sandless.web.server import render
from sandless.web.server.box import Refused
from sandless.web.server.handlers import GuestRoute, HostRoute
from sandless.web.server.limits import LARGEST_FORM, LARGEST_UPLOAD

BACKUP, VERSION = "sandless backup", 1


class League(GuestRoute):
    async def get(self) -> None:
        self.finish(render.page("league", periods=await self.party.box.service("league")))


class Rules(HostRoute):
    largest = LARGEST_FORM

    async def get(self) -> None:
        await self._show({}, {}, self.get_query_argument("done", ""))

    async def post(self) -> None:
        fields = self.form()
        typed = {} if "reset" in fields else fields
        if mistakes := await self.party.box.service("set_rules", fields=typed):
            self.set_status(400)
            await self._show(typed, mistakes, "")
        else:
            self.redirect(f"/rules?done={'saved' if typed else 'reset'}", status=303)

    async def _show(self, typed: dict[str, str], mistakes: dict[str, str], done: str) -> None:
        fields = await self.party.box.service("rules")
        self.finish(render.page("rules", fields=fields, typed=typed, mistakes=mistakes, done=done))


class Backup(HostRoute):
    largest = LARGEST_UPLOAD

    async def get(self) -> None:
        if self.get_query_argument("download", None) is None:
            self.finish(render.page("backup", said="", wrong=""))
            return
        content = await self.party.box.service("backup")
        self.download("sandless-backup.json", "application/json")
        self.finish(
            json.dumps({"format": BACKUP, "version": VERSION, "crc": _crc(content), "content": content})
        )

    async def post(self) -> None:
        try:
            self.form()
            content = await asyncio.to_thread(_read_backup, self.upload() or b"")
            self.finish(
                render.page("backup", said=await self.party.box.service("restore", **content), wrong="")
            )
        except Refused as refused:
            self.set_status(refused.status)
            self.finish(render.page("backup", said="", wrong=f"{refused} Nothing was changed."))


def _crc(content: object) -> int:
    return crc32(json.dumps(content, sort_keys=True).encode())


def _read_backup(data: bytes) -> Json:
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        saved = None
    match saved:
        case {"format": kind, "version": int(version)} if kind == BACKUP and version > VERSION:
            raise Refused(400, "That backup is from a newer release of sandless. Upgrade this box first.")
        case {"format": kind, "crc": crc, "content": content} if kind == BACKUP and crc == _crc(content):
            match content:
                case {
                    "players": dict(players),
                    "history": list(),
                    "rules": dict(rules),
                    "decks": dict(decks),
                }:
                    lists = all(isinstance(each, list) for each in players.values())
                    texts = (
                        *rules.values(),
                        *decks.values(),
                        *(name for each in players.values() if lists for name in each),
                    )
                    if lists and all(isinstance(each, str) for each in texts):
                        return {key: content[key] for key in ("players", "history", "rules", "decks")}
    raise Refused(400, "That is not a sandless backup, or it is damaged.")
