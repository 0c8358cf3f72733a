"""The loop itself, on a backend whose waits end when a test says."""

import signal
import sys
import threading

import pytest

from sandless.backend import MILLISECOND, SECOND, Button, Edge, Signal
from sandless.box.report import report
from sandless.gamekit.sounds import TUNES, Sound
from sandless_sim.player import VirtualBackend
from tests.scripted import gather


class Punctual(VirtualBackend):
    """Hands over each edge on time, and wakes `late` after it was asked to."""

    def __init__(self, presses, late):
        super().__init__()
        self.played, self._late = [], late
        self._edges = [
            Edge(Button.CORRECT, down, round(at * SECOND) + (not down) * 50 * MILLISECOND)
            for at in presses
            for down in (True, False)
        ]

    def wait(self, until):
        if self._edges and self._edges[0].at < until:
            edge = self._edges.pop(0)
            return [edge], super().wait(edge.at)[1]
        return [Signal.STOP] * (until > 60 * SECOND), super().wait(until + self._late)[1]

    def play(self, tune):
        self.played.append((self.now(), tune))


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)

    def run(backend):
        with gather("--game articulate").assemble(backend) as (daemon, _):
            daemon.run()
        return report(daemon.timeline.present.navigation)

    return run


@pytest.mark.parametrize("late", [0, MILLISECOND // 5, 5 * MILLISECOND])
def test_stepping_ahead_neither_loses_a_press_nor_moves_the_buzzer(run, late):
    backend = Punctual([1, 10.25, 30.9], late)
    assert run(backend)["tally"] == 2
    assert [at for at, tune in backend.played if tune == TUNES[Sound.TIMEOUT]] == [31 * SECOND + late]
