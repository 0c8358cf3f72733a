"""One box at a time uses a state folder."""

import shutil
import subprocess
import sys
from unittest.mock import patch

import pytest

from sandless.backend import Fault
from sandless.cli import main
from sandless.store.folder import claim
from sandless_sim import cli as simulator
from tests.store.party import QUICK, box_on, files, finish, saving_only_when_shown


def check_it_is_held(folder):
    with pytest.raises(Fault, match="another sandless"), claim(folder):
        pass


@pytest.mark.parametrize("flags", ["--script -", "--no-window --web 127.0.0.1:8000"])
def test_a_second_box_exits_1_with_the_cure_before_it_writes_or_listens(tmp_path, flags, capsys):
    no_pages = patch("sandless.cli.pages.Pages", side_effect=AssertionError)
    with saving_only_when_shown(), no_pages, box_on(tmp_path, QUICK) as first:
        first.play("correct")
        before = files(tmp_path)
        assert simulator.main([*flags.split(), "--game", "timer", "--state-dir", str(tmp_path)]) == 1
        assert files(tmp_path) == before
        first.play("correct")
        assert first.state.saving
    (line,) = capsys.readouterr().err.splitlines()
    assert all(part in line for part in (str(tmp_path), "Stop the other one", "--state-dir"))


def test_the_lock_is_held_until_the_box_stops_even_while_it_is_not_saving(tmp_path):
    read_only = patch("sandless.store.database.check_writable", side_effect=PermissionError)
    with read_only, box_on(tmp_path) as box:
        assert not box.state.saving
        check_it_is_held(tmp_path)
    with claim(tmp_path):
        pass


def test_a_folder_that_is_made_late_or_made_again_is_locked_then(tmp_path):
    folder = tmp_path / "in the way" / "state"
    folder.parent.touch()
    with saving_only_when_shown(), box_on(folder, QUICK) as box:
        box.play()
        assert not box.state.saving
        for clear_the_way in folder.parent.unlink, lambda: shutil.rmtree(folder):
            clear_the_way()
            box.play("correct")
            assert box.state.saving
            check_it_is_held(folder)


@pytest.mark.parametrize("command", ["history", "check"])
def test_commands_that_only_read_work_beside_a_running_box(tmp_path, command):
    with box_on(tmp_path, QUICK) as box:
        finish(box)
        box.play()
        assert main([command, "--state-dir", str(tmp_path)]) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="has no exec")
def test_a_box_that_restarts_by_exec_does_not_refuse_itself(tmp_path):
    program = """if True:
        import os, pathlib, sys
        from sandless.store.folder import claim
        with claim(pathlib.Path(sys.argv[1])):
            if len(sys.argv) == 2:
                os.execv(sys.executable, [*sys.orig_argv, "again"])
    """
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True)
