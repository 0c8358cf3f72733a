"""Password Express with printed cards, where the tokens are on the table."""

import pytest

from tests.moves import DRY_UP, END_TURN, PRINTED_PASSWORD, expect

TIME_OUT = "wait 16.5;"


@pytest.fixture
def box(start):
    """In Team A's first turn."""
    box = start(PRINTED_PASSWORD)
    box.play("correct")
    return box


def test_the_clock_starts_at_once_with_no_reveal_and_no_rows(start):
    expect(start(PRINTED_PASSWORD).play("correct"), screen="turn", remaining=14.5, rows=None)


def test_claims_are_never_placed_and_keys_do_nothing(box):
    expect(box.play("correct; key 1 1;" + END_TURN), team="B", sounds=["correct", "pass", "start"])


def test_dispute_needs_no_claim_and_each_press_is_one_against_the_team_whose_turn_it_is(box):
    box.play("dispute; dispute;" + END_TURN + "pass; dispute; wait 0.5;" + DRY_UP)
    expect(box.play("correct"), screen="verdict", team="A")
    expect(box.play("correct"), screen="verdict", team="A", scores={"A": 0, "B": -1})
    expect(box.play("dispute"), screen="verdict", team="B", scores={"A": -1, "B": -1})
    expect(box.play("pass"), screen="tally", scores={"A": -1, "B": -1})


@pytest.mark.parametrize(("press", "screen"), [("", "dry"), ("correct;", "turn"), ("dispute;", "turn")])
def test_a_turn_with_no_correct_and_no_dispute_is_empty(box, press, screen):
    expect(box.play(TIME_OUT + "wait 2;" + press + "wait 14.5"), screen=screen)


def test_dry_waits_for_yes_or_play_on(box):
    expect(box.play(DRY_UP + "dispute; wait 60"), screen="dry")


def test_play_on_starts_the_next_turn_and_the_count_afresh(box):
    box.play(DRY_UP)
    expect(box.play("pass"), screen="turn", team="A", remaining=14.5, sounds=["start"])
    expect(box.play(END_TURN), screen="turn", team="B")
    expect(box.play(END_TURN), screen="dry")


def test_after_play_on_a_silent_turn_is_empty_only_if_pass_ended_it_for_the_rest_of_the_game(box):
    expect(box.play(DRY_UP + "pass;" + END_TURN + TIME_OUT + END_TURN + TIME_OUT * 3), screen="turn")
    expect(box.play(DRY_UP + "correct;" * 5 + TIME_OUT * 4), screen="turn", round=2)


def test_sixteen_claims_end_the_round_without_asking(box):
    expect(box.play("correct;" * 12 + END_TURN + "correct;" * 4), screen="buzzer")
    expect(box.play("wait 1"), screen="tally", team="A", tally=12)


def test_each_tally_opens_on_claims_less_invalid_words_and_is_scored_when_accepted(box):
    box.play("correct;" * 3 + "dispute; dispute;" + END_TURN + "correct; dispute; dispute;" + END_TURN)
    box.play(DRY_UP + "correct; correct; dispute; dispute; dispute")
    expect(box.play(), screen="tally", team="A", tally=2, scores={"A": -1, "B": -3})
    expect(box.play("pass; pass; pass; dispute"), tally=4, scores={"A": -1, "B": -3})
    expect(box.play("correct"), screen="tally", team="B", tally=0, scores={"A": 3, "B": -3})
    expect(box.play("pass; correct"), screen="round", scores={"A": 3, "B": -2})
    expect(box.play("correct"), screen="ready", round=2, team="B")


def test_team_a_counts_first_whoever_started(box):
    expect(box.play(DRY_UP + "correct;" * 5), round=2, team="B")
    expect(box.play(DRY_UP + "correct"), screen="tally", team="A")


def test_five_minutes_of_turns_with_no_press_pause_the_game(box):
    expect(box.play(DRY_UP + "pass; wait 200; correct; wait 299.499"), screen="turn")
    paused = box.play("wait 0.001")
    expect(paused, screen="paused", selected="Resume")
    expect(box.play("wait 60; correct"), screen="turn", remaining=pytest.approx(paused["remaining"] - 0.5))
