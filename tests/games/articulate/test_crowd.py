"""Ruling 14: more than eight players."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.box.requests import MakeCorrection, Request
from sandless.store import history
from tests.moves import ARTICULATE, FORTY, PAUSE, UNDO, expect, round_of, turn
from tests.party.evening import EASY, Evening
from tests.scripted import open_box

CLASS = f"articulate: {{names: {FORTY}}}"
WIN = round_of(16, 8) + "correct;" + round_of(22, 8) + "correct;" + round_of(28, 8)


def describers(box, turns, words=0):
    """Their numbers, whatever their places in the order. It goes on past each round's end."""
    found = []
    for _ in range(turns):
        shown = box.play("correct" * (box.play()["screen"] == "round"))
        found.append(int(shown["players"][shown["describer"] - 1].split()[1]))
        box.play(turn(words))
    return found


def correct(box, key, value):
    box.tell(Request(0, MakeCorrection(key, str(value))))


@pytest.mark.parametrize(("level", "targets"), [("standard", [16, 38, 66]), ("difficult", [21, 48, 83])])
@pytest.mark.parametrize("players", [9, 40])
def test_a_round_is_eight_turns_to_the_targets_for_eight(start, players, level, targets):
    box = start(f"{ARTICULATE} --players {players} --level {level}")
    ends = [box.play("correct;" * bool(number) + turn(4) * 8) for number in range(3)]
    assert [(end["screen"], end["target"]) for end in ends] == [
        *zip(["round", "round", "over"], targets, strict=True)
    ]


@pytest.mark.parametrize("words", [0, 3], ids=["retries", "new rounds"])
def test_the_order_runs_on(start, words):
    assert describers(start(f"{ARTICULATE} --players 11"), 24, words) == [*range(1, 12), *range(1, 12), 1, 2]


def test_eight_players_still_open_each_round_with_the_first(start):
    box = start(f"{ARTICULATE} --players 8")
    correct(box, "skip", "Player 1")
    assert describers(box, 9) == [2, 3, 4, 5, 6, 7, 8, 1, 1]


def test_a_ninth_who_comes_between_rounds_opens_the_next(start):
    box = start(f"{ARTICULATE} --players 8")
    describers(box, 8)
    correct(box, "players", 9)
    assert describers(box, 3) == [9, 1, 2]


def test_a_latecomer_describes_before_anyone_else_does_again(start):
    box = start(f"{ARTICULATE} --players 9")
    describers(box, 11)
    box.play("correct")
    correct(box, "players", 10)
    assert box.play()["describer"] == 3
    box.play("wait 32; correct")
    assert describers(box, 2) == [10, 4]


@pytest.mark.parametrize(("players", "then"), [(12, [11, 12, 1]), (9, [3, 4, 5])])
def test_the_order_goes_on_when_people_leave(start, players, then):
    box = start(f"{ARTICULATE} --players {players}")
    describers(box, 9)
    correct(box, "left", "Player 10" if players == 12 else "Player 1")
    correct(box, "left", "Player 2")
    assert describers(box, 3) == then


def test_a_describer_who_leaves_in_mid_turn_costs_nobody_a_turn(start):
    box = start(f"{ARTICULATE} --players 12")
    box.play(turn(0) + "correct")
    correct(box, "left", "Player 2")
    box.play("wait 32; correct")
    assert describers(box, 2) == [3, 4]


def test_fewer_numbered_players_go_on_from_where_the_crowd_was(start):
    box = start(f"{ARTICULATE} --players 10")
    describers(box, 11)
    correct(box, "players", 8)
    assert describers(box, 2) == [2, 3]


def test_one_who_is_skipped_is_asked_once_more_before_anyone_goes_twice(start):
    box = start(f"{ARTICULATE} --players 9")
    for number in 1, 2:
        correct(box, "skip", f"Player {number}")
    assert describers(box, 8) == [3, 4, 5, 6, 7, 8, 9, 1]
    box.play("correct")
    correct(box, "skip", "Player 2")
    assert describers(box, 9) == [3, 4, 5, 6, 7, 8, 9, 1, 2]


