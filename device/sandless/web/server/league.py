"""The league's page."""

from contextlib import suppress

from sandless.web.server import render
from sandless.web.server.box import Box, Refused
from sandless.web.server.handlers import GuestRoute


class League(GuestRoute):
    async def get(self) -> None:
        self.finish(render.page("league", periods=await self.party.box.service("league")))


async def work_ahead(box: Box) -> None:
    """Years of games are slow to read, so the box does that as each one ends, before anybody asks."""
    while True:
        box.has_new_result.clear()
        with suppress(Refused):
            await box.service("league")
        await box.has_new_result.wait()
