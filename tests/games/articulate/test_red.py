"""Rulings 10 and 11: red means what the table meant, from a button, a page or a program."""

import pytest

from sandless.box.requests import Press, Request, Sender
from sandless.box.taps import moment
from tests.moves import ARTICULATE, DEALT_ARTICULATE, UNDO, expect
from tests.store.party import box_on
from tests.web.direct import open_table


def outcomes(box):
    return [card["outcome"] for card in box.play("wait 32")["recap"]]


@pytest.fixture
def box(start):
    """Three and a half seconds into the first turn."""
    box = start(DEALT_ARTICULATE)
    box.play("correct; wait 3")
    return box


def test_a_foul_called_just_after_green_judges_the_card_just_guessed(box):
    guessed, in_play = box.play()["word"], box.play("correct")["word"]
    expect(box.play("dispute"), words=0, word=in_play, sounds=["dispute"])
    assert guessed in box.play("wait 32")["text"]
    expect(box.play("correct"), screen="tally", tally=1)


@pytest.mark.parametrize(
    ("wait", "cards"), [(0.499999, ["disputed", "unfinished"]), (0.5, ["guessed", "disputed", "unfinished"])]
)
def test_the_second_runs_from_green_going_down_to_red_going_down(box, wait, cards):
    box.play(f"correct; wait {wait}; down dispute; wait 0.9; up dispute")
    assert outcomes(box) == cards


@pytest.mark.parametrize("between", ["correct", "pass"])
def test_a_red_belongs_to_the_card_of_the_moment_that_it_went_down(box, between):
    box.play(f"down dispute; wait 0.1; {between}; up dispute")
    assert outcomes(box) == ["disputed", "unfinished"]


def test_a_second_red_for_one_foul_is_refused(box):
    box.play("down correct; wait 0.1; up correct; dispute")
    expect(box.play("dispute"), sounds=["refused"])
    assert outcomes(box) == ["disputed", "unfinished"]


def test_a_foul_on_the_last_green_can_be_called_through_the_buzzer(box):
    expect(box.play("wait 26.2; correct; dispute"), screen="buzzer", words=0)
    assert outcomes(box) == ["disputed", "unfinished"]


def test_undo_puts_the_card_back_in_the_count(box):
    expect(box.play("correct; dispute;" + UNDO), words=1)


def test_the_last_green_outlasts_a_restart(tmp_path):
    with box_on(tmp_path, DEALT_ARTICULATE) as box:
        box.play("correct; wait 3; down correct; wait 0.1; up correct")
    with box_on(tmp_path) as box:
        box.play("correct; dispute")
        assert outcomes(box) == ["disputed", "unfinished"]


@pytest.mark.parametrize(("wait", "tally"), [(29.6, 4), (30.499, 4), (30.5, 3)])
@pytest.mark.parametrize("sender", [None, Sender(), Sender(device=1)], ids=["button", "program", "page"])
def test_a_tally_that_follows_the_buzzer_ignores_red_for_a_second(start, wait, tally, sender):
    box = start(ARTICULATE)
    expect(box.play("correct;" * 5 + f"wait {wait - 0.5}"), screen="tally")
    box.tell(Request(1, Press("dispute"), sender)) if sender else box.play("dispute")
    expect(box.play(), tally=tally)


def test_that_second_leaves_the_other_buttons_and_the_hold_alone(start):
    box = start(ARTICULATE)
    expect(box.play("correct; wait 31; pass"), tally=1)
    expect(box.play("hold dispute"), screen="paused")


def test_a_tally_that_follows_a_verdict_takes_red_at_once(start):
    expect(start(ARTICULATE).play("correct; dispute; wait 30.5; correct; dispute"), screen="tally", tally=0)


@pytest.mark.parametrize(("wait", "status", "words"), [(0.4, 200, 0), (0.5, 409, 1)])
def test_a_tap_that_began_before_the_green_disputes_its_card_within_the_second(wait, status, words):
    with open_table(DEALT_ARTICULATE) as table:
        page = table.open("table")
        table.play("correct; wait 3")
        then = moment(table.navigation)
        in_play = table.play(f"correct; wait {wait}")["word"]
        assert page.send(press="correct", moment=then) == 409
        assert [page.send(press="dispute", moment=then) for _ in range(2)] == [status, 409]
        expect(table.play(), words=words, word=in_play)
