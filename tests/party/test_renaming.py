"""The host corrects a name under Who plays."""

import pytest

from tests.moves import FORTY


@pytest.fixture
def evening(evening):
    evening.do("paste_names", names="Ann, Tmi, Cy")
    return evening


def test_a_corrected_name_keeps_all_that_was_theirs_in_mid_game_and_after_a_restart(evening):
    evening.do("handicap", name="Tmi", game="articulate", key="seconds", value="45")
    evening.do("save_group", name="Club")
    evening.do("begin", game="articulate")
    evening.play("wait 1; correct; wait 32; correct")
    assert evening.do("rename", name="Tmi", value=" Tim ") == "Tmi is now Tim."
    evening.restart()
    shown = evening.play("dispute; correct")
    assert (shown["players"], shown["remaining"]) == (["Ann", "Tim", "Cy"], 44.5)
    evening.finish()
    evening.do("bring_group", name="Club")
    assert (evening.listed, evening.sitting_out) == (["Ann", "Tim", "Cy"], [])
    assert set(evening.league()) == {"Ann", "Tim", "Cy"}


def test_finished_games_stay_with_the_old_name_which_sits_out(evening):
    evening.do("begin", game="articulate")
    evening.finish()
    assert "keeps the games in the league" in evening.do("rename", name="Tmi", value="Tin")
    assert evening.do("rename", name="Tin", value="Tim") == "Tin is now Tim."
    assert (evening.play_again()["players"], evening.sitting_out) == (["Ann", "Tim", "Cy"], ["Tmi"])
    evening.finish()
    assert evening.league() == {"Ann": (2, 2), "Cy": (2, 2), "Tmi": (1, 1), "Tim": (1, 1)}


def test_a_slip_is_put_right_by_renaming_again(evening):
    evening.do("begin", game="articulate")
    evening.finish()
    evening.do("rename", name="Tmi", value="Tin")
    assert evening.do("rename", name="Tin", value="Tmi") == "Tin is now Tmi."
    assert (evening.listed, evening.sitting_out) == (["Ann", "Tmi", "Cy"], [])
    assert "keeps the games in the league" in evening.do("rename", name="Tmi", value="Tim")


def test_the_name_of_a_player_who_has_left_this_game_is_refused(evening):
    evening.do("begin", game="articulate")
    evening.do("answer", key="left", value="Cy")
    evening.do("forget", name="Cy")
    assert evening.host.send(do="rename", name="Tmi", value="Cy") == 409
    assert "Somebody else in this game is called Cy." in evening.host.answer


def test_undo_into_a_finished_game_brings_back_no_namesake(evening):
    evening.do("begin", game="articulate")
    evening.finish()
    evening.do("forget", name="Cy")
    evening.do("rename", name="Tmi", value="Cy")
    evening.do("undo")
    assert evening.play("wait 1")["players"] == ["Ann", "Cy", "Cy 2"]


def test_capitals_alone_make_nobody_new(evening):
    evening.do("begin", game="articulate")
    evening.finish()
    evening.do("rename", name="Cy", value="CY")
    assert (evening.listed, evening.sitting_out) == (["Ann", "Tmi", "CY"], [])


@pytest.mark.parametrize(
    ("name", "value", "status", "answer"),
    [
        ("Tmi", "ann", 409, "The box knows Ann already. If they are one person, tap Out beside Tmi."),
        ("Tmi", "Cy", 409, "tap Out beside Tmi, and In beside Cy."),  # whose phone has that name
        ("Tmi", "Player 3", 409, "Somebody else in this game is called Player 3."),
        ("Tim", "Tom", 409, "The box knows nobody called Tim."),
        ("Tmi", " ", 400, "A name has from 1 to 24 characters"),
    ],
)
def test_a_name_that_cannot_be_had_is_refused_with_the_reason(evening, name, value, status, answer):
    evening.open().send(do="name", name="Cy")
    evening.do("sit_out", name="Cy")
    evening.do("begin", game="articulate", players="3")
    assert evening.host.send(do="rename", name=name, value=value) == status
    assert answer in evening.host.answer
    assert evening.listed == ["Ann", "Tmi"]


def test_a_guest_renames_nobody_else(evening):
    assert evening.open().send(do="rename", name="Tmi", value="Tim") == 409
    assert "Tmi" in evening.listed


def test_the_hosts_page_sends_what_the_folds_hold_once_for_forty_names(evening):
    evening.do("paste_names", names="\n".join(FORTY), instead="yes")
    counts = [
        evening.host.html.count(each) for each in ('data-do="rename"', 'data-key="seconds"', ">Rename<")
    ]
    assert counts == [1, 1, 43]  # with the three who now sit out
