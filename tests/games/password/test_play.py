"""Password Express with box cards: the three buttons, then the keypad."""

import pytest

from tests.moves import DRY_UP, END_TURN, PASSWORD, REVEAL, expect, keys

BARE = ".... .... .... ...."


@pytest.fixture
def box(start):
    """In Team A's first turn."""
    box = start(PASSWORD)
    box.play(REVEAL)
    return box


def test_ruling_1_team_a_starts_round_1(start):
    expect(start(PASSWORD).play(), screen="ready", round=1, team="A", scores={"A": 0, "B": 0}, board=BARE)


def test_rows_are_hidden_until_each_is_revealed_for_one_and_a_half_seconds(start):
    box = start(PASSWORD)
    subjects = [row["subject"] for row in box.play()["rows"]]

    def drawn(script):
        text = box.play(script)["text"]
        return [subject for subject in subjects if subject in text]

    assert drawn("") == []
    assert drawn("correct; wait 0.999") == subjects[:1]
    assert [drawn(wait) for wait in ("wait 0.001", "wait 1.5", "wait 1.5")] == [[s] for s in subjects[1:]]
    expect(box.play("wait 1.5"), screen="turn", remaining=15, sounds=["start"])


def test_presses_do_nothing_during_the_reveal(start):
    shown = start(PASSWORD).play("correct; correct; pass; dispute; key 1 1")
    expect(shown, screen="reveal", sounds=[], board=BARE)


def test_teams_alternate_turns_of_15_seconds_with_no_press_between(box):
    expect(box.play("key 1 1; wait 14"), screen="buzzer", team="A")
    expect(box.play("wait 1.5"), screen="turn", team="B", remaining=15, sounds=["start"])


def test_ruling_10_pass_ends_the_turn_early_with_no_timeout(box):
    expect(box.play("pass"), screen="buzzer", team="A", sounds=["pass"])


def test_ruling_2_two_empty_turns_in_a_row_end_the_round(box):
    expect(box.play(END_TURN + "key 1 1;" + END_TURN + END_TURN), screen="turn", team="B")
    expect(box.play("wait 16.5"), screen="round", round=1)


def test_ruling_6_a_thirteenth_token_is_refused(box):
    box.play(keys(*range(6)) + END_TURN * 2 + keys(*range(6, 12)))
    expect(box.play("correct; key 4 1"), sounds=["refused", "refused"], board="AAAA AAAA AAAA ....")


def test_a_turn_ends_when_tokens_and_claims_together_reach_16(box):
    expect(box.play(keys(*range(9)) + END_TURN + keys(*range(9, 14)) + "correct"), screen="turn")
    expect(box.play("correct"), screen="buzzer", sounds=["correct"])
    expect(box.play("wait 1; correct; correct"), screen="round", scores={"A": 17, "B": 15})


def test_a_penalty_is_scored_with_its_verdict_and_stars_on_entering_the_round_screen(box):
    box.play("key 1 3; dispute; key 1 2; dispute;" + END_TURN + "key 2 3; dispute;" + END_TURN + DRY_UP)
    expect(box.play(), screen="verdict", team="A", scores={"A": 0, "B": 0}, board=".AA. ..B. .... ....")
    expect(box.play("dispute"), team="A", scores={"A": -1, "B": 0}, board=".A.. ..B. .... ....")
    expect(box.play("correct"), team="B", scores={"A": -1, "B": -1}, board=".A.. ..B. .... ....")
    expect(box.play("pass"), screen="round", scores={"A": 1, "B": 2})
    expect(box.play("correct"), screen="ready", round=2, team="A", board=BARE)


def test_ruling_5_a_disputed_token_counts_as_an_answer_and_its_position_is_not_replayed(box):
    expect(box.play(END_TURN + "key 1 1; dispute;" + END_TURN), screen="turn")
    box.play(keys(*range(1, 13)) + END_TURN + keys(13, 14, 15) + "wait 1")
    expect(box.play("dispute"), screen="round", board=".AAA AAAA AAAA ABBB")


def test_dispute_flags_the_latest_unflagged_token_and_each_once_at_most(box):
    box.play("key 1 1; key 1 2")
    expect(box.play("dispute; dispute; dispute"), sounds=["dispute", "dispute", "refused"])


def test_a_late_dispute_in_the_buzzer_flags_the_latest_token(box):
    box.play("key 1 1; key 1 2; pass; dispute; wait 0.5;" + DRY_UP)
    expect(box.play("dispute"), screen="round", board="A... .... .... ....")


def test_a_token_may_be_disputed_only_in_the_turn_in_which_it_was_played(box):
    box.play("key 1 1;" + END_TURN)
    expect(box.play("dispute; key 1 1"), sounds=["refused", "refused"])
    expect(box.play(DRY_UP), screen="round")


def test_the_clock_does_not_stop_for_a_dispute(box):
    expect(box.play("correct; dispute"), screen="turn", remaining=13.5)


