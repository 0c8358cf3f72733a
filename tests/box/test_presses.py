"""Noise, bounce, mashing, double presses and holds."""

import pytest

from sandless.games import GAMES
from tests.moves import (
    ARTICULATE,
    DRY_UP,
    END_TURN,
    PASSWORD,
    PRINTED_PASSWORD,
    REVEAL,
    TO_ROUND_3,
    expect,
    press,
    round_of,
    turn,
)

LAST_TALLY = TO_ROUND_3 + turn(12) + turn(0) * 2 + "correct; wait 32;"


@pytest.fixture
def box(start):
    """Half a second into an Articulate turn."""
    box = start(ARTICULATE)
    box.play("correct")
    return box


def test_correct_and_pass_act_as_they_go_down(box):
    expect(box.play("down correct; wait 0.001; down pass; wait 0.001"), sounds=["correct", "pass"])


def test_dispute_acts_as_it_comes_up(box):
    expect(box.play("down dispute; wait 0.999"), sounds=[])
    expect(box.play("up dispute; wait 0.01"), screen="turn", sounds=["dispute"])


def test_holding_dispute_for_1_second_pauses_instead(box):
    expect(box.play("down dispute; wait 0.999999"), screen="turn")
    expect(box.play("wait 0.000001"), screen="paused", remaining=28.5)
    expect(box.play("up dispute; wait 1"), screen="paused", sounds=[])
    expect(box.play("correct; wait 32"), screen="tally")


@pytest.mark.parametrize(("held", "words"), [(0, 0), (0.000999, 0), (0.001, 1)])
def test_an_edge_counts_once_it_has_lasted_1_ms(box, held, words):
    expect(box.play(press("correct", held, then=0.1)), words=words)


def test_an_edge_is_dated_from_its_start(start):
    expect(start(ARTICULATE).play("down correct; wait 0.25"), remaining=29.75)


def test_noise_does_not_end_a_press_or_a_hold(box):
    glitch = "down {0}; wait 0.6; up {0}; wait 0.0005; down {0}; wait 0.6; up {0}; wait 0.1"
    expect(box.play(glitch.format("correct")), words=1)
    expect(box.play(glitch.format("dispute")), screen="paused", sounds=[])


def test_noise_does_not_put_off_the_timeout(box):
    expect(box.play("wait 29.4998;" + press("correct", 0.0005, then=0)), screen="buzzer", words=0)


@pytest.mark.parametrize("button", ["correct", "pass", "dispute"])
def test_chatter_for_20_ms_after_an_edge_is_bounce(box, button):
    closing = press(button, 0.003, 0.003) * 3 + f"down {button}; wait 0.1;"
    opening = f"up {button}; wait 0.004;" + press(button, 0.004, 0.0019) * 3
    expect(box.play(closing + opening + "wait 0.5"), sounds=[button])


@pytest.mark.parametrize("held", [0.002, 0.02, 0.03, 0.05])
def test_presses_60_ms_apart_all_count(box, held):
    expect(box.play(press("correct", held, then=round(0.06 - held, 3)) * 20 + "wait 0.1"), words=20)


@pytest.mark.parametrize("button", ["correct", "pass"])
def test_holding_correct_or_pass_is_one_press(box, button):
    expect(box.play(press(button, held=10)), screen="turn", sounds=[button])


@pytest.mark.parametrize(("stuck", "others"), [("correct", "pass; dispute"), ("pass", "correct; dispute")])
def test_a_stuck_button_leaves_the_others_working(box, stuck, others):
    box.play(f"down {stuck}; wait 2")
    expect(box.play(others), sounds=others.split("; "))


def test_a_stuck_dispute_pauses_once_and_leaves_the_others_working(box):
    expect(box.play("down dispute; wait 2; correct; wait 2; correct; pass"), sounds=["correct", "pass"])


@pytest.mark.parametrize(("wait", "words"), [(29.499999, 1), (29.5, 0)])
def test_a_press_belongs_to_the_turn_if_it_begins_before_the_deadline(box, wait, words):
    expect(box.play(f"wait {wait}; correct; wait 2"), tally=words)


def test_the_buzzer_lasts_one_and_a_half_seconds(box):
    expect(box.play("wait 30.999999"), screen="buzzer")
    expect(box.play("wait 0.000001"), screen="tally")


@pytest.mark.parametrize("control", ["correct", "pass", "key 1 1"])
def test_the_buzzer_lasts_until_1_second_after_the_latest_button_or_key_went_down(box, control):
    expect(box.play("wait 30;" + f"{control};" * 10 + "wait 0.499999"), screen="buzzer")
    expect(box.play("wait 0.000001"), screen="tally", tally=0)


def test_late_mashing_never_reaches_the_other_team(start):
    box = start(PASSWORD)
    box.play(REVEAL + "wait 14.5;" + (press("correct") + press("key 1 1") + press("pass")) * 30 + "wait 1")
    expect(box.play(END_TURN), screen="round", scores={"A": 0, "B": 0})


def test_resuming_is_a_press_that_the_buzzer_waits_after(box):
    expect(box.play("wait 30; hold dispute; correct; wait 0.499"), screen="buzzer")
    expect(box.play("wait 0.001"), screen="tally")


