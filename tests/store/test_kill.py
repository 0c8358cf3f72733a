"""`kill -9` the real daemon at random moments. SANDLESS_KILLS says how often, and `-s` prints the worst.

What reopens is compared with a scripted box that is given the same edges with the same timestamps.
"""

import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from sandless.backend import MILLISECOND, SECOND, Button, Edge
from sandless.box.report import report
from sandless.store import history
from tests.store.party import KINDS, box_on, play_at_random
from tests.virtual_pi import DARK, VirtualPi, wait_until

pytestmark = pytest.mark.virtual_pi

KILLS = int(os.environ.get("SANDLESS_KILLS", "4"))
PINS = {Button.CORRECT: 17, Button.PASS: 27, Button.DISPUTE: 22}
OLDEST_PRESS_LOST, MOST_TIME_GAINED = 0.25, 1
TICK = SECOND // 10
# Seconds from the last press to the kill: once it must be safe, as it is written, and when a clock has run
# on alone. None is a kill at start-up.
MOMENTS = [(0.25, 0.45), (0, 0.05), (1.1, 1.6), None, (0, 0.25), (0, 1), (0.02, 0.04), (0, 0.5)]


class Sight(NamedTuple):
    """What players could find in a box."""

    screens: list  # from now back to the first `ready`, by Undo
    results: list
    clock: int


class Loss(NamedTuple):
    press: float  # the age in seconds of the oldest press that is missing
    clock: float  # the seconds given back to a running clock


def sight(navigation, results):
    match, screens = navigation.match, []
    if match is None or match.play.result:  # a game that is over reopens on the menu
        return Sight([], [*results, *([match.play.result.outcome] if match else [])], 0)
    clock = match.clock
    while True:
        untimed = {name: each for name, each in vars(match.play).items() if name not in ("phase", "setup")}
        shown = report(navigation.go(match)) | {"remaining": None}
        screens.append((shown, untimed, match.past and match.past.action))
        if match.past is None:
            return Sight(screens, results, clock)
        match = match.undo()


def outcomes(folder):
    return [game.result for game in reversed(history.read(folder))]


def reopen(folder, spare):
    """From a copy, so that the next daemon finds the folder just as the kill left it."""
    shutil.rmtree(spare, ignore_errors=True)
    with box_on(shutil.copytree(folder, spare)) as box:
        assert box.play()["screen"] in ("paused", "menu")
        assert not box.state.notices
        return box.state.navigation, outcomes(spare)


def futures(navigation, results, edges, until):
    """Each sight from the last of these edges on, if no other were to come."""
    with box_on(None) as box:
        daemon = box.daemon
        daemon.timeline = daemon.timeline.begin(box.state._replace(navigation=navigation))
        now = min(edges[-1].at + MILLISECOND, until) if edges else 0  # an edge counts once it has lasted
        moments = [(edge.at, [edge]) for edge in edges] + [(at, []) for at in range(now, until, TICK)]
        for at, events in [*moments, (until, [])]:
            before = box.state.navigation.match
            daemon.step(events, at)
            match = box.state.navigation.match
            if before and before.play.result and (match is None or match.id != before.id):
                results = [*results, before.play.result.outcome]
            if at >= now:
                yield sight(box.state.navigation, results)


def loss(navigation, results, edges, killed, found):
    *_, truth = futures(navigation, results, edges, killed)
    for heard in range(len(edges), -1, -1):
        if any(each[:2] == found[:2] for each in futures(navigation, results, edges[:heard], killed)):
            lost = edges[heard].at if heard < len(edges) else killed
            return Loss((killed - lost) / SECOND, max(0, truth.clock - found.clock) / SECOND)
    pytest.fail(f"the box reopened on something that never happened: {found.screens[:1]}, {found.results}")


class Effort:
    """How long the daemon has worked or queued for a processor. Only the rest of a delay is its choice."""

    def __init__(self, process):
        self._threads, self._readings = Path(f"/proc/{process.pid}/task"), [(0, 0)]

    def read(self):
        total = 0
        for thread in self._threads.glob("*/schedstat"):
            with suppress(OSError):
                total += sum(map(int, thread.read_text().split()[:2]))
        self._readings.append((time.monotonic(), total / SECOND))

    def in_the_last(self, seconds):
        end, total = self._readings[-1]
        return total - [then for moment, then in self._readings if moment <= end - seconds][-1]


