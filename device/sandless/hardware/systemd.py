"""What the box says to systemd: that it is ready and alive, and what it wants done as root."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from sandless.log import log

ANSWER_TIMEOUT = 600  # seconds. A unit may have to wait for the rest of the boot


class Watchdog:
    """Tells systemd that the box is ready, then that it is alive. Outside systemd, no feed is ever due."""

    def __init__(self) -> None:
        self._socket = os.environ.get("NOTIFY_SOCKET", "")
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._interval = int(microseconds) * 1000 // 3 if microseconds.isdecimal() else 0
        self._ready = False
        self.due = time.monotonic_ns() if self._socket else None

    def feed(self) -> None:
        if not self._ready:
            self._notify(b"READY=1")
        self._notify(b"WATCHDOG=1")  # at once, since after a self-test systemd's count is already running
        self._ready = True
        self.due = time.monotonic_ns() + self._interval if self._interval else None

    def _notify(self, message: bytes) -> None:
        import socket  # only a service pays for this import

        address = "\0" + self._socket[1:] if self._socket.startswith("@") else self._socket
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.sendto(message, socket.MSG_DONTWAIT, address)


def systemctl(*arguments: str) -> str | None:
    """Runs systemctl. Gives why it failed, if it did."""
    import subprocess  # kept out of start-up

    try:
        done = subprocess.run(["systemctl", *arguments], input="", capture_output=True, text=True)
    except OSError as error:
        return str(error)
    return (done.stderr.strip() or f"systemctl exited with {done.returncode}") if done.returncode else None


def ask(path: str, request: str) -> str:
    """Sends one line to a unit's socket, and waits for all its answer. That is empty if it failed."""
    import socket

    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(ANSWER_TIMEOUT)
            connection.connect(path)
            connection.sendall(f"{request}\n".encode())
            return connection.makefile(encoding="utf-8").read()
    except OSError as error:
        log(f"could not ask {path}: {error}")
        return ""


def power_off(on_refusal: Callable[[], None]) -> None:
    """Asks systemd to power off, without waiting. It then stops the box as usual."""

    def try_to() -> None:
        if why := systemctl("poweroff"):
            log(f"could not power off: {why}")
            on_refusal()

    threading.Thread(target=try_to, name="power", daemon=True).start()
