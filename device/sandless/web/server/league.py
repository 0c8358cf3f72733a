"""The league's page. A guest may read and download it, and a host may delete a game."""

import re
from contextlib import suppress
from datetime import datetime

from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.messages import DeleteGame, ExportGames, ExportStandings, Job, ListGames, ShowLeague
from sandless.web.server import render
from sandless.web.server.box import Box
from sandless.web.server.handlers import GuestRoute

DOWNLOADS: dict[str, Job] = {"games": ExportGames(), "standings": ExportStandings()}


class League(GuestRoute):
    async def get(self) -> None:
        if (name := self.get_query_argument("download", None)) is None:
            await self._show(self._page(), is_deleted=self.get_query_argument("done", "") == "deleted")
        elif name in DOWNLOADS:
            text = await self.hub.box.job(DOWNLOADS[name])
            self.download(f"sandless-{name}.csv", "text/csv; charset=utf-8")
            self.finish(text.encode("utf-8-sig"))
        else:
            raise Refusal(f"The league's downloads are {' and '.join(DOWNLOADS)}.", MALFORMED)

    async def post(self) -> None:
        if not self._is_host():
            raise Refusal("Only the host can delete a game.", 403)
        page, key = self._page(), self.form().get("delete")
        if key is None:
            raise Refusal("Say which game to delete.", MALFORMED)
        try:
            await self.hub.box.job(DeleteGame(key))
        except Refusal as refused:
            self.set_status(refused.status)
            await self._show(page, wrong=str(refused))
        else:
            self.redirect(f"/league?page={page}&done=deleted#games", status=303)

    def _is_host(self) -> bool:
        return bool(self.device and self.device.is_host)

    def _page(self) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text := self.get_query_argument("page", "1")):
            raise Refusal("That is not a page's number.", MALFORMED)
        return int(text)

    async def _show(self, page: int, is_deleted: bool = False, wrong: str = "") -> None:
        periods = await self.hub.box.job(ShowLeague())
        listing = await self.hub.box.job(ListGames(page))
        outcome = {"is_deleted": is_deleted, "wrong": wrong}
        self.finish(
            render.page("league", periods=periods, **listing, **outcome, is_host=self._is_host(), when=_when)
        )


def _when(date: str) -> str:
    """As "Fri 25 Dec 2026, 18:04", by the clock in the room where it was played."""
    local = datetime.fromisoformat(date)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"


async def work_ahead(box: Box) -> None:
    """Years of games are slow to read, so the box does that as each one ends, before anybody asks."""
    while True:
        box.has_new_result.clear()
        with suppress(Refusal):
            await box.job(ShowLeague())
        await box.has_new_result.wait()
