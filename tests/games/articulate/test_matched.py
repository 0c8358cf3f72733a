"""Ruling 15: targets that fit the table."""

import json
import shutil
from pathlib import Path

import pytest

from sandless.box.requests import MakeCorrection, Request
from sandless.gamekit.cast import Player
from sandless.gamekit.game import PastGame
from sandless.games.articulate.pace import from_history
from sandless.store import history
from sandless.web import messages
from tests.games.articulate.simulation import MODELS, share_won
from tests.moves import ARTICULATE, MATCHED, QUIT, UNDO, expect, round_of, turn
from tests.scripted import open_box
from tests.web.direct import open_table

OWN = "The box's own targets"
AGAIN = "wait 2; correct;"


def named(*names, more=""):
    return f"articulate: {{names: [{', '.join(names)}], {more}}}"


FOUR = named("Ada", "Ben", "Cy", "Dee")


def game_at(words):
    return (turn(words) * 4 + "correct;") * 2 + turn(words) * 4


def targets(box):
    """A seed may add a space to the last, which is taken off here."""
    play = box.state.navigation.match.play
    if play.progress.is_setting_pace:
        return None
    assert play.setup.rules.luck < 0.6, "this seed adds the space"
    return play.progress.targets


@pytest.fixture
def after_a_game(start, tmp_path):
    """Opens a box whose history is one game by Ada, Ben, Cy and Dee, at 5 words in each turn of 30 s."""

    def open_again(flags="", settings=FOUR, before=FOUR):
        (config := tmp_path / "before.yaml").write_text(before)
        with open_box(ARTICULATE, config, tmp_path / "state") as box:
            expect(box.play(game_at(5).replace("wait 32", "wait 62")), result="won")
        return start(f"{MATCHED} {flags}", settings, tmp_path / "state")

    return open_again


@pytest.mark.parametrize("remembered", [0, 10], ids=["no history", "history"])
@pytest.mark.parametrize("model", MODELS)
def test_tables_of_any_size_and_pace_win_40_to_70_per_cent(model, remembered):
    for players, pace in (2, 6), (4, 1.5), (7, 3), (12, 5):
        assert 0.4 <= share_won(model, players, pace, remembered, games=200) <= 0.7, (players, pace)


def test_with_no_history_round_1_has_no_target_and_sets_the_others(start):
    box = start(MATCHED)
    assert {"0/?", OWN} <= set(box.play()["text"])
    expect(box.play(turn(3)), target=None)
    shown = box.play(turn(3) * 3)
    assert (shown["screen"], shown["target"], targets(box)) == ("round", 12, [12, 20, 36])
    assert {"Pace set!", "Space 36 wins", OWN} <= set(shown["text"])
    assert "target" not in shown["sounds"]


def test_round_1_is_played_once_even_with_no_words(start):
    box = start(MATCHED)
    expect(box.play(round_of(0) + "correct"), round=2, space=0, target=1)


def test_round_2_is_retried_to_the_same_target_and_round_3_decides(start):
    box = start(MATCHED)
    expect(box.play(round_of(12) + "correct;" + round_of(7) + "correct"), round=2, space=12, target=20)
    expect(box.play(round_of(12) + "correct;" + round_of(11)), result="lost", target=36)


def test_undo_or_a_changed_card_measures_the_round_again(start):
    box = start(MATCHED)
    box.play(round_of(12))
    box.tell(Request(0, MakeCorrection("card", "0")))
    assert targets(box) == [11, 18, 33]
    expect(box.play(UNDO + "correct; dispute"), screen="tally", target=None)
    box.play("pass; pass; correct")
    assert targets(box) == [14, 23, 42]


def test_a_crowds_last_target_allows_for_those_whom_round_1_did_not_reach(start, tmp_path):
    with open_box(f"{MATCHED} --players 12", state=tmp_path) as box:
        assert "About 48 wins" in box.play(turn(2) * 8)["text"]
        assert "Next, reach space 72" in box.play("correct;" + turn(5) * 4 + turn(3) * 4)["text"]
    assert targets(start(state=tmp_path)) == [16, 27, 2 * (8 * 2 + 4 * 5)]


def test_later_rounds_follow_the_number_of_players(start):
    box = start(MATCHED)
    box.play(round_of(12) + "correct")
    box.tell(Request(0, MakeCorrection("players", "8")))
    assert targets(box) == [12, 12 + 16, 12 + 48]


@pytest.mark.parametrize("turns", [2, 4])
def test_a_restart_keeps_the_targets(start, tmp_path, turns):
    with open_box(MATCHED, state=tmp_path) as box:
        box.play(turn(3) * turns)
    box = start(state=tmp_path)
    box.play("dispute;" + turn(3) * (4 - turns))
    assert targets(box) == [12, 20, 36]


