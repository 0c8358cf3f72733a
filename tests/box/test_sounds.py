import pytest

from tests.moves import ARTICULATE, PAUSE, PRINTED_PASSWORD, QUIT, expect

A_TURN = "correct; correct; pass; pass; dispute; wait 32;"
EVERY_SOUND = ["start", "correct", "pass", "refused", "dispute", *["tick"] * 5, "timeout"]


def test_it_ticks_at_5_4_3_2_and_1_seconds_left_and_then_times_out(start):
    box = start(ARTICULATE)
    box.play("correct; wait 23.5")
    for sound in ["tick"] * 5 + ["timeout"]:
        expect(box.play("wait 0.999999"), sounds=[])
        expect(box.play("wait 0.000001"), sounds=[sound])


def test_a_short_turn_ticks_only_for_the_seconds_that_it_has(start):
    expect(
        start(f"{ARTICULATE} --seconds 2.5").play("correct; wait 9"),
        sounds=["start", "tick", "tick", "timeout"],
    )


@pytest.mark.parametrize(("wait", "sounds"), [(0.899, []), (0.9, ["dispute"])])
def test_sounds_due_in_the_timeouts_second_are_dropped_but_the_dispute_shows(start, wait, sounds):
    box = start(PRINTED_PASSWORD)
    before = box.play("correct; wait 14.5")
    shown = box.play(f"wait {wait}; dispute")
    expect(shown, screen="buzzer", sounds=sounds)
    assert shown["text"] != before["text"]


@pytest.mark.parametrize(("volume", "sounds"), [("loud", EVERY_SOUND), ("timeout", ["timeout"]), ("off", [])])
def test_sound_is_loud_timeout_only_or_off(start, volume, sounds):
    expect(start(ARTICULATE, f"sound: {volume}").play(A_TURN), sounds=sounds)


@pytest.mark.parametrize(("presses", "sounds"), [(1, ["timeout"]), (2, []), (3, EVERY_SOUND)])
def test_correct_on_sound_steps_through_them_from_the_menu(start, presses, sounds):
    shown = start().play(
        "choose Setup;" + "correct;" * presses + "dispute; dispute; correct; correct;" + A_TURN
    )
    expect(shown, sounds=sounds)


def test_the_sound_chosen_while_paused_outlasts_undo_and_the_game(start):
    box = start(ARTICULATE)
    expect(box.play("correct;" + PAUSE + "choose Setup; correct"), screen="paused", selected="Sound")
    expect(box.play("dispute; choose Undo; dispute;" + A_TURN), sounds=["timeout"])
    expect(box.play(QUIT + "correct; correct;" + A_TURN), sounds=["timeout"])
