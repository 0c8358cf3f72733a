"""The virtual Pi's files, with stand-ins for the pin and panel libraries, so that no process is needed."""

import errno
import os
import re
import signal
import sys
from contextlib import nullcontext
from functools import partial
from types import SimpleNamespace

from sandless import cli, doctor
from sandless.backend import SECOND, Edge, Key
from sandless.doctor import checks, maker
from sandless.hardware import buttons, pins
from sandless.hardware.oled import bus
from sandless.hardware.pins import chip, peripherals
from tests.hardware.wired import contact
from tests.virtual_pi import GROUND
from tests.virtual_pi.boards import add_peripheral, lay_out


def ignore(*_, **__):
    pass


class FakePi:
    """Has the virtual Pi's methods for a test, and `hardware.pi.Pi`'s for the doctor."""

    show = play = use_panel = listen = ignore

    def __init__(self, home, monkeypatch, capsys):
        self.config, self.state = home / "box.yaml", home / "state"
        self._patch, self._capsys = monkeypatch.setattr, capsys
        self.claimed, self.unanswered = set(), 0
        self._taken, self._forbidden, self._closed = set(), set(), set()
        self._panel, self._driver = 0x3C, None
        self._clock, self._changes = 0, []

    def wire(self, settings="", board="zero2", i2c_hz=400_000):
        self.config.write_text(settings)
        self.folder, self._board = lay_out(board, i2c_hz), board
        factory = type("Factory", (), {"errors": (OSError,), "__init__": ignore, "pin": self._pin})
        for module, name, stand_in in [
            (checks, "Path", self._path),
            (chip, "Path", self._path),
            (peripherals, "owners", partial(peripherals.owners, self._path("/proc/device-tree"))),
            (checks, "os", SimpleNamespace(**vars(os) | {"open": self._open})),
            (buttons, "time", SimpleNamespace(sleep=ignore)),
            (checks, "label_of", self._label),
            (chip, "label_of", self._label),
            (pins, "factory_class", lambda: factory),
            (pins, "load_lgpio", lambda: None),
            (checks, "load_lgpio", object),
            (checks, "service_is_running", lambda: False),
            (
                bus,
                "i2c",
                lambda port, address: SimpleNamespace(command=partial(self._send, address), cleanup=ignore),
            ),
            (doctor, "Pi", self._start),
            (maker.Maker, "show", self._read),
            (signal, "signal", ignore),
        ]:
            self._patch(module, name, stand_in)
        return self

    def examine(self, finger=None, flags=()):
        """The subjects that failed. With a `finger` there is a terminal, and it is given each prompt."""
        self._finger, self.asked = finger, []
        self._patch(sys, "stdin", SimpleNamespace(isatty=lambda: finger is not None))
        code = cli.main(["doctor", "--config", str(self.config), "--state-dir", str(self.state), *flags])
        self.log = "".join(self._capsys.readouterr())
        failed = {line[6:19].strip() for line in self.log.splitlines() if line.startswith("FAIL")}
        assert code == (1 if failed else 0), self.log
        assert self.log.count("\nPress ") == len(self.asked)
        return failed

    # What hands do.

    def switch(self, pin, closed, to=GROUND, after=0):
        (self._closed.add if closed else self._closed.discard)(pin)
        self._changes.append((self._clock + round(after * SECOND), {pin, to}, closed))
        self._changes.sort(key=lambda change: change[0])

    def tap(self, pin, to=GROUND, seconds=0.15):
        self.switch(pin, True, to, after=0.5)
        self.switch(pin, False, to, after=0.5 + seconds)

    def press(self, control):
        self.tap(**contact(control))

    def plug_oled(self, address):
        self._panel = address

    def unplug_oled(self):
        self._panel = None

    def bind_driver(self, address):
        self._driver = address

    def take(self, pin):
        self._taken.add(pin)

    def forbid(self, device):
        self._forbidden.add(f"/dev/{device}")

    def give_to_peripheral(self, name, *numbers):
        add_peripheral(self.folder, self._board, name, numbers)

    # The system and the libraries.

    def _path(self, path):
        return self.folder / path.lstrip("/")

    def _open(self, device, flags):
        if device in self._forbidden:
            raise PermissionError
        return os.open(self._path(device), flags)

    def _label(self, number):
        device = f"/dev/gpiochip{number}"
        return None if device in self._forbidden else self._path(device).read_text()

    def _pin(self, number):
        if number in self._taken:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.claimed.add(number)
        return SimpleNamespace(
            state=number not in self._closed, input_with_pull=ignore, output_with_state=ignore, release=ignore
        )

    def _send(self, address, _code):
        if address != self._panel or address == self._driver:
            self.unanswered += 1
            raise OSError(errno.EBUSY if address == self._driver else errno.EIO, "no answer")

    # The backend.

    def _start(self, wiring, _pins):
        self._controls = {frozenset({pin, GROUND}): button for button, pin in wiring.buttons.items()}
        rows, columns = wiring.keypad or ((), ())
        for row, pin in enumerate(rows):
            self._controls |= {frozenset({pin, to}): Key(row, column) for column, to in enumerate(columns)}
        held = [button for button, pin in wiring.buttons.items() if pin in self._closed]
        self.buttons = SimpleNamespace(held=held)
        self._changes = [change for change in self._changes if GROUND not in change[1]]
        return nullcontext(self)

    def _read(self, screen, _light=None):
        if screen.title == "Press":
            self.asked.append(re.sub(r"row (\d), column", r"key \1", screen.text).partition(" (")[0].lower())
            self._finger(self.asked[-1])

    def now(self):
        return self._clock

    def wait(self, until):
        if not self._changes or self._changes[0][0] > until:
            self._clock = until
            return [], until
        at, joined, closed = self._changes.pop(0)
        self._clock = max(self._clock, at)
        return [Edge(self._controls[frozenset(joined)], closed, at)], self._clock
