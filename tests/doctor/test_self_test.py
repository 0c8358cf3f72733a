"""The self-test's logic, on a clock that jumps. test_self_test_on_a_pi.py runs it for real."""

from functools import partial
from itertools import product

import pytest

from sandless.backend import SECOND, Button
from sandless.doctor import screens
from sandless.files.state_files import LEARNT
from sandless.wiring import KeypadWiring, pin_name
from tests.doctor.bench import GREEN, RED, YELLOW, Bench, PowerCut
from tests.hardware.wired import BUTTONS, BUZZER, COLUMNS, LED, ROWS

USUAL = KeypadWiring(ROWS, COLUMNS)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    return Bench(tmp_path, monkeypatch)


def walk_away():
    pass


def cut_the_power():
    raise PowerCut


def test_a_box_that_is_as_shipped_learns_nothing_and_writes_nothing(bench):
    bench.test()
    assert bench.screens[-1] == screens.DONE
    assert not bench.state.exists()


# The panel.


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("first", [("sh1106", 2), ("sh1106", 0)])
def test_it_finds_each_panel_and_later_another(bench, first, upside_down):
    for bench.panel, bench.upside_down in ((first, upside_down), (("ssd1306", 0), False)):
        display = bench.test().display
        assert (display.driver, display.column_offset) == bench.panel
        assert display.upside_down == bench.upside_down


@pytest.mark.parametrize("panel", [("ssd1306", 0), ("sh1106", 2), ("sh1106", 0)])
@pytest.mark.parametrize("late", range(3))
def test_a_press_on_the_wrong_panel_is_put_right(bench, panel, late):
    bench.panel, bench.slips = panel, {"Self-test": [walk_away] * late + [lambda: bench.tap(GREEN)]}
    display = bench.test().display
    assert ((display.driver, display.column_offset), bench.screens[-1]) == (panel, screens.DONE)


@pytest.mark.parametrize("panel", [("ssd1306", 0), ("sh1106", 2)])
@pytest.mark.parametrize(
    "blind",
    [[GREEN], [YELLOW], [RED], [RED, YELLOW, GREEN], [GREEN, YELLOW, RED], [YELLOW, GREEN]],
    ids=" ".join,
)
def test_no_pressing_at_a_picture_that_cannot_be_read_chooses_its_driver(bench, panel, blind):
    bench.panel, bench.slips = (
        panel,
        {"Self-test": [walk_away] * (panel[1] == 0) + [lambda: bench.tap(GREEN)]},
    )
    bench.slips[screens.WHOLE_BORDER.title] = [lambda: bench.tap_in_turn(*blind * 2)]
    bench.slips[screens.WHOLE_BORDER.title] += [walk_away] * 20
    bench.test()
    assert screens.RIGHT_WAY_UP not in bench.screens
    assert (bench.screens[-1], bench.state.exists()) == (screens.NO_ANSWER, False)


def test_green_at_not_this_one_moves_on_to_the_next_driver(bench):
    green = partial(bench.tap, GREEN)
    bench.slips = {"Self-test": [walk_away, green], screens.WHOLE_BORDER.title: [green]}
    assert (bench.test().display.driver, bench.screens[-1]) == ("ssd1306", screens.DONE)


def test_a_press_just_after_the_picture_has_changed_was_meant_for_the_clean_one(bench):
    bench.slips = {"Self-test": [walk_away, lambda: bench.tap(GREEN, after=100)]}
    bench.test()
    assert (screens.FIRST in bench.screens, bench.screens[-1]) == (False, screens.DONE), "it asked again"


def test_with_no_press_it_says_where_green_belongs_and_ends(bench):
    bench.leads[GREEN] = None
    bench.test()
    assert bench.clock / SECOND == pytest.approx(25, abs=0.5)
    assert "GPIO 17 (header pin 11)" in bench.screens[-1].text
    assert not bench.state.exists()


# The buttons.


@pytest.mark.parametrize("pins", [(17, 27, 22), (22, 17, 27), (22, 27, 4), (24, 22, 10)])
def test_it_learns_swapped_and_moved_buttons_and_that_they_were_put_back(bench, pins):
    for each in (pins, tuple(BUTTONS.values())):
        bench.leads = dict(zip(BUTTONS, each, strict=True))
        assert tuple(bench.test().buttons.values()) == each


def test_a_lead_on_the_wrong_pin_is_named_at_its_first_press_and_may_be_left_to_rewire(bench):
    bench.leads[GREEN], bench.keeps = 4, False
    assert bench.test().buttons[Button.CORRECT] == 17
    assert "GPIO 4 (header pin 7)" in bench.screens[1].text
    assert "Correct is on GPIO 4 (header pin 7), and belongs on GPIO 17 (header pin 11)." in bench.said
    assert bench.screens[-1] == screens.DONE