def test_a_history_sets_all_three_and_round_1_can_be_failed(after_a_game):
    box = after_a_game()
    assert (targets(box), OWN in box.play()["text"]) == ([13, 31, 60], True)
    expect(box.play(round_of(12) + "correct"), round=1, space=0)


@pytest.mark.parametrize(
    ("flags", "settings", "last"),
    [
        ("--seconds 60", FOUR, 120),
        ("", named("Ada", "Ben", "Cy", "Dee", more="handicaps: {Ben: {seconds: 60}}"), 75),
        ("", named("Cy", "ADA"), 90),
        ("", named("Ada", "Ben", "Cy", "Stranger"), 60),
        ("--players 5", FOUR, 75),
        ("", named("Ada", "Ben", "Stranger", "Another"), None),
        ("--players 6", FOUR, None),
    ],
)
def test_the_history_is_scaled_to_who_plays_now_and_for_how_long(after_a_game, flags, settings, last):
    found = targets(after_a_game(flags, settings))
    assert (found and found[-1]) == last


def test_an_earlier_handicap_is_allowed_for(after_a_game, tmp_path):
    box = after_a_game(before=named("Ada", "Ben", "Cy", "Dee", more="handicaps: {Ben: {seconds: 50}}"))
    assert [each.get("seconds") for each in history.read(tmp_path / "state")[0].players] == [
        None,
        50,
        None,
        None,
    ]
    assert targets(box)[-1] == 3 * (5 + 3 + 5 + 5)


def test_numbered_players_have_no_history(after_a_game):
    assert targets(after_a_game(settings="", before="")) is None


@pytest.mark.parametrize("saves", [False, True])
def test_play_again_counts_the_game_just_played_and_compares_its_score(start, tmp_path, saves):
    box = start(MATCHED, FOUR, tmp_path / "state" if saves else None)
    expect(box.play(game_at(3) + AGAIN), screen="ready", target=8)
    assert any("score yet" in text for text in box.play(game_at(4))["text"])


def test_a_result_that_was_undone_is_no_history(start, tmp_path):
    box = start(MATCHED, FOUR, tmp_path / "state")
    box.play(game_at(3) + "wait 2;" + UNDO + "dispute;" + QUIT + "correct; correct")
    expect(box.play(), screen="ready", target=None)


def test_a_deleted_game_is_no_history_and_a_restored_one_is(tmp_path):
    (config := tmp_path / "box.yaml").write_text(FOUR)

    def first_target():
        table.open(
            "host",
            as_host=True,
            do="begin",
            game="articulate",
            level="matched",
            cards="printed",
            confirm="yes",
        )
        return table.play()["target"]

    with open_table(ARTICULATE, config, tmp_path / "state") as table:
        table.play(game_at(3))
        backup = table.download()
        assert first_target() == 8
        table.job(messages.DeleteGame(json.loads(backup)["content"]["history"][0]["key"]))
        assert first_target() is None
        table.upload(backup)
        assert first_target() == 8


@pytest.mark.parametrize(
    ("store", "is_known"), [("version-1/articulate", False), ("forms-2/articulate", True)]
)
def test_an_older_releases_games_count_if_they_say_who_played(start, tmp_path, store, is_known):
    folder = shutil.copytree(Path(__file__).parents[2] / "store" / store, tmp_path / "state")
    shown = start(f"{MATCHED} --players 3", named("Ada", "Ben", "Zoë"), folder).play()
    assert (shown["players"], shown["target"] is not None) == (["Ada", "Ben", "Zoë"], is_known)


ADA = {"name": "Ada", "named": True, "words": 6, "turns": 2}


@pytest.mark.parametrize(
    "odd", [{"words": "6"}, {"words": -1}, {"turns": 0}, {"seconds": 0}, {"seconds": [30]}]
)
def test_a_restored_game_with_odd_numbers_is_passed_over(odd):
    games = [
        PastGame({"seconds": 30}, [ADA | {"words": 99} | odd]),
        PastGame({}, [ADA | {"words": 99}]),
        PastGame({"seconds": 30}, [ADA]),
    ]
    assert from_history({Player(1, "Ada"): 30}, games) == pytest.approx(3)


def test_only_a_players_last_ten_games_count():
    games = [PastGame({"seconds": 30}, [ADA | {"words": words}]) for words in [6] * 10 + [99]]
    assert from_history({Player(1, "Ada"): 30}, games) == pytest.approx(3)
