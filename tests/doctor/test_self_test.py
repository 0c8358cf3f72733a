"""The self-test's logic, on a clock that jumps. test_self_test_on_a_pi.py runs it for real."""

import re

import pytest

from sandless.assembly import load_settings
from sandless.backend import MILLISECOND, SECOND, Button, Edge, Key
from sandless.doctor import maker
from sandless.doctor.self_test import SelfTest
from sandless.files.state_files import LEARNT
from sandless.screens.picture import message
from sandless.wiring import KeypadWiring
from tests.hardware.wired import BUTTONS, COLUMNS, ROWS

USUAL = KeypadWiring(ROWS, COLUMNS)


class Bench:
    """Stands for the Pi, with the parts as they really are and a maker who does as the panel says."""

    def __init__(self, folder, monkeypatch):
        self.config, self.state = folder / "box.yaml", folder / "state"
        self.config.write_text("")
        self.panel, self.upside_down = ("ssd1306", 0), False
        self.pins, self.keypad, self.held = dict(BUTTONS), None, []
        self.keeps, self.dead_row = True, None
        self.buttons = self  # for `held`
        self.screens, self.clock, self._edges = [], 0, []
        monkeypatch.setattr(maker, "message", self._read)

    def wiring(self):
        settings = load_settings(self.config, self.state)
        assert not settings.mistakes
        return settings.wiring

    def test(self):
        self._wiring, self._edges = self.wiring(), []
        SelfTest(self, self._wiring).learn(
            self.state / LEARNT, lambda: load_settings(self.config, self.state).wiring, USUAL
        )
        return self.wiring()

    def _read(self, title, text, border):
        display = self._wiring.display
        if (display.driver.replace("1309", "1306"), display.column_offset) == self.panel:
            self.screens.append(f"{title}: {text}")
            self._edges += [
                Edge(control, down, self.clock + at * MILLISECOND)
                for control in filter(None, [self._answer(title, text)])
                for down, at in ((True, 500), (False, 600))
            ]
        return message(title, text, border)

    def _answer(self, title, text):
        if key := re.fullmatch(r"row (\d), column (\d)", text):
            row, column = int(key[1]) - 1, int(key[2]) - 1
            return self._button("pass") if row == self.dead_row else self._key(row, column)
        yes = {
            "Self-test": True,
            "Right way up?": self._wiring.display.upside_down == self.upside_down,
            "Is there a keypad?": self.keypad is not None,
            "Keep what it learnt?": self.keeps,
        }
        if title in yes:
            return self._button("correct" if yes[title] else "dispute")
        return self._button(text.split()[0].lower()) if title == "Press" else None

    def _button(self, name):
        heard = (button for button, pin in self._wiring.buttons.items() if pin == self.pins[name])
        return next((button for button in heard if button not in self.held), None)

    def _key(self, row, column):
        joined, scanned = {self.keypad.rows[row], self.keypad.columns[column]}, self._wiring.keypad
        return Key(*(next(n for n, pin in enumerate(lines) if pin in joined) for lines in scanned))

    def now(self):
        return self.clock

    def wait(self, until):
        if self._edges and self._edges[0].at <= until:
            self.clock = max(self.clock, self._edges[0].at)
            return [self._edges.pop(0)], self.clock
        self.clock = until
        return [], until

    def use_panel(self, display):
        self._wiring = self._wiring._replace(display=display)

    def fit_keypad(self, keypad):
        self._wiring = self._wiring._replace(keypad=keypad)

    def show(self, frame):
        pass

    def play(self, tune):
        pass


@pytest.fixture
def bench(tmp_path, monkeypatch):
    return Bench(tmp_path, monkeypatch)


def test_a_box_that_is_as_shipped_learns_nothing_and_writes_nothing(bench):
    assert bench.test() == bench.wiring()
    assert bench.screens[-1].startswith("Self-test done")
    assert not bench.state.exists()


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("first", [("sh1106", 2), ("sh1106", 0)])
def test_it_finds_each_panel_and_later_another(bench, first, upside_down):
    for bench.panel, bench.upside_down in ((first, upside_down), (("ssd1306", 0), False)):
        display = bench.test().display
        assert ((display.driver, display.column_offset), display.upside_down) == (
            bench.panel,
            bench.upside_down,
        )


@pytest.mark.parametrize("pins", [(17, 27, 22), (27, 17, 22)])
def test_it_learns_swapped_buttons_though_green_is_one_of_them(bench, pins):
    bench.pins = dict(zip(BUTTONS, pins, strict=True))
    assert tuple(bench.test().buttons.values()) == pins


@pytest.mark.parametrize(
    "keypad", [USUAL, KeypadWiring(COLUMNS[::-1], ROWS[::-1])], ids=["straight", "reversed"]
)
def test_it_learns_a_keypad_and_keeps_that_through_the_next_lesson(bench, keypad):
    bench.keypad = keypad
    assert bench.test().keypad == keypad
    bench.upside_down = True
    wiring = bench.test()
    assert (wiring.keypad, wiring.display.upside_down) == (keypad, True)


def test_a_keypad_with_a_loose_wire_is_not_learnt_and_the_wire_is_named(bench):
    bench.keypad, bench.dead_row = USUAL, 1
    assert bench.test().keypad is None
    assert "Keypad: Check the wire of row 2, on GPIO 6 (header pin 31)." in bench.screens


def test_a_keypads_pins_are_left_alone_if_another_part_has_one(bench):
    bench.config.write_text("buzzer: {pin: 12}")
    bench.keypad = USUAL
    assert bench.test().keypad is None
    assert any("usual pins" in screen for screen in bench.screens)


def test_with_no_press_it_gives_up_after_20_s(bench):
    bench.panel = None
    bench.test()
    assert bench.clock / SECOND == pytest.approx(20, abs=0.5)
    assert not bench.state.exists()


@pytest.mark.parametrize("fault", ["dead", "stuck"])
def test_a_button_that_fails_is_named_and_nothing_is_kept(bench, fault):
    bench.panel = ("sh1106", 2)
    if fault == "dead":
        bench.pins["pass"] = None
    else:
        bench.held = [Button.PASS]
    bench.test()
    assert any(f"Pass on GPIO 27 (header pin 13) is {fault}" in screen for screen in bench.screens)
    assert not bench.state.exists()


def test_nothing_is_kept_without_a_yes(bench):
    bench.panel, bench.keeps = ("sh1106", 2), False
    assert bench.test().display.driver == "ssd1306"


def test_what_the_owners_file_overrules_is_said_and_not_left_to_clash_with_it(bench):
    bench.config.write_text("buttons: {correct: 17}")
    bench.panel, bench.pins = ("sh1106", 2), {"dispute": 17, "pass": 27, "correct": 22}
    wiring = bench.test()
    assert (wiring.display.driver, wiring.buttons[Button.DISPUTE]) == ("sh1106", 22)
    assert "Take buttons out" in bench.screens[-1]


def test_a_folder_that_cannot_be_written_is_said(bench):
    bench.panel = ("sh1106", 2)
    bench.state.write_text("a file in the folder's place")
    bench.test()
    assert bench.screens[-1].startswith("Not kept")
