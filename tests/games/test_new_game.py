"""A game is one folder: a copy of the timer's is a new game, and deleting it loses nothing else."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sandless
from sandless.settings.load import SHIPPED

SIMULATOR = "import sys, sandless_sim.cli; sys.exit(sandless_sim.cli.main())"


@pytest.fixture
def egg(tmp_path):
    """The folder of the new game, in a copy of the package."""
    package = shutil.copytree(Path(sandless.__file__).parent, tmp_path / "sandless")
    shutil.copytree(SHIPPED, package / "config", dirs_exist_ok=True)
    return shutil.copytree(package / "games" / "timer", package / "games" / "egg", dirs_exist_ok=True)


@pytest.fixture
def play(tmp_path):
    def play(flags, script):
        played = subprocess.run(
            [sys.executable, "-c", SIMULATOR, "--script", "-", "--state-dir", "state", *flags.split()],
            input=script.replace(";", "\n") + "\nshow\n",
            env={**os.environ, "PYTHONPATH": str(tmp_path)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert played.returncode == 0, played.stderr
        return json.loads(played.stdout)

    return play


def test_a_copy_of_a_games_folder_is_played_saved_and_resumed_under_its_own_name(tmp_path, egg, play):
    (tmp_path / "box.yaml").write_text("egg: {turn_seconds: 180}")
    shown = play("--game egg --config box.yaml", "correct; wait 9.5")
    assert (shown["game"], shown["remaining"], shown["text"][0]) == ("egg", 170, "Egg")
    shown = play("", "correct")
    assert (shown["game"], shown["screen"], shown["remaining"]) == ("egg", "turn", 169.5)
    assert play("--game timer --config box.yaml", "correct")["remaining"] == 59.5


def test_a_saved_game_whose_folder_has_gone_waits_for_it_while_saving_goes_on(tmp_path, egg, play):
    play("--game egg", "correct; wait 9.5")
    away = egg.rename(tmp_path / "away")
    assert "not saving" not in play("--game articulate", "correct; correct")["text"]
    assert play("", "")["words"] == 1
    play("", "pass; pass; pass; pass; correct; correct")
    away.rename(egg)
    assert (play("", "")["game"], play("", "")["remaining"]) == ("egg", 50)
