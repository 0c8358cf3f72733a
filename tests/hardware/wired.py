"""The real `sandless` on a virtual Pi, beside a scripted twin that says what its glass should show."""

import os
import signal
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from subprocess import DEVNULL

import pytest

from tests.scripted import open_box
from tests.virtual_pi import GROUND, SKIPPING, wait_until

# The shipped wiring.
BUTTONS = {"dispute": 22, "pass": 27, "correct": 17}
BUZZER = 18
ROWS, COLUMNS = (5, 6, 13, 19), (12, 16, 20, 21)
LED = (23, 26, 4)

DEAF = 0.4  # seconds; ample for the 0.35 that are ignored after a press that moves on
LET_GO = 0.04  # a shorter release is taken for a worn contact
PATIENCE = 30

needs_gpiod = pytest.mark.skipif(not find_spec("gpiod"), reason="gpiod has no wheel for this machine")
needs_lgpio = pytest.mark.skipif(not find_spec("lgpio"), reason="lgpio has no wheel for this Python")


def without(*libraries):
    """A prelude in which they are not installed."""
    return f"import sys; sys.modules.update(dict.fromkeys({libraries}))\n"


each_library = pytest.mark.parametrize(
    "only",
    [
        pytest.param(without("lgpio"), id="gpiod", marks=needs_gpiod),
        pytest.param(without("gpiod"), id="lgpio", marks=needs_lgpio),
    ],
)


def glass_of(picture):
    """A 128x64 image as the virtual Pi gives its glass."""
    lit = picture.convert("1").load()
    return bytes(
        sum(bool(lit[x, page * 8 + bit]) << bit for bit in range(8)) for page in range(8) for x in range(128)
    )


def glass_showing(screen):
    """The same, for a screen of the self-test."""
    columns = screen.draw().pixels
    return b"".join(columns[page::8] for page in range(8))


def contact(control):
    """The two things that "correct" or "key 1 2" joins."""
    match control.split():
        case ["key", row, column]:
            return {"pin": ROWS[int(row) - 1], "to": COLUMNS[int(column) - 1]}
    return {"pin": BUTTONS[control], "to": GROUND}


def fake_systemctl(folder, script):
    """An environment in which `systemctl` is this shell script."""
    (folder / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "systemctl").chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


class Wired:
    def __init__(self, pi, settings, folder, stack):
        self.pi, self._stack = pi, stack
        self.config, self.state, self._log = folder / "box.yaml", folder / "state", folder / "log"
        self.config.write_text(settings, encoding="utf-8")
        self._skips = False
        self._deaf_until = 0

    def launch(self, command, flags="", prelude="", skips=False, **options):
        """`prelude` is Python to run first, such as a planted bug. With `skips`, `wait` takes no time."""
        self._skips, self._deaf_until = skips, 0
        prelude = SKIPPING + prelude if skips else prelude
        main = f"{prelude}\nfrom sandless.__main__ import main\nraise SystemExit(main())"
        arguments = [command, "--config", self.config, "--state-dir", self.state, *flags.split()]
        with self._log.open("w") as log:
            streams = {"stdin": DEVNULL, "stdout": log, "stderr": log}
            self.program = self.pi.start([sys.executable, "-c", main, *arguments], **streams | options)
        return self

    def run(self, flags="", own_flags="", **options):
        """Starts the daemon and its twin. Only the daemon gets `own_flags`."""
        self.launch("run", f"--seed 1 {flags} {own_flags}", **options)
        self.twin = self._stack.enter_context(open_box(flags, self.config))
        return self

    @property
    def log(self):
        return self._log.read_text()

    def exit_code(self):
        return self.program.wait(PATIENCE)

    def stop(self, how=signal.SIGTERM):
        self.program.send_signal(how)
        return self.exit_code()

    @contextmanager
    def frozen(self):
        self.program.send_signal(signal.SIGSTOP)
        os.waitpid(self.program.pid, os.WUNTRACED)
        yield
        self.program.send_signal(signal.SIGCONT)

    def until(self, condition, what):
        try:
            return wait_until(condition, PATIENCE, what)
        except TimeoutError as error:
            error.add_note(f"The log:\n{self.log}")
            raise

    def catch_up(self):
        """Waits until the glass shows what the twin's `shot` would save."""
        expected = glass_of(self.twin.player.picture())
        self.until(lambda: self.pi.glass() == expected, f"the glass to show {self.twin.play()['text']}")
        return self

    def wait(self, seconds):
        """Lets this long pass on the real box."""
        (self.pi.skip if self._skips else time.sleep)(seconds)
        if self._skips:
            self._deaf_until -= seconds
        return self

    def settle(self):
        """Waits out what is left of the time in which the last press may have others ignored."""
        return self.wait(max(0, self._deaf_until - time.monotonic()))

    def tap(self, control, **how):
        """A press that the twin does not make."""
        self.settle()
        pressed = self.pi.tap(**contact(control), **how)
        time.sleep(LET_GO)
        return pressed

    def play(self, script, **how):
        """Presses on both boxes, as in "correct; key 1 2", at a pace at which none is ignored."""
        for control in script.split("; "):
            screens = self.twin.play()["screen"], self.twin.play(control)["screen"]
            self.tap(control, **how)
            if (control, *screens) != ("pass", "menu", "menu"):  # which only moves the cursor
                self._deaf_until = time.monotonic() + DEAF
        return self

    def reach(self, screen):
        """Lets the twin's time pass until it comes to this screen, and waits for the real box there."""
        for tenths in range(1, 1000):
            if self.twin.play("wait 0.1")["screen"] == screen:
                if self._skips:
                    self.settle().wait(tenths / 10)
                return self.catch_up()
        raise AssertionError(f"the twin never came to {screen}")

    def pause(self):
        self.twin.play("hold dispute")
        self.tap("dispute", seconds=1.1)
        return self

    def sounds(self, silent=0):
        """When each stretch of sound began and ended. A passive buzzer's pulses count as one stretch."""
        stretches = []
        for moment, level in self.pi.edges(BUZZER):
            if level != silent and not (stretches and moment - stretches[-1][1] < 0.025):
                stretches.append([moment, moment])
            elif stretches:
                stretches[-1][1] = moment
        return stretches
