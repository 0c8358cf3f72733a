"""The server's and the link's logic around a scripted box, with no process, socket or wait between them."""

import asyncio
import json
import time
from contextlib import contextmanager
from functools import partial
from itertools import count

from sandless.assembly import HOUSE_RULES, load_settings
from sandless.backend import Remote
from sandless.box import views
from sandless.web import services
from sandless.web.address import Address
from sandless.web.link import requests
from sandless.web.link.loop import Loop
from sandless.web.server.actions import act
from sandless.web.server.box import Box, Refused
from sandless.web.server.party import Party
from sandless.web.services.house import House
from sandless_sim.player import VirtualBackend
from tests import scripted


def over_the_wire(message):
    return json.loads(json.dumps(message))


class Page:
    def __init__(self, table, device, kind):
        self.table, self.device, self.kind = table, device, kind
        self.html, self.dismissal = "", None

    def show(self, html, tune):
        self.html = html

    def beat(self):
        pass

    def dismiss(self, why):
        self.dismissal = why
        if "bug" in why:
            self.table.bugs.append(why)
        self.table.party.close(self)

    def send(self, **fields):
        """Gives the status."""
        try:
            self.table.run(lambda: act(self.table.party, self, fields))
        except Refused as refused:
            return refused.status
        return 200

    def drop(self):
        """For good: the time in which it could have been reloading has passed too."""
        self.table.run(lambda: self.table.party.close(self))
        self.device.plays_until = 0
        self.table.run(self.table.party.refresh)


class Table:
    def __init__(self, box, runner):
        self.box, self._runner, self._numbers = box, runner, count()
        self.server = Box(self._take)
        self.bugs = []
        runner.get_loop().set_exception_handler(lambda _, bug: self.bugs.append(bug))
        self.party = Party(self.server, Address("127.0.0.1", 8000), {}, is_silent=True)
        self.run(self._tell)

    def run(self, action):
        async def run():
            try:
                outcome = action()
                return await outcome if asyncio.iscoroutine(outcome) else outcome
            finally:
                for _ in range(8):  # for what it set off
                    await asyncio.sleep(0)
                assert self.bugs == []

        return self._runner.run(run())

    def play(self, script=""):
        """On the box's own buttons."""
        self.box.obey(script)
        self.run(self._tell)
        return self.box.play()

    def open(self, kind="play", device=None, as_host=False, **fields):
        page = Page(self, self.party.guests.admit(device, as_host), kind)
        self.run(lambda: self.party.open(page))
        assert not fields or page.send(**fields) == 200
        return page

    def _take(self, message):
        message, replies = over_the_wire(message), []
        if "room" in message:
            self._post(requests.read_room(message["room"]))
        elif "service" in message:
            replies = [[message["number"], 200, None]]
        else:
            try:
                self._post(requests.read(message, next(self._numbers), self.box.state.navigation))
                refusal = self.box.state.replies[-1][1]
                replies = [[message["number"], 409 if refusal else 200, refusal]]
            except requests.Malformed as malformed:
                replies = [[message["number"], 400, str(malformed)]]
        self._tell(replies)

    def _post(self, message):
        now = self.box.daemon.timeline.now
        self.box.daemon.step([Remote(message, now)], now)

    def _tell(self, replies=()):
        state = self.box.state
        view, clock = views.views(state, self.box.daemon.painter.frame(state)), views.clock(state, state.now)
        news = {"view": view, "clock": clock, "tune": [], "replies": replies}
        asyncio.get_running_loop().call_soon(self.server.take, over_the_wire(news), time.monotonic())


@contextmanager
def open_table(flags="", config=None):
    with asyncio.Runner() as runner, scripted.open_box(flags, config) as box:
        yield Table(box, runner)


class Services:
    """`ask` does a job as the link's thread would, for a scripted `box` that saves."""

    def __init__(self, startup, daemon, backend, saver):
        self.box, self.folder = scripted.Box(daemon, backend, saver), startup.folder
        self.now = backend.now
        load = partial(load_settings, startup.config, startup.folder)
        loop = Loop(self, lambda: (self.box.state, backend.frame))
        self.house = House(startup.folder, saver, HOUSE_RULES, load, loop)
        self._by_name = services.by_name(self.house)

    def post(self, event):
        self.box.daemon.step([event], self.now())

    def ask(self, service, /, **arguments):
        return over_the_wire(self._by_name[service](**over_the_wire(arguments)))

    @property
    def games(self):
        return self.box.state.navigation.games


@contextmanager
def open_services(folder, flags="", config=None):
    startup, backend = scripted.gather(flags, config, folder), VirtualBackend()
    with startup.assemble(backend) as (daemon, saver):
        yield Services(startup, daemon, backend, saver)
