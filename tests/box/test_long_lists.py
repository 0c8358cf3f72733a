"""A held yellow runs through a long list, and a small table's values stay a press apart."""

import pytest

from sandless.box.menu import Choosing
from sandless.box.scrolling import scrolled
from sandless.gamekit.options import Option
from sandless.gamekit.party import Party
from tests.moves import ARTICULATE, FORTY, PAUSE

CLASS = f"articulate: {{names: {FORTY}}}"


def held(seconds):
    return f"down pass; wait {seconds}; up pass; wait 0.1;"


@pytest.fixture(
    params=[("", "correct; choose Players"), (ARTICULATE, PAUSE + "choose Players")], ids=["menu", "pause"]
)
def players(request, start):
    """Plays a script on the list of how many play, which opens at 4, and gives the number shown."""
    flags, way = request.param
    box = start(flags)
    box.play(way)
    return lambda script: int(box.play(script)["text"][1])


def test_presses_go_round_2_to_8(players):
    assert [players("pass") for _ in range(8)] == [5, 6, 7, 8, 2, 3, 4, 5]


def test_a_hold_repeats_four_times_a_second_and_presses_go_on_from_there(players):
    assert (players(held(2.1)), players("wait 5"), players("pass")) == (12, 12, 13)


def test_a_hold_at_8_goes_on_to_9(players):
    assert players("pass;" * 4 + held(0.6)) == 9


def test_a_hold_stops_at_the_end_and_a_press_goes_round(players):
    assert (players(held(60)), players("pass")) == (40, 2)


def test_the_screen_says_how_to_reach_the_rest(start):
    assert "Hold Next for 9 to 40" in start().play("correct; choose Players")["text"]


def test_the_number_that_was_held_to_is_played(start):
    shown = start().play("correct; choose Players;" + held(2.1) + "correct; choose Start")
    assert len(shown["players"]) == 12


def test_a_yellow_that_sticks_lets_the_screen_go_blank(start):
    assert start().play("correct; choose Players; down pass; wait 700")["brightness"] == "blank"


def test_a_hold_is_one_press_in_a_short_list_and_among_a_menus_rows(start):
    box = start()
    assert box.play("correct;" + held(3))["selected"] == "Players"
    assert "45" in box.play("choose Seconds;" + held(3))["text"]


@pytest.mark.parametrize(("count", "later"), [(12, None), (13, 1)])
def test_any_option_of_more_than_twelve_values_repeats(count, later):
    view = scrolled(Choosing(None, Option("words", tuple(range(count)), 0), 0), Party())
    assert (view and view.value) == later


@pytest.mark.parametrize(
    ("flags", "way"), [("", "choose Who plays;"), (ARTICULATE, PAUSE + "choose Who left?;")]
)
def test_a_hold_runs_through_forty_names(start, flags, way):
    assert FORTY[20] in start(flags, CLASS).play(way + held(5.1))["text"]
