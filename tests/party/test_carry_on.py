"""No game is lost: beginning another sets it aside, and Carry on brings it back."""

import pytest

from sandless.gamekit.game import title_of
from sandless.games import GAMES
from sandless.store import checksums
from sandless.store.database import FILE, open_to_write
from tests.moves import ARTICULATE, DEALT_ARTICULATE, PASSWORD, QUIT, TIMER, choose, expect, turn
from tests.store.party import box_on, load, plain, query


def play(folder, flags, script=""):
    with box_on(folder, flags) as box:
        box.play(script)
    return box.state.navigation


def test_a_game_that_the_timer_interrupted_is_carried_on_whole(tmp_path, capsys):
    before = play(tmp_path, DEALT_ARTICULATE, turn(7) + "correct; correct").match
    play(tmp_path, TIMER)
    assert capsys.readouterr().err == ""
    with box_on(tmp_path) as box:
        box.play("choose Quit; correct")
        items = [
            *map(title_of, list(GAMES)[1:]),
            "Carry on",
            "How to play",
            "Setup",
            "Power off",
            "Articulate",
        ]
        assert [box.play("pass")["selected"] for _ in items] == items
        expect(choose(box, "Carry on"), screen="paused", selected="Resume", space=7, words=1)
        assert plain(box.state.navigation.match) == plain(before)
    assert (plain(load(tmp_path).match), load(tmp_path).aside) == (plain(before), {})


@pytest.mark.parametrize("script", ["", "correct; hold dispute; choose Undo", "correct;" + QUIT])
def test_a_game_with_no_turn_or_that_was_quit_is_not_kept(tmp_path, script):
    play(tmp_path, ARTICULATE, script)
    assert play(tmp_path, TIMER).aside == {}


def test_the_flag_keeps_the_latest_of_each_game_and_says_when_an_older_one_goes(tmp_path, capsys):
    ids = [play(tmp_path, flags, "correct").match.id for flags in (ARTICULATE, PASSWORD, TIMER)]
    assert capsys.readouterr().err == ""
    ids[0] = play(tmp_path, ARTICULATE, "correct").match.id
    assert "unfinished game of Articulate is discarded" in capsys.readouterr().err
    saved = load(tmp_path)
    assert {match.id for match in (saved.match, *saved.aside.values())} == set(ids)
    assert len(query(tmp_path, "SELECT key FROM memory WHERE key LIKE 'unfinished%'")) == 2


@pytest.mark.parametrize(("answer", "is_kept"), [("correct", False), ("pass", True), ("dispute", True)])
def test_the_menu_asks_before_an_older_game_goes(tmp_path, answer, is_kept):
    play(tmp_path, ARTICULATE, "correct")
    with box_on(tmp_path, TIMER) as box:
        assert "Start afresh?" in box.play(QUIT + "correct; correct")["text"]
        expect(box.play(answer), screen="menu" if is_kept else "ready")
    assert ("articulate" in load(tmp_path).aside) is is_kept


def test_a_game_that_this_release_cannot_read_is_left_in_the_store(tmp_path):
    play(tmp_path, ARTICULATE, "correct")
    with (database := open_to_write(tmp_path / FILE)):
        checksums.put(database, "memory", "unfinished: x", {"setup": {"game": "chess"}, "now": {}})
    database.close()
    assert list(play(tmp_path, TIMER).aside) == ["articulate"]
    assert query(tmp_path, "SELECT key FROM memory WHERE key = 'unfinished: x'")


def test_the_host_begins_another_game_in_mid_turn_and_goes_back_with_todays_names(evening):
    (phone,) = evening.phones("Jhon")
    evening.do("begin", game="articulate")
    before = evening.play("wait 1; correct; correct")
    evening.do("begin", game="password")
    evening.play("wait 1; correct")
    assert phone.send(do="name", name="Player 2") == 409
    assert phone.send(do="name", name="John") == 200
    assert phone.send(do="carry_on", game="articulate") == 409
    evening.do("carry_on", game="articulate")
    shown = evening.play()
    expect(shown, screen="paused", words=1, remaining=before["remaining"])
    assert (shown["players"][0], evening.seat(phone)) == ("John", "John")
    assert "Carry on Password" in evening.host.html
    assert evening.host.send(do="carry_on", game="articulate") == 409


def test_a_page_is_refused_with_the_question_until_it_confirms(evening):
    evening.do("begin", game="timer")
    evening.play("wait 1; correct")
    assert evening.host.send(do="begin", game="timer") == 409
    assert evening.host.answer == "Discard the unfinished game of Timer, and begin a new one?"
    expect(evening.play(), screen="turn")
    evening.do("begin", game="timer", confirm="yes")
    expect(evening.play(), screen="ready")
