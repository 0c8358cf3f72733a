"""Asks for a report on the card. Only root can write there, so systemd/report does, in a unit of its own."""

import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sandless.backend import Event, Notice, Signal
from sandless.files import state_files
from sandless.hardware.systemd import ask
from sandless.wiring import I2C, Wiring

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


def note_panel(wiring: Wiring, folder: Path) -> None:
    """Records how the panel is wired, so that the report can draw on it when this program cannot run."""
    if SOCKET not in os.environ:
        return
    display, bus, path = wiring.display, wiring.display.bus, folder / state_files.PANEL
    note: dict[str, int | None] = {"column_offset": display.column_offset, "upside_down": display.upside_down}
    pins = {"reset_pin": display.reset_pin}
    if isinstance(bus, I2C):
        note |= {"i2c_port": bus.port, "address": bus.address}
    else:
        note |= {"i2c_port": None, "chip_select": bus.chip_select}
        pins["dc_pin"] = bus.dc_pin
    data = json.dumps(note | {name: pin for name, pin in pins.items() if pin not in wiring.disputed}).encode()
    with suppress(OSError):
        if not path.exists() or path.read_bytes() != data:
            state_files.write(path, data)


def of_no_panel() -> None:
    if SOCKET in os.environ:
        threading.Thread(
            target=ask, args=(os.environ[SOCKET], "no-panel"), name="report", daemon=True
        ).start()
