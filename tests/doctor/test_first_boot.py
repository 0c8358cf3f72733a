"""Which starts of an installed box count as its first."""

import pytest

from sandless.cli.self_test import is_first_boot
from sandless.files.state_files import LEARNT
from tests.moves import ARTICULATE, QUIT, WIN
from tests.scripted import open_box


def use(folder, flags="", script=""):
    with open_box(flags, None, folder) as box:
        box.play(script)


def test_it_is_still_the_first_after_a_boot_in_which_the_test_never_ended(tmp_path):
    assert is_first_boot(tmp_path)
    use(tmp_path)
    assert is_first_boot(tmp_path)


def test_a_box_that_has_run_before_is_not_new_though_nobody_played(tmp_path):
    use(tmp_path)
    assert not is_first_boot(tmp_path)


@pytest.mark.parametrize(
    "script", ["correct", WIN + "wait 2; correct;" + QUIT], ids=["under way", "finished"]
)
def test_nor_is_one_that_has_had_a_game_since(tmp_path, script):
    assert is_first_boot(tmp_path)
    use(tmp_path, ARTICULATE, script)
    assert not is_first_boot(tmp_path)


def test_nor_is_one_with_answers(tmp_path):
    (tmp_path / LEARNT).write_text("buzzer: {kind: active}")
    assert not is_first_boot(tmp_path)


def test_nor_is_one_that_could_not_remember_having_asked(tmp_path):
    (tmp_path / "state").write_text("a file in the folder's place")
    assert not is_first_boot(tmp_path / "state")
