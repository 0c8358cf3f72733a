"""Ruling 12: after Undo, play goes on with cards that no guesser has read."""

import pytest

from tests.moves import DEALT_ARTICULATE, PAUSE, UNDO, choose, expect
from tests.store.party import box_on

TO_THE_TALLY = "correct; correct; correct; wait 32"


def listed(shown):
    return [card["word"] for card in shown["recap"]]


@pytest.mark.parametrize("steps", [1, 2])
def test_undo_from_the_tally_keeps_the_saved_card_until_play_resumes_with_new_ones(start, steps):
    box = start(DEALT_ARTICULATE)
    read = listed(box.play(TO_THE_TALLY))
    expect(box.play(UNDO + "correct;" * (steps - 1)), screen="paused", word=read[2 - steps])
    dealt = [box.play(press)["word"] for press in ("dispute", "correct", "correct")]
    assert len({*read, *dealt}) == 6
    assert listed(box.play("wait 32")) == read[: 2 - steps] + dealt


def test_a_later_pause_keeps_the_new_card_and_a_further_undo_replaces_an_old_one(start):
    box = start(DEALT_ARTICULATE)
    read = listed(box.play(TO_THE_TALLY))
    new = box.play(UNDO + "dispute")["word"]
    expect(box.play(PAUSE + "dispute"), word=new)
    assert box.play(UNDO + "dispute")["word"] not in read


def test_a_restart_forgets_neither_what_was_read_nor_the_new_card(tmp_path):
    with box_on(tmp_path, DEALT_ARTICULATE) as box:
        read = listed(box.play(TO_THE_TALLY))
        box.play(UNDO)
    with box_on(tmp_path) as box:
        expect(box.play(), word=read[1])
        new = box.play("correct")["word"]
        assert new not in read
    with box_on(tmp_path) as box:
        expect(box.play("correct"), word=new)


def test_after_undo_and_skip_a_turn_the_next_describer_has_a_new_card(start):
    box = start(DEALT_ARTICULATE)
    seen = box.play("correct")["word"]
    box.play(UNDO)
    choose(box, "Skip a turn")
    shown = box.play("correct; dispute; correct")
    expect(shown, screen="turn", describer=2)
    assert shown["word"] != seen


def test_a_slip_in_mid_turn_brings_its_card_back_and_the_one_glimpsed_goes_to_nobody_else(start):
    box = start(DEALT_ARTICULATE)
    first, glimpsed = box.play("correct")["word"], box.play("correct")["word"]
    expect(box.play(UNDO + "dispute"), word=first)
    shown = box.play("wait 32; correct; correct")
    expect(shown, describer=2, colour="green")
    assert shown["word"] not in (first, glimpsed)
