"""Keeps the pages told of the box, and the box told of the room."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from math import inf
from typing import NamedTuple

from tornado.util import ObjectDict

from sandless.box import room
from sandless.box.room import QrCode, Room
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.address import Address
from sandless.web.server import network, render
from sandless.web.server.box import Box, Notes
from sandless.web.server.device_saver import DeviceSaver
from sandless.web.server.guests import Device, Guests, Page
from sandless.web.server.limits import MOST_PAGES, Allowances
from sandless.web.stream import HEARTBEAT

# In seconds.
BEAT = 1
RELOAD = 2  # a player's page that is back this soon has not dropped out
TO_GRANT = 120

NO_NETWORK = "No network. Join the box to your Wi-Fi, plug in a cable, or choose Own Wi-Fi."


class Asking(NamedTuple):
    """A device wants to be a host."""

    device: Device
    number: int
    ends: float


class Hub:
    def __init__(self, box: Box, address: Address, admissions: Json, is_silent: bool) -> None:
        self.box, self.is_silent = box, is_silent
        self.guests, self.saver = Guests(admissions), DeviceSaver(box, admissions)
        self.allowances = Allowances()
        self.asking: Asking | None = None
        self._address, self._ip = address, network.reached_at(address)
        self._somebody_came, self._links_changed = asyncio.Event(), asyncio.Event()
        self._links: list[str] = []
        self._room: Room | None = None
        box.on_change = self._take_change

    @property
    def place(self) -> str:
        """What a guest types to get here."""
        host = self._ip or "127.0.0.1"
        host = f"[{host}]" if ":" in host else host
        return host if self._address.port == 80 else f"{host}:{self._address.port}"

    @property
    def join_code(self) -> QrCode:
        """In capitals, a QR code holds half as much again."""
        return network.qr_code(f"http://{self.place}/{self.guests.code}".upper())

    async def run(self) -> None:
        """Does whatever falls due: once a second, or seldom while nobody is here."""
        while True:
            self._ip = network.reached_at(self._address)
            if self.asking and time.monotonic() > self.asking.ends:
                self.asking = None
            self.refresh()
            for page in self._pages():
                page.beat()
            if any(device.pages or device.is_playing for device in self.guests):
                await asyncio.sleep(BEAT)
            else:
                self._somebody_came.clear()
                await _wait(self._somebody_came, HEARTBEAT)

    async def announce(self) -> None:
        """Tells the box the two links, over and over, which also shows it that the server has not hung."""
        while True:
            await self.saver.wait()
            self._links_changed.clear()
            self.box.send({"links": self._links})
            await _wait(self._links_changed, HEARTBEAT)

    def refresh(self, tune: Notes | None = None) -> None:
        """After anything has changed."""
        self.saver.keep(self.guests.saved())
        self._send_room()
        for page in self._pages():
            try:
                page.show(self.html(page.kind, page.device), tune or [])
            except Exception:  # the other pages may be sound
                logging.exception("a page failed")
                page.dismiss("This page has met a bug. The box's log says what.")

    def html(self, kind: str, device: Device) -> str:
        """The part of a page that follows the game. Only here is a device given the view with the card."""
        view, game = self.box.view, self.box.view["game"]
        seat = game["seating"].get(str(device.number)) if game and kind == "play" else None
        holds_card = bool(seat and game["holder"] == device.number)
        values = {
            "hub": self,
            "device": device,
            "kind": kind,
            "view": ObjectDict(view, game=None),
            "game": game and ObjectDict(game, card=None),
            "g": game and ObjectDict((holds_card and game["card"]) or game["table"]),
            "seat": seat and seat["value"],
            "holds_card": holds_card,
        }
        values["of_game"] = lambda name: render.of_game(game["name"], name, **values)
        return render.page(f"live/{kind}", **values)

    def owner(self, device: Device) -> str:
        """The name of the person whose it is, if anybody's."""
        return str(self.box.view["party"]["owners"].get(str(device.number), ""))

    def label(self, device: Device) -> str:
        return self.owner(device) or f"Device {device.number}"

    def rival(self, device: Device) -> Device | None:
        """The other device that has the name which this one wants."""
        wanted = device.wanted_name.casefold()
        return (
            next(
                (
                    each
                    for each in self.guests
                    if each is not device and self.owner(each).casefold() == wanted
                ),
                None,
            )
            if wanted
            else None
        )

    # Devices and their pages come and go

    def open(self, page: Page) -> None:
        device = self.guests.admit(page.device)
        for oldest in device.pages[: 1 - MOST_PAGES]:
            oldest.dismiss("This page is open too often on this device.")
        device.pages.append(page)
        self._somebody_came.set()
        self._note_playing(device)

    def close(self, page: Page) -> None:
        if page in page.device.pages:
            page.device.pages.remove(page)
            page.device.seen = time.monotonic()
            self._note_playing(page.device)

    def remove(self, device: Device) -> None:
        self.guests.put_out(device)
        if self.asking and self.asking.device is device:
            self.asking = None
        for page in list(device.pages):
            page.dismiss("The host has removed this device.")

    def ask_to_host(self, device: Device) -> None:
        if self.asking and self.asking.device is not device:
            raise Refusal("Somebody else is asking. Wait for the box to answer them.")
        self.allowances.asks.take(device.token)
        answered, _ = self.box.view["answered"] or (None, False)
        number = secrets.choice([each for each in range(10, 100) if each != answered])
        self.asking = Asking(device, number, time.monotonic() + TO_GRANT)

    def _note_playing(self, device: Device) -> None:
        now = time.monotonic()
        has_page = any(page.kind == "play" for page in device.pages)
        device.plays_until = inf if has_page else min(device.plays_until, now + RELOAD)
        self.refresh()

    def _pages(self) -> list[Page]:
        return [page for device in self.guests for page in device.pages]

    # The box

    def _take_change(self, tune: Notes) -> None:
        number, is_granted = self.box.view["answered"] or (None, False)
        if self.asking and self.asking.number == number:
            self.asking.device.is_host |= is_granted
            self.asking = None
        self.refresh(tune)

    def _send_room(self) -> None:
        wifi = self.box.view["wifi"]
        now = Room(
            address=self.place,
            code=self.guests.code,
            qr=self.join_code,
            wifi_qr=network.wifi_code(*wifi) if wifi else (),
            trouble=None if self._ip else NO_NETWORK,
            devices=sum(bool(device.pages) for device in self.guests),
            known=frozenset(device.number for device in self.guests),
            awake=frozenset(device.number for device in self.guests if device.is_playing),
            asking=self.asking and room.Asking(self.asking.number, self.label(self.asking.device)),
        )
        if now != self._room:
            self._room = now
            self.box.send(
                {"room": now._asdict() | {"known": sorted(now.known or ()), "awake": sorted(now.awake)}}
            )
        links = [f"http://{self.place}/{path}" for path in (self.guests.code, f"host/{self.guests.host_key}")]
        if links != self._links:
            self._links = links
            self._links_changed.set()


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
