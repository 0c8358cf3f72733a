"""Damage costs only the rows that it hits. SANDLESS_FLIPS says how many bits to try, and prints counts."""

import errno
import os
import shutil
from collections import Counter
from contextlib import closing
from random import Random
from unittest.mock import patch

import pytest

from sandless.cli import main
from sandless.store import checksums, history
from sandless.store.database import FILE, GOOD_COPY, MIGRATIONS, PAGE, open_to_write
from sandless.store.recovery import recover
from sandless.store.store import DAMAGED, TOO_NEW
from tests.store.party import (
    KINDS,
    NEXT_SOUND,
    QUICK,
    TABLES,
    all_rows,
    box_on,
    files,
    finish,
    lay_out,
    load,
    plain,
    play_at_random,
    press,
    recount,
    saving_only_when_shown,
)

ASIDE = "sandless.damaged-1.sqlite3"
TRIALS = int(os.environ.get("SANDLESS_FLIPS", "40"))
GAMES = 20


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Twenty finished games, a record that only a later release knows, and a game under way."""
    folder = tmp_path_factory.mktemp("sound")
    with saving_only_when_shown(), box_on(folder, QUICK) as box:
        press(box, NEXT_SOUND)
        for number in range(GAMES):
            finish(box, words=number % 4)
            box.play()
            box.play("correct")
    with saving_only_when_shown(), box_on(folder, "--game articulate --cards box") as box:
        for _ in range(25):
            box.play("correct")
        recount(box)  # a script ends a game in no time, so its date may be just before tonight began
    with closing(open_to_write(folder / FILE)) as database, database:
        checksums.put(database, "memory", "trophies", ["cup"])
    (folder / GOOD_COPY).unlink()
    with box_on(folder):  # makes it again, with that record
        pass
    return folder


def flipped(content, place, bit=1):
    return content[:place] + bytes([content[place] ^ bit]) + content[place + 1 :]


def after_damage(folder, content, copy=None):
    """Switches a box on and off. Gives it, once it is proved that the damaged file was kept."""
    with box_on(lay_out(folder, {FILE: content} | ({GOOD_COPY: copy} if copy else {}))) as box:
        box.play()
    assert (box.state.notices, box.state.saving) == ((DAMAGED,), True)
    assert (folder / ASIDE).read_bytes() == content
    return box


def test_a_sound_store_is_recovered_whole_whatever_the_size_of_its_rows(tmp_path):
    with closing(open_to_write(tmp_path / FILE)) as database, database:
        for size in [*range(4030, 4070), *range(8110, 8160), 0, 5000, 100_000]:
            checksums.put(database, "memory", str(size), "x" * size)
        written = list(checksums.rows(database, "memory"))
    with closing(recover(tmp_path / FILE)) as database:
        assert list(checksums.rows(database, "memory")) == written


@pytest.mark.parametrize("kind", KINDS[:3])
def test_a_recovery_brings_back_nothing_that_was_undone_or_replaced(tmp_path, kind):
    chance = Random(1)
    with saving_only_when_shown(), box_on(tmp_path / "state", kind) as box:
        for number in range(30):
            for _ in range(5):
                play_at_random(box, chance, 2)
                box.play()
            copy = lay_out(tmp_path / str(number), files(tmp_path / "state"))
            with closing(recover(copy / FILE)) as database:
                found = {(table, *row[:2]) for table in TABLES for row in checksums.rows(database, table)}
            assert found == all_rows(copy), number


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda good: bytes(PAGE) + good[PAGE:], id="the header and the schema"),
        pytest.param(lambda good: flipped(good, 16, 0x30), id="the page size"),
        pytest.param(lambda good: good.replace(b"TABLE results", b"TABLE resultz"), id="a table's name"),
        pytest.param(lambda good: good[:PAGE] + bytes(2 * PAGE) + good[3 * PAGE :], id="a root and an index"),
        *(
            pytest.param(
                lambda good, at=at: flipped(good, good.index(b'{"date"') // PAGE * PAGE + at, 4), id=name
            )
            for at, name in [(0, "a page's type"), (4, "a page's count of rows")]
        ),
    ],
)
def test_damage_to_the_structure_costs_no_row(tmp_path, sound, spoil):
    box = after_damage(tmp_path / "state", spoil(files(sound)[FILE]))
    assert plain(box.state.navigation.match) == plain(load(sound).match)
    assert all_rows(tmp_path / "state") == all_rows(sound)
    assert history.read(tmp_path / "state") == history.read(sound)


def spoilt_row(sound, table, key):
    """Flips a bit near the start of the row's JSON, and of any outdated copy of it."""
    (text,) = (text.encode()[:450] for *row, text in all_rows(sound) if row == [table, key])
    return files(sound)[FILE].replace(text, flipped(text, 2))


def test_damage_to_a_step_costs_that_much_undo(tmp_path, sound):
    after_damage(tmp_path / "state", spoilt_row(sound, "steps", 20))
    match, numbers = load(tmp_path / "state").match, []
    while match.past:
        match, numbers = match.undo(), [*numbers, match.past.number]
    assert numbers == [25, 24, 23, 22, 21]
    assert {row[0] for row in all_rows(sound) ^ all_rows(tmp_path / "state")} == {"steps"}


def test_damage_to_the_setup_costs_only_that_game(tmp_path, sound):
    after_damage(tmp_path / "state", spoilt_row(sound, "game", "setup"))
    assert all_rows(tmp_path / "state") == {row for row in all_rows(sound) if row[0] in ("results", "memory")}


def test_damaged_bests_are_worked_out_again_from_the_history(tmp_path, sound):
    after_damage(tmp_path / "state", spoilt_row(sound, "memory", "bests"))
    assert load(tmp_path / "state").records == load(sound).records


