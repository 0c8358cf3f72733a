"""The box's own Wi-Fi is a root unit, which the service may start and stop. docs/card.md describes it."""

import json
import os
import threading
from contextlib import suppress
from pathlib import Path

from sandless.backend import Backend, Remote
from sandless.box.room import Hotspot
from sandless.box.state import Step
from sandless.log import log

UNIT = "sandless-hotspot.service"
STATUS = Path("/run/sandless-hotspot/status.json")
NOT_INSTALLED = "Only an installed box has Wi-Fi of its own."
FAILED = "It did not start. Turn it off and try again. The log says why."


class HotspotSwitch:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._is_installed = "SANDLESS_WEB_SOCKET" in os.environ
        self._is_wanted = False
        self._switching = threading.Lock()
        if self._is_installed and (found := _status()).name:  # it outlasts a restart of the box
            self._post(found)

    def watch(self, step: Step) -> None:
        if step.state.navigation.hotspot.wanted != self._is_wanted:
            self._is_wanted = step.state.navigation.hotspot.wanted
            threading.Thread(target=self._switch, name="hotspot", daemon=True).start()

    def _switch(self) -> None:
        with self._switching:
            wanted = self._is_wanted
            if self._is_installed:
                _systemctl("start" if wanted else "stop")
            if wanted and self._is_wanted:
                self._post(_status() if self._is_installed else Hotspot(True, trouble=NOT_INSTALLED))

    def _post(self, hotspot: Hotspot) -> None:
        self._backend.post(Remote(hotspot, self._backend.now()))


def _status() -> Hotspot:
    with suppress(OSError, ValueError):
        status = json.loads(STATUS.read_bytes())
        return Hotspot(True, status.get("name"), status.get("password", ""), status.get("trouble"))
    return Hotspot(True, trouble=FAILED)


def _systemctl(verb: str) -> None:
    from sandless.hardware.systemd import systemctl  # the simulator never loads the hardware

    if why := systemctl("--no-ask-password", verb, UNIT):
        log(f"could not {verb} {UNIT}: {why}")