@pytest.mark.parametrize("button", [RED, GREEN])
@pytest.mark.parametrize(
    ("pin", "part"), [(BUZZER, "buzzer"), (LED[1], "LED"), (ROWS[2], "keypad"), (COLUMNS[0], "keypad")]
)
def test_a_lead_on_another_parts_pin_is_named_and_the_test_stops(bench, button, pin, part):
    bench.config.write_text("led: true\nkeypad: true")
    bench.leads[button] = pin
    bench.test()
    assert (
        f"{button.title()} is on {pin_name(pin)}, and belongs on {pin_name(BUTTONS[button])}." in bench.said
    )
    assert f"GPIO {pin} is the {part}'s." in bench.said
    assert "can learn" not in bench.said
    assert (bench.screens[-1], bench.state.exists()) == (screens.STOPPED, False)


@pytest.mark.parametrize(
    ("settings", "used"),
    [
        ("", []),
        ("display: {bus: spi}", [7, 8, 9, 10, 11, 24, 25]),
        ("led: true\nkeypad: true\ndisplay: {reset_pin: 9}", [*LED, *ROWS, *COLUMNS, 9]),
    ],
)
def test_it_claims_no_pin_of_a_part_a_bus_or_a_peripheral_and_lets_go_of_the_rest(bench, settings, used):
    bench.config.write_text(settings)
    bench.owned, bench.busy, bench.panel = {14: "serial", 15: "serial"}, {16}, None
    bench.test()
    assert bench.ever_watched == set(range(4, 28)) - {*BUTTONS.values(), BUZZER, 14, 15, 16, *used}
    assert not bench.watched


def test_a_spare_pin_that_an_led_holds_low_is_no_button(bench):
    bench.held_low = set(LED)
    bench.test()
    assert ("Wrong pin" in bench.said, bench.screens[-1]) == (False, screens.DONE)


@pytest.mark.parametrize(("fault", "cure"), [("dead", "common wire"), ("stuck", "COM and NO")])
def test_a_button_that_fails_is_named_with_its_cure_and_nothing_is_kept(bench, fault, cure):
    bench.panel = ("sh1106", 2)
    if fault == "dead":
        bench.leads[YELLOW] = None
    else:
        bench.buttons.held = [Button.PASS]
    bench.test()
    assert f"Pass on GPIO 27 (header pin 13) is {fault}" in bench.said
    assert cure in bench.said
    assert not bench.state.exists()


def test_a_stuck_green_is_named_though_nothing_can_be_pressed(bench):
    bench.buttons.held = [Button.CORRECT]
    bench.test()
    assert "Correct on GPIO 17 (header pin 11) is stuck" in bench.said
    assert "active_high: true" in bench.said


def test_two_leads_on_one_pin_are_named(bench):
    bench.leads[YELLOW] = 22
    bench.test()
    assert "Two are on GPIO 22 (header pin 15)." in bench.said


def test_two_colours_pressed_in_the_wrong_order_can_be_taken_back(bench):
    red, yellow = lambda: bench.tap(RED), lambda: bench.tap(YELLOW)
    bench.slips = {
        "Dispute (red, left)": [yellow],
        "Pass (yellow, middle)": [red],
        "Keep this wiring?": [red],
    }
    bench.test()
    assert (bench.screens[-1], bench.state.exists()) == (screens.DONE, False)
    assert "belongs on" not in bench.said


def test_a_button_pressed_out_of_turn_costs_only_another_try(bench):
    bench.slips = {"Dispute (red, left)": [lambda: bench.tap(GREEN)]}
    bench.test()
    assert screens.PRESSED_BEFORE in bench.screens
    assert (bench.screens[-1], bench.state.exists()) == (screens.DONE, False)


@pytest.mark.parametrize("title", ["Self-test", "Right way up?", screens.FOUR_NOTES.title])
def test_a_double_tap_answers_one_screen(bench, title):
    bench.slips = {title: [lambda: (bench.tap(GREEN), bench.tap(GREEN, after=700))]}
    bench.test()
    assert screens.PRESSED_BEFORE not in bench.screens
    assert (bench.screens[-1], bench.state.exists()) == (screens.DONE, False)


# The buzzer and the LED.


@pytest.mark.parametrize(("passive", "active_high"), list(product([True, False], repeat=2)))
def test_it_learns_each_kind_of_buzzer_and_later_the_shipped_one(bench, passive, active_high):
    for kind in ((passive, active_high), (True, True)):
        bench.buzzer = dict(zip(("passive", "active_high"), kind, strict=True))
        assert bench.test().buzzer == (BUZZER, *kind)


