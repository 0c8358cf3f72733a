"""The devices that have given the code, and where each one sits."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from sandless.box.room import SHARED
from sandless.gamekit.play import Json
from sandless.web.server.box import Refused
from sandless.web.server.limits import MOST_DEVICES

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none that look alike, and no vowel, so a code is never a word
CODE_LENGTH = 6
RECENTLY = 120  # seconds; a device that has only just joined, or is reloading, has no page open
KEPT = ("token", "number", "name", "is_host", "seats")
FULL = f"The table is full: {MOST_DEVICES} devices have joined. Ask the host to remove one."


@dataclass(eq=False)
class Device:
    token: str  # its cookie
    number: int
    name: str = ""
    is_host: bool = False
    seats: dict[str, list[str | None]] = field(default_factory=dict)  # by game: its choice, and what over
    seen: float = -inf
    pages: list[Any] = field(default_factory=list)  # its open sockets
    plays_until: float = -inf  # its player's page is there, or may be reloading
    plays_since: float = 0

    @property
    def label(self) -> str:
        return self.name or f"Device {self.number}"

    @property
    def is_present(self) -> bool:
        return bool(self.pages) or time.monotonic() - self.seen < RECENTLY

    @property
    def is_playing(self) -> bool:
        return time.monotonic() < self.plays_until


class Guests:
    def __init__(self, saved: Json) -> None:
        self.code: str = saved.get("code") or _new_code()
        self.host_key: str = saved.get("host_key") or secrets.token_urlsafe(12)
        devices = (Device(**{key: each[key] for key in KEPT}) for each in saved.get("devices", ()))
        self._devices = {device.token: device for device in devices}

    def saved(self) -> Json:
        devices = [{key: getattr(device, key) for key in KEPT} for device in self]
        return {"code": self.code, "host_key": self.host_key, "devices": devices}

    def __iter__(self) -> Iterator[Device]:
        return iter(list(self._devices.values()))

    def find(self, token: str | None) -> Device | None:
        return self._devices.get(token or "")

    def has_code(self, code: str) -> bool:
        return secrets.compare_digest(code.strip().upper().encode(), self.code.encode())

    def has_host_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.host_key.encode())

    def change_code(self) -> None:
        self.code = _new_code()

    def admit(self, device: Device | None, as_host: bool = False) -> Device:
        """A host always gets in, since nobody else can make room."""
        is_host = as_host or bool(device and device.is_host)
        if (
            not (is_host or (device and device.is_present))
            and sum(each.is_present for each in self) >= MOST_DEVICES
        ):
            raise Refused(503, FULL)
        if device is None:
            for absent in [each for each in self if not (each.is_present or each.is_host)][:-MOST_DEVICES]:
                self.remove(absent)
            device = Device(secrets.token_urlsafe(16), max((each.number for each in self), default=0) + 1)
            self._devices[device.token] = device
        device.is_host, device.seen = is_host, time.monotonic()
        return device

    def remove(self, device: Device) -> None:
        del self._devices[device.token]

    # Seats

    def seating(self, game: Json | None) -> dict[Device, str]:
        """A player's seat holds one device: of those that want it, the one that has been there longest."""
        if game is None:
            return {}
        wanted = [(device, seat) for device in self if (seat := _wanted(device, game))]
        holders = {
            seat: device
            for device, seat in sorted(wanted, key=lambda each: (each[0].is_playing, -each[0].plays_since))
        }
        return {device: seat for device, seat in wanted if _is_team(game, seat) or holders[seat] is device}

    def take_seat(self, device: Device, game: Json | None, seat: str) -> None:
        """An empty key gives the seat up."""
        if game is None or seat not in ("", SHARED, *(each["key"] for each in game["seats"])):
            raise Refused(409, "There is no such seat in this game.")
        if seat in self.taken(device, game):
            raise Refused(409, "Another phone has that seat.")
        for other, held in self.seating(game).items():
            if held == seat and not _is_team(game, seat):
                other.seats[game["name"]] = ["", _own_seat(other, game)]
        device.seats[game["name"]] = [seat, _own_seat(device, game)]

    def check_name(self, device: Device, game: Json | None, name: str) -> None:
        """A name brings its seat with it, and so its cards."""
        names = [each.name for each in self if each is not device and each.is_playing]
        if name.casefold() in map(str.casefold, [*names, *self.taken(device, game)]):
            raise Refused(409, "Another phone has that name.")

    def taken(self, device: Device, game: Json | None) -> set[str]:
        seating = self.seating(game).items()
        return {
            seat
            for other, seat in seating
            if other is not device and other.is_playing and not _is_team(game, seat)
        }


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _is_team(game: Json | None, key: str) -> bool:
    return any(seat["key"] == key and seat["is_team"] for seat in (game["seats"] if game else ()))


def _own_seat(device: Device, game: Json) -> str | None:
    name = device.name.casefold()
    return next((seat["key"] for seat in game["seats"] if name in map(str.casefold, seat["people"])), None)


def _wanted(device: Device, game: Json) -> str | None:
    """What it chose, unless its name has been given another seat since."""
    own = _own_seat(device, game)
    chosen, over = device.seats.get(game["name"], (None, None))
    is_there = chosen in ("", SHARED, *(seat["key"] for seat in game["seats"]))
    return chosen if is_there and over == own else own