DOUBLE_PRESS = {
    "starts a turn": (ARTICULATE, ""),
    "judges": (ARTICULATE, "correct; dispute; wait 32;"),
    "accepts": (ARTICULATE, "correct; wait 32;"),
    "goes on": (ARTICULATE, round_of(8)),
    "resumes": (ARTICULATE, "correct; hold dispute;"),
    "places": (PASSWORD, REVEAL + "correct; correct;" + END_TURN),
    "judges in Password": (PASSWORD, REVEAL + "key 1 1; dispute;" + END_TURN + DRY_UP),
    "goes on in Password": (PASSWORD, REVEAL + DRY_UP),
    "ends a dry round": (PRINTED_PASSWORD, "correct;" + DRY_UP),
    "accepts stars": (PRINTED_PASSWORD, "correct;" + DRY_UP + "correct;"),
}


@pytest.mark.parametrize(("flags", "opening"), DOUBLE_PRESS.values(), ids=DOUBLE_PRESS)
def test_presses_that_begin_in_the_350_ms_after_one_that_moves_on_are_ignored(start, flags, opening):
    def after(second_press):
        return start(flags).play(opening + press("correct", 0.1, 0.249999) + second_press)

    once = after("wait 0.500001")
    assert after("correct; wait 0.000001") == once
    assert after("wait 0.000001; correct") != once


def test_a_dispute_that_was_already_down_is_ignored_after_moving_on(start):
    expect(start(ARTICULATE).play("down dispute; wait 0.1; correct; up dispute; wait 0.1"), sounds=["start"])


def test_a_dispute_that_begins_too_soon_is_ignored_however_late_it_comes_up(start):
    expect(start(ARTICULATE).play(press("correct") + press("dispute", held=0.8)), sounds=["start"])


def test_presses_that_do_not_move_on_may_come_as_fast_as_they_like(box):
    expect(box.play("wait 32;" + press("pass") * 5 + press("dispute") * 2), tally=3)


@pytest.mark.parametrize(("wait", "screen"), [(1.499999, "over"), (1.5, "menu")])
def test_over_ignores_its_first_2_seconds(start, wait, screen):
    expect(start(ARTICULATE).play(LAST_TALLY + f"correct; wait {wait}; dispute"), screen=screen)


def test_over_ignores_its_first_2_seconds_when_no_press_led_to_it(start):
    rounds = (REVEAL + DRY_UP + "correct;") * 3 + REVEAL + DRY_UP
    expect(start(PASSWORD).play(rounds + "wait 1.9; correct"), screen="over")


@pytest.mark.parametrize("opening", ["", LAST_TALLY], ids=["turn", "over"])
def test_holding_to_pause_works_while_presses_are_being_ignored(start, opening):
    shown = start(ARTICULATE).play(opening + press("correct") + "hold dispute; pass")
    expect(shown, screen="paused", selected="Undo")


def flickering(control, seconds, opens=0.003):
    """One press, whose contact opens three times while it is held."""
    stretch = f"down {control}; wait {seconds / 4}; up {control};"
    return f"wait {opens};".join([stretch] * 4) + "wait 0.5;"


def test_a_held_button_whose_contact_opens_for_3_ms_is_one_press(box):
    expect(box.play(flickering("correct", 0.6)), words=1)


def test_a_held_dispute_whose_contact_opens_still_pauses_and_disputes_nothing(box):
    expect(box.play(flickering("dispute", 1.2)), screen="paused", sounds=[])


def test_one_flickering_press_does_not_both_ask_and_confirm_power_off(start):
    box = start()
    assert "Power off?" in box.play("pass;" * (len(GAMES) + 2) + flickering("correct", 2))["text"]


@pytest.mark.parametrize(("setting", "words"), [(10, 4), (30, 1)])
def test_the_time_that_a_release_must_last_is_a_setting(start, setting, words):
    box = start(ARTICULATE, f"buttons: {{release_ms: {setting}}}")
    expect(box.play("correct;" + flickering("correct", 0.6, opens=0.025)), words=words)


def test_a_release_that_has_yet_to_last_holds_up_no_other_press(start):
    box = start(ARTICULATE, "buttons: {release_ms: 200}")
    box.play("correct; down pass; wait 0.1; up pass; wait 0.002")
    expect(box.play("down correct; wait 0.001"), words=1)


def test_presses_60_ms_apart_all_count_even_if_each_is_held_for_most_of_that(box):
    expect(box.play(press("correct", held=0.049, then=0.011) * 20 + "wait 0.1"), words=20)


@pytest.mark.parametrize(("controls", "screen"), [(["key 1 1"], "tally"), (["key 1 1", "pass"], "buzzer")])
def test_one_loose_contact_holds_the_buzzer_for_10_seconds_at_most_and_mashing_for_longer(
    start, controls, screen
):
    box = start(f"{ARTICULATE} --seconds 1")
    box.play("correct; wait 0.5")
    touches = [press(controls[number % len(controls)], then=0.77) for number in range(13)]
    expect(box.play("".join(touches[:12])), screen="buzzer")
    expect(box.play(touches[12]), screen=screen)
