"""Starts and stops what the menu switches: the pages, and the box's own Wi-Fi.

Until one of them is on, none of their code is loaded.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from sandless.assembly import HOUSE_RULES, Startup, load_settings
from sandless.backend import Backend, Frame, Tune
from sandless.box.state import State
from sandless.cli.hotspot import HotspotSwitch
from sandless.daemon import Daemon
from sandless.store.saver import Saver

if TYPE_CHECKING:
    from sandless.web.link import Link

INSTALLED, USUAL = ("", 80), ("", 8000)  # where to listen, unless --web says


class Pages:
    def __init__(self, startup: Startup, backend: Backend, saver: Saver | None, is_silent: bool) -> None:
        self._startup, self._backend, self._saver, self._is_silent = startup, backend, saver, is_silent
        self._socket = os.environ.get("SANDLESS_WEB_SOCKET")  # an installed box's server is a unit of its own
        self._link: Link | None = None
        self._newest: tuple[State, Frame]
        self._is_on = False
        self._switching = threading.Lock()

    def watch(self, state: State, frame: Frame, tune: Tune) -> None:
        self._newest = state, frame
        if state.navigation.serving != self._is_on:
            self._is_on = state.navigation.serving
            threading.Thread(target=self._switch, name="pages", daemon=True).start()  # imports are slow
        if link := self._link:
            link.wake(tune)

    def start(self, state: State, frame: Frame) -> None:
        """For `--web`, which fails if it cannot listen."""
        self._newest, self._is_on = (state, frame), True
        self._switch()
        assert self._link
        self._link.wait_until_listening()

    def stop(self) -> None:
        self._is_on = False
        self._switch()

    def _switch(self) -> None:
        with self._switching:
            if self._is_on and not self._link:
                self._link = self._open()
                self._link.wake(())
            elif self._link and not self._is_on:
                self._link.close()
                self._link = None

    def _open(self) -> "Link":
        from sandless.web import services
        from sandless.web.address import Address
        from sandless.web.link import Link
        from sandless.web.link.loop import Loop
        from sandless.web.services.house import House

        startup, loop = self._startup, Loop(self._backend, lambda: self._newest)
        assert startup.folder and self._saver  # noqa: PT018
        address = Address(*startup.web or (INSTALLED if self._socket else USUAL))
        house = House(
            folder=startup.folder,
            saver=self._saver,
            house_rules=HOUSE_RULES,
            load=partial(load_settings, startup.config, startup.folder),
            loop=loop,
        )
        return Link(loop, address, self._socket, self._is_silent, services.by_name(house))


@contextmanager
def running(startup: Startup, backend: Backend, is_silent: bool = False) -> Iterator[Daemon]:
    """The box, assembled, with its pages if they are on. If it is silent, the table's page is not."""
    with startup.assemble(backend) as (daemon, saver):
        pages, state = Pages(startup, backend, saver, is_silent), daemon.timeline.present
        daemon.watchers += [pages.watch, HotspotSwitch(backend).watch]
        try:
            if startup.web:
                pages.start(state, daemon.painter.frame(state))
            yield daemon
        finally:
            pages.stop()
