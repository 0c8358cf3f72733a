"""From the menu or a held button, through the self-test, and back to a box that has learnt."""

import socket
import time

import pytest

from sandless.screens.picture import message
from tests.hardware.wired import BUTTONS, BUZZER, PATIENCE

pytestmark = pytest.mark.virtual_pi

BRISK = (
    "from sandless.doctor import self_test; self_test.OUTPUT_SECONDS = 0.01; self_test.PANEL_SECONDS = 2\n"
)
FIRST = ("Self-test", "Press green if this is clean, with a whole border.")


def see(box, title, text):
    columns = message(title, text, border=True).pixels
    glass = b"".join(columns[page::8] for page in range(8))
    box.until(lambda: box.pi.glass() == glass, f"{title} {text}")


def test_a_held_button_leads_a_box_with_another_panel_and_swapped_buttons_to_its_menu(wire):
    box, red, green = wire(controller="sh1106"), BUTTONS["correct"], BUTTONS["dispute"]
    box.pi.switch(red, True)
    box.run(prelude=BRISK)
    see(box, *FIRST)
    box.pi.switch(red, False)
    for *screen, pin in [
        (*FIRST, green),
        ("Press", "Dispute (red, left)", red),
        ("Press", "Pass (yellow, middle)", BUTTONS["pass"]),
        ("Press", "Correct (green, right)", green),
        ("Right way up?", "Green: yes. Red: turn the picture over.", green),
        ("Is there a keypad?", "Green: yes. Red: no.", red),
        ("Keep what it learnt?", "New: display, buttons. Green: yes. Red: no.", green),
    ]:
        see(box, *screen)
        box.pi.tap(pin, seconds=0.1)
        time.sleep(0.05)
    box.catch_up().twin.play("correct")
    box.pi.tap(green)
    assert box.catch_up().stop() == 0


def test_a_stuck_button_costs_one_self_test_in_which_the_watchdog_is_fed(wire, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(PATIENCE)
        box = wire()
        box.pi.switch(BUTTONS["dispute"], True)
        env = {"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "300000"}
        box.run(prelude=f"{BRISK}self_test.REPLY_TIMEOUT = 2", cwd=tmp_path, env=env)
        assert systemd.recv(100) == b"READY=1"
        feeds = list(iter(lambda: systemd.recv(100), b"READY=1"))  # until it has started again
    assert len(feeds) > 2
    box.catch_up().play("pass").catch_up()


def test_a_held_button_reaches_it_with_a_game_under_way_and_the_game_is_kept(wire):
    box = wire().run("--game articulate").catch_up()
    assert box.stop() == 0
    box.pi.switch(BUTTONS["pass"], True)
    box.launch("run", prelude=f"{BRISK}self_test.REPLY_TIMEOUT = 2").twin.play("hold dispute")
    see(box, *FIRST)
    box.pi.switch(BUTTONS["pass"], False)
    box.catch_up().play("correct").catch_up()


def test_the_menu_starts_it_and_a_signal_ends_it_for_good(wire):
    box = wire().run().catch_up()
    for button in ["pass"] * 4 + ["correct"] + ["pass"] * 3:
        box.twin.play(button)
        box.tap(button)
        box.catch_up()
    assert box.twin.play()["selected"] == "Self-test"
    box.tap("correct")
    see(box, *FIRST)
    assert box.stop() == 0
    assert (box.pi.is_on(), box.pi.level(BUZZER)) == (False, 0)
