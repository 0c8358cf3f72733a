"""A store that is damaged is moved aside, and one from a newer release is left as it is."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from sandless.cli import main
from sandless.store import history
from sandless.store.database import FILE
from sandless.store.store import DAMAGED, TOO_NEW
from tests.store.party import QUICK, all_rows, box_on, files, finish, lay_out, load, plain, press

ASIDE = "sandless.damaged-1.sqlite3"
TRIALS = int(os.environ.get("SANDLESS_FLIPS", "40"))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A store with two results, and a game under way. It has no free page, where damage is harmless."""
    folder = tmp_path_factory.mktemp("sound")
    with box_on(folder, QUICK) as box:
        for words in (1, 2):
            finish(box, words)
            press(box, "correct")
        box.play("correct; wait 6; correct; correct; dispute")
    with closing(sqlite3.connect(folder / FILE)) as database:
        database.execute("VACUUM")
    return files(folder)[FILE]


def altered(folder, content, sql):
    with closing(sqlite3.connect(lay_out(folder, {FILE: content}) / FILE)) as database:
        database.executescript(sql)
    return folder


def play_on(folder):
    """Gives the notices shown at start-up, once it is proved that a new game can be saved."""
    with box_on(folder, "--game articulate") as box:
        box.play()
        notices = box.state.notices
        box.play("correct; correct")
        assert box.state.saving
    with box_on(folder) as box:
        assert (box.play()["words"], box.state.notices) == (1, ())
    return notices


def check_it_is_moved_aside(folder, capsys):
    before = (folder / FILE).read_bytes()
    assert play_on(folder) == (DAMAGED,)
    assert (folder / ASIDE).read_bytes() == before
    assert ASIDE in capsys.readouterr().err


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda good: Random(1).randbytes(len(good)), id="noise"),
        pytest.param(lambda good: bytes(len(good)), id="zeros"),
        pytest.param(lambda good: good[:100] + bytes(len(good) - 100), id="zeros after the header"),
        pytest.param(lambda good: good[:4096] + bytes(4096) + good[8192:], id="the history's page"),
        pytest.param(lambda good: good[:18] + b"\x09" + good[19:], id="marked read-only"),
        pytest.param(lambda good: good.replace(b'"turn"', b'"tern"'), id="a letter in a value"),
        pytest.param(lambda good: good.replace(b"bests", b"beets"), id="a letter in a key"),
        pytest.param(lambda good: good.replace(b"json", b"js\xffn", 1), id="a letter in the schema"),
        *(
            pytest.param(lambda good, end=end: good[:end], id=f"cut at {end}")
            for end in (1, 16, 99, 100, 4096, 10_000, -4096, -100)
        ),
    ],
)
def test_a_damaged_file_is_moved_aside_byte_for_byte(tmp_path, sound, spoil, capsys):
    check_it_is_moved_aside(lay_out(tmp_path / "state", {FILE: spoil(sound)}), capsys)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM game WHERE key = 'now'",
        "UPDATE steps SET json = x'ff'",
        "DROP TABLE results",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = -1",
    ],
)
def test_a_sound_database_with_the_wrong_contents_is_moved_aside(tmp_path, sound, sql, capsys):
    check_it_is_moved_aside(altered(tmp_path / "state", sound, sql), capsys)


@pytest.mark.parametrize("version", [0, 1])
def test_another_programs_database_is_moved_aside(tmp_path, version, capsys):
    sql = f"CREATE TABLE recipes (name); PRAGMA user_version = {version}"
    check_it_is_moved_aside(altered(tmp_path / "state", b"", sql), capsys)


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_a_folder_in_the_place_of_a_file_is_moved_aside(tmp_path, suffix):
    (tmp_path / f"{FILE}{suffix}").mkdir()
    (tmp_path / f"{FILE}{suffix}" / "keepsake").touch()
    assert play_on(tmp_path) == (DAMAGED,)
    assert (tmp_path / f"{ASIDE}{suffix}" / "keepsake").exists()


def test_a_damaged_store_takes_its_log_with_it_and_overwrites_no_earlier_one(tmp_path):
    folder = lay_out(tmp_path / "state", {ASIDE: b"first", FILE: b"second", f"{FILE}-wal": b"log"})
    play_on(folder)
    aside = {name: content for name, content in files(folder).items() if "damaged" in name}
    second = "sandless.damaged-2.sqlite3"
    assert aside == {ASIDE: b"first", second: b"second", f"{second}-wal": b"log"}


