"""The loop itself, on a backend whose waits end when a test says."""

import signal
import sys
import threading
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from sandless.backend import MILLISECOND, SECOND, Button, Edge, Signal
from sandless.box.lobby import Dealt
from sandless.box.report import report
from sandless.box.state import SHUFFLING
from sandless.decks.shelf import Shelf
from sandless.gamekit.sounds import TUNES, Sound
from sandless_sim.player import VirtualBackend
from tests.scripted import gather

DEAL_TIMEOUT = 30  # real seconds, which only a failing test waits for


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


class SlowToDeal(Punctual):
    """Lets the dealer go on only after 10 s of the loop's time, and then hands over what it posts."""

    def __init__(self, presses):
        super().__init__(presses, late=0)
        self.may_deal, self._from_dealer, self._is_over = threading.Event(), SimpleQueue(), False

    def post(self, event):
        self._from_dealer.put(event)

    def wait(self, until):
        if self._edges or until < 10 * SECOND:
            return super().wait(until)
        if self._is_over:
            return [Signal.STOP], self.now()
        self.may_deal.set()
        event = self._from_dealer.get(timeout=DEAL_TIMEOUT)
        self._is_over = isinstance(event.message, Dealt)
        return [event], self.now()


class Stopped(Punctual):
    """Gets no processor for a while. The edges of that time then come together, with their own dates."""

    def __init__(self, presses, at, lasts):
        super().__init__(presses, late=0)
        self._stop = at * SECOND, round((at + lasts) * SECOND)

    def wait(self, until):
        if not self._stop or min([until, *(edge.at for edge in self._edges)]) <= self._stop[0]:
            return super().wait(until)
        self._now, self._stop = self._stop[1], None
        missed = [edge for edge in self._edges if edge.at <= self._now]
        del self._edges[: len(missed)]
        return missed, self._now


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)

    def run(backend, flags="--game articulate", config=None, watchers=()):
        with gather(flags, config).assemble(backend) as (daemon, _):
            daemon.watchers += watchers
            daemon.run()
        return report(daemon.timeline.present.navigation)

    return run


@pytest.mark.parametrize("late", [0, MILLISECOND // 5, 5 * MILLISECOND])
def test_stepping_ahead_neither_loses_a_press_nor_moves_the_buzzer(run, late):
    backend = Punctual([1, 10.25, 30.9], late)
    assert run(backend)["tally"] == 2
    assert [at for at, tune in backend.played if tune == TUNES[Sound.TIMEOUT]] == [31 * SECOND + late]


@pytest.mark.parametrize("meanwhile", [[], [12, 13, 14]])
def test_a_loop_that_stood_still_pauses_the_game_where_it_stopped(run, meanwhile):
    shown = run(backend := Stopped([1, 3, *meanwhile], at=10, lasts=30))
    assert (shown["screen"], shown["remaining"], shown["words"]) == ("paused", 21, 1)
    assert TUNES[Sound.TIMEOUT] not in [tune for _, tune in backend.played]


def test_a_short_stall_counts_every_press_that_was_in_time(run):
    assert run(Stopped([1, 3, 29, 30.9, 31.2], at=28, lasts=4.9))["tally"] == 3


def test_a_stall_between_turns_pauses_only_if_it_kept_a_press_waiting(run):
    assert run(Stopped([], at=10, lasts=30))["screen"] == "ready"
    shown = run(Stopped([12], at=10, lasts=30))
    assert (shown["screen"], shown["remaining"]) == ("paused", None)


def test_a_sleep_that_stops_the_loops_own_clock_pauses_a_turn_too(run, monkeypatch):
    backend = Punctual([1], late=0)

    def uptime():
        return backend.now() / SECOND + 600 * (backend.now() > 10 * SECOND)

    monkeypatch.setattr("sandless.wall_clock.uptime", uptime)
    monkeypatch.setattr("sandless.wall_clock.time", SimpleNamespace(time=uptime))
    shown = run(backend)
    assert (shown["screen"], shown["remaining"]) == ("paused", 21)


def test_the_loop_goes_on_stepping_while_a_deal_is_held_up(run, monkeypatch, folder):
    backend, steps, dealers, deal = SlowToDeal([1, 2, 4, 5]), [], [], Shelf.deal

    def held_up(shelf, dealing):
        dealers.append(threading.current_thread())
        assert backend.may_deal.wait(DEAL_TIMEOUT)
        return deal(shelf, dealing)

    def watch(step):
        if not backend.may_deal.is_set():
            steps.append(step.state)

    monkeypatch.setattr(Shelf, "deal", held_up)
    config = folder.write("box.yaml", "articulate: {names: [Ada, Ben], handicaps: {Ben: {cards: kids}}}")
    shown = run(backend, "", config, [watch])

    waiting = [state for state in steps if state.navigation.dealing]
    assert waiting[0].now < 3 * SECOND < 5 * SECOND < waiting[-1].now
    assert (waiting[0].notice, waiting[-1].notice) == (None, SHUFFLING)
    assert [dealer is threading.current_thread() for dealer in dealers] == [False]
    assert (shown["game"], shown["screen"]) == ("articulate", "ready")  # the presses meanwhile began no turn
