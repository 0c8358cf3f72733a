"""The box's side: it asks the root units, on threads of its own, and tells the loop what came of it."""

import json
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sandless.backend import Backend, Notice, Remote
from sandless.box.navigation import Navigation
from sandless.box.room import Hotspot, Joined
from sandless.box.state import Step
from sandless.gamekit.refusal import Refusal
from sandless.log import log
from sandless.settings.wifi import Network
from sandless.wifi.trouble import Trouble

UNIT = "sandless-hotspot.service"
STATUS = Path("/run/sandless-hotspot/status.json")
NOT_INSTALLED = "Only an installed box has Wi-Fi of its own."
FAILED = "It did not start. Go back and try again. Setup, Report says why."
LET_THE_PAGE_LOAD = 2  # seconds, before the host's phone loses the box


class Attempt(NamedTuple):
    """The latest to join a network."""

    name: str
    is_over: bool = False
    trouble: Trouble | None = None


class WifiSwitch:
    def __init__(self, backend: Backend, network: Network) -> None:
        """`network` is the one in the settings."""
        self._backend, self._network = backend, network
        self._socket = os.environ.get("SANDLESS_WIFI_SOCKET")
        self._is_wanted = False
        self._switching = threading.Lock()
        self.attempt: Attempt | None = None
        self._tried = 0  # the hash of the network that a host last gave

    def start(self, navigation: Navigation) -> None:
        """Follows the settings, and brings back the box's own Wi-Fi if that was on."""
        is_under_way = bool(navigation.match and not navigation.match.play.is_over)
        if not self._socket:
            if self._network.name:
                log("warning: wifi is ignored, since only an installed box can change its network.")
        elif (found := _status()).name:  # only the box has restarted, and not the Pi
            self._post(found)
        else:
            self._beside(lambda: self._start(navigation.records.own_wifi, is_under_way))

    def watch(self, step: Step) -> None:
        if step.state.navigation.hotspot.wanted != self._is_wanted:
            self._is_wanted = step.state.navigation.hotspot.wanted
            self._beside(self._switch)

    def look(self) -> dict[str, Any]:
        """The network that the box is on, those in reach and the country, or the trouble. This is slow."""
        return {} if self._switching.locked() else self._ask("look")

    def join(self, network: Network) -> None:
        """Begins to. Raises a Refusal."""
        if not self._socket:
            raise Refusal(Trouble.NOT_INSTALLED.sentence)
        if self.attempt and not self.attempt.is_over:
            if hash(network) == self._tried:  # a second tap
                return
            raise Refusal("The box is still trying the last one. Wait a minute.")
        self.attempt, self._tried = Attempt(network.name), hash(network)
        self._beside(lambda: self._join(network))

    def _start(self, was_on: bool, is_under_way: bool) -> None:
        """A game on the box's own Wi-Fi must not wait for any other network."""
        network = Network(country=self._network.country) if was_on and is_under_way else self._network
        if (trouble := trouble_in(self._ask("start", network))) and network.name:
            self._give_up(network.name, trouble)
        if was_on and not self._is_wanted:
            is_needed = is_under_way or not self._ask("find").get("is_found")
            self._post(Hotspot(wanted=is_needed or self._is_wanted))

    def _switch(self) -> None:
        from sandless.hardware.systemd import systemctl  # the simulator never loads the hardware

        verb = "start" if self._is_wanted else "stop"
        if self._socket and (why := systemctl("--no-ask-password", verb, UNIT)):
            log(f"could not {verb} {UNIT}: {why}")
        if verb == "start" and self._is_wanted:
            self._post(_status() if self._socket else Hotspot(trouble=NOT_INSTALLED))

    def _join(self, network: Network) -> None:
        time.sleep(LET_THE_PAGE_LOAD)
        if trouble := trouble_in(self._ask("join", network)):
            self._give_up(network.name, trouble)
        else:
            self._post(Joined())
            self._backend.post(Notice("On the new Wi-Fi. Scan again:", "Setup, TV and phones"))
            self.attempt = Attempt(network.name, is_over=True)

    def _give_up(self, name: str, trouble: Trouble) -> None:
        log(f"Wi-Fi: the network was not joined. {trouble.sentence}")
        self._backend.post(Notice("Could not join the Wi-Fi:", trouble.banner))
        self.attempt = Attempt(name, True, trouble)

    def _ask(self, verb: str, network: Network = Network()) -> dict[str, Any]:  # noqa: B008
        from sandless.hardware.systemd import ask

        if not self._socket:
            return {"trouble": Trouble.NOT_INSTALLED.name}
        return dict(json.loads(ask(self._socket, json.dumps([verb, network])) or '{"trouble": "FAILED"}'))

    def _beside(self, work: Callable[[], None]) -> None:
        """Does one thing at a time, off the loop."""

        def in_turn() -> None:
            with self._switching:
                work()

        threading.Thread(target=in_turn, name="wifi", daemon=True).start()

    def _post(self, message: Hotspot | Joined) -> None:
        self._backend.post(Remote(message, self._backend.now()))


def trouble_in(answer: dict[str, Any]) -> Trouble | None:
    return Trouble[answer["trouble"]] if "trouble" in answer else None


def _status() -> Hotspot:
    with suppress(OSError, ValueError):
        status = json.loads(STATUS.read_bytes())
        return Hotspot(
            "name" in status, status.get("name"), status.get("password", ""), status.get("trouble")
        )
    return Hotspot(trouble=FAILED)
