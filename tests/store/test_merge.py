"""A store that knows more than the program: it could not be read at first, or has been written since."""

import errno
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest

from sandless.box.records import Records
from sandless.store import history
from sandless.store.store import Snapshot, Store
from tests.store.party import (
    NEXT_SOUND,
    QUICK,
    QUIT,
    SAVE_FORMATS,
    box_on,
    files,
    finish,
    load,
    press,
    saving_only_when_shown,
)

ARTICULATE = "--game articulate --cards box --players 7"


def cards_seen(folder):
    records, match = load(folder)
    return set().union(*(records.leave(match) if match else records).seen.values())


@contextmanager
def box_that_could_not_read(folder, flags=""):
    with ExitStack() as stack:
        with patch("sandless.store.store.reading", side_effect=OSError(errno.EIO, "Input/output error")):
            box = stack.enter_context(box_on(folder, flags))
        yield box


@pytest.fixture
def used(tmp_path):
    """Holds a best score of 3, a chosen sound, options for both games, cards seen and a game under way."""
    with box_on(tmp_path, QUICK) as box:
        press(box, NEXT_SOUND)
        finish(box, words=2)
    with box_on(tmp_path, ARTICULATE) as box:
        box.play("correct; correct; correct")
    return tmp_path


def test_a_start_that_could_not_read_wipes_nothing_that_was_remembered(used):
    before, seen = load(used).records, cards_seen(used)
    with box_that_could_not_read(used, QUICK + " --seed 2") as box:
        assert box.state.navigation.records.bests == {}
        subjects = {row["subject"] for row in finish(box, words=1)["rows"]}
        box.play("dispute")
    after = load(used).records
    assert (after.volume, after.choices, after.bests) == (before.volume, before.choices, before.bests)
    assert cards_seen(used) >= seen | subjects
    assert [game.score for game in history.read(used)] == [1, 3]


def test_a_game_begun_without_the_cards_seen_does_not_wipe_them_when_it_is_reopened(used):
    seen = cards_seen(used)
    with box_that_could_not_read(used, QUICK + " --seed 2") as box:
        box.play("correct")
    with box_on(used) as box:
        box.play("pass; pass; pass; correct; correct")
    assert cards_seen(used) >= seen


def test_a_game_that_could_not_be_read_is_kept_until_another_is_played(used):
    with box_that_could_not_read(used) as box:
        assert box.play("pass; correct; dispute")["screen"] == "menu"
    with box_on(used) as box:
        assert box.play()["words"] == 2


def test_a_box_that_is_only_switched_on_and_off_writes_nothing(used):
    before = files(used)
    with box_on(used) as box:
        box.play("wait 60")
    assert files(used) == before


def test_a_reshuffle_forgets_only_the_cards_that_this_program_knew(tmp_path):
    ours, other = (Store(tmp_path, SAVE_FORMATS, lambda _: None) for _ in range(2))
    for store, cards in (ours, "abc"), (other, "x"), (ours, "ad"):
        store.save(Snapshot(Records(seen={"Nature": frozenset(cards)})))
        store.close()
    assert load(tmp_path).records.seen == {"Nature": set("adx")}


def test_quitting_discards_the_game_even_if_the_store_was_reopened_meanwhile(used):
    with saving_only_when_shown(), box_on(used) as box:
        box.play("correct")
        (used / "sandless.sqlite3").rename(used / "copy")
        (used / "sandless.sqlite3").write_bytes((used / "copy").read_bytes())
        box.play(QUIT)
    assert load(used).match is None
