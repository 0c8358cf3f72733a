"""Asks for a report on the card. Only root can write there, so systemd/report does, in a unit of its own."""

import os
import threading
from collections.abc import Callable

from sandless.backend import Event, Notice, Signal
from sandless.hardware.systemd import ask

SOCKET = "SANDLESS_REPORT_SOCKET"  # in an installed box's environment

NOT_INSTALLED = Notice("That needs an installed box.", "Try: sandless doctor")
FAILED = Notice("No report: the card may be", "full or read-only")
WRITTEN = Notice("The report is on the card:", "sandless-report.txt")
NO_GAME = Notice("The report is on the card.", "There is no game to add.")


def request(with_game: bool, post: Callable[[Event], None]) -> None:
    """For the owner, under Setup."""

    def write() -> None:
        post(_written(with_game) if SOCKET in os.environ else NOT_INSTALLED)
        post(Signal.REPORTED)

    threading.Thread(target=write, name="report", daemon=True).start()


def _written(with_game: bool) -> Notice:
    files = ask(os.environ[SOCKET], "with-game" if with_game else "asked").split()
    return FAILED if not files else NO_GAME if with_game and len(files) == 1 else WRITTEN


def of_no_panel() -> None:
    if SOCKET in os.environ:
        threading.Thread(
            target=ask, args=(os.environ[SOCKET], "no-panel"), name="report", daemon=True
        ).start()
