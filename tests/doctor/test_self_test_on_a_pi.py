"""From a first boot, the menu or a held button, through the self-test, and back to a box that has learnt."""

import socket
import time

import pytest

from sandless.backend import Button
from sandless.doctor import screens
from sandless.doctor.diagnosis import name_of
from sandless.doctor.screens import FIRST, Screen
from sandless.files.state_files import SELF_TEST_DUE
from tests.hardware.wired import (
    BUTTONS,
    BUZZER,
    COLUMNS,
    LED,
    LET_GO,
    PATIENCE,
    ROWS,
    each_library,
    glass_showing,
)

pytestmark = pytest.mark.virtual_pi

BRISK = """
from sandless.doctor import maker, self_test
maker.DOUBLE_PRESS, self_test.REACTION, self_test.PANEL_SECONDS = 0, 0, 2
self_test.CURE_SECONDS = self_test.NOTE_SECONDS = 0.01
"""
NOBODY = f"{BRISK}self_test.REPLY_TIMEOUT = 2"
RED, YELLOW, GREEN = BUTTONS.values()


def see(box, screen):
    box.until(lambda: box.pi.glass() == glass_showing(screen), f"{screen.title} {screen.body}")


def answer(box, *steps):
    for screen, pin in steps:
        see(box, screen)
        box.pi.tap(pin, seconds=0.1)
        time.sleep(LET_GO)


def hold_red_at_power_on(box, prelude):
    box.pi.switch(RED, True)
    see(box.run(prelude=prelude), FIRST)
    box.pi.switch(RED, False)


def tell_apart(box, *pins):
    prompts = [Screen("Press", name_of(button)) for button in Button]
    answer(box, (FIRST, pins[-1]), *zip(prompts, pins, strict=True))
    red, yellow, green = pins
    answer(
        box, *((screens.WHOLE_BORDER, pin) for pin in (yellow, red, yellow)), (screens.RIGHT_WAY_UP, green)
    )


def test_a_first_boot_leads_a_box_with_another_panel_and_muddled_leads_to_its_menu(wire):
    box, red, yellow, green = wire(controller="sh1106"), YELLOW, RED, 4
    box.run(own_flags="--test-if-new", prelude=BRISK)
    tell_apart(box, red, yellow, green)
    answer(box, (screens.keep_buttons(list(Button)), green), (screens.FOUR_NOTES, green))
    answer(box, (screens.ANY_LED, red), (screens.ANY_KEYPAD, red))
    box.catch_up().twin.play("correct")
    box.pi.tap(green)
    assert box.catch_up().stop() == 0
    assert "Correct is on GPIO 4 (header pin 7)" in box.log
    assert box.pi.shorts() == []


@pytest.mark.slow
@each_library
def test_it_learns_a_low_trigger_active_buzzer_and_a_common_anode_led(wire, only):
    box = wire()
    box.pi.resistor(BUZZER)
    hold_red_at_power_on(box, only + BRISK)
    tell_apart(box, RED, YELLOW, GREEN)
    for symptom in (GREEN, YELLOW):
        answer(box, (screens.FOUR_NOTES, RED), (screens.what_it_did(is_passive=True), symptom))
    answer(box, (screens.FOUR_NOTES, GREEN), (screens.ANY_LED, GREEN), (screens.LED_DARK, RED))
    box.until(lambda: all(map(box.pi.level, LED)), "the LED's other level")
    answer(box, (screens.LED_DARK, GREEN))
    for colour, lit in zip(("red", "green", "blue"), LED, strict=True):
        see(box, screens.led_is(colour))
        assert [pin for pin in LED if not box.pi.level(pin)] == [lit]
        answer(box, (screens.led_is(colour), GREEN))
    answer(box, (screens.ANY_KEYPAD, RED))
    assert box.catch_up().stop() == 0
    assert box.pi.level(BUZZER) == 1
    assert box.launch("check", "--all").exit_code() == 0
    assert "buzzer: active, sounds when low" in box.log
    assert "led: lit when low" in box.log


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pin", "part"), [(BUZZER, "buzzer"), (LED[0], "LED"), (ROWS[1], "keypad"), (COLUMNS[2], "keypad")]
)
def test_a_lead_on_a_parts_pin_is_named_and_shorts_nothing(wire, pin, part):
    box = wire("led: {active_high: false}\nkeypad: true\nbuzzer: {active_high: false}")  # which rest high
    hold_red_at_power_on(box, f"{BRISK}self_test.CURE_SECONDS = 60")
    answer(box, (FIRST, GREEN))
    see(box, Screen("Press", name_of(Button.DISPUTE)))
    box.pi.switch(pin, True)
    box.until(lambda: f"GPIO {pin} is the {part}'s." in box.log, "the pin to be named")
    assert f"Dispute is on GPIO {pin} " in box.log
    assert box.pi.shorts() == []
    box.pi.switch(pin, False)
    assert (box.stop(), box.pi.level(BUZZER)) == (0, 1)


