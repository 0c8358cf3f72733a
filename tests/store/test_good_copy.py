"""The good copy follows the history and the records, and is only ever made from a sound store."""

import shutil
import sqlite3
from pathlib import Path
from unittest.mock import patch

import pytest

from sandless.store import history
from sandless.store.database import FILE, GOOD_COPY
from sandless.store.store import DAMAGED
from tests.store.party import (
    NEXT_SOUND,
    QUICK,
    UNDO,
    as_reopened,
    box_on,
    files,
    finish,
    lay_out,
    load,
    saving_only_when_shown,
)


def full_disk():
    return patch("sandless.store.database.write_copy", side_effect=sqlite3.OperationalError("disk is full"))


def scores(folder):
    return [game.score for game in history.read(folder)]


@pytest.fixture
def copied(tmp_path_factory):
    """Gives a folder whose store is the other's good copy."""
    return lambda folder: lay_out(tmp_path_factory.mktemp("copy") / "state", {FILE: files(folder)[GOOD_COPY]})


def test_it_is_refreshed_by_a_result_or_a_record_and_not_by_a_press(tmp_path, copied):
    with saving_only_when_shown(), box_on(tmp_path, QUICK) as box:
        before = files(tmp_path)[GOOD_COPY]
        box.play("correct; correct")
        assert files(tmp_path)[GOOD_COPY] == before
        box.play(NEXT_SOUND)
        assert load(copied(tmp_path)).records == as_reopened(box.state.navigation)
        finish(box)
        box.play()
        assert history.read(copied(tmp_path)) == history.read(tmp_path) != []


def test_an_older_releases_store_gets_one_at_its_first_start(tmp_path, copied):
    folder = shutil.copytree(Path(__file__).with_name("version-1") / "timer", tmp_path / "state")
    with box_on(folder):
        pass
    assert scores(copied(folder)) == [72, 3]


def test_no_room_for_it_stops_no_saving_and_the_next_change_catches_up(tmp_path, copied, capsys):
    with saving_only_when_shown(), box_on(tmp_path, QUICK) as box, full_disk():
        finish(box, words=1)
        box.play("dispute")
        assert (box.state.saving, scores(tmp_path), scores(copied(tmp_path))) == (True, [1], [])
    assert "could not be brought up to date: disk is full" in capsys.readouterr().err
    with box_on(tmp_path, QUICK) as box:
        box.play(NEXT_SOUND)
    assert scores(copied(tmp_path)) == [1]


def test_it_never_brings_back_an_undone_result_even_if_it_could_not_be_refreshed(tmp_path):
    with saving_only_when_shown(), box_on(tmp_path, QUICK) as box:
        finish(box, words=1)
        box.play("correct")
        finish(box, words=2)
        box.play()
        with full_disk():
            box.play(UNDO)
    (tmp_path / FILE).write_bytes(b"?" + files(tmp_path)[FILE][1:])
    assert scores(tmp_path) == [1]


def test_a_changed_byte_in_a_result_is_mended_from_it_and_never_copied_into_it(tmp_path, copied):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=2)
        box.play("dispute")
    (tmp_path / FILE).write_bytes(files(tmp_path)[FILE].replace(b'"score":3', b'"score":9'))
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=1)
        box.play()
        assert (box.state.notices, box.state.saving) == ((DAMAGED,), True)
    assert scores(tmp_path) == scores(copied(tmp_path)) == [1, 3]


def test_moving_the_store_away_begins_afresh(tmp_path, copied):
    with box_on(tmp_path, QUICK) as box:
        finish(box)
    (tmp_path / FILE).rename(tmp_path / "away")
    with box_on(tmp_path) as box:
        assert box.state.notices == ()
    assert scores(tmp_path) == scores(copied(tmp_path)) == []
