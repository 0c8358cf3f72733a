"""Fishbowl's code stays out of the launch, and is still found by a replay."""

import subprocess
import sys

from sandless.recording.file import copy_out
from tests.store.party import box_on

LAUNCH = """
import sys
from sandless.assembly import load_files
load_files(None)
print(*sorted(name.rpartition(".")[2] for name in sys.modules if ".fishbowl." in name))
"""
REPLAY = """
import pathlib, sys
from sandless.recording.replay import Replay
replay = Replay.load(pathlib.Path(sys.argv[1]))
print(*replay.painter.canvas(replay.state_at(replay.length)).text)
"""


def printed_by(*arguments):
    return subprocess.check_output([sys.executable, "-c", *arguments], text=True).split()


def test_a_launch_imports_only_its_settings():
    assert printed_by(LAUNCH) == ["settings"]


def test_a_process_that_has_never_played_it_can_replay_it(tmp_path):
    with box_on(tmp_path / "state", "--game fishbowl") as box:
        shown = box.play("correct; correct; dispute; wait 47")
    copy_out(tmp_path / "state", tmp_path / "copy")
    assert printed_by(REPLAY, tmp_path / "copy") == " ".join(shown["text"]).split()
