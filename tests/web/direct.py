"""The server's and the link's logic around a scripted box, with no process, socket or wait between them."""

import asyncio
import json
import re
import time
from concurrent.futures import Future
from contextlib import contextmanager
from html import unescape
from typing import NamedTuple

from sandless.decks.shelf import headings_of
from sandless.gamekit.refusal import Refusal
from sandless.settings.wifi import Network
from sandless.web import messages
from sandless.web.address import Address
from sandless.web.jobs import Jobs
from sandless.web.jobs.resources import Resources
from sandless.web.link import exchange
from sandless.web.link.loop import Loop
from sandless.web.server import backup_transfer
from sandless.web.server.actions import act
from sandless.web.server.box import Box
from sandless.web.server.hub import Hub
from sandless.wifi.switch import WifiSwitch
from sandless_sim.player import VirtualBackend
from tests import scripted


def over_the_wire(message):
    return json.loads(json.dumps(message))


class SteppingLoop(Loop):
    """Whatever is posted is taken at once."""

    def post(self, message):
        super().post(message)
        self.daemon.step(*self.daemon.backend.wait(None))


class Button(NamedTuple):
    fields: dict
    why_grey: str | None


class Page:
    def __init__(self, table, device, kind):
        self.table, self.device, self.kind = table, device, kind
        self.html, self.moment, self.tunes, self.dismissal, self.answer = "", "", [], None, None

    def show(self, html, tune):
        self.html, self.moment = html, self.table.server.view["moment"]
        self.tunes += [tune] if tune else []

    def beat(self):
        pass

    def dismiss(self, why):
        self.dismissal = why
        if "bug" in why:
            self.table.bugs.append(why)
        self.table.hub.close(self)

    def send(self, **fields):
        """Gives the status, and keeps what was said or why it was refused as `answer`."""
        try:
            self.answer = self.table.run(lambda: act(self.table.hub, self, fields))
        except Refusal as refusal:
            self.answer = str(refusal)
            return refusal.status
        return 200

    def buttons(self):
        """By label."""
        found = {}
        for attributes, label in re.findall(r"<button([^>]*)>(.*?)</button>", self.html):
            named = {key: unescape(value) for key, value in re.findall(r'([\w-]+)="(.*?)"', attributes)}
            fields = {
                key.removeprefix("data-"): value for key, value in named.items() if key.startswith("data-")
            }
            if fields.keys() & {"press", "do"}:
                name = (
                    named["aria-label"]
                    if named.get("class", "").startswith("cell")
                    else unescape(label).strip()
                )
                found[name] = Button(fields, named["title"] if "aria-disabled" in named else None)
        return found

    def tap(self, label):
        """As the page's script would."""
        return self.send(**self.buttons()[label].fields, moment=self.moment)

    def drop(self):
        """For good: the time in which it could have been reloading has passed too."""
        self.table.run(lambda: self.table.hub.close(self))
        self.device.plays_until = 0
        self.table.run(self.table.hub.refresh)


class Table:
    """A `box` with its server. Jobs need a box that saves."""

    def __init__(self, startup, daemon, backend, saver, runner):
        self.box, self.folder, self._runner = scripted.Box(daemon, backend, saver), startup.folder, runner
        self.saver, self.loop = saver, SteppingLoop(daemon)
        daemon.watchers.append(self.loop.watch)
        self.wifi = WifiSwitch(backend, Network())
        self.resources = Resources(
            startup.folder, startup.files.settings, startup.files.shelf, saver, self.loop, self.wifi
        )
        self._jobs = Jobs(self.resources)
        self.server, self.bugs = Box(self._take), []
        runner.get_loop().set_exception_handler(lambda _, bug: self.bugs.append(bug))
        admissions = over_the_wire(self.navigation.records.admissions)
        self.hub = Hub(self.server, Address("127.0.0.1", 8000), admissions, is_silent=True)
        self.run(self._tell)

    @property
    def navigation(self):
        return self.box.state.navigation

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
        shown = self.box.play()
        self.run(self._tell)
        return shown

    def open(self, kind="play", device=None, as_host=False, **fields):
        page = Page(self, self.hub.guests.admit(device, as_host), kind)
        self.run(lambda: self.hub.open(page))
        assert not fields or page.send(**fields) == 200, page.answer
        return page

    def job(self, job):
        """Gives its answer, or raises its Refusal or OSError."""
        answer = over_the_wire(self._jobs.do(messages.decode(over_the_wire(messages.encode(job)))))
        self.run(self._tell)
        return answer

    def download(self, part=1):
        """The backup's file, as the server writes it."""

        async def download():
            parts = await backup_transfer.fetch(self.server, part)
            return b"".join(await backup_transfer.file_of(parts.content))

        return self.run(download)

    def upload(self, file):
        """Restores a backup's file, and gives what came, with the `differences` that the page would show."""
        headings = headings_of(self.navigation.games)
        came = self.run(lambda: backup_transfer.restore(self.server, bytearray(file), headings))
        return came | {"differences": self.job(messages.ShowBackup())["differences"]}

    def _work(self, job):
        done = Future()
        try:
            done.set_result(self._jobs.do(job) if self.saver else None)
        except (Refusal, OSError) as error:
            done.set_exception(error)
        return done

    def _take(self, message):
        message, replies = over_the_wire(message), []
        if "room" in message:
            self.loop.post(exchange.read_room(message["room"]))
        else:
            outcome = exchange.dispatch(message, self.loop, self._work)
            assert outcome.done()
            replies = [exchange.reply(message["number"], outcome)]
        self._tell(replies)

    def _tell(self, replies=()):
        update = exchange.update(self.loop, ()) | {"replies": replies}
        asyncio.get_running_loop().call_soon(self.server.take, over_the_wire(update), time.monotonic())


@contextmanager
def open_table(flags="", config=None, state=None, has_box=True):
    startup, backend = scripted.gather(flags, config, state)._replace(has_box=has_box), VirtualBackend()
    with asyncio.Runner() as runner, startup.assemble(backend) as (daemon, saver):
        yield Table(startup, daemon, backend, saver, runner)
