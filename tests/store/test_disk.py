"""Disks that are slow, full, read-only or gone, and then mended."""

import ctypes
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from sandless.store import history, saver
from sandless.store.database import FILE
from sandless.store.store import Store
from tests.store.party import (
    NEXT_SOUND,
    QUICK,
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
from tests.virtual_pi import wait_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="limits a process as only Linux can")

DROP_FROM_BOUNDING_SET, OVERRIDE_PERMISSIONS, READ_ANYTHING = 24, 1, 2
# With printed cards and nothing said, each round is two empty turns, "it is over" and two tallies.
SILENT_ROUND = "correct; wait 10; correct; correct; correct"
SILENT_GAME = "; correct; ".join([SILENT_ROUND] * 4)


class Program:
    """A process of its own, to which permissions apply even if the tests run as root."""

    def __init__(self, name, *arguments, file_size=None):
        import resource  # Windows has none

        prctl = ctypes.CDLL(None).prctl

        def confine():
            for capability in OVERRIDE_PERMISSIONS, READ_ANYTHING:
                prctl(DROP_FROM_BOUNDING_SET, capability, 0, 0, 0)  # fails where it is not needed
            if file_size is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, resource.RLIM_INFINITY))

        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name(name), *arguments],
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},  # it would be cut short
            preexec_fn=confine,
            text=True,
            **pipes,
        )
        self.limit_files = lambda size=resource.RLIM_INFINITY: resource.prlimit(
            self.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
        )

    def play(self, script=""):
        print(script.replace(";", "\n"), "show", sep="\n", file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def is_marked(self):
        return any("not saving" in line.lower() for line in self.play()["text"])

    def end(self):
        output, log = self.process.communicate()
        assert (self.process.returncode, "Traceback" in log) == (0, False), log
        return output, log


@pytest.fixture
def simulator():
    with ExitStack() as stack:

        def start(folder, flags="", **limits):
            program = Program(
                "sandless-sim", "--script", "-", "--state-dir", folder, *flags.split(), **limits
            )
            stack.enter_context(program.process)
            return program

        yield start


@pytest.fixture(params=["stopped", "unplugged"])
def used(request, tmp_path):
    """Holds one result, and a game of Password with printed cards on its first `ready`."""
    with box_on(tmp_path / "made", "--game password --cards printed --seconds 3") as box:
        finish(box, words=2)
        box.play("correct")
        unplugged = files(tmp_path / "made")
    return lay_out(
        tmp_path / "state", unplugged if request.param == "unplugged" else files(tmp_path / "made")
    )


def permit(folder, writing):
    for path in folder.iterdir():
        path.chmod(0o644 if writing else 0o444)
    folder.chmod(0o755 if writing else 0o555)


def check_nothing_is_lost(box, folder, mend):
    assert box.play(f"correct; {SILENT_GAME}")["screen"] == "over"
    remaining = box.play("wait 2; correct; correct; wait 1")["remaining"]
    assert box.is_marked()
    mend()
    assert not box.is_marked()
    _, log = box.end()
    assert [line.split(" to ")[0] for line in log.splitlines()] == ["not saving", "saving"]
    assert [game.result for game in history.read(folder)] == ["draw", "A"]
    with box_on(folder) as reopened:
        assert (reopened.play()["remaining"], reopened.state.notices) == (remaining, ())


@on_linux
def test_a_box_started_on_a_full_disk_reopens_its_game_and_loses_nothing(used, simulator):
    box = simulator(used, file_size=0)
    assert (box.play()["screen"], box.is_marked()) == ("paused", True)
    check_nothing_is_lost(box, used, box.limit_files)


@on_linux
def test_a_disk_that_fills_during_a_game_loses_nothing(used, simulator):
    box = simulator(used)
    assert not box.is_marked()
    box.limit_files(3000)
    check_nothing_is_lost(box, used, box.limit_files)


@on_linux
def test_a_box_in_a_read_only_folder_reopens_its_game_and_loses_nothing(used, simulator):
    permit(used, writing=False)
    box = simulator(used)
    assert (box.play()["screen"], box.is_marked()) == ("paused", True)
    check_nothing_is_lost(box, used, lambda: permit(used, writing=True))


@on_linux
def test_a_read_only_file_is_mended_by_making_that_one_file_writable(used, simulator):
    (used / FILE).chmod(0o444)
    box = simulator(used)
    assert box.is_marked()
    check_nothing_is_lost(box, used, lambda: (used / FILE).chmod(0o644))


@on_linux
def test_history_reads_a_read_only_folder(used):
    permit(used, writing=False)
    before = files(used)
    output, _ = Program("sandless", "history", "--json", "--state-dir", used).end()
    assert ([game["result"] for game in json.loads(output)], files(used)) == (["A"], before)


@on_linux
@pytest.mark.parametrize(("command", "exit_code"), [("history", 1), ("check", 0)])
def test_a_user_who_may_not_read_the_folder_is_told_to_use_sudo(tmp_path, command, exit_code):
    (tmp_path / "state").mkdir(0)
    process = Program("sandless", command, "--state-dir", tmp_path / "state").process
    assert ("Try it with sudo." in process.communicate()[1], process.returncode) == (True, exit_code)


@on_linux
@pytest.mark.parametrize("writable", [True, False])
def test_history_reads_what_a_running_box_has_just_saved(used, simulator, writable):
    box = simulator(used)
    box.play(f"correct; {SILENT_GAME}")
    permit(used, writable)
    output, _ = Program("sandless", "history", "--json", "--state-dir", used).end()
    assert [game["result"] for game in json.loads(output)] == ["draw", "A"]
    box.play("wait 2; correct")
    assert not box.is_marked()


def test_saving_resumes_by_itself_once_the_folder_can_be_created(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(saver, "RETRY", 0.02)
    folder = tmp_path / "in the way" / "state"
    folder.parent.touch()
    with box_on(folder, QUICK) as box:
        finish(box)
        box.play("correct")
        assert not box.state.saving
        folder.parent.unlink()
        wait_until(lambda: press(box, "wait 0") and box.state.saving, what="the mark to go")
        assert (len(history.read(folder)), load(folder).match.game) == (1, "password")
    assert str(folder) in capsys.readouterr().err


@pytest.mark.parametrize("name", ["", FILE, f"{FILE}-wal"])
def test_a_store_deleted_during_a_game_is_written_again(tmp_path, name):
    folder = tmp_path / "state"
    with saving_only_when_shown(), box_on(folder, QUICK) as box:
        box.play(f"{NEXT_SOUND}; correct; wait 6; correct")
        (folder / name).unlink() if name else shutil.rmtree(folder)
        box.play("correct")
        records, match, *_ = load(lay_out(tmp_path / "unplugged", files(folder)))
        assert (records, plain(match)) == (
            as_reopened(box.state.navigation),
            plain(box.state.navigation.match),
        )


def test_a_write_that_fails_after_it_reached_the_disk_records_its_result_once(tmp_path, monkeypatch):
    write, failures = history.Results.write, [sqlite3.OperationalError("disk I/O error")]

    def commit_but_report_failure(results, database):
        write(results, database)
        if results.unwritten and failures:
            database.commit()
            raise failures.pop()

    monkeypatch.setattr(history.Results, "write", commit_but_report_failure)
    with box_on(tmp_path, QUICK) as box:
        finish(box)
        box.play()
    assert (failures, len(history.read(tmp_path))) == ([], 1)


def test_a_whole_game_is_played_while_one_write_hangs(tmp_path, monkeypatch):
    save, hanging, freed, outcomes = Store.save, threading.Event(), threading.Event(), []

    def hang(*arguments):
        hanging.set()
        outcomes.append(freed.wait(60))
        save(*arguments)

    with box_on(tmp_path, QUICK) as box:
        monkeypatch.setattr(Store, "save", hang)
        press(box, "correct")
        assert hanging.wait(60)
        finish(box, words=1)
        press(box, "correct")
        freed.set()
    assert all(outcomes)
    assert [game.result for game in history.read(tmp_path)] == ["A"]