@pytest.mark.parametrize(
    ("position", "result", "sounds"), [(1, "B", ["win"]), (2, "draw", []), (3, "A", ["win"])]
)
def test_after_four_rounds_the_higher_total_wins(box, position, result, sounds):
    expect(box.play((DRY_UP + "correct;" + REVEAL) * 3), round=4, team="B")
    expect(box.play("key 1 2;" + END_TURN + f"key 2 {position};" + END_TURN * 2 + "pass"), result=None)
    expect(box.play("wait 1"), screen="over", result=result, sounds=sounds, scores={"A": position, "B": 2})


def test_ruling_9_a_game_has_16_different_subjects_and_no_w_x_y_or_z(box):
    rows = []
    for _ in range(4):
        rows += box.play()["rows"]
        box.play(DRY_UP + "correct;" + REVEAL)
    assert len({row["subject"] for row in rows}) == 16
    assert {row["letter"] for row in rows} <= {*"ABCDEFGHIJLMNOPRSTUV", "Q/K"}


def test_ruling_8_the_advanced_game_turns_a_position_in_each_row_and_it_is_worth_1(start):
    box = start(f"{PASSWORD} --level advanced")
    rows = box.play(REVEAL)["rows"]
    assert [row["positions"].count("0") for row in rows] == [1, 1, 1, 1]
    zeros = keys(*(4 * number + row["positions"].index("0") for number, row in enumerate(rows)))
    expect(box.play(zeros + END_TURN + DRY_UP), scores={"A": 4, "B": 0})


# Placing claims with the buttons


def test_correct_only_claims_and_each_claim_is_placed_after_the_buzzer(box):
    expect(box.play("correct; correct"), sounds=["correct", "correct"], board=BARE, cursor=None)
    expect(box.play(END_TURN), screen="place", team="A", cursor=[1, 1])
    expect(box.play("correct"), screen="place", cursor=[1, 2])
    expect(box.play("dispute; correct"), screen="ready", team="B", cursor=None, board="A... A... .... ....")
    expect(box.play("correct"), screen="turn", team="B", remaining=14.5)


def test_the_cursor_opens_on_the_first_free_position_and_pass_wraps_within_the_row(box):
    assert box.play(keys(0, 2) + "correct;" + END_TURN)["cursor"] == [1, 2]
    assert [box.play("pass")["cursor"] for _ in range(2)] == [[1, 4], [1, 2]]


def test_dispute_goes_down_the_rows_with_room_then_to_take_it_back_then_to_the_top(box):
    box.play(keys(4, 5, 6, 7, 8) + "correct;" + END_TURN + "pass")
    assert [box.play("dispute")["cursor"] for _ in range(4)] == [[3, 2], [4, 1], None, [1, 1]]


def test_a_disputed_claim_is_placed_first_and_cannot_be_taken_back(box):
    box.play("correct; correct; dispute;" + END_TURN)
    assert [box.play("dispute")["cursor"] for _ in range(5)] == [[2, 1], [3, 1], [4, 1], [1, 1], [2, 1]]
    box.play("correct; correct; correct;" + DRY_UP)
    expect(box.play("dispute"), screen="round", board="A... .... .... ....")


def test_a_claim_taken_back_was_never_made_so_its_turn_may_be_empty(box):
    box.play(END_TURN + "correct;" + END_TURN + "dispute;" * 4)
    expect(box.play("pass"), screen="place", cursor=None)
    expect(box.play("correct"), screen="round", board=BARE)


def test_taking_back_the_sixteenth_claim_lets_the_round_go_on(box):
    box.play(keys(*range(8)) + END_TURN + keys(*range(8, 15)) + "correct; wait 1")
    expect(box.play("dispute; correct"), screen="ready", team="A", board="AAAA AAAA BBBB BBB.")


# The keypad


def test_a_key_claims_and_places_in_one_press_so_place_never_comes(box):
    expect(box.play("key 2 3"), sounds=["correct"], board=".... ..A. .... ....")
    expect(box.play(END_TURN), screen="turn", team="B")


@pytest.mark.parametrize(("wait", "sound"), [(0.499, "refused"), (0.5, "dispute")])
def test_the_key_of_a_token_played_this_turn_disputes_it_but_not_within_1_second(box, wait, sound):
    expect(box.play(f"key 1 1; wait {wait}; key 1 1"), sounds=["correct", sound])


def test_in_the_buzzer_a_key_disputes_its_own_token_once_and_claims_nothing(box):
    box.play("key 1 1; key 1 2; pass")
    expect(box.play("key 1 1; key 1 1; key 3 3"), screen="buzzer", sounds=["dispute", "refused"])
    expect(box.play("wait 0.5;" + DRY_UP + "dispute"), screen="round", board=".A.. .... .... ....")


def test_in_place_a_key_puts_the_token_on_its_position_if_that_is_free(box):
    expect(box.play("key 1 1; correct;" + END_TURN + "key 1 1"), screen="place")
    expect(box.play("key 4 2"), screen="ready", board="A... .... .... .A..")


def test_keys_do_nothing_anywhere_else(box):
    for script in (
        "correct; dispute;" + END_TURN + "correct",
        "correct;" + DRY_UP,
        "correct",
        "hold dispute",
    ):
        before = box.play(script)
        assert box.play("key 1 1; key 2 2") == before | {"sounds": []}
