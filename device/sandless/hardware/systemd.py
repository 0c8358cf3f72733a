"""What the box says to systemd: that it is ready, that it is alive, and that the Pi should power off."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from sandless.log import log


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


def power_off(on_refusal: Callable[[], None]) -> None:
    """Asks systemd to power off, without waiting. It then stops the box as usual."""

    def ask() -> None:
        if why := systemctl("poweroff"):
            log(f"could not power off: {why}")
            on_refusal()

    threading.Thread(target=ask, name="power", daemon=True).start()
