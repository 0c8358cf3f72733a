"""The devices that have given the code, and where each one sits."""

import secrets
import time
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Protocol

from sandless.box.room import SHARED
from sandless.gamekit.play import Json
from sandless.web.server.box import Notes, Refused
from sandless.web.server.limits import MOST_DEVICES, MOST_HOSTS

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none that look alike, and no vowel, so a code is never a word
CODE_LENGTH = 6
RECENTLY = 120  # seconds; a device that has only just joined, or is reloading, has no page open
KEPT = ("token", "number", "name", "is_host", "seats")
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
    name: str = ""
    is_host: bool = False
    seats: dict[str, list[str | None]] = field(default_factory=dict)  # by game: its choice, and what over
    seen: float = -inf
    pages: list[Page] = field(default_factory=list)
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
        self.host_key: str = saved.get("host_key") or _new_host_key()
        devices = (Device(**{key: each[key] for key in KEPT}) for each in saved.get("devices", ()))
        self._devices = {device.token: device for device in devices}
        self._numbers = count(max((device.number for device in self), default=0) + 1)

    def saved(self) -> Json:
        devices = [{key: deepcopy(getattr(device, key)) for key in KEPT} for device in self]
        return {"code": self.code, "host_key": self.host_key, "devices": devices}

    def __iter__(self) -> Iterator[Device]:
        return iter(list(self._devices.values()))

    def find(self, token: str | None) -> Device | None:
        return self._devices.get(token or "")

    def numbered(self, number: str) -> Device:
        for device in self:
            if str(device.number) == number:
                return device
        raise Refused(409, "That device has gone.")

    def has_code(self, code: str) -> bool:
        return secrets.compare_digest(code.strip().upper().encode(errors="replace"), self.code.encode())

    def has_host_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.host_key.encode())

    def change_code(self) -> None:
        self.code = _new_code()

    def admit(self, device: Device | None, as_host: bool = False) -> Device:
        """A host always gets in, since nobody else can make room."""
        is_host = as_host or bool(device and device.is_host)
        has_a_place = is_host or (device and device.is_present)
        if not has_a_place and sum(each.is_present for each in self) >= MOST_DEVICES:
            raise Refused(503, FULL)
        if device is None:
            device = Device(secrets.token_urlsafe(16), next(self._numbers))
            self._devices[device.token] = device
        device.is_host, device.seen = is_host, time.monotonic()
        self._forget_the_longest_gone()
        return device

    def put_out(self, device: Device) -> None:
        """A host may have the link, so that changes too."""
        del self._devices[device.token]
        if device.is_host:
            self.host_key = _new_host_key()

    def _forget_the_longest_gone(self) -> None:
        by_age = sorted(self, key=lambda device: device.seen)
        guests = [device for device in by_age if not (device.is_host or device.is_present)]
        hosts = [device for device in by_age if device.is_host and not device.pages]
        for device in (*guests[:-MOST_DEVICES], *hosts[:-MOST_HOSTS]):
            del self._devices[device.token]

    # Seats

    def seating(self, game: Json | None) -> dict[Device, str]:
        """A player's seat holds one device: of those that want it, the one that has been there longest."""
        if game is None:
            return {}
        wanted = [(device, seat) for device in self if (seat := _wanted(device, game))]
        holders: dict[str, Device] = {}
        for device, seat in sorted(wanted, key=lambda each: (not each[0].is_playing, each[0].plays_since)):
            holders.setdefault(seat, device)
        return {device: seat for device, seat in wanted if _is_team(game, seat) or holders[seat] is device}

    def take_seat(self, device: Device, game: Json | None, seat: str) -> None:
        """An empty key gives the seat up."""
        if game is None or seat not in ("", SHARED, *(each["key"] for each in game["seats"])):
            raise Refused(409, "There is no such seat in this game.")
        if seat in self.taken(device, game):
            raise Refused(409, "Another phone has that seat.")
        self._check_card_stays(device, game, seat)
        for other, held in self.seating(game).items():
            if held == seat and not _is_team(game, seat):
                other.seats[game["name"]] = ["", _seat_of(other.name, game)]
        device.seats[game["name"]] = [seat, _seat_of(device.name, game)]

    def check_name(self, device: Device, game: Json | None, name: str) -> None:
        """A name brings its seat with it, and so its cards."""
        names = [each.name for each in self if each is not device and each.is_playing]
        if name.casefold() in map(str.casefold, [*names, *self.taken(device, game)]):
            raise Refused(409, "Another phone has that name.")
        if game:
            self._check_card_stays(device, game, _seat_of(name, game))

    def _check_card_stays(self, device: Device, game: Json, seat: str | None) -> None:
        """Nobody moves to get a look at a card, or takes over from a phone that has only just dropped out."""
        held = self.seating(game).get(device)
        if game["card_in_play"] and seat != held and (held or (seat and seat == game["holder"])):
            raise Refused(409, "A card is in play. Wait for the turn to end, or pause.")

    def taken(self, device: Device, game: Json | None) -> set[str]:
        seating = self.seating(game).items()
        return {
            seat
            for other, seat in seating
            if other is not device and other.is_playing and not _is_team(game, seat)
        }


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _new_host_key() -> str:
    return secrets.token_urlsafe(12)


def _is_team(game: Json | None, key: str) -> bool:
    return any(seat["key"] == key and seat["is_team"] for seat in (game["seats"] if game else ()))


def _seat_of(name: str, game: Json) -> str | None:
    name = name.casefold()
    return next((seat["key"] for seat in game["seats"] if name in map(str.casefold, seat["people"])), None)


def _wanted(device: Device, game: Json) -> str | None:
    """What it chose, unless its name has been given another seat since."""
    own = _seat_of(device.name, game)
    chosen, over = device.seats.get(game["name"], (None, None))
    is_there = chosen in ("", SHARED, *(seat["key"] for seat in game["seats"]))
    return chosen if is_there and over == own else own
