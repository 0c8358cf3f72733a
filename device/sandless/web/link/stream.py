"""Lines of JSON, both ways, between the daemon and the server."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from sandless.gamekit.play import Json


class Stream:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], hang_up: Callable[[], None]) -> None:
        self._incoming, self._outgoing, self._hang_up = incoming, outgoing, hang_up
        self._sending = threading.Lock()

    def __iter__(self) -> Iterator[Json]:
        return map(json.loads, self._incoming)

    def send(self, message: Json) -> None:
        line = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        with self._sending:
            self._outgoing.write(line)
            self._outgoing.flush()

    def hang_up(self) -> None:
        """Never waits, even for a server that is stuck."""
        with suppress(OSError):
            self._hang_up()


@contextmanager
def connect(path: str | None) -> Iterator[Stream]:
    """To the socket on which systemd starts the server, or else to a child's pipes, which Windows has too."""
    if path and sys.platform != "win32":
        import socket

        with socket.socket(socket.AF_UNIX) as unix:
            unix.connect(path)
            with unix.makefile("rb") as incoming, unix.makefile("wb") as outgoing:
                yield Stream(incoming, outgoing, lambda: unix.shutdown(socket.SHUT_RDWR))
        return

    from subprocess import PIPE, Popen

    with Popen([sys.executable, "-P", "-m", "sandless", "serve"], stdin=PIPE, stdout=PIPE) as child:
        assert child.stdin and child.stdout  # noqa: PT018
        try:
            yield Stream(child.stdout, child.stdin, child.kill)
        finally:
            child.kill()
