"""Finished games leave one box as JSON and join another's, and are dated by a clock that can be set."""

import json
import sqlite3
from datetime import UTC, datetime, timedelta, timezone
from unittest.mock import patch

import pytest

from sandless.box.tonight import Calendar
from sandless.store import checksums, history
from sandless.store.database import FILE, Unusable
from sandless.store.possible import mended, why_impossible
from tests.store.party import (
    QUICK,
    box_on,
    files,
    finish,
    lay_out,
    load,
    press,
    recount,
    saving_only_when_shown,
)


def saver(box):
    return box.player._saver


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Two games, with scores of 1 and 6. The second has not been written when it is asked for."""
    with saving_only_when_shown(), box_on(tmp_path_factory.mktemp("first"), QUICK) as box:
        finish(box, words=1)
        box.play("correct")
        finish(box, words=3)
        return json.loads(json.dumps(list(saver(box).export())))


def scores(folder):
    return [game.score for game in reversed(history.read(folder))]


def test_a_restore_adds_only_the_games_that_the_store_lacks(tmp_path, backup):
    with box_on(tmp_path / "state", QUICK) as box:
        finish(box, words=2)
        box.play("dispute")
        assert [saver(box).restore(games) for games in (backup[:1], backup * 2, backup)] == [1, 1, 0]
        assert list(saver(box).export())[1:] == backup
        recount(box)
        without_its_log = lay_out(tmp_path / "cut", {FILE: files(tmp_path / "state")[FILE]})
    assert scores(without_its_log) == [3, 1, 6]
    assert list(load(without_its_log).records.bests.values()) == [6]


def test_a_restored_best_score_outlives_a_lower_one_played_afterwards(tmp_path, backup):
    with box_on(tmp_path, QUICK) as box:
        saver(box).restore(backup)
        recount(box)
        finish(box, words=1)
        box.play("dispute")
    assert list(load(tmp_path).records.bests.values()) == [6]


def test_keys_that_an_earlier_release_lacked_or_a_later_one_added_are_no_obstacle(tmp_path, backup):
    game = {key: each for key, each in backup[0].items() if key != "players"} | {"trophy": "cup"}
    with box_on(tmp_path) as box:
        saver(box).restore([game])
        assert list(saver(box).export()) == [game]
    assert list(history.read(tmp_path)[0].players) == []


WRONG = [
    {"key": 1},
    {"date": "yesterday"},
    {"date": "0001-01-01T00:00:00+00:00"},
    {"date": "9999-12-31T23:59:59-23:00"},
    {"game": "\x1b[2J"},
    {"options": {"level": []}},
    {"options": {"seconds": float("nan")}},
    {"options": {"\ud83d": 1}},
    {"result": None},
    {"score": True},
    {"score": 10**400},
    {"rounds": [3]},
    {"rounds": [{"A": -(10**20)}]},
    {"players": [{}]},
    {"players": [{"name": "Ann", "team": ["x"]}]},
    {"players": [{"name": "Ann", "words": 10**400}]},
    {"players": [{"name": "Ann"}] * 5000},
    {"trophy": json.loads("[" * 100 + "]" * 100)},
]


@pytest.mark.parametrize("wrong", WRONG, ids=lambda wrong: ascii(wrong)[:50])
def test_an_impossible_value_is_named_and_can_be_mended(backup, wrong):
    (key,), game = wrong, backup[0]
    assert why_impossible(game) is None
    assert f'"{key}"' in why_impossible(game | wrong)
    assert why_impossible(mended(game | wrong)) is None
    assert mended(game | wrong) | {key: None} == game | {key: None}


def test_a_restore_that_fills_the_disk_adds_nothing(tmp_path, backup):
    put = checksums.put

    def put_only_one(database, table, key, value):
        if key == backup[1]["key"]:
            raise sqlite3.OperationalError("database or disk is full")
        put(database, table, key, value)

    with box_on(tmp_path) as box, patch.object(checksums, "put", put_only_one), pytest.raises(Unusable):
        saver(box).restore(backup)
    assert scores(tmp_path) == []


def test_a_box_that_is_not_saving_exports_what_is_stored_and_what_is_not(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=1)
    read_only = patch("sandless.store.database.check_writable", side_effect=PermissionError)
    with read_only, box_on(tmp_path, QUICK) as box:
        finish(box, words=2)
        assert [game["score"] for game in saver(box).export()] == [1, 3]
    assert scores(tmp_path) == [1]


def test_this_runs_games_move_with_the_clock_and_an_earlier_runs_stay(tmp_path):
    ahead, zone = timedelta(days=400), timezone(timedelta(hours=5, minutes=45))
    began = datetime.now(UTC).replace(microsecond=0)
    with box_on(tmp_path, QUICK) as box:
        finish(box)
    with saving_only_when_shown(), box_on(tmp_path, QUICK) as box:
        finish(box)
        box.play()
        calendar, seconds = box.state.calendar, ahead.total_seconds()
        box.tell(Calendar(calendar.zero + seconds, moved=seconds, zone=5 * 60 + 45))
        press(box, "correct")
        finish(box)
    after, before, earlier = (datetime.fromisoformat(game.date) for game in history.read(tmp_path))
    assert began <= earlier <= before - ahead <= after - ahead <= datetime.now(UTC)
    assert after.tzinfo == before.tzinfo == zone