@pytest.mark.slow
@each_library
def test_a_buzzer_that_loads_its_pin_keeps_it_and_the_other_parts_get_theirs_back(wire, only):
    box = wire("keypad: true\nled: true")
    box.pi.switch(BUZZER, True)  # as its transistor does, against a pull-up
    hold_red_at_power_on(box, only + BRISK)
    box.pi.switch(BUZZER, False)
    assert box.pi.level(BUZZER) == 0
    tell_apart(box, RED, YELLOW, GREEN)
    answer(box, (screens.FOUR_NOTES, GREEN), (screens.ANY_LED, GREEN), (screens.LED_DARK, GREEN))
    answer(box, *((screens.led_is(colour), GREEN) for colour in ("red", "green", "blue")))
    see(box, Screen("Press", "row 1, column 1"))
    box.pi.tap(ROWS[0], seconds=0.1, to=COLUMNS[0])
    see(box, Screen("Press", "row 1, column 2"))
    assert box.sounds()


@pytest.mark.slow
def test_a_first_boot_waits_for_a_panel_outlasts_a_cut_and_comes_again_until_somebody_presses(wire):
    box = wire("buzzer: {kind: active}")
    box.pi.unplug_oled()
    box.run(own_flags="--test-if-new")
    box.until(lambda: len(box.sounds()) == 3, "long, short, short")
    assert box.stop() == 0
    box.pi.plug_oled()
    see(box.launch("run", "--test-if-new"), FIRST)
    box.program.kill()
    box.exit_code()
    box.launch("run", "--test-if-new", prelude=NOBODY).catch_up()
    assert (box.stop(), (box.state / SELF_TEST_DUE).exists()) == (0, True)
    tell_apart(box.launch("run", "--test-if-new", prelude=BRISK), RED, YELLOW, GREEN)
    answer(box, (screens.FOUR_NOTES, GREEN), (screens.ANY_LED, RED), (screens.ANY_KEYPAD, RED))
    assert (box.catch_up().stop(), (box.state / SELF_TEST_DUE).exists()) == (0, False)
    seen = len(box.pi.frames())
    box.launch("run", "--test-if-new").catch_up()
    assert len(box.pi.frames()) == seen + 1


def test_a_stuck_button_costs_one_self_test_in_which_the_watchdog_is_fed(wire, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(PATIENCE)
        box = wire()
        box.pi.switch(BUTTONS["dispute"], True)
        env = {"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "300000"}
        box.run(prelude=NOBODY, cwd=tmp_path, env=env)
        assert systemd.recv(100) == b"READY=1"
        feeds = list(iter(lambda: systemd.recv(100), b"READY=1"))  # until it has started again
    assert len(feeds) > 2
    box.catch_up().play("pass").catch_up()


def test_a_held_button_reaches_it_with_a_game_under_way_and_the_game_is_kept(wire):
    box = wire().run("--game articulate").catch_up()
    assert box.stop() == 0
    box.pi.switch(BUTTONS["pass"], True)
    box.launch("run", prelude=NOBODY).twin.play("hold dispute")
    see(box, FIRST)
    box.pi.switch(BUTTONS["pass"], False)
    box.catch_up().play("correct").catch_up()


def move_to(box, item):
    for _ in range(20):
        if box.twin.play()["selected"] == item:
            return
        box.play("pass").catch_up()
    raise AssertionError(f"the menu has no {item}")


def test_the_menu_starts_it_and_a_signal_ends_it_for_good(wire):
    box = wire().run().catch_up()
    move_to(box, "Setup")
    move_to(box.play("correct").catch_up(), "Self-test")
    box.tap("correct")
    see(box, FIRST)
    assert box.stop() == 0
    assert (box.pi.is_on(), box.pi.level(BUZZER)) == (False, 0)
