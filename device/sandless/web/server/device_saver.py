"""Has the box save the code and the devices, so that a phone is still let in after a power cut."""

import asyncio
from contextlib import suppress

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.messages import SaveDevices
from sandless.web.server.box import Box

SAVE_TIMEOUT = 3  # seconds; a slow disk must not keep a guest out


class DeviceSaver:
    def __init__(self, box: Box, saved: Json) -> None:
        self._box = box
        self._newest = self._saved = saved
        self._has_saved = True
        self._saving: asyncio.Task[None] | None = None

    def keep(self, admissions: Json) -> None:
        if admissions != self._newest:
            self._newest = admissions
            self._saving = self._saving or asyncio.create_task(self._save())

    async def wait(self) -> bool:
        """Before anyone is told a code or given a cookie that the box might forget. Says if it is saved."""
        if self._saving:
            await asyncio.wait([self._saving], timeout=SAVE_TIMEOUT)
        return self._has_saved and not self._saving

    async def _save(self) -> None:
        while self._saved is not self._newest:
            self._saved, self._has_saved = self._newest, False
            with suppress(Refusal):
                self._has_saved = await self._box.job(SaveDevices(self._saved))
        self._saving = None