def test_the_log_of_a_file_with_no_header_is_recovered_too(tmp_path, sound):
    with saving_only_when_shown(), box_on(shutil.copytree(sound, tmp_path / "on")) as box:
        box.play()
        box.play("correct; correct; correct")
        unplugged = files(tmp_path / "on")
    unplugged[FILE] = bytes(100) + unplugged[FILE][100:]
    with box_on(lay_out(tmp_path / "state", unplugged)) as reopened:
        reopened.play()
    assert plain(load(tmp_path / "state").match) == plain(box.state.navigation.match)
    assert files(tmp_path / "state")[f"{ASIDE}-wal"] == unplugged[f"{FILE}-wal"]


def test_history_lists_what_a_damaged_store_still_holds_and_leaves_it_there(tmp_path, sound, capsys):
    damaged = {FILE: flipped(files(sound)[FILE], 0)}
    folder = lay_out(tmp_path / "state", damaged)
    assert main(["history", "--state-dir", str(folder)]) == 0
    assert "damaged" in capsys.readouterr().err
    assert (history.read(folder), files(folder)) == (history.read(sound), damaged)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda good: b"", id="emptied"),
        pytest.param(lambda good: Random(1).randbytes(len(good)), id="noise"),
        pytest.param(lambda good: good[: len(good) // 2], id="cut in half"),
    ],
)
def test_the_good_copy_has_the_history_and_the_records_but_gives_no_stale_game(tmp_path, sound, spoil):
    after_damage(tmp_path / "state", spoil(files(sound)[FILE]), files(sound)[GOOD_COPY])
    assert history.read(tmp_path / "state") == history.read(sound)
    assert load(tmp_path / "state") == (load(sound).records, None, None, {})


def test_with_no_good_copy_no_bit_of_a_pages_header_costs_a_finished_game(tmp_path, sound):
    content = files(sound)[FILE]
    start = content.index(b'{"date"') // PAGE * PAGE
    for bit in range(64):
        (tmp_path / FILE).write_bytes(flipped(content, start + bit // 8, 1 << bit % 8))
        with closing(recover(tmp_path / FILE)) as database:
            assert len(checksums.read(database, "results")) == GAMES, bit


def test_with_no_good_copy_a_lost_page_costs_only_the_games_on_it(tmp_path, sound):
    content = files(sound)[FILE]
    start = content.index(b'{"date"') // PAGE * PAGE
    after_damage(tmp_path / "state", content[:start] + bytes(PAGE) + content[start + PAGE :])
    assert len(history.read(tmp_path / "state")) == GAMES - content[start : start + PAGE].count(b'{"date"')


def test_an_older_stores_rows_are_migrated_as_they_are_recovered(tmp_path, sound, monkeypatch):
    script = "UPDATE results SET json = replace(json, 'draw', 'tie'); UPDATE results SET crc = crc(key, json)"
    monkeypatch.setattr("sandless.store.database.MIGRATIONS", (*MIGRATIONS, script))
    after_damage(tmp_path / "state", flipped(files(sound)[FILE], 0))
    assert {game.result for game in history.read(tmp_path / "state")} == {"A", "tie"}


@pytest.mark.parametrize("step", ["sandless.store.database.write_copy", "os.rename", "pathlib.Path.rename"])
def test_a_recovery_that_is_cut_short_is_finished_at_the_next_start(tmp_path, sound, step):
    folder = lay_out(tmp_path / "state", {FILE: flipped(files(sound)[FILE], 0)})
    failing = patch(step, side_effect=OSError(errno.EIO, "Input/output error"))
    with failing, saving_only_when_shown(), box_on(folder) as box:
        box.play()
        assert not box.state.saving
        cut = files(folder)
    with box_on(lay_out(tmp_path / "cut", cut)) as box:
        box.play()
    assert all_rows(tmp_path / "cut") == all_rows(sound)


@pytest.mark.parametrize("has_copy", [True, False], ids=["with a good copy", "from an older release"])
def test_a_flipped_bit_costs_no_finished_game_but_the_one_that_it_hits(tmp_path, sound, has_copy, capsys):
    copy = {GOOD_COPY: files(sound)[GOOD_COPY]} if has_copy else {}
    content, games, bests = files(sound)[FILE], history.read(sound), load(sound).records.bests
    in_use = [place for place, byte in enumerate(content) if byte]
    structure = [*range(100), *(page + at for page in range(PAGE, len(content), PAGE) for at in range(32))]
    counts = Counter()
    for seed in range(TRIALS):
        chance = Random(seed)
        place = chance.choice(in_use if seed % 2 else structure)
        folder = lay_out(
            tmp_path / str(seed), {FILE: flipped(content, place, 1 << chance.randrange(8)), **copy}
        )
        with box_on(folder) as box:
            box.play()
        if box.state.notices == (TOO_NEW,):
            assert 60 <= place < 64, seed
            counts["looked like a newer release's, and were left untouched"] += 1
            continue
        kept = history.read(folder)
        page = content[place // PAGE * PAGE :][:PAGE]
        assert box.state.saving, seed
        assert all(game in games for game in kept), seed
        assert GAMES - (b'{"date"' in page) <= len(kept) <= GAMES, seed
        assert kept == games or not has_copy, seed
        assert load(folder).records.bests == bests, seed
        counts["were moved aside"] += bool(box.state.notices)
        counts[f"lost {GAMES - len(kept)} finished games"] += 1
        counts["lost the game under way"] += load(folder).match is None
        shutil.rmtree(folder)
    capsys.readouterr()
    with capsys.disabled():
        if "SANDLESS_FLIPS" in os.environ:
            print(f"\nOf {TRIALS} stores:", *(f"{count} {what}" for what, count in counts.items()), sep="\n")
    assert counts["were moved aside"]
