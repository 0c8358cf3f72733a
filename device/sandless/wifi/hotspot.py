"""The box's own Wi-Fi, for sandless-hotspot.service.

`up` leaves status.json for the box to show: the network's name and password, or the trouble.
"""

import json
import re
import secrets
from contextlib import suppress
from pathlib import Path

from sandless.files import state_files
from sandless.wifi import keyfile
from sandless.wifi.radio import Radio
from sandless.wifi.trouble import Trouble, WifiError

UUID = "5a2d1e55-0000-4000-8000-686f7473706f"
STATUS, RADIO_WAS_OFF, IDENTITY = "status.json", "radio-was-off", "identity"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # without those that look alike


def up(runtime: Path, state: Path) -> None:
    """Raises a WifiError."""
    _tell(runtime, trouble=Trouble.FAILED.sentence)  # in case this is stopped for taking too long
    try:
        radio, (name, password) = Radio(), _identity(state / IDENTITY)
        if not radio.is_on:
            (runtime / RADIO_WAS_OFF).touch()
        radio.switch_on()
        radio.load(UUID, keyfile.hotspot(UUID, name, password))
        radio.connect(UUID)
    except WifiError as error:
        _tell(runtime, trouble=error.trouble.sentence)
        raise
    _tell(runtime, name=name, password=password)


def down(runtime: Path) -> None:
    """With ours gone, NetworkManager joins a network that it knows. Any trouble stays, to be shown."""
    with suppress(OSError):
        if "trouble" not in json.loads((runtime / STATUS).read_bytes()):
            (runtime / STATUS).unlink()
    with suppress(WifiError):
        radio = Radio()
        if (runtime / RADIO_WAS_OFF).exists() and radio.connection in (UUID, None):
            radio.switch_off()
        radio.delete(UUID)
    (runtime / RADIO_WAS_OFF).unlink(missing_ok=True)


def _identity(path: Path) -> tuple[str, str]:
    """The name and password. They are made once, so that a phone that has joined joins again by itself."""
    with suppress(OSError, ValueError):
        if kept := re.fullmatch(r"(sandless-[a-z0-9]{4}) ([a-z0-9]{12})\n", path.read_text()):
            return kept[1], kept[2]
    name, password = f"sandless-{_random_text(4)}", _random_text(12)
    state_files.write(path, f"{name} {password}\n")
    return name, password


def _random_text(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def _tell(runtime: Path, **status: str) -> None:
    with state_files.draft(runtime / STATUS, json.dumps(status)) as draft:
        draft.chmod(0o640)  # for the box's group
        state_files.adopt(draft, runtime / STATUS)
