"""The window's pane, clock and switches, with the real box behind them."""

import signal
from itertools import count
from pathlib import Path

import pygame
import pytest
from PIL import Image

from sandless.backend import HEIGHT, MILLISECOND, SECOND, WIDTH, Button, Frame, Note, Signal
from sandless.box.report import report
from sandless.daemon import Daemon
from sandless_sim.cli import main
from sandless_sim.window import Window, as_configured, backend, clock, speaker
from sandless_sim.window.layout import GRILLE, LED, SWITCHES, Layout
from sandless_sim.window.lettering import Lettering
from sandless_sim.window.switches import USUAL, Switch
from tests.scripted import gather
from tests.sim.desk import centre, click, colour_at, layout, moves, picture, post, resize, tap

CORNER = Frame((1).to_bytes(WIDTH * HEIGHT // 8, "little"), light=(0, 0, 255))
FREEZE, SKIP, POWER = pygame.K_F2, pygame.K_F3, pygame.K_F5


class Box:
    """A frozen window, in a turn of Articulate that has just begun."""

    def __init__(self, window, daemon):
        self.window, self.daemon = window, daemon
        window.attach(daemon)
        self.press(FREEZE)
        self.press(pygame.K_SPACE)

    def press(self, key):
        """Runs the loop until the window would sleep. Gives how late each wake-up was."""
        tap(key)
        self.daemon.step(*self.window.wait(self.window.now()))
        late = []
        while self.window._skips_to or self.window.now() < self.window._inputs.still_at:
            until = min(self.daemon.timeline.wake, self.window._skips_to or self.window._inputs.still_at)
            events, now = self.window.wait(until)
            late.append(now - until)
            self.daemon.step(events, now)
        return late

    def __getitem__(self, key):
        return report(self.daemon.timeline.present.navigation)[key]


@pytest.fixture
def box(window):
    with gather("--game articulate --cards box --players 8").assemble(window) as (daemon, _):
        yield Box(window, daemon)


def look(window):
    window.wait(window.now())
    window.wait(window.now())
    return picture()


def test_no_time_passes_in_a_freeze_and_none_is_made_up_after_it(monkeypatch):
    real = [0]
    monkeypatch.setattr(clock, "real_time", lambda: real[0])
    time = clock.Clock()
    time.freeze()
    real[0] = 60 * SECOND
    assert time.now() == 0
    time.thaw()
    real[0] += SECOND
    time.move_on_to(0)
    assert time.now() == SECOND


def test_a_tap_counts_while_time_is_frozen_and_takes_40_ms(box):
    assert (box["screen"], box["remaining"]) == ("turn", 29.96)


def test_a_frozen_turn_wakes_the_daemon_each_second_with_no_time_gone(box, monkeypatch):
    monkeypatch.setattr(backend, "real_time", count(0, SECOND).__next__)
    assert box.window.wait(box.daemon.timeline.wake) == ([], box.daemon.timeline.now)


@pytest.mark.parametrize("is_frozen", [True, False])
def test_a_skip_reaches_the_buzzer_by_waking_the_daemon_whenever_it_asks(box, monkeypatch, is_frozen):
    monkeypatch.setattr(clock, "real_time", lambda: 0)
    if not is_frozen:
        box.press(FREEZE)
    assert set(box.press(SKIP)) == {0}
    assert box["screen"] == "buzzer"
    box.press(SKIP)
    assert box["screen"] == "tally"


def test_the_pane_has_the_state_and_the_log_and_cuts_no_text(box, monkeypatch):
    written, write = [], Lettering.write

    def note(lettering, surface, spot, text, *more):
        assert lettering.width(text) <= spot.width, text
        written.append(text)
        write(lettering, surface, spot, text, *more)

    monkeypatch.setattr(Lettering, "write", note)
    closed = picture()
    for key in (pygame.K_TAB, pygame.K_F1, pygame.K_F1):
        box.press(key)
    assert {"turn", box["word"], "Correct", "sound: start", "Skip to the next deadline"} <= set(written)
    box.press(pygame.K_TAB)
    assert len(picture()) == len(closed)
    for key in (POWER, pygame.K_F6, pygame.K_F9, pygame.K_F10, pygame.K_F11):
        tap(key)
    box.window.wait(None)
    box.window.show(CORNER)
    assert written[-1].endswith("Correct stuck")


@pytest.mark.parametrize("size", [(1, 1), (380, 156), (400, 900)])
def test_the_pane_and_the_keys_draw_in_any_window(window, size):
    tap(pygame.K_TAB, pygame.K_F1)
    look(window)
    resize(window, size)


def test_each_picture_gets_a_name_of_its_own(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = picture()
    tap(pygame.K_F4, pygame.K_F4)
    look(window)
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["sandless-1.png", "sandless-2.png"]
    with Image.open("sandless-1.png") as saved:
        assert saved.convert("RGB").tobytes() == seen


def test_a_click_unplugs_the_panel_and_plugs_it_in(window):
    window.show(CORNER)
    tap(pygame.K_TAB)
    look(window)
    opened = Layout(layout().size, has_pane=True)
    for is_lit in (False, True):
        click(opened.place(SWITCHES[list(Switch).index(Switch.PANEL)]).center)
        look(window)
        assert (min(colour_at(opened.oled.topleft)) > 128) == is_lit


def test_a_stuck_button_stays_down_whatever_the_keys_and_the_focus_do(window):
    tap(pygame.K_F10, pygame.K_DOWN)
    post(pygame.WINDOWFOCUSLOST)
    tap(pygame.K_F9, pygame.K_F9)
    assert moves(window) == [(Button.PASS, True), (Button.DISPUTE, True), (Button.DISPUTE, False)]


def test_the_grille_shows_each_note_and_rest(window, monkeypatch):
    real = [0]
    monkeypatch.setattr(speaker, "real_time", lambda: real[0])
    middle = layout().place(GRILLE).center
    quiet = colour_at(middle)
    window.play([Note(hertz, 50 * MILLISECOND) for hertz in (2000, 0, 2000)])
    for is_sounding in (True, False, True, False):
        look(window)
        assert (colour_at(middle) != quiet) == is_sounding
        real[0] += 50 * MILLISECOND


def switches_for(settings, folder):
    (config := folder / "box.yaml").write_text(settings)
    return as_configured(gather(config=config).files.settings)


def test_the_keypad_and_the_led_are_there_unless_the_settings_say_not(tmp_path):
    assert switches_for("", tmp_path) == switches_for("keypad: true\nled: true", tmp_path) == USUAL


def test_the_box_is_as_it_is_configured_until_a_switch_changes_it(tmp_path):
    settings = "keypad: {fitted: false}\nled: {fitted: false}\ndisplay: {upside_down: true}"
    with Window(switches_for(settings, tmp_path)) as window:
        window.show(CORNER)
        oled, led = layout().oled, layout().place(LED).move(0, 6).center
        assert min(colour_at((oled.right - 1, oled.bottom - 1))) > 128 > min(colour_at(oled.topleft))
        assert colour_at(led)[0] > 200
        tap(pygame.K_1)
        click(centre(key := (0, 1)))
        tap(pygame.K_F7, pygame.K_F8)
        assert window.wait(window.now())[0] == []
        assert colour_at(led)[0] < 128
        tap(pygame.K_2)
        assert moves(window) == [(key, True), (key, False)]


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs the command with each function in turn as its loop. Gives the screen that each began on."""
    on_sigterm = signal.getsignal(signal.SIGTERM)

    def command(*lives):
        screens = []

        def run(daemon):
            screens.append(report(daemon.timeline.present.navigation)["screen"])
            lives[len(screens) - 1](daemon)
            while Signal.STOP not in daemon.backend.wait(None)[0]:
                pass

        monkeypatch.setattr(Daemon, "run", run)
        assert main(["--game", "articulate", "--state-dir", str(Path(tmp_path, "state"))]) == 0
        return screens

    yield command
    signal.signal(signal.SIGTERM, on_sigterm)


def test_after_a_power_cut_the_box_reopens_from_its_store(command):
    def play_and_cut(daemon):
        Box(daemon.backend, daemon)
        tap(POWER, POWER)

    def close(daemon):
        assert report(daemon.timeline.present.navigation)["remaining"] == 29.96
        post(pygame.QUIT)

    assert command(play_and_cut, close) == ["ready", "paused"]


@pytest.mark.parametrize("is_signal", [True, False])
def test_the_program_can_end_while_the_power_is_off(command, is_signal):
    def cut_and_end(daemon):
        tap(POWER)
        daemon.backend.wait(None)
        daemon.backend.post(Signal.STOP) if is_signal else post(pygame.QUIT)

    assert command(cut_and_end) == ["ready"]
