"""When the box asks root for a report, and what it then shows."""

import os
import socket

import pytest

from sandless.backend import Signal
from sandless.hardware import reporting
from tests.virtual_pi import wait_until


@pytest.mark.parametrize(("press", "with_game"), [("correct", False), ("pass", True)])
def test_the_owner_chooses_whether_the_game_goes_too_and_a_second_press_asks_nothing_more(
    start, press, with_game
):
    box, asked = start(), []
    box.backend.write_report = asked.append
    assert "writing..." in box.play(f"choose Setup; choose Report; {press}; correct; correct")["text"]
    assert asked == [with_game]
    box.backend.post(Signal.REPORTED)
    assert "writing..." not in box.play("wait 1")["text"]


@pytest.mark.parametrize(
    ("with_game", "files", "notice"),
    [
        (False, "report\n", reporting.WRITTEN),
        (True, "report\nrecording\n", reporting.WRITTEN),
        (True, "report\n", reporting.NO_GAME),
        (False, "", reporting.FAILED),
    ],
)
def test_the_panel_says_how_it_went(monkeypatch, with_game, files, notice):
    monkeypatch.setenv(reporting.SOCKET, "unused")
    monkeypatch.setattr(reporting, "ask", lambda *_: files)
    reporting.request(with_game, (posted := []).append)
    wait_until(lambda: Signal.REPORTED in posted)
    assert posted == [notice, Signal.REPORTED]


@pytest.mark.virtual_pi
def test_a_box_with_no_panel_asks_for_one(wire):
    box = wire()
    box.pi.unplug_oled()
    with socket.create_server(path := os.fspath(box.pi.folder / "report"), family=socket.AF_UNIX) as unit:
        unit.settimeout(30)
        box.launch("run", env={reporting.SOCKET: path})
        with unit.accept()[0] as connection:
            assert connection.recv(100) == b"no-panel\n"
