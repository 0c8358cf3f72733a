"""A kill leaves every write in place, and a power cut may not. These stand in for pulling a real plug."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from sandless.store import history
from sandless.store.database import FILE, open_to_write
from tests.store.party import (
    QUICK,
    UNDO,
    as_reopened,
    box_on,
    files,
    finish,
    lay_out,
    load,
    plain,
    press,
    saving_only_when_shown,
)

LOG = f"{FILE}-wal"
LOG_HEADER, FRAME = 32, 24 + 4096


def contents(folder):
    return plain(load(folder)), history.read(folder)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """The files of a box that is still on, and what it held each time that its log had a certain length."""
    folder, held = tmp_path_factory.mktemp("recording"), {}
    with box_on(folder, QUICK) as box:
        finish(box)
        press(box, "correct")
    with saving_only_when_shown(), box_on(folder) as box:
        box.play("correct; correct; wait 6")  # the turn settles the last result, which empties the log
        assert files(folder)[LOG] == b""
        held[0] = contents(folder)
        for script in ["correct", UNDO, "correct", "wait 5", "correct", "correct", "wait 6"]:
            box.play(script)
            held[len(files(folder)[LOG])] = contents(folder)
        assert len(held) == 8
        return files(folder), held


def cuts(log):
    ends = range(LOG_HEADER, len(log) + 1, FRAME)
    chance = Random(1)
    return [0, 1, *ends, *(end - 1 for end in ends), *(chance.randrange(len(log)) for _ in range(20))]


def test_the_store_uses_a_write_ahead_log_and_syncs_every_commit(tmp_path):
    with closing(open_to_write(tmp_path / FILE)) as database:
        settings = [database.execute(f"PRAGMA {name}").fetchone() for name in ("journal_mode", "synchronous")]
    assert settings == [("wal",), (2,)]  # 2 is FULL


def test_a_log_cut_short_anywhere_reopens_on_the_last_whole_write(tmp_path, recording):
    stored, held = recording
    for number, cut in enumerate(cuts(stored[LOG])):
        folder = lay_out(tmp_path / str(number), {**stored, LOG: stored[LOG][:cut]})
        assert contents(folder) == held[max(length for length in held if length <= cut)], cut
        if number % 5 == 0:
            with box_on(folder) as box:
                box.play("correct; correct")
                assert (box.state.saving, box.state.notices) == (True, ()), cut


def test_a_log_that_ends_in_rubbish_reopens_on_the_last_whole_write(tmp_path, recording):
    stored, held = recording
    for length in held:
        torn = stored[LOG][: length + 100].ljust(len(stored[LOG]), b"\xa5")
        assert contents(lay_out(tmp_path / str(length), {**stored, LOG: torn})) == held[length]


def test_a_cut_while_the_log_is_folded_into_the_file_loses_nothing(tmp_path, recording):
    stored, held = recording
    whole = lay_out(tmp_path / "whole", stored)
    with closing(sqlite3.connect(whole / FILE)) as database:
        database.execute("PRAGMA wal_checkpoint")
    folded = files(whole)[FILE]
    assert folded != stored[FILE]
    for cut in range(512, len(folded), 3 * 512):
        half = folded[:cut] + stored[FILE][cut:]
        assert contents(lay_out(tmp_path / str(cut), {**stored, FILE: half})) == held[max(held)], cut


@pytest.mark.parametrize("then", ["", UNDO, "correct; correct; wait 6; correct"])
def test_no_damage_to_the_log_changes_the_history_or_the_records(tmp_path, then):
    with saving_only_when_shown(), box_on(tmp_path / "state", QUICK) as box:
        box.play("correct")
        finish(box, words=2)
        box.play()
        for script in then.split(";"):
            box.play(script)
        stored, records = files(tmp_path / "state"), as_reopened(box.state.navigation)
    del stored[f"{FILE}-shm"]
    for place in range(0, len(stored[LOG]) + 1, FRAME):
        log = bytearray(stored[LOG] + b"\0")
        log[place] ^= 1
        folder = lay_out(tmp_path / str(place), {**stored, LOG: log})
        assert [game.score for game in history.read(folder)] == ([] if then == UNDO else [3])
        assert load(folder).records == records


def test_a_reader_leaves_the_log_of_a_store_that_is_just_being_made(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as writer:
        writer.executescript("PRAGMA journal_mode = WAL; PRAGMA cache_size = 1; BEGIN")
        writer.execute("CREATE TABLE spilled AS SELECT zeroblob(99999)")
        assert files(tmp_path)[LOG]
        assert history.read(tmp_path) == []
        assert files(tmp_path)[LOG]


def test_a_log_read_without_its_index_gives_the_same_and_changes_nothing(tmp_path, recording, monkeypatch):
    stored, held = recording
    monkeypatch.setattr("sandless.store.database._is_writable", lambda _: False)
    for length in held:
        found = {FILE: stored[FILE], LOG: stored[LOG][:length]}
        folder = lay_out(tmp_path / str(length), found)
        assert (contents(folder), files(folder)) == (held[length], found)
