"""The daemon's end: it starts the server, and starts it again whenever it stops.

All of that is on threads of its own, and no fault on them ends a game.
"""

import threading
from contextlib import suppress

from sandless.backend import Fault, Tune
from sandless.box.room import Room
from sandless.gamekit.play import Json
from sandless.web.address import Address
from sandless.web.link.connection import Connection, log_exceptions
from sandless.web.link.exchange import Worker
from sandless.web.link.loop import Loop
from sandless.web.link.terminal import Terminal
from sandless.web.stream import connect

RETRY, RETRY_PORT, SHUTDOWN_TIMEOUT = 1, 5, 10  # seconds
STOPPED = "The pages' server has stopped. It is being started again."
NEVER_STARTED = "the pages' server did not start."


class Link:
    def __init__(
        self, loop: Loop, address: Address, socket: str | None, is_silent: bool, worker: Worker
    ) -> None:
        """With a `socket`, systemd runs the server. Otherwise it is a child, and its links are printed."""
        self._loop, self._address, self._socket = loop, address, socket
        self._is_silent, self._worker = is_silent, worker
        self._connection: Connection | None = None
        self._closed, self._tried = threading.Event(), threading.Event()
        self._has_listened = False
        self._trouble: str | None = None  # why it last could not
        self._terminal = Terminal(opens_browser=not loop.navigation.has_box)
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()

    def wait_until_listening(self) -> None:
        self._tried.wait()
        if not self._has_listened:
            raise Fault(self._trouble or NEVER_STARTED)

    def wake(self, tune: Tune) -> None:
        """The loop has stepped. This never waits."""
        if connection := self._connection:
            connection.wake(tune)

    def close(self) -> None:
        """It waits, so that the next link finds the port free and the room empty."""
        self._closed.set()
        if connection := self._connection:
            connection.hang_up()
        self._thread.join(SHUTDOWN_TIMEOUT)
        self._loop.post(Room())

    def _run(self) -> None:
        while not self._closed.is_set():
            with log_exceptions(), suppress(OSError):
                self._run_connection()
            self._connection = None
            self._tried.set()
            if not self._closed.is_set():
                self._loop.post(Room(trouble=self._trouble or STOPPED))
                self._closed.wait(RETRY_PORT if self._trouble else RETRY)

    def _run_connection(self) -> None:
        """Until the server has gone."""
        admissions = self._loop.navigation.records.admissions
        with connect(self._socket) as stream:
            stream.send({"listen": self._address, "admissions": admissions, "is_silent": self._is_silent})
            with Connection(stream, self._loop, self._worker) as connection:
                self._connection = connection
                if self._closed.is_set():  # too soon for `close` to have seen this connection
                    return
                connection.wake(())
                for message in connection:
                    self._take(message)

    def _take(self, message: Json) -> None:
        match message:
            case {"listening": port}:
                self._address = self._address._replace(port=port)  # so a free port outlasts its server
                self._has_listened, self._trouble = True, None
                self._tried.set()
            case {"trouble": trouble}:
                self._trouble = trouble
            case {"links": [join, host], "qr": qr} if (
                not self._socket
            ):  # an installed box's output is its log
                self._terminal.show(join, host, qr)
