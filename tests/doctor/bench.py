"""A box's parts as they really are, and a maker who answers truly, on a clock that jumps."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

from sandless.assembly import load_settings
from sandless.backend import MILLISECOND, UNLIT, Edge, Key
from sandless.doctor import screens
from sandless.doctor.maker import Maker
from sandless.doctor.outputs import PRIMARIES
from sandless.doctor.self_test import SelfTest
from sandless.files.state_files import LEARNT
from sandless.hardware.pins import Busy, peripherals
from sandless.screens.font import PLAIN
from sandless.screens.typeset import fits
from tests.hardware.wired import BUTTONS

RED, YELLOW, GREEN = BUTTONS


class PowerCut(BaseException):
    pass


def assert_readable(screen):
    """Nothing is cut short, or left to the smallest font."""
    for text, area in ((screen.title, screens.TITLE), (screen.body, screens.TEXT)):
        assert fits(text, area, PLAIN[:-1]), text


class Bench:
    """Stands for the Pi. Every screen that it is shown must be readable."""

    def __init__(self, folder, monkeypatch):
        self.config, self.state = folder / "box.yaml", folder / "state"
        self.config.write_text("")
        self.panel, self.upside_down = ("ssd1306", 0), False
        self.leads, self.keypad, self.dead_row = dict(BUTTONS), None, None
        self.buzzer = {"passive": True, "active_high": True}
        self.led_active_high, self.dead_colour = None, None
        self.held_low = set()
        self.busy, self.owned, self.keeps = set(), {}, True
        self.slips = {}  # by a screen's title or text: what is done there instead, once each
        self.screens, self.clock = [], 0
        self.watched, self.ever_watched, self._lent = {}, set(), {}
        self.buttons = SimpleNamespace(held=[])
        self.pins = SimpleNamespace(switch=self._switch, release=self.watched.pop)
        monkeypatch.setattr(Maker, "show", self._read)
        monkeypatch.setattr(peripherals, "owners", lambda: self.owned)

    def wiring(self):
        settings = load_settings(self.config, self.state)
        assert not (*settings.mistakes, *settings.warnings)
        return settings.wiring

    def test(self):
        """Runs the self-test, and gives the wiring that is then in force."""
        settings = load_settings(self.config, self.state)
        self.driven, self._changes = settings.wiring, []
        SelfTest(
            self, settings, self.state / LEARNT, lambda: load_settings(self.config, self.state).wiring
        ).run()
        return self.wiring()

    @property
    def said(self):
        return " ".join(f"{screen.title}: {screen.text}" for screen in self.screens)

    def tap(self, name, after=500):
        for down, at in ((True, after), (False, after + 100)):
            self._changes.append((self.clock + at * MILLISECOND, self.leads.get(name, name), down))
        self._changes.sort(key=lambda change: change[0])

    def tap_in_turn(self, *names):
        for number, name in enumerate(names, 1):
            self.tap(name, after=500 * number)

    # The maker.

    def _read(self, screen, light=UNLIT):
        assert_readable(screen)
        display = self.driven.display
        is_right = (display.driver.replace("1309", "1306"), display.column_offset) == self.panel
        if slips := self.slips.get(screen.text) or self.slips.get(screen.title):
            slips.pop(0)()
        elif is_right or (display.driver == "sh1106" and not self._on_trial):
            self.screens.append(screen)
            if screen is screens.WHOLE_BORDER:
                self.tap_in_turn(YELLOW, RED, YELLOW)
            elif answer := self._answer(screen, light):
                self.tap(answer)

    def _answer(self, screen, light):
        if key := re.fullmatch(r"row (\d), column (\d)", screen.text):
            row, column = int(key[1]) - 1, int(key[2]) - 1
            return YELLOW if row == self.dead_row else self._key(row, column)
        if screen.title == "Press":
            return screen.text.split()[0].lower()
        if screen.title == "What did it do?":
            return self._symptom()
        is_led_right = self.driven.led and self.driven.led.active_high == self.led_active_high
        yes = {
            screens.FIRST: True,
            screens.RIGHT_WAY_UP: self.driven.display.upside_down == self.upside_down,
            screens.FOUR_NOTES: not self._symptom(),
            screens.ANY_LED: self.led_active_high is not None,
            screens.LED_DARK: is_led_right,
            screens.ANY_KEYPAD: self.keypad is not None,
            **{
                screens.led_is(name): light == it and name != self.dead_colour
                for name, it in PRIMARIES.items()
            },
        }
        if screen is screens.FIRST or screen.answers:
            return GREEN if yes.get(screen, self.keeps) else RED
        return None

    def _symptom(self):
        if self.buzzer is None:
            return RED
        if self.driven.buzzer.active_high != self.buzzer["active_high"]:
            return GREEN
        return YELLOW if self.driven.buzzer.passive != self.buzzer["passive"] else None

    def _key(self, row, column):
        joined, scanned = {self.keypad.rows[row], self.keypad.columns[column]}, self.driven.keypad
        return Key(*(next(n for n, pin in enumerate(lines) if pin in joined) for lines in scanned))

    # The Pi.

    def now(self):
        return self.clock

    def wait(self, until):
        if not self._changes or self._changes[0][0] > until:
            self.clock = until
            return [], until
        at, contact, down = self._changes.pop(0)
        self.clock = max(self.clock, at)
        control = {pin: button for button, pin in self.driven.buttons.items()}.get(contact, contact)
        if switch := self.watched.get(contact) or self._lent.get(contact):
            switch.closed = down
        is_heard = not isinstance(control, int | None) and control not in self.buttons.held
        return [Edge(control, down, at)] if is_heard else [], self.clock

    def _switch(self, pin, _active_high):
        self._claim([pin])
        self.ever_watched.add(pin)
        return self.watched.setdefault(pin, SimpleNamespace(closed=pin in self.held_low))

    def _claim(self, pins):
        assert self.watched.keys().isdisjoint(pins)
        if self.busy.intersection(pins):
            raise Busy("It")

    @contextmanager
    def parts_as_inputs(self, wiring):
        pins = [pin for pin, part in wiring.parts.items() if part.startswith(("buzzer", "led", "keypad"))]
        self._lent = {pin: SimpleNamespace(closed=False) for pin in pins}
        yield self._lent
        self._lent = {}

    def use_panel(self, display, kind=None):
        self.driven, self._on_trial = self.driven._replace(display=display), kind is not None

    def use_buzzer(self, buzzer):
        self.driven = self.driven._replace(buzzer=buzzer)

    def use_led(self, led):
        self._claim(led.pins if led else ())
        self.driven = self.driven._replace(led=led)

    def fit_keypad(self, keypad):
        self._claim(keypad.rows + keypad.columns)
        self.driven = self.driven._replace(keypad=keypad)

    def play(self, tune):
        assert not self._lent
