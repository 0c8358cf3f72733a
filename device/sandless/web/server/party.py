"""Keeps the pages told of the box, and the box told of the room."""

import asyncio
import secrets
import time
from contextlib import suppress
from copy import deepcopy
from math import inf
from typing import Any, NamedTuple

from sandless.files.text import tidy
from sandless.gamekit.play import Json
from sandless.web.address import Address
from sandless.web.server import network, render
from sandless.web.server.box import Box, Refused
from sandless.web.server.guests import Device, Guests
from sandless.web.server.limits import MOST_PAGES, Allowance

# In seconds.
BEAT, IDLE_BEAT = 1, 5
RELOAD = 2  # a player's page that is back this soon has not dropped out
TO_GRANT = 120

NO_NETWORK = "No network. Join the box to your Wi-Fi, plug in a cable, or choose Own Wi-Fi."


class Asking(NamedTuple):
    device: Device
    number: int
    ends: float


class Party:
    def __init__(self, box: Box, address: Address, admissions: Json, is_silent: bool) -> None:
        self.box, self.is_silent = box, is_silent
        self.guests = Guests(admissions)
        self.wrong_codes, self.messages = Allowance(10, 60), Allowance(50, 2)
        self.asking: Asking | None = None
        self._asks, self._words = Allowance(3, TO_GRANT), Allowance(10, 10)
        self._address, self._ip = address, self._find_address(address)
        self._told: Json = {}
        box.on_news = self._take_news

    @property
    def place(self) -> str:
        """What a guest types to get here."""
        host = self._ip or "127.0.0.1"
        host = f"[{host}]" if ":" in host else host
        return host if self._address.port == 80 else f"{host}:{self._address.port}"

    @property
    def join_code(self) -> tuple[str, ...]:
        """In capitals, a QR code holds half as much again."""
        return network.qr_code(f"http://{self.place}/{self.guests.code}".upper())

    async def run(self) -> None:
        """Until the daemon hangs up."""
        while not self.box.has_gone.is_set():
            self._ip = self._find_address(self._address)
            if self.asking and time.monotonic() > self.asking.ends:
                self.asking = None
            self.refresh()
            for page in self._pages():
                page.beat()
            is_busy = any(device.is_present or device.is_playing for device in self.guests)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.box.has_gone.wait(), BEAT if is_busy else IDLE_BEAT)

    def refresh(self, tune: list[Any] | None = None) -> None:
        """After anything has changed."""
        seating = self.guests.seating(self.box.view.get("game"))
        self._tell_box(seating)
        for page in self._pages():
            page.show(render.live(self, page.kind, page.device, seating), tune or [])

    # Pages come and go

    def open(self, page: Any) -> None:
        device = self.guests.admit(page.device)
        for oldest in device.pages[: 1 - MOST_PAGES]:
            oldest.dismiss("This page is open too often on this device.")
        device.pages.append(page)
        self._note_playing(device)

    def close(self, page: Any) -> None:
        if page in page.device.pages:
            page.device.pages.remove(page)
            page.device.seen = time.monotonic()
            self._note_playing(page.device)

    def _note_playing(self, device: Device) -> None:
        now = time.monotonic()
        if not device.is_playing:
            device.plays_since = now
        has_page = any(page.kind == "play" for page in device.pages)
        device.plays_until = inf if has_page else min(device.plays_until, now + RELOAD)
        self.refresh()

    # What pages send

    async def act(self, device: Device, kind: str, fields: dict[str, str]) -> str | None:
        """Gives what there is to say, if anything."""
        game = self.box.view["game"]
        match fields:
            case {"do": "seat", "value": seat}:
                self.guests.take_seat(device, game, seat)
            case {"do": "name", "name": name}:
                self.guests.check_name(device, game, tidy(name))
                await self.request({"do": "join", "name": name})
                device.name, device.plays_since = tidy(name), time.monotonic()
            case {"do": "ask"}:
                self._ask(device)
            case {"do": "add_word", "word": word}:
                if not self._words.take(device.token):
                    raise Refused(429, "That is enough words for a moment.")
                return str(await self.box.service("add_word", word=word))
            case {"do": "join"} if not device.is_host:  # a guest adds only their own name
                raise Refused(409, "Only the host can do that.")
            case {"do": "remove" | "promote" | "new_code" | "look_up" | "clock"}:
                return await self._act_as_host(device, fields)
            case _:
                held = self.guests.seating(game).get(device) if kind == "play" else None
                await self.request(fields, device.is_host and kind == "host", held)
        self.refresh()
        return None

    async def request(self, fields: dict[str, str], by_host: bool = False, seat: str | None = None) -> None:
        await self.box.ask({"fields": fields, "by_host": by_host, "seat": seat})

    async def _act_as_host(self, host: Device, fields: dict[str, str]) -> str | None:
        if not host.is_host:
            raise Refused(409, "Only the host can do that.")
        if fields["do"] in ("look_up", "clock"):
            said: str | None = await self.box.service(fields["do"], value=fields.get("value", ""))
            return said
        if fields["do"] == "new_code":
            self.guests.change_code()
        for device in self.guests:
            if fields.get("value") == str(device.number) and fields["do"] == "promote":
                device.is_host = True
            elif fields.get("value") == str(device.number) and fields["do"] == "remove":
                self.guests.remove(device)
                for page in list(device.pages):
                    page.dismiss("The host has removed this device.")
        self.refresh()
        return None

    def _ask(self, device: Device) -> None:
        if self.asking and self.asking.device is not device:
            raise Refused(409, "Somebody else is asking. Wait for the box to answer them.")
        if not self._asks.take(device.token):
            raise Refused(429, "You have asked enough for now.")
        answered = (self.box.view["answered"] or [None])[0]
        number = secrets.choice([each for each in range(10, 100) if each != answered])
        self.asking = Asking(device, number, time.monotonic() + TO_GRANT)

    # The box

    def _take_news(self, changed: bool, tune: list[Any]) -> None:
        if self.asking and (answered := self.box.view["answered"]) and answered[0] == self.asking.number:
            self.asking.device.is_host |= answered[1]
            self.asking = None
        if changed or tune:
            self.refresh(tune)

    def _tell_box(self, seating: dict[Device, str]) -> None:
        wifi, origin = self.box.view.get("wifi"), f"http://{self.place}"
        news = {
            "admissions": self.guests.saved(),
            "room": {
                "address": self.place,
                "code": self.guests.code,
                "qr": self.join_code,
                "wifi_qr": network.qr_code("WIFI:T:WPA;S:{};P:{};;".format(*wifi)) if wifi else (),
                "trouble": None if self._ip else NO_NETWORK,
                "devices": sum(bool(device.pages) for device in self.guests),
                "seats": sorted({seat for device, seat in seating.items() if device.is_playing}),
                "asking": self.asking and [self.asking.number, self.asking.device.label],
            },
            "links": {
                "port": self._address.port,
                "join": f"{origin}/{self.guests.code}",
                "host": f"{origin}/host/{self.guests.host_key}",
            },
        }
        for key, value in news.items():
            if value != self._told.get(key):
                self._told[key] = deepcopy(value)
                self.box.tell({key: value})

    def _pages(self) -> list[Any]:
        return [page for device in self.guests for page in device.pages]

    @staticmethod
    def _find_address(address: Address) -> str | None:
        return network.own_address() if address.host in ("", "0.0.0.0", "::") else address.host
