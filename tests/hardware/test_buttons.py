import time

import pytest

from sandless.cli.self_test import JUST_TESTED
from tests.hardware.wired import BUTTONS, each_library
from tests.virtual_pi import SUPPLY

pytestmark = pytest.mark.virtual_pi

CORRECT = BUTTONS["correct"]


def test_bouncy_presses_count_once_each(wire):
    box = wire("articulate: {turn_seconds: 1}").run("--game articulate", skips=True).catch_up()
    box.play("correct").reach("tally")
    for _ in range(20):
        box.twin.play("pass")
        for closed in (True, False):
            box.pi.chatter(BUTTONS["pass"], closed, bounces=3)
            time.sleep(0.05)
    box.catch_up()


@each_library
def test_buttons_may_read_high_when_pressed(wire, only):
    box = wire("buttons: {active_high: true}").run(prelude=only).catch_up()
    for button in ("pass", "correct"):
        box.twin.play(button)
        box.pi.tap(BUTTONS[button], to=SUPPLY)
        box.catch_up()


def test_spikes_are_not_presses_even_if_their_ends_are_reported_late(wire):
    late_ends = """
import time, sandless.hardware.pi as board, sandless.hardware.buttons as buttons
board.STALL = 10**9  # so that the machine's own delays do not count
def on_edge(self, button, down, at, real=buttons.Buttons._on_edge):
    time.sleep(0 if down else 0.01)
    real(self, button, down, at)
buttons.Buttons._on_edge = on_edge
"""
    box = wire().run("--game articulate", prelude=late_ends).catch_up()
    for _ in range(20):
        box.pi.spike(CORRECT, 0.0005)
        time.sleep(0.02)
    box.pause().catch_up()
    assert box.sounds() == []


@pytest.mark.parametrize("stuck", BUTTONS)
def test_a_button_stuck_from_the_start_leaves_the_others_working_and_its_release_does_nothing(wire, stuck):
    box = wire()
    box.pi.switch(BUTTONS[stuck], True)
    box.run(env={JUST_TESTED: "1"}, skips=True).catch_up()  # the self-test that it starts has given up
    for button in ("pass", "correct", "dispute"):
        if button != stuck:
            box.play(button).catch_up()
    box.pi.switch(BUTTONS[stuck], False)
    box.play("pass").catch_up()


def test_a_dispute_that_sticks_in_a_game_pauses_it_once(wire):
    box = wire().run("--game articulate", skips=True).catch_up()
    box.pi.switch(BUTTONS["dispute"], True)
    box.twin.play("down dispute; wait 2")
    box.wait(2).catch_up().play("correct").catch_up()
    box.play("correct").until(box.sounds, "the turn to start")


def test_presses_made_while_the_program_is_held_up_across_the_deadline_still_count(wire):
    box = wire("articulate: {turn_seconds: 20}").run("--game articulate", skips=True)
    box.catch_up().play("correct")
    with box.frozen():
        box.play("correct; correct")
        box.wait(20).tap("correct")
    box.reach("tally")
    assert box.twin.play()["tally"] == 2
