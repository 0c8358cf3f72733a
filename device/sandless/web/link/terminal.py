"""Tells whoever started the program how to get in. A program that reads the output gets only two lines."""

import os
import sys
import threading
from contextlib import suppress
from itertools import zip_longest

from sandless.box.room import QrCode

MARGIN = 2  # modules
BLACK_ON_WHITE, PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"  # whatever the terminal's own colours
BLOCKS = {"00": " ", "10": "▀", "01": "▄", "11": "█"}  # by the upper module and the lower


class Terminal:
    def __init__(self, opens_browser: bool) -> None:
        self._opens_browser = opens_browser
        self._printed: tuple[str, str] | None = None

    def show(self, join: str, host: str, qr: QrCode) -> None:
        """The first time, and again if either link changes."""
        if (join, host) == self._printed:
            return
        is_first, self._printed = self._printed is None, (join, host)
        if is_watched := bool(sys.stdout and sys.stdout.isatty()):
            with suppress(OSError, UnicodeError):
                print(drawn(qr))
        with suppress(OSError):
            print(f"Join: {join}\nHost: {host}", flush=True)
        if is_watched and is_first and self._opens_browser and _has_desktop():
            import webbrowser  # only this once

            threading.Thread(target=webbrowser.open, args=[host], name="browser", daemon=True).start()


def drawn(qr: QrCode) -> str:
    """Two rows of modules to a line of text, which makes them square."""
    blank = "0" * (len(qr) + 2 * MARGIN)
    rows = [*[blank] * MARGIN, *(row.center(len(blank), "0") for row in qr), *[blank] * MARGIN]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=blank)
    lines = ("".join(BLOCKS[a + b] for a, b in zip(upper, lower, strict=True)) for upper, lower in pairs)
    return "\n".join(BLACK_ON_WHITE + line + PLAIN for line in lines)


def _has_desktop() -> bool:
    """Without one, a browser for text would take over the terminal."""
    return sys.platform in ("darwin", "win32") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
