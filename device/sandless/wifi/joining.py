"""Joining a network, and going back to the one before if that fails."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from sandless.files import state_files
from sandless.settings.wifi import Network
from sandless.wifi import hotspot, keyfile
from sandless.wifi.radio import Radio, country, set_country, wait_for
from sandless.wifi.trouble import Trouble, WifiError

AUTOCONNECT_TIMEOUT = 30  # seconds, in which NetworkManager joins a known network that is in reach


class Joiner:
    """Remembers what the settings last said, so that they overrule the host's page only when they change."""

    def __init__(self, state: Path) -> None:
        self._path = state / "network.json"
        self._kept: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._kept = json.loads(self._path.read_bytes())

    def start(self, in_settings: Network) -> None:
        """As the box starts. Raises a WifiError."""
        self._restore_country(in_settings.country)
        self._follow_settings(in_settings)

    def join(self, network: Network) -> None:
        """For the host's page. Raises a WifiError."""
        if network.country:
            self._keep(country=network.country)
            set_country(network.country)
        _join(network, "host", may_leave_for_hidden=True)

    def _restore_country(self, in_settings: str) -> None:
        """The kernel forgets it at each boot."""
        if in_settings != self._kept.get("settings_country", ""):
            self._keep(settings_country=in_settings, country=in_settings)
        if self._kept.get("country"):
            set_country(self._kept["country"])

    def _follow_settings(self, network: Network) -> None:
        """Once it has been joined, NetworkManager goes back to it by itself."""
        digest = sha256(json.dumps([network.name, network.password]).encode()).hexdigest()
        if network.name and digest != self._kept.get("settings_network"):
            _join(network, "settings", may_leave_for_hidden=False)
            self._keep(settings_network=digest)

    def _keep(self, **values: str) -> None:
        self._kept |= values
        state_files.write(self._path, json.dumps(self._kept))


def is_on_a_known_network() -> bool:
    """Waits for NetworkManager to find one."""
    radio = Radio()
    if not (radio.is_on and radio.profiles().keys() - {hotspot.UUID}):
        return False
    return wait_for(lambda: radio.connection not in (None, hotspot.UUID), AUTOCONNECT_TIMEOUT)


def look() -> dict[str, object]:
    """What the host's page shows."""
    radio = Radio()
    now = radio.connection
    name = radio.name_of(now) if now else ""
    return {
        "on": name,
        "nearby": [each for each in radio.scan(afresh=False) if each != name],
        "country": country(),
    }


def _join(network: Network, source: str, may_leave_for_hidden: bool) -> None:
    radio, uuid = Radio(), str(uuid4())
    was_on = radio.is_on
    radio.switch_on()
    security, before = radio.find(network.name), radio.connection
    try:
        if security is None and not may_leave_for_hidden and is_on_a_known_network():
            raise WifiError(Trouble.NOT_FOUND)
        if security is not None:
            _check_security(security, network.password)
        radio.load(uuid, keyfile.client(uuid, network.name, network.password, security))
        radio.connect(uuid)
        radio.keep(uuid, f"sandless-{source}-{network.name.encode().hex()}")
    except WifiError:
        radio.delete(uuid)
        if not was_on:
            radio.switch_off()
        elif before and radio.connection != before:
            with suppress(WifiError):
                radio.connect(before)
        raise


def _check_security(security: str, password: str) -> None:
    """An open network with the name of a closed one may be a stranger's. Raises a WifiError."""
    if "802.1X" in security:
        raise WifiError(Trouble.NEEDS_LOGIN)
    if ("WPA" in security) != bool(password):
        raise WifiError(Trouble.IS_OPEN if password else Trouble.NEEDS_PASSWORD)
