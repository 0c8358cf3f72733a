"""`sandless-sim --replay`, with and without its window."""

import json
import os
import signal
from pathlib import Path

import pygame
import pytest

from sandless import cli
from sandless.backend import SECOND
from sandless.box.report import report
from sandless.recording.replay import Replay
from sandless_sim.cli import main
from sandless_sim.window.layout import TRACK, Layout
from sandless_sim.window.replayer import Replayer
from tests.sim.desk import layout, picture, post, tap

SCRIPT = "wait 1\ncorrect\nwait 2\ncorrect\ncorrect\nrestart\nwait 1\ndispute\nwait 4\npass\nshow"


@pytest.fixture
def last_shown(tmp_path, monkeypatch, capsys):
    """Records a game as `game.rec`, in the current folder."""
    monkeypatch.chdir(tmp_path)
    on_sigterm = signal.getsignal(signal.SIGTERM)
    Path("game.txt").write_text(SCRIPT)
    assert main(["--script", "game.txt", "--game", "articulate", "--state-dir", "state"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert cli.main(["recording", "game.rec", "--state-dir", "state"]) == 0
    capsys.readouterr()
    yield shown
    signal.signal(signal.SIGTERM, on_sigterm)


@pytest.fixture
def replayer(last_shown):
    with Replayer(Replay.load(Path("game.rec"))) as replayer:
        yield replayer


def after(replayer, *keys, seconds=0):
    tap(*keys)
    replayer.advance(0)
    replayer.advance(seconds * SECOND)
    shown = report(replayer.playhead.replay.state_at(replayer.playhead.position).navigation)
    return shown["screen"], shown["words"]


def test_with_no_window_it_prints_the_last_state_and_touches_nothing(last_shown, capsys, monkeypatch):
    Path("box.yaml").write_text("not: [settings")
    monkeypatch.setenv("CONFIGURATION_DIRECTORY", os.getcwd())
    monkeypatch.setenv("STATE_DIRECTORY", "unmade")
    assert main(["--replay", "game.rec", "--no-window"]) == 0
    assert capsys.readouterr() == (json.dumps(last_shown | {"sounds": []}) + "\n", "")
    assert not Path("unmade").exists()


@pytest.mark.parametrize("file", ["game.txt", "missing.rec"])
def test_a_file_that_is_no_recording_exits_2(last_shown, capsys, file):
    assert main(["--replay", file]) == 2
    assert capsys.readouterr().err.startswith(file)


@pytest.mark.parametrize(
    "flag",
    ["--script -", "--web 0", "--game timer", "--seed 0", "--config a", "--state-dir a"],
)
def test_a_flag_that_would_change_the_game_is_refused(capsys, flag):
    with pytest.raises(SystemExit, match="2"):
        main(["--replay", "game.rec", *flag.split()])
    assert f"Leave out {flag.split()[0]}." in capsys.readouterr().err


def test_it_plays_pauses_and_stops_at_the_end(replayer):
    assert after(replayer, seconds=2) == ("turn", 0)
    assert after(replayer, pygame.K_SPACE, seconds=60) == ("turn", 0)
    assert after(replayer, pygame.K_SPACE, seconds=60) == ("turn", 2)
    assert not replayer.playhead.is_playing
    assert after(replayer, pygame.K_SPACE) == ("ready", 0)


def test_it_steps_from_press_to_press_and_back(replayer):
    forwards = [after(replayer, pygame.K_RIGHT) for _ in range(3)]
    assert [words for _, words in forwards] == [0, 1, 2]
    assert [after(replayer, pygame.K_LEFT) for _ in range(3)] == [("turn", 1), ("turn", 0), ("ready", 0)]
    assert after(replayer, pygame.K_END, pygame.K_RIGHT, pygame.K_TAB) == ("turn", 2)


def test_the_time_line_follows_a_drag_until_the_button_comes_up(replayer):
    track = Layout(layout().size, has_time_line=True).place(TRACK)
    post(pygame.MOUSEBUTTONDOWN, pos=track.center, button=pygame.BUTTON_LEFT)
    assert after(replayer) == ("paused", 2)
    halfway = picture()
    post(pygame.MOUSEMOTION, pos=(0, 0))
    post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=pygame.BUTTON_LEFT)
    post(pygame.MOUSEMOTION, pos=track.midright)
    assert after(replayer) == ("ready", 0)
    assert picture() != halfway


def test_closing_the_window_ends_the_replay(replayer):
    post(pygame.QUIT)
    replayer.run()