def prepare(folder, kind, chance, in_a_turn):
    """Leaves a new game saved at a random point, and gives the box as it should reopen."""
    with box_on(folder, f"{kind} --seconds 6") as box:
        play_at_random(box, chance, chance.randint(1, 120))
        least_left = 5 * SECOND if in_a_turn else 0
        while (match := box.state.navigation.match).play.result or (match.turn_left or 0) < least_left:
            play_at_random(box, chance, 1)
    return box.state.navigation.pause(), outcomes(folder)


def play(pi, chance, effort):
    """Resumes, presses at random, and ends on a Correct that is too late to be ignored as a double press."""
    pi.tap(PINS[Button.CORRECT])
    time.sleep(0.4)
    for _ in range(chance.randint(1, 6)):
        button = chance.choices(list(PINS), [5, 1, 2])[0]
        pi.tap(PINS[button], 1.1 if button is Button.DISPUTE and chance.random() < 0.2 else 0.04)
        time.sleep(chance.choice([0.03, 0.1, 0.4]) * chance.uniform(1, 1.3))
        effort.read()
    time.sleep(0.35)
    effort.read()
    pi.switch(PINS[Button.CORRECT], closed=True)


def run_and_kill(pi, folder, chance, moment):
    """Gives the edges and the moment of the kill, both counted from the launch, and the daemon's effort."""
    launched = time.monotonic()
    command = [Path(sys.executable).with_name("sandless"), "run", "--seed", "1", "--state-dir", folder]
    daemon = pi.start(command)
    effort = Effort(daemon)
    if moment:
        wait_until(lambda: pi.glass() != DARK or daemon.poll() is not None, 60, "the first screen")
        play(pi, chance, effort)
    time.sleep(chance.uniform(*moment or (0.05, 0.5)))
    killed = time.monotonic()
    effort.read()
    assert daemon.poll() is None
    daemon.kill()
    daemon.wait()
    edges = [
        Edge(button, not level, round((stamp - launched) * SECOND))
        for button, pin in PINS.items()
        for stamp, level in pi.edges(pin)[1:]  # the first is the pull-up
    ]
    return sorted(edges, key=lambda edge: edge.at), round((killed - launched) * SECOND), effort


def test_a_killed_box_reopens_on_the_same_game_with_at_most_the_last_moment_lost():
    losses = []
    with VirtualPi() as shelf:  # only for its folder, which is in memory: the disk's speed is not on trial
        folder, spare = shelf.folder / "state", shelf.folder / "spare"
        navigation = None
        for number in range(KILLS):
            chance = Random(number)
            if number % 2 == 0 or not navigation.match:  # the others carry on from the kill before
                navigation, results = prepare(folder, KINDS[number % len(KINDS)], chance, number % 8 < 4)
            with VirtualPi() as pi:
                edges, killed, effort = run_and_kill(pi, folder, chance, MOMENTS[number % len(MOMENTS)])
            before = navigation, results
            navigation, results = reopen(folder, spare)
            lost = loss(*before, edges, killed, sight(navigation, results))
            assert lost.press <= OLDEST_PRESS_LOST + effort.in_the_last(lost.press), f"kill {number}"
            assert lost.clock <= MOST_TIME_GAINED + effort.in_the_last(lost.clock), f"kill {number}"
            losses.append(lost)

    kept = sum(lost.press <= OLDEST_PRESS_LOST and lost.clock <= MOST_TIME_GAINED for lost in losses)
    press, clock = map(max, zip(*losses, strict=True))
    print(f"\n{kept} of {KILLS} kills kept both promises with no allowance for the machine.")
    print(f"{sum(lost.press > 0 for lost in losses)} lost a press, the oldest {press:.3f} s old.")
    print(f"The most time given back was {clock:.3f} s.")
