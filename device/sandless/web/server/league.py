"""The league's page."""

from contextlib import suppress

from sandless.gamekit.refusal import Refusal
from sandless.web.messages import ShowLeague
from sandless.web.server import render
from sandless.web.server.box import Box
from sandless.web.server.handlers import GuestRoute


class League(GuestRoute):
    async def get(self) -> None:
        self.finish(render.page("league", periods=await self.hub.box.job(ShowLeague())))


async def work_ahead(box: Box) -> None:
    """Years of games are slow to read, so the box does that as each one ends, before anybody asks."""
    while True:
        box.has_new_result.clear()
        with suppress(Refusal):
            await box.job(ShowLeague())
        await box.has_new_result.wait()