def test_undo_and_a_restart_keep_the_place(start, tmp_path):
    flags = f"{ARTICULATE} --players 12"
    with open_box(flags, state=tmp_path) as box:
        box.play(turn(0) * 8 + "correct")
        for number in 9, 10:
            correct(box, "skip", f"Player {number}")
        assert box.play(UNDO)["describer"] == 10
    box = start(state=tmp_path)
    box.play("dispute")
    assert describers(box, 5) == [10, 11, 12, 9, 1]


@settings(max_examples=25)
@given(
    st.integers(9, 14),
    st.lists(st.sampled_from(["turn"] * 5 + ["join", "leave", "skip"]), min_size=30, max_size=30),
)
def test_nobody_describes_twice_while_another_has_not_been_asked(players, steps):
    with open_box(f"{ARTICULATE} --players {players}") as box:
        asked, described = set(), set()
        for number, step in enumerate(steps):
            box.play("correct" * (box.play()["screen"] == "round"))
            play = box.state.navigation.match.play
            assert play.describer not in described or asked >= set(play.order)
            if step == "join":
                correct(box, "players", len(play.order) + 1)
            elif step == "leave" and len(play.order) > 9:
                correct(box, "left", play.names[number % len(play.names)])
            elif step == "skip":
                asked.add(play.describer)
                correct(box, "skip", play.describer_name)
            else:
                asked.add(play.describer)
                described.add(play.describer)
                box.play(turn(0))


@pytest.mark.parametrize("saves", [False, True])
def test_whoever_had_no_turn_goes_first_in_the_next_game(start, tmp_path, saves):
    box = start(f"{ARTICULATE} --players 30", state=tmp_path / "state" if saves else None)
    box.play(WIN + "wait 2; correct")
    assert describers(box, 8) == [25, 26, 27, 28, 29, 30, 1, 2]


def test_the_history_has_all_forty_and_the_next_day_opens_with_the_rest(start, tmp_path):
    (config := tmp_path / "class.yaml").write_text(CLASS)
    with open_box(ARTICULATE, config, tmp_path / "state") as box:
        expect(box.play(WIN), result="won", players=FORTY)
    (game,) = history.read(tmp_path / "state")
    assert [each["turns"] for each in game.players] == [1] * 24 + [0] * 16
    assert start(ARTICULATE, CLASS, tmp_path / "state").play()["describer"] == 25


def test_a_crowds_pause_menu_asks_who_left(start):
    box = start(ARTICULATE, CLASS)
    box.play(PAUSE + "choose Who left?")
    assert box.play("correct")["players"] == FORTY[1:]


@pytest.mark.parametrize(("players", "saves"), [(25, False), (40, True)])
def test_the_order_runs_on_from_game_to_game(start, tmp_path, players, saves):
    box = start(f"{ARTICULATE} --players {players}", state=tmp_path / "state" if saves else None)
    found = []
    for turns in 32, 24, 24:  # the first game plays its first round twice
        found += describers(box, turns - 24) + describers(box, 24, words=3)
        box.play("wait 2; correct")
    assert found == [number % players + 1 for number in range(80)]


def test_a_crowd_that_have_all_described_open_the_next_game_with_the_first(start):
    box = start(f"{ARTICULATE} --players 11")
    assert box.play(WIN + "wait 2; correct")["describer"] == 1


def test_the_box_says_how_many_a_game_cannot_reach(start):
    assert "A game is 24 turns, so 1" in start(f"{ARTICULATE} --players 25").play()["text"]
    assert "24 turns" not in " ".join(start(f"{ARTICULATE} --players 24").play()["text"])


def test_the_host_is_told_who_may_get_no_turn(tmp_path):
    with Evening(tmp_path, EASY) as evening:
        evening.do("paste_names", names="\n".join(FORTY[:26]))
        warning = "A game is 24 turns, so 2 of you may not get one"
        assert warning in evening.host.html
        assert evening.do("begin", game="articulate") == warning
        assert f"there is no turn for {FORTY[24]} and {FORTY[25]}." in evening.host.html
        evening.finish()
        assert f"No turn yet for {FORTY[24]} and {FORTY[25]}." in evening.host.html
        evening.play_again()
        assert f"there is no turn for {FORTY[22]} and {FORTY[23]}." in evening.host.html
