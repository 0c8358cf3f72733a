"""Lines of JSON, both ways, between the daemon and the server."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from sandless.gamekit.play import Json

HEARTBEAT = 5  # seconds between the messages by which the server shows that it has not hung


class Stream:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], hang_up: Callable[[], None]) -> None:
        self._incoming, self._outgoing, self._hang_up = incoming, outgoing, hang_up
        self._sending = threading.Lock()

    def __iter__(self) -> Iterator[Json]:
        """Until the other end has gone, which it may do in the middle of a line."""
        with suppress(OSError, ValueError):
            for line in self._incoming:
                # The hook is Python, so other threads can run while a whole backup is parsed.
                yield json.loads(line, object_hook=lambda found: found)

    def send(self, message: Json) -> None:
        self._write(json.dumps(message))

    def send_large(self, message: Json) -> None:
        """Slower, but other threads can run meanwhile."""
        self._write("".join(json.JSONEncoder().iterencode(message)))

    def _write(self, line: str) -> None:
        """If the other end has gone, whoever is reading will find that out."""
        with self._sending, suppress(OSError, ValueError):
            self._outgoing.write(f"{line}\n".encode())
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
