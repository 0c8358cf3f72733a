"""The devices that have given the code. Whose they are and where they sit is the box's to say."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Protocol

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.server.box import Notes
from sandless.web.server.limits import MOST_DEVICES, MOST_HOSTS

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none that look alike, and no vowel, so a code is never a word
CODE_LENGTH = 6
RECENTLY = 120  # seconds; a device that has only just joined, or is reloading, has no page open
KEPT = ("token", "number", "is_host")
FULL = f"The table is full: {MOST_DEVICES} devices have joined. Ask the host to remove one."


class Page(Protocol):
    """One that is open on a device."""

    kind: str  # table, play or host
    device: "Device"

    def show(self, html: str, tune: Notes) -> None: ...
    def beat(self) -> None: ...
    def dismiss(self, why: str) -> None: ...


@dataclass(eq=False)
class Device:
    token: str  # its cookie
    number: int
    is_host: bool = False
    seen: float = -inf
    pages: list[Page] = field(default_factory=list)
    plays_until: float = -inf  # its player's page is there, or may be reloading
    was_turned_down: bool = False  # when it last asked to be a host
    wanted_name: str = ""  # one that it has given or held, and that another device may have

    @property
    def is_present(self) -> bool:
        return bool(self.pages) or time.monotonic() - self.seen < RECENTLY

    @property
    def is_playing(self) -> bool:
        return time.monotonic() < self.plays_until


class Guests:
    def __init__(self, saved: Json) -> None:
        self.code: str = saved.get("code") or _new_code()
        self.host_key: str = saved.get("host_key") or _new_host_key()
        self.address: str = saved.get("address", "")  # the one of this machine's that the host picked
        devices = (Device(**{key: each[key] for key in KEPT}) for each in saved.get("devices", ()))
        self._devices = {device.token: device for device in devices}
        self._numbers = count(max((device.number for device in self), default=0) + 1)

    def saved(self) -> Json:
        devices = [{key: getattr(device, key) for key in KEPT} for device in self]
        return {"code": self.code, "host_key": self.host_key, "address": self.address, "devices": devices}

    def __iter__(self) -> Iterator[Device]:
        return iter(list(self._devices.values()))

    def find(self, token: str | None) -> Device | None:
        return self._devices.get(token or "")

    def numbered(self, number: str) -> Device:
        for device in self:
            if str(device.number) == number:
                return device
        raise Refusal("That device has gone.")

    def has_code(self, code: str) -> bool:
        return secrets.compare_digest(
            "".join(code.split()).upper().encode(errors="replace"), self.code.encode()
        )

    def has_host_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.host_key.encode())

    def change_code(self) -> None:
        """The host's link changes with it."""
        self.code, self.host_key = _new_code(), _new_host_key()

    def admit(self, device: Device | None, as_host: bool = False) -> Device:
        """A host always gets in, since nobody else can make room."""
        is_host = as_host or bool(device and device.is_host)
        has_a_place = is_host or (device and device.is_present)
        if not has_a_place and sum(each.is_present for each in self) >= MOST_DEVICES:
            raise Refusal(FULL, 503)
        if device is None:
            device = Device(secrets.token_urlsafe(16), next(self._numbers))
            self._devices[device.token] = device
        device.is_host, device.seen = is_host, time.monotonic()
        self._forget_the_longest_gone()
        return device

    def put_out(self, device: Device) -> None:
        """It knows the code, so that changes."""
        self._devices.pop(device.token, None)
        self.change_code()

    def make_guest(self, device: Device) -> None:
        """It may have the host's link, so that changes."""
        device.is_host, self.host_key = False, _new_host_key()

    def _forget_the_longest_gone(self) -> None:
        by_age = sorted(self, key=lambda device: device.seen)
        guests = [device for device in by_age if not (device.is_host or device.is_present)]
        hosts = [device for device in by_age if device.is_host and not device.pages]
        for device in (*guests[:-MOST_DEVICES], *hosts[:-MOST_HOSTS]):
            del self._devices[device.token]


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _new_host_key() -> str:
    return secrets.token_urlsafe(12)
