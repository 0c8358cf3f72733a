"""Whole games, played through the real command. A script's first line gives its flags."""

import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = Path(sys.executable).with_name("sandless-sim")


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*/*.txt")), ids=lambda path: path.stem)
def test_a_whole_game_plays_to_its_end(script):
    flags, *lines = script.read_text().splitlines()
    played = subprocess.run([COMMAND, "--script", script, *flags.split()[1:]], capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert "expect screen over" in lines
