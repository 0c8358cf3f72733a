"""The cards of the turn just played, and putting them right."""

import pytest

from sandless.box.requests import MakeCorrection, Request
from tests.moves import ARTICULATE, DEALT_ARTICULATE, TO_ROUND_3, expect, round_of, turn


def outcomes(shown):
    return shown["recap"] and [card["outcome"] for card in shown["recap"]]


def change(box, card):
    box.tell(Request(0, MakeCorrection("card", str(card))))
    return box.play()


def test_the_recap_lasts_from_the_buzzer_until_the_next_turn(start):
    box = start(DEALT_ARTICULATE)
    turn_so_far = [box.play(press) for press in ("correct", "correct", "pass", "dispute", "dispute")]
    assert [shown["recap"] for shown in turn_so_far] == [None] * 5
    shown = box.play("wait 28")
    assert [card["word"] for card in shown["recap"]] == [each["word"] for each in turn_so_far]
    assert outcomes(shown) == ["guessed", "passed", "disputed", "disputed", "unfinished"]
    shown = box.play("wait 2; correct; dispute; correct")
    assert (shown["screen"], outcomes(shown)) == (
        "ready",
        ["guessed", "passed", "valid", "invalid", "unfinished"],
    )
    expect(box.play("correct"), recap=None)


def test_the_tally_shows_the_unfinished_card(start):
    box = start(DEALT_ARTICULATE)
    word = box.play("correct; correct")["word"]
    assert f"It was: {word}" in box.play("wait 32")["text"]


def test_the_prompt_for_a_late_dispute_goes_half_a_second_before_its_screen(start):
    box = start(ARTICULATE)
    assert "Dispute the last card" in box.play("correct; wait 30.499")["text"]
    assert box.daemon.timeline.wake - box.state.now == 1_000_000
    shown = box.play("wait 0.001")
    assert (shown["screen"], "Dispute the last card" in shown["text"]) == ("buzzer", False)


def test_a_mended_tally_says_so(start):
    text = start(ARTICULATE).play("correct; correct; correct; wait 32; dispute")["text"]
    assert any(line.startswith("2 counted, -1") for line in text)


def test_a_changed_card_changes_the_tally_and_keeps_what_was_mended(start):
    box = start(ARTICULATE)
    box.play("correct; correct; pass; wait 32; pass")
    expect(change(box, 0), tally=1)
    assert (outcomes(shown := change(box, 0)), shown["tally"]) == (["guessed", "passed", "unfinished"], 1)


@pytest.mark.parametrize("accept", ["", "correct"], ids=["at the tally", "after it"])
@pytest.mark.parametrize(("mend", "card", "words"), [("dispute", 0, 1), ("pass", 2, 3)])
def test_a_card_that_the_tally_was_mended_for_counts_once(start, accept, mend, card, words):
    box = start(ARTICULATE)
    box.play(f"correct; correct; correct; wait 34; {mend}; {accept}")
    shown = change(box, card)
    assert shown["space" if accept else "tally"] == words


def test_changing_the_only_disputed_card_is_its_verdict(start):
    box = start(ARTICULATE)
    box.play("correct; dispute; wait 32")
    expect(change(box, 0), screen="tally", tally=1)


def test_a_changed_card_moves_a_piece_that_has_moved_already_and_can_be_undone(start):
    box = start(ARTICULATE)
    box.play(turn(2))
    expect(change(box, 2), screen="ready", space=3, describer=2)
    expect(box.play("hold dispute; pass; correct"), space=2)


@pytest.mark.parametrize("gone_on", ["", "correct"])
def test_a_changed_card_has_a_failed_round_judged_again(start, gone_on):
    box = start(ARTICULATE)
    box.play(round_of(7) + gone_on)
    assert "Passed!" in change(box, 1)["text"]
    expect(box.play("correct"), round=2, space=8)
    assert box.state.navigation.match.play.progress.scores == ((8, 8, 1),)


def test_a_changed_card_can_turn_a_loss_into_a_win(start):
    box = start(ARTICULATE)
    expect(box.play(TO_ROUND_3 + round_of(11)), result="lost")
    expect(change(box, 2), result="won")


@pytest.mark.parametrize(("seconds", "screen"), [(1.5, "tally"), (3, "buzzer")])
def test_the_length_of_the_buzzer_is_a_house_rule(start, seconds, screen):
    expect(
        start(ARTICULATE, f"articulate: {{buzzer_seconds: {seconds}}}").play("correct; wait 32"),
        screen=screen,
    )