@pytest.mark.parametrize(
    ("buzzer", "cure"),
    [
        (None, "No sound from GPIO 18 (header pin 12)."),
        ({"passive": True, "active_high": "neither"}, "never 5 V"),
        ({"passive": "neither", "active_high": True}, "Neither kind"),
    ],
)
def test_a_buzzer_that_no_setting_mends_gets_its_cure_and_the_test_goes_on(bench, buzzer, cure):
    bench.buzzer = buzzer
    assert bench.test().buzzer == bench.driven.buzzer == (BUZZER, True, True)
    assert cure in bench.said
    assert bench.screens[-1] == screens.DONE


def test_a_buzzer_is_not_left_sounding_by_a_guess_that_nobody_confirmed(bench):
    bench.slips = {
        screens.FOUR_NOTES.title: [lambda: bench.tap(RED), walk_away],
        "What did it do?": [lambda: bench.tap(GREEN)],
    }
    assert bench.test().buzzer.active_high
    assert (bench.driven.buzzer.active_high, bench.screens[-1]) == (True, screens.NO_ANSWER)


@pytest.mark.parametrize("active_high", [True, False])
def test_it_learns_an_led_and_that_it_has_gone_and_the_owner_can_still_fit_one(bench, active_high):
    bench.led_active_high = active_high
    assert bench.test().led == (LED, active_high)
    bench.led_active_high = None
    assert bench.test().led is None
    bench.config.write_text("led: {red: 9}")
    assert bench.wiring().led


def test_an_leds_dead_colour_is_given_its_pin(bench):
    bench.led_active_high, bench.dead_colour = True, "green"
    assert bench.test().led
    assert "LED: Green goes to GPIO 26 (header pin 37)." in bench.said


def test_an_led_that_is_always_lit_is_given_every_pin(bench):
    bench.led_active_high = "neither"
    bench.test()
    assert all(f"GPIO {pin} " in bench.said for pin in LED)


@pytest.mark.parametrize("keeps", [True, False])
def test_an_led_is_not_driven_on_a_buttons_pin(bench, keeps):
    bench.leads[GREEN], bench.led_active_high, bench.keeps = 4, True, keeps
    assert bench.test().led is None
    assert "LED: GPIO 4 (header pin 7) is taken." in bench.said


def test_busy_pins_are_said_for_the_led_and_the_keypad(bench):
    bench.busy, bench.led_active_high, bench.keypad = {4, 19}, True, USUAL
    wiring = bench.test()
    assert (wiring.led, wiring.keypad, bench.said.count("is busy")) == (None, None, 2)


# The keypad.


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
    assert "Check the wire of row 2, on GPIO 6 (header pin 31)." in bench.said


def test_a_finding_too_long_for_one_screen_takes_several(bench):
    bench.keypad, bench.dead_row = KeypadWiring(ROWS[::-1], COLUMNS[::-1]), 0
    bench.test()
    assert bench.said.replace(" Keypad:", "").count("acts as") == 12


def test_a_keypads_pins_are_left_alone_if_another_part_has_one(bench):
    bench.config.write_text("buzzer: {pin: 12}")
    bench.keypad = USUAL
    assert bench.test().keypad is None
    assert "Keypad: GPIO 12 (header pin 32) is taken" in bench.said


# Keeping.


def test_a_power_cut_loses_neither_the_answers_so_far_nor_an_older_releases(bench):
    bench.state.mkdir()
    (bench.state / LEARNT).write_text(
        "display: {driver: sh1106, column_offset: auto, upside_down: true}\n"
        "keypad:\n  fitted: true\n  rows: [21, 20, 16, 12]\n  columns: [19, 13, 6, 5]\n"
    )
    bench.panel, bench.upside_down, bench.buzzer["passive"] = ("sh1106", 2), True, False
    bench.slips = {"Is there an LED?": [cut_the_power]}
    before = bench.wiring()
    with pytest.raises(PowerCut):
        bench.test()
    assert bench.wiring() == before._replace(buzzer=(BUZZER, False, True))


def test_nothing_is_kept_until_green_says_that_the_picture_is_right(bench):
    bench.panel, bench.leads = ("sh1106", 2), dict(zip(BUTTONS, (17, 27, 22), strict=True))
    bench.slips = {"Right way up?": [walk_away]}
    bench.test()
    assert (bench.screens[-1], bench.state.exists()) == (screens.NO_ANSWER, False)


def test_what_the_owners_file_overrules_is_said_and_not_left_to_clash_with_it(bench):
    bench.config.write_text("buttons: {correct: 17}")
    bench.panel, bench.leads = ("sh1106", 2), {"dispute": 17, "pass": 27, "correct": 22}
    wiring = bench.test()
    assert (wiring.display.driver, wiring.buttons[Button.DISPUTE]) == ("sh1106", 22)
    assert "Take buttons out" in bench.said


def test_a_folder_that_cannot_be_written_is_said(bench):
    bench.panel = ("sh1106", 2)
    bench.state.write_text("a file in the folder's place")
    bench.test()
    assert "Not kept: It cannot be saved" in bench.said
