"""The Pi's radio, through nmcli and iw."""

import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from sandless.files import state_files
from sandless.settings.country import country_in
from sandless.wifi.trouble import Trouble, WifiError

PROFILES = Path("/run/NetworkManager/system-connections")  # in memory, so a power cut forgets these
CMDLINE = Path("/proc/cmdline")
RADIO_TIMEOUT, CONNECT_TIMEOUT = 15, 60  # seconds
DRIVER_LOADED = 60  # seconds from switching on, by when any radio has appeared
WIFI = "802-11-wireless"

FAILURES = {  # by what nmcli says
    "Secrets were required": Trouble.WRONG_PASSWORD,
    "could not be found": Trouble.NOT_FOUND,
    "IP configuration could not be reserved": Trouble.NO_ADDRESS,
}


class Radio:
    def __init__(self) -> None:
        """Raises a WifiError if there is none."""
        if _output("nmcli", "--get-values", "RUNNING", "general") != "running":
            raise WifiError(Trouble.NO_MANAGER)
        if not wait_for(_states, DRIVER_LOADED - time.monotonic()):
            raise WifiError(Trouble.NO_RADIO)
        self._device = min(_states())

    @property
    def is_on(self) -> bool:
        return _output("nmcli", "radio", "wifi") == "enabled"

    def switch_on(self) -> None:
        """Raises a WifiError. By law a radio must know its country."""
        if not country():
            raise WifiError(Trouble.NO_COUNTRY)
        _output("nmcli", "radio", "wifi", "on")
        wait_for(lambda: _states().get(self._device) != "unavailable", RADIO_TIMEOUT)

    def switch_off(self) -> None:
        _output("nmcli", "radio", "wifi", "off")

    @property
    def connection(self) -> str | None:
        """The UUID of the profile that it is connected by."""
        active = _rows("DEVICE,STATE,UUID", "connection", "show", "--active")
        return next((uuid for *rest, uuid in active if rest == [self._device, "activated"]), None)

    def profiles(self) -> dict[str, str]:
        """The labels of those for Wi-Fi, by UUID."""
        rows = _rows("TYPE,UUID,NAME", "connection", "show")
        return {uuid: label for kind, uuid, label in rows if kind == WIFI}

    def name_of(self, uuid: str) -> str:
        return _output("nmcli", "--escape=no", "--get-values", f"{WIFI}.ssid", "connection", "show", uuid)

    def scan(self, afresh: bool) -> dict[str, str]:
        """The security of each network in reach, by its name, from the strongest."""
        where = ("ifname", self._device, "--rescan", "yes" if afresh else "auto")
        found = _rows("SSID-HEX,SECURITY", "device", "wifi", "list", *where)
        return {bytes.fromhex(name).decode(errors="replace"): security for name, security in found if name}

    def find(self, name: str) -> str | None:
        """That network's security, if it is in reach. A scan can miss one, as it does in mid-connection."""
        wait_for(lambda: name in self.scan(afresh=True), RADIO_TIMEOUT)
        return self.scan(afresh=False).get(name)

    def load(self, uuid: str, keyfile: str) -> None:
        """Adds a profile that lasts until the Pi is switched off, unless it is then kept."""
        state_files.write(path := PROFILES / f"{uuid}.nmconnection", keyfile)
        _output("nmcli", "connection", "load", str(path))

    def connect(self, uuid: str) -> None:
        """Raises a WifiError."""
        up = ("connection", "up", "uuid", uuid, "ifname", self._device)
        if (done := _run("nmcli", "--wait", str(CONNECT_TIMEOUT), *up)).returncode:
            known = (trouble for sign, trouble in FAILURES.items() if sign in done.stderr)
            raise WifiError(next(known, Trouble.FAILED))

    def keep(self, uuid: str, label: str) -> None:
        """Saves a profile on the card, in place of any with that label. Raises a WifiError."""
        older = [each for each, its_label in self.profiles().items() if its_label == label]
        changes = ("connection.id", label, "connection.autoconnect", "yes")
        if _run("nmcli", "connection", "modify", "uuid", uuid, *changes).returncode:
            raise WifiError(Trouble.FAILED)
        os.sync()
        for each in older:
            self.delete(each)

    def delete(self, uuid: str) -> None:
        _output("nmcli", "connection", "delete", "uuid", uuid)


def country() -> str:
    """The kernel may not yet have taken up the one in cmdline.txt."""
    found = re.search(r"^global\ncountry ([A-Z]{2}):", _output("iw", "reg", "get"), re.MULTILINE)
    return found[1] if found else country_in(CMDLINE.read_text())


def set_country(code: str) -> None:
    _output("iw", "reg", "set", code)


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    """Polls until the condition holds, and says whether it did."""
    limit = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > limit:
            return False
        time.sleep(1)
    return True


def _states() -> dict[str, str]:
    return {device: state for kind, device, state in _rows("TYPE,DEVICE,STATE", "device") if kind == "wifi"}


def _rows(fields: str, *arguments: str) -> list[list[str]]:
    """Only the last field may hold a colon."""
    lines = _output("nmcli", "--terse", "--fields", fields, *arguments).split("\n")
    return [line.split(":", fields.count(",")) for line in lines if line.count(":") >= fields.count(",")]


def _output(*command: str) -> str:
    return _run(*command).stdout.removesuffix("\n")


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"LC_ALL": "C.UTF-8"}  # since the answers are compared
    try:
        return subprocess.run(
            command, input="", capture_output=True, env=environment, encoding="utf-8", errors="replace"
        )
    except FileNotFoundError:
        return subprocess.CompletedProcess(command, 127, "", "")
