"""A store that the box has not read is never overwritten by a box that knows nothing."""

import errno
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest

from sandless.files.state_files import RECORDING
from sandless.store import history
from tests.store.party import (
    NEXT_SOUND,
    QUICK,
    QUIT,
    box_on,
    files,
    finish,
    lay_out,
    load,
    press,
    saving_only_when_shown,
)

ARTICULATE = "--game articulate --cards box --players 7"


@contextmanager
def box_that_could_not_read(folder, flags=""):
    with ExitStack() as stack:
        with patch("sandless.store.database.reading", side_effect=OSError(errno.EIO, "Input/output error")):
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


def test_a_store_that_could_not_be_read_is_left_untouched_until_a_restart(used, capsys):
    before = files(used)
    with box_that_could_not_read(used, QUICK) as box:
        finish(box, words=1)
        box.play("dispute")
        assert not box.state.saving
    assert files(used) == before
    assert "(Input/output error), and is left untouched until a restart" in capsys.readouterr().err
    with box_on(used) as box:
        assert (box.play()["words"], box.state.saving) == (2, True)


def test_saving_begins_once_an_unread_store_is_moved_away(used):
    with saving_only_when_shown(), box_that_could_not_read(used, QUICK) as box:
        finish(box, words=1)
        (used / "sandless.sqlite3").rename(used / "away")
        box.play()
        assert box.state.saving
    assert [game.score for game in history.read(used)] == [1]


def test_a_store_that_appears_after_the_start_is_left_untouched(used, tmp_path_factory):
    folder, before = tmp_path_factory.mktemp("late") / "in the way" / "state", files(used)
    folder.parent.touch()
    with saving_only_when_shown(), box_on(folder, QUICK) as box:
        folder.parent.unlink()
        folder.parent.mkdir()
        lay_out(folder, before)
        box.play("correct")
        assert not box.state.saving
    assert files(folder) == before


def test_a_box_that_is_only_switched_on_and_off_writes_only_its_recording(used):
    before = files(used)
    with box_on(used) as box:
        box.play("wait 60")
    assert {name for name, data in files(used).items() if data != before.get(name)} == {RECORDING}


def test_quitting_discards_the_game_even_if_the_store_was_reopened_meanwhile(used):
    with saving_only_when_shown(), box_on(used) as box:
        box.play("correct")
        (used / "sandless.sqlite3").rename(used / "copy")
        (used / "sandless.sqlite3").write_bytes((used / "copy").read_bytes())
        box.play(QUIT)
    assert load(used).match is None