def test_an_empty_file_is_a_store_that_was_never_begun(tmp_path):
    assert play_on(lay_out(tmp_path / "state", {FILE: b""})) == ()


def test_a_changed_byte_in_one_result_costs_only_that_result(tmp_path, sound, capsys):
    folder = lay_out(tmp_path / "state", {FILE: sound.replace(b'"score":3', b'"score":9')})
    assert [game.score for game in history.read(folder)] == [1]
    assert "may be missing" in capsys.readouterr().err


def test_history_explains_a_damaged_store_and_leaves_it_there(tmp_path, capsys):
    folder = lay_out(tmp_path / "state", {FILE: b"noise"})
    assert main(["history", "--state-dir", str(folder)]) == 1
    assert "damaged" in capsys.readouterr().err
    assert files(folder) == {FILE: b"noise"}


def test_bytes_changed_anywhere_are_harmless_or_noticed_and_never_believed(tmp_path, sound, capsys):
    original = lay_out(tmp_path / "sound", {FILE: sound})
    saved, games, noticed = plain(load(original)), history.read(original), 0
    with box_on(tmp_path / "new"):  # a record that is lost may be written again as a new box has it
        pass
    rows, game = all_rows(original) | all_rows(tmp_path / "new"), load(original).match
    in_use = [place for place, byte in enumerate(sound) if byte]
    structure = [page + offset for page in range(0, len(sound), 4096) for offset in range(16)]
    for seed in range(TRIALS):
        chance, spoilt = Random(seed), bytearray(sound)
        for _ in range(chance.choice([1, 1, 2, 20])):
            place = chance.choice(chance.choice([in_use, structure, range(120), range(len(sound))]))
            spoilt[place] ^= 0 if 60 <= place < 64 else chance.randint(1, 255)  # the version reads as newer
        folder = lay_out(tmp_path / str(seed), {FILE: spoilt})
        assert main(["history", "--state-dir", str(folder)]) in (0, 1), seed
        with box_on(folder) as box:
            box.play()
        assert box.state.saving, seed
        if box.state.notices:
            assert (box.state.notices, (folder / ASIDE).read_bytes()) == ((DAMAGED,), spoilt), seed
            assert {key for _, key, _ in all_rows(folder) - rows} <= {"bests", "tonight", "now"}, seed
            if match := load(folder).match:  # `now` counts no steps if the latest was lost
                assert plain(match._replace(past=None)) == plain(game._replace(past=None)), seed
            noticed += 1
        else:
            assert plain(load(folder)) == saved, seed
        assert all(each in games for each in history.read(folder)), seed
        play_on(folder)
        shutil.rmtree(folder)
        capsys.readouterr()
    assert 0 < noticed < TRIALS


@pytest.fixture(params=["in the file", "in the log", "in the log, with no index"])
def newer(request, tmp_path, sound):
    """As a newer release leaves its store after a clean stop, or after a power cut."""
    made = lay_out(tmp_path / "made", {FILE: sound})
    with closing(sqlite3.connect(made / FILE)) as database:
        database.executescript("CREATE TABLE trophies (name); PRAGMA user_version = 2")
        cut = files(made)
    assert cut[FILE] == sound
    if request.param.endswith("index"):
        del cut[f"{FILE}-shm"]
    return lay_out(tmp_path / "state", files(made) if request.param == "in the file" else cut)


def test_a_newer_store_is_left_byte_for_byte_and_play_goes_on(newer, capsys):
    before = files(newer)
    with box_on(newer, QUICK) as box:
        box.play()
        assert (box.state.notices, box.state.saving) == ((TOO_NEW,), False)
        finish(box)
    assert main(["history", "--state-dir", str(newer)]) == 1
    assert capsys.readouterr().err.count("newer release") == 2
    assert files(newer) == before


def test_a_newer_version_that_was_never_committed_does_not_count(tmp_path, sound):
    made = lay_out(tmp_path / "made", {FILE: sound})
    with closing(sqlite3.connect(made / FILE)) as database:
        database.executescript("BEGIN; CREATE TABLE trophies (name); PRAGMA user_version = 2; COMMIT")
        log = files(made)[f"{FILE}-wal"]
    assert play_on(lay_out(tmp_path / "state", {FILE: sound, f"{FILE}-wal": log[:-1]})) == ()
