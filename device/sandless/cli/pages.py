"""Starts and stops what the menu switches: the pages, and Wi-Fi.

Until the pages are on, none of their code is loaded.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING

from sandless.assembly import Startup
from sandless.backend import Backend
from sandless.box.state import Step
from sandless.daemon import Daemon
from sandless.settings.wifi import read_network
from sandless.store.saver import Saver
from sandless.wifi.switch import WifiSwitch

if TYPE_CHECKING:
    from sandless.web.link import Link

INSTALLED, USUAL = ("", 80), ("", 8000)  # where to listen, unless --web says


class Pages:
    def __init__(self, startup: Startup, daemon: Daemon, saver: Saver | None, is_silent: bool) -> None:
        self._startup, self._daemon, self._saver, self._is_silent = startup, daemon, saver, is_silent
        self.wifi = WifiSwitch(daemon.backend, read_network(startup.files.settings.values))
        self._link: Link | None = None
        self._is_on, self._closing = False, ExitStack()
        self._switching = threading.Lock()

    def watch(self, step: Step) -> None:
        if step.state.navigation.serving != self._is_on:
            self._is_on = step.state.navigation.serving
            threading.Thread(target=self._switch, name="pages", daemon=True).start()  # imports are slow
        if link := self._link:
            link.wake(step.tune)

    def start(self) -> None:
        """For `--web`, which fails if it cannot listen."""
        self._is_on = True
        self._switch()
        assert self._link
        self._link.wait_until_listening()

    def stop(self) -> None:
        self._is_on = False
        self._switch()
        self._closing.close()

    def _switch(self) -> None:
        with self._switching:
            if self._is_on and not self._link:
                self._link = self._open()
                self._link.wake(())
            elif self._link and not self._is_on:
                self._link.close()
                self._link = None

    @cached_property
    def _open(self) -> "partial[Link]":
        """Makes a link. The rules in force and the one worker outlast it."""
        from concurrent.futures import ThreadPoolExecutor

        from sandless.web.address import Address
        from sandless.web.jobs import Jobs
        from sandless.web.jobs.resources import Resources
        from sandless.web.link import Link
        from sandless.web.link.loop import Loop

        startup, loop = self._startup, Loop(self._daemon)
        assert startup.folder and self._saver  # noqa: PT018
        self._daemon.watchers.append(loop.watch)
        self._closing.callback(loop.close)
        jobs = Jobs(
            Resources(
                startup.folder, startup.files.settings, startup.files.shelf, self._saver, loop, self.wifi
            )
        )
        socket = os.environ.get("SANDLESS_WEB_SOCKET")  # an installed box's server is a unit of its own
        address = Address(*startup.web or (INSTALLED if socket else USUAL))
        worker = ThreadPoolExecutor(1, "pages")
        return partial(Link, loop, address, socket, self._is_silent, lambda job: worker.submit(jobs.do, job))


@contextmanager
def running(startup: Startup, backend: Backend, is_silent: bool = False) -> Iterator[Daemon]:
    """The box, assembled, with its pages if they are on. With no buzzer, the TV plays the sounds."""
    with startup.assemble(backend) as (daemon, saver):
        pages = Pages(startup, daemon, saver, is_silent)
        daemon.watchers += [pages.watch, pages.wifi.watch]
        pages.wifi.start(daemon.timeline.present.navigation)
        try:
            if startup.web:
                pages.start()
            yield daemon
        finally:
            pages.stop()
