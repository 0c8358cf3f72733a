"""Whole games, played through the real command.

A script's first line gives its flags, and the comment on each `show` is part of what it must print.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

COMMAND = Path(sys.executable).with_name("sandless-sim")


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*/*.txt")), ids=lambda path: path.stem)
def test_a_whole_game_plays_to_its_end(script):
    flags, *lines = script.read_text().splitlines()
    played = subprocess.run([COMMAND, "--script", script, *flags.split()[1:]], capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")

    shows = [(number, line) for number, line in enumerate(lines, 2) if line.startswith("show")]
    for (number, line), printed in zip(shows, played.stdout.splitlines(), strict=True):
        wanted, shown = yaml.safe_load("{" + line.partition("#")[2] + "}"), json.loads(printed)
        assert {key: shown[key] for key in wanted} == wanted, f"{script.name}:{number}"
    assert shown["screen"] == "over"
