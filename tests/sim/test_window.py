"""The window, on SDL's dummy drivers and worked by posted events."""

import os
import signal
import sys
import threading
from array import array
from collections import defaultdict
from itertools import count, pairwise
from pathlib import Path
from subprocess import PIPE, Popen

import pygame
import pytest

from sandless.backend import (
    HEIGHT,
    MILLISECOND,
    SECOND,
    WIDTH,
    Brightness,
    Button,
    Control,
    Edge,
    Fault,
    Frame,
    Key,
    Note,
    Notice,
    Signal,
)
from sandless.box.debounce import BOUNCE
from sandless.box.report import report
from sandless_sim.window import Window, display, keyboard
from sandless_sim.window.layout import CONTROLS, LED, Layout, opening_size
from sandless_sim.window.speaker import RATE
from tests.scripted import gather
from tests.sim.desk import centre, click, colour_at, edges, layout, moves, picture, post, resize, tap

DARK = bytes(WIDTH * HEIGHT // 8)
LIT = {(0, 0), (1, 0), (5, 9), (64, 31), (127, 63)}
DOTS = sum(1 << x * HEIGHT + y for x, y in LIT).to_bytes(len(DARK), "little")
TAP_OF_CORRECT = [(Button.CORRECT, True), (Button.CORRECT, False)]


@pytest.mark.parametrize(
    ("key", "control"),
    [
        (pygame.K_LEFT, Button.DISPUTE),
        (pygame.K_DOWN, Button.PASS),
        (pygame.K_RIGHT, Button.CORRECT),
        (pygame.K_SPACE, Button.CORRECT),
        (pygame.K_RETURN, Button.CORRECT),
        (pygame.K_1, Key(0, 0)),
        (pygame.K_r, Key(1, 3)),
        (pygame.K_s, Key(2, 1)),
        (pygame.K_c, Key(3, 2)),
    ],
)
def test_a_key_works_its_control(window: Window, key: int, control: Control) -> None:
    tap(key)
    assert moves(window) == [(control, True), (control, False)]


def test_a_cyrillic_keyboard_works_the_keypad_by_position(window: Window) -> None:
    tap(ord("й"), scancode=pygame.KSCAN_Q)
    assert moves(window) == [(Key(1, 0), True), (Key(1, 0), False)]


LAYOUTS = {
    "AZERTY": "&é\"'azerqsdfwxcv",
    "German": "1234qwerasdfyxcv",
    "Dvorak": "1234',.paoeu;qjk",
}


@pytest.mark.parametrize("letters", LAYOUTS.values(), ids=LAYOUTS)
def test_the_keypad_is_the_block_on_the_left_in_any_layout(
    window: Window, monkeypatch: pytest.MonkeyPatch, letters: str
) -> None:
    scancodes = dict(zip(map(ord, letters), keyboard.BY_SCANCODE, strict=True))
    for key, scancode in scancodes.items():
        tap(key, scancode=scancode)
    tap(pygame.K_z, scancode=pygame.KSCAN_Y)  # where a German keyboard has it
    monkeypatch.setattr(window, "now", count(window.now(), BOUNCE).__next__)
    assert [control for control, down in moves(window) if down] == list(keyboard.QWERTY)

    monkeypatch.setattr(keyboard, "_scancodes", lambda: defaultdict(int, scancodes))
    assert "".join(keyboard.legends().values()) == "1234" + letters[4:].upper()


def test_sdl_says_where_each_letter_is(window: Window) -> None:
    assert keyboard._scancodes()[pygame.K_q] == pygame.KSCAN_Q


@pytest.mark.parametrize("sdl_lifts", ["before", "after", "never"])
def test_a_key_held_across_a_loss_of_focus_is_one_press(
    window: Window, monkeypatch: pytest.MonkeyPatch, sdl_lifts: str
) -> None:
    monkeypatch.setattr(display, "real_time", lambda: SECOND)
    down, up, lost = pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST
    leaving = {"before": [up, lost], "after": [lost, up], "never": [lost]}[sdl_lifts]
    for kind in (down, *leaving, pygame.WINDOWFOCUSGAINED, down, down, up):
        post(kind, key=pygame.K_SPACE)
    tap(pygame.K_SPACE)  # and this is another
    assert moves(window) == TAP_OF_CORRECT * 2


def test_a_key_let_go_elsewhere_works_when_it_is_next_pressed(
    window: Window, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(display, "real_time", count(0, SECOND).__next__)
    for kind in (pygame.KEYDOWN, pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
        post(kind, key=pygame.K_SPACE)
    tap(pygame.K_SPACE)
    assert moves(window) == TAP_OF_CORRECT * 2


@pytest.mark.parametrize("size", [(1024, 624), (400, 900)])
def test_the_mouse_works_every_control(window: Window, size: tuple[int, int]) -> None:
    resize(window, size)
    for control in CONTROLS:
        click(centre(control))
    assert [control for control, down in moves(window) if down] == list(CONTROLS)


def test_other_keys_shortcuts_and_stray_clicks_do_nothing(window: Window) -> None:
    tap(pygame.K_p, pygame.K_UP)
    tap(pygame.K_q, mod=pygame.KMOD_LGUI)
    click(layout().oled.center)
    click(layout().place(CONTROLS[Button.PASS]).topleft)
    click(centre(Button.PASS), pygame.BUTTON_WHEELDOWN)
    assert moves(window) == []


def test_a_held_key_is_one_edge_however_it_repeats(window: Window) -> None:
    for _ in range(3):
        post(pygame.KEYDOWN, key=pygame.K_LEFT)
    assert moves(window) == [(Button.DISPUTE, True)]


@pytest.mark.parametrize("all_lifted", [False, True])
def test_a_control_is_down_until_its_last_finger_lifts(window: Window, all_lifted: bool) -> None:
    post(pygame.KEYDOWN, key=pygame.K_SPACE)
    post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    post(pygame.KEYUP, key=pygame.K_SPACE)
    click(centre(Button.CORRECT))
    if all_lifted:
        post(pygame.KEYUP, key=pygame.K_RIGHT)
    assert moves(window) == TAP_OF_CORRECT[: 1 + all_lifted]


@pytest.mark.parametrize("kind", [pygame.MOUSEBUTTONUP, pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST])
def test_the_mouse_lets_go_from_anywhere(window: Window, kind: int) -> None:
    post(pygame.MOUSEBUTTONDOWN, pos=centre(Button.CORRECT), button=pygame.BUTTON_LEFT)
    post(kind, pos=(0, 0), button=pygame.BUTTON_LEFT)
    assert moves(window) == TAP_OF_CORRECT


def test_losing_focus_releases_each_key_once(window: Window) -> None:
    post(pygame.KEYDOWN, key=pygame.K_LEFT)
    post(pygame.KEYDOWN, key=pygame.K_1)
    post(pygame.WINDOWFOCUSLOST)
    post(pygame.KEYUP, key=pygame.K_LEFT)
    assert moves(window)[2:] == [(Button.DISPUTE, False), (Key(0, 0), False)]


def test_taps_that_arrive_together_keep_their_order_and_outlast_bounce(window: Window) -> None:
    tap(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_RIGHT)
    given = edges(window)
    assert [edge.control for edge in given] == [Button.DISPUTE] * 2 + [Button.CORRECT] * 4
    assert given == sorted(given, key=lambda edge: edge.at)
    assert all(second.at - first.at >= BOUNCE for first, second in pairwise(given[2:]))


def test_no_edge_is_given_before_its_moment(window: Window) -> None:
    tap(pygame.K_RIGHT)
    events, now = window.wait(None)
    assert events == [Edge(Button.CORRECT, True, now)]


def test_a_quiet_wait_runs_to_its_moment(window: Window) -> None:
    until = window.now() + 30 * MILLISECOND
    events, now = window.wait(until)
    assert not events
    assert now >= until


def test_another_thread_ends_a_wait(window: Window) -> None:
    notice = Notice("Not saving", "The card is full")
    threading.Timer(0.02, window.post, [notice]).start()
    assert window.wait(None)[0] == [notice]


def test_powering_off_leaves_the_goodbye_up_and_then_stops(
    window: Window, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(window, "now", lambda: 0)
    window.power_off()
    assert window.wait(0)[0] == []
    monkeypatch.setattr(window, "now", lambda: 5 * SECOND)
    assert window.wait(None)[0] == [Signal.STOP]


@pytest.mark.parametrize("size", [(128, 64), (255, 700), (256, 156), (500, 333), (1280, 780)])
def test_each_pixel_of_the_oled_is_a_whole_square(window: Window, size: tuple[int, int]) -> None:
    window.show(Frame(DOTS))
    resize(window, size)
    oled = layout().oled
    scale = oled.width // WIDTH
    bright = {
        (x, y)
        for x in range(oled.width)
        for y in range(oled.height)
        if min(colour_at((oled.x + x, oled.y + y))) > 128
    }
    assert bright == {
        (x * scale + right, y * scale + down)
        for x, y in LIT
        for right in range(scale)
        for down in range(scale)
    }


@pytest.mark.parametrize("size", [(1, 1), (3, 800), (800, 3)])
def test_a_tiny_window_still_plays(window: Window, size: tuple[int, int]) -> None:
    resize(window, size)
    window.show(Frame(DOTS, light=(255, 0, 0)))
    click((0, 0))
    tap(pygame.K_RIGHT)
    assert moves(window) == TAP_OF_CORRECT


@pytest.mark.parametrize("desktop", [(800, 480), (1366, 768), (3840, 2160)])
def test_the_window_opens_within_the_desktop_and_shows_the_whole_box(desktop: tuple[int, int]) -> None:
    size = opening_size(desktop)
    assert size[0] < desktop[0]
    assert size[1] < desktop[1]
    assert not Layout(size).cramped


def test_the_oled_dims_and_blanks(window: Window) -> None:
    def glow(frame: Frame) -> int:
        window.show(frame)
        return sum(colour_at(layout().oled.topleft))

    full, dim, blank = (glow(Frame(DOTS, brightness=brightness)) for brightness in Brightness)
    assert full > dim > blank == glow(Frame(DARK))


def test_the_buttons_are_red_yellow_and_green_from_the_left(window: Window) -> None:
    caps = sorted((layout().place(CONTROLS[button]) for button in Button), key=lambda cap: cap.x)
    colours = [colour_at((cap.x + cap.width // 4, cap.centery)) for cap in caps]
    assert [tuple(level > 128 for level in colour) for colour in colours] == [(1, 0, 0), (1, 1, 0), (0, 1, 0)]


def test_the_led_shows_its_colour_and_goes_out_without_trace(window: Window) -> None:
    unlit = picture()
    window.show(Frame(DARK, light=(0, 0, 255)))
    led = layout().place(LED)
    red, green, blue = colour_at((led.centerx, led.bottom - led.height // 5))
    assert blue > 2 * max(red, green)
    window.show(Frame(DARK))
    assert picture() == unlit


@pytest.mark.parametrize("key", [pygame.K_DOWN, pygame.K_w])
def test_a_control_sinks_while_held(window: Window, key: int) -> None:
    raised = picture()
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        post(kind, key=key)
        window.wait(None)
        window.show(Frame(DARK))
        assert (picture() == raised) == (kind == pygame.KEYUP)


def test_an_unchanged_picture_is_drawn_again_only_when_uncovered(window: Window) -> None:
    window.wait(window.now())
    drawn = picture()
    pygame.display.get_surface().fill("black")
    window.show(Frame(DARK))
    assert not any(picture())
    post(pygame.WINDOWEXPOSED)
    window.wait(window.now())
    assert picture() == drawn


def test_a_tune_cuts_off_the_one_before_and_has_its_pitch_and_rests(window: Window) -> None:
    window.play([Note(440, 2 * SECOND)])
    window.play([Note(2000, SECOND), Note(0, 4 * SECOND)])
    samples = array("h", pygame.mixer.Channel(0).get_sound().get_raw())
    assert len(samples) == 5 * RATE
    assert sum(a <= 0 < b for a, b in pairwise(samples)) == pytest.approx(2000, abs=2)
    assert not any(samples[RATE:])
    assert not pygame.mixer.Channel(1).get_busy()


def test_it_plays_on_with_no_sound_device(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("SDL_AUDIODRIVER", "missing")
    with Window() as window:
        assert pygame.mixer.get_init() is None
        window.play([Note(2000, SECOND)])
        tap(pygame.K_RIGHT)
        assert moves(window) == TAP_OF_CORRECT


def test_no_video_driver_is_a_fault_that_points_to_the_script(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("SDL_VIDEODRIVER", "missing")
    with pytest.raises(Fault, match="--script"), Window():
        pass


def test_so_is_an_unseen_driver_that_nobody_asked_for(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(Fault, match=r"no display.*--script"), Window():
        pass


def test_posted_keys_and_clicks_play_the_real_box(window: Window) -> None:
    with gather("--game articulate --seconds 120").assemble(window) as (daemon, _):

        def play_until(key: str, value: object) -> None:
            pauses_after = window.now() + 30 * SECOND
            while (shown := report(daemon.timeline.present.navigation))[key] != value:
                assert window.now() < pauses_after, shown
                daemon.step(*window.wait(min(daemon.timeline.wake or pauses_after, pauses_after)))

        tap(pygame.K_SPACE)
        play_until("screen", "turn")
        while window.now() < (listening := daemon.timeline.present.presses.ignored_until):
            daemon.step(*window.wait(listening))
        tap(pygame.K_RIGHT, pygame.K_RIGHT)
        click(centre(Button.CORRECT))
        post(pygame.KEYDOWN, key=pygame.K_LEFT)
        play_until("screen", "paused")
        assert report(daemon.timeline.present.navigation)["words"] == 3


# The real command, which says when it first has nothing to do.
SIMULATOR = """
import os, sys
from sandless_sim.cli import main
from sandless_sim.window import Window
import pygame

def wait(window, until, wait=Window.wait):
    Window.wait = wait
    print("waiting", flush=True)
    if os.environ["ENDING"] == "close":
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    return wait(window, None)

Window.wait = wait
sys.exit(main())
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["close", "SIGINT", "SIGTERM"])
def test_the_command_ends_cleanly_and_prints_nothing(tmp_path: Path, ending: str) -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    environment["ENDING"] = ending
    command = [sys.executable, "-c", SIMULATOR, "--state-dir", str(tmp_path)]
    with Popen(command, stdout=PIPE, stderr=PIPE, text=True, env=environment) as simulator:
        try:
            assert simulator.stdout is not None
            assert simulator.stdout.readline() == "waiting\n"
            if ending != "close":
                simulator.send_signal(signal.Signals[ending])
            assert simulator.communicate(timeout=60) == ("", "")
        finally:
            simulator.kill()
    assert simulator.returncode == 0
