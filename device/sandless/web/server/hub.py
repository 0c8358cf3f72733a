"""Keeps the pages told of the box, and the box told of the room."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from math import inf
from typing import NamedTuple

from sandless.box import room
from sandless.box.room import Room
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.address import Address
from sandless.web.server import live, network
from sandless.web.server.box import Box, Notes
from sandless.web.server.device_saver import DeviceSaver
from sandless.web.server.guests import Device, Guests, Page
from sandless.web.server.limits import MOST_PAGES, Allowances
from sandless.web.server.live import LivePages, Surroundings
from sandless.web.stream import HEARTBEAT

# In seconds.
BEAT = 1
RELOAD = 2  # a player's page that is back this soon has not dropped out
TO_GRANT = 120
LOOK_FOR_NETWORKS = 4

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
        self._address, self._interfaces = address, network.interfaces(address)
        self._somebody_came, self._links_changed = asyncio.Event(), asyncio.Event()
        self._links: list[str] = []
        self._room: Room | None = None
        self._wifi: list[str] | None = None
        self._surroundings = self._look_around()
        box.on_change = self._take_change

    @property
    def ip(self) -> str | None:
        """The one that the host picked, if this machine still has it. None if there is no network."""
        addresses = [each.address for each in self._interfaces]
        return self.guests.address if self.guests.address in addresses else next(iter(addresses), None)

    @property
    def place(self) -> str:
        """What a guest types to get here."""
        host = self.ip or "127.0.0.1"
        host = f"[{host}]" if ":" in host else host
        return host if self._address.port == 80 else f"{host}:{self._address.port}"

    def pick_address(self, address: str) -> None:
        if address not in (each.address for each in self._interfaces):
            raise Refusal("This machine has no such address.")
        self.guests.address = address

    async def run(self) -> None:
        """Does whatever falls due: once a second, or seldom while nobody is here."""
        looked_at = time.monotonic()
        while True:
            if (now := time.monotonic()) >= looked_at + LOOK_FOR_NETWORKS:
                looked_at, self._interfaces = now, network.interfaces(self._address)
            if self.asking and now > self.asking.ends:
                self.asking = None
            if self._send_room() or self._interfaces != self._surroundings.interfaces:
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
            self.box.send({"links": self._links, "qr": self._room and self._room.qr})
            await _wait(self._links_changed, HEARTBEAT)

    def refresh(self, tune: Notes | None = None) -> None:
        """After anything about the devices has changed."""
        self.saver.keep(self.guests.saved())
        self._send_room()
        self._surroundings = self._look_around()
        self._show(tune or [])

    def html(self, kind: str, device: Device) -> str:
        return self._live_pages().html(kind, device)

    def _live_pages(self) -> LivePages:
        return LivePages(self.box.view, self.box.words, self._surroundings)

    def _show(self, tune: Notes) -> None:
        """With no buzzer and no TV, the phones sound the end of a turn."""
        pages, drawn, game = self._pages(), self._live_pages(), self.box.view["game"]
        is_unheard = tune and self.is_silent and game and not any(page.kind == "table" for page in pages)
        for page in pages:
            try:
                sounds = page.kind == "table" or (is_unheard and game["time_is_up"])
                page.show(drawn.html(page.kind, page.device), tune if sounds else [])
            except Exception:  # the other pages may be sound
                logging.exception("a page failed")
                page.dismiss("This page has met a bug. The box's log says what.")

    def _look_around(self) -> Surroundings:
        place, code = self.place, self.guests.code
        return Surroundings(
            invitation={"place": place, "code": code, "qr": network.join_code(place, code)},
            devices=[
                {
                    "number": each.number,
                    "is_host": each.is_host,
                    "pages": sorted({it.kind for it in each.pages}),
                }
                for each in self.guests
            ],
            asking=self.asking and {"device": self.asking.device.number, "number": self.asking.number},
            interfaces=self._interfaces,
            ip=self.ip,
        )

    def owner(self, device: Device) -> str:
        """The name of the person whose it is, if anybody's."""
        return str(self.box.view["party"]["owners"].get(str(device.number), ""))

    def label(self, device: Device) -> str:
        return self.owner(device) or f"Device {device.number}"

    def rival(self, device: Device) -> Device | None:
        """The other device that has the name which this one wants."""
        number = live.rival(self.box.view, device)
        return next((each for each in self.guests if str(each.number) == number), None)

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
        """Its pages are closed before the code changes, so that none of them is shown the new one."""
        for page in list(device.pages):
            page.dismiss("The host has removed this device.")
        self.answer(device, is_granted=False)
        self.guests.put_out(device)

    def ask_to_host(self, device: Device) -> None:
        if self.asking and self.asking.device is not device:
            raise Refusal("Somebody else is asking. Wait until they have been answered.")
        self.allowances.asks.take(device.token)
        answered, _ = self.box.view["answered"] or (None, False)
        number = secrets.choice([each for each in range(10, 100) if each != answered])
        self.asking = Asking(device, number, time.monotonic() + TO_GRANT)

    def answer(self, device: Device, is_granted: bool) -> None:
        """Makes the device a host or not, and ends any request of its own to be one."""
        device.is_host |= is_granted
        if self.asking and self.asking.device is device:
            self.asking, device.was_turned_down = None, not is_granted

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
            self.answer(self.asking.device, is_granted)
            self.refresh(tune)
        elif self.box.view["wifi"] != self._wifi or not self._room:
            self.refresh(tune)
        else:
            self._show(tune)

    def _send_room(self) -> bool:
        """Says whether it had changed."""
        self._wifi, place, devices = self.box.view["wifi"], self.place, list(self.guests)
        now = Room(
            address=place,
            code=self.guests.code,
            qr=network.join_code(place, self.guests.code),
            wifi_qr=network.wifi_code(*self._wifi) if self._wifi else (),
            trouble=None if self.ip else NO_NETWORK,
            known=frozenset(device.number for device in devices),
            here=frozenset(device.number for device in devices if device.pages),
            awake=frozenset(device.number for device in devices if device.is_playing),
            asking=self.asking and room.Asking(self.asking.number, self.label(self.asking.device)),
        )
        if has_changed := now != self._room:
            self._room = now
            sent = {key: sorted(it) if isinstance(it, frozenset) else it for key, it in now._asdict().items()}
            self.box.send({"room": sent})
        links = [f"http://{self.place}/{path}" for path in (self.guests.code, f"host/{self.guests.host_key}")]
        if links != self._links:
            self._links = links
            self._links_changed.set()
        return has_changed


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
