"""A party's worth of devices on the pages."""

import json
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tests.virtual_pi import wait_until
from tests.web.clients import Page
from tests.web.served import LOOPBACK, Served

from .. import usage
from ..party import Crowd, Pages, gathered, pages_of
from ..plan import Plan, alternate
from ..programs import CORRECT, THIS, Failure, Release, articulate, sandless
from ..running import Run, launch, sleep_until
from ..tables import NEVER, SAME, Comparison, Measure, Samples, compare, p95, side_by_side
from ..turn import WINDOW, play_turn

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
FIRST_NAMES = ("Ada", "Ben", "Christopher", "Di", "Ed", "Flo", "Gus", "Wilhelmina")
FORTY = [f"{name} {initial}" for initial in "ABCDE" for name in FIRST_NAMES]
TWO_TVS, THREE_TVS = Crowd(tvs=2), Crowd(tvs=3)
MIXED = Crowd(tvs=2, unseated=1), Crowd(tvs=12, unseated=11)  # for 12 devices in all, and for 32
TURN_SECONDS = 30
RECONNECTIONS = 1000
MOST_TIMES = 0.35  # the server's processor time, as a multiple of the other release's

# Seconds into the turn, between the clock's redraws. A tap is refused on a new screen, or just after another.
TAPS = [second + part for second in range(1, 6) for part in (0.15, 0.65)]
FIRST_PRESS, PACE = 1.25, 0.5

TO_PAGES = Measure("A press on the box to the last of the 12 pages, p95", limit=10, pick=p95)
TO_43_PAGES = Measure("A press to the last of 40 phones, a host and two TVs, p95", pick=p95)
TO_OLED = Measure("A tap on a page to the OLED's last pixel, p95", limit=10, pick=p95)
CALM, FLOODED = Measure("A press to the OLED"), Measure("A press to the OLED in a flood")
COUNTDOWN = Measure(
    "The countdown against the box's, with the device an hour fast, worst", limit=100, pick=max
)
MEMORY = Measure("The server's memory", "MiB", 40)
LATER_MEMORY = Measure(f"The same after {RECONNECTIONS:,} reconnections", "MiB", 40)
FIRST_LOAD = Measure("A page's first load, the largest", "KB", 100, pick=max)
CLASS_LOAD = Measure("The largest first load with 40 names", "KB", 100, pick=max)

# The device's clock is an hour fast. The page's changes are timed by the browser's own, which is right.
AN_HOUR_FAST = """
const Right = Date;
Date = class extends Right {
  constructor(...given) { super(...(given.length ? given : [Date.now()])); }
  static now() { return Right.now() + 3600000; }
};
window.shown = {};
new MutationObserver(() => {
  const seconds = (document.querySelector("[data-seconds]") || {}).textContent;
  if (seconds && !shown[seconds]) shown[seconds] = Right.now() / 1000;
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


class Party(NamedTuple):
    run: Run
    served: Served
    pages: Pages

    @property
    def describer(self) -> Page:
        return self.pages.players[0]


class Trial(NamedTuple):
    """One launch of a release, and what is done with it."""

    play: Callable[[Party], Samples]
    release: Release = THIS
    crowd: Crowd = THREE_TVS
    names: list[str] = NAMES


def measure(plan: Plan) -> str:
    """Articulate with box cards, on loopback: eight players, a host and three TVs, unless a row says more."""
    samples = {release: defaultdict[Measure, list[float]](list) for release in plan.releases}
    floods = list[int]()

    def press_in_a_flood(party: Party) -> Samples:
        with _flood(party.served, floods.append):
            return {FLOODED: play_turn(party.run).presses}

    def make(trial: Trial) -> None:
        with _party(plan, trial) as party:
            for measure, found in trial.play(party).items():
                samples[trial.release][measure].extend(found)

    delays = [Trial(play, release) for play in (_presses, _taps) for release in plan.releases]
    class_of_40 = Trial(_presses_to_a_class, crowd=TWO_TVS, names=FORTY)  # an older release takes only eight
    alternate(plan.count(3, quick=1), make, [Trial(press_in_a_flood), *delays, class_of_40])
    cost = partial(_processor_time, presses=plan.count(20, quick=8))
    costs = [Trial(cost, release, crowd) for crowd in MIXED for release in plan.releases]
    alternate(plan.count(5, quick=1), make, costs)
    make(Trial(partial(_sizes_and_countdown, seconds=plan.count(8, quick=3))))

    flooded = Comparison(CALM.name, samples[THIS].pop(FLOODED), samples[THIS].pop(CALM), SAME)
    mixes = ", and ".join(f"{crowd.tvs} to {crowd.unseated}" for crowd in MIXED)
    return "\n\n".join(
        [
            side_by_side(*samples.values()),
            f"Processor time is the median of runs of presses {PACE:g} s apart, with the upkeep between "
            f"them. There, the rest of the devices are TVs and unseated phones: {mixes}.",
            compare([flooded], "Flooded", "No flood"),
            f"The flood was about {sum(floods) // len(floods)} requests a turn, and half were posts of 1 MB.",
        ]
    )


@contextmanager
def _party(plan: Plan, trial: Trial) -> Iterator[Party]:
    _, release, crowd, names = trial
    settings = {"articulate": {"names": names}}
    program = sandless(*articulate("box"), *LOOPBACK, settings=settings, release=release)
    with launch(program, plan) as run, gathered(served := pages_of(run), names, crowd) as pages:
        yield Party(run, served, pages)
        if any(page.is_closed for page in pages.all):
            raise Failure("a device was cut off")
        run.stop()


def _last_change(changes: Sequence[float], pressed: float, window: float = WINDOW) -> float:
    return max((moment - pressed for moment in changes if 0 < moment - pressed < window), default=NEVER)


def _last_page(party: Party, pressed: float, window: float = WINDOW) -> float:
    """Of those that were sent HTML. The describer's and the TVs' must be, since a press changes them."""
    delays = {page: _last_change(page.changed_at, pressed, window) for page in party.pages.all}
    if any(delays[page] == NEVER for page in (party.describer, *party.pages.tvs)):
        raise Failure(f"the describer's page or a TV's was sent no HTML within {window:g} s of a press")
    return max(delay for delay in delays.values() if delay != NEVER)


def _check_all_counted(party: Party, presses: int) -> None:
    if (words := party.served.api.view()["words"]) != presses:
        raise Failure(f"{words} of {presses} presses counted")


def _to_pages(party: Party) -> list[float]:
    return [_last_page(party, pressed) for pressed in party.run.stamps(CORRECT)[1:]]


def _presses(party: Party) -> Samples:
    turn = play_turn(party.run)
    return {TO_PAGES: _to_pages(party), CALM: turn.presses}


def _presses_to_a_class(party: Party) -> Samples:
    loads = _first_loads(party.served)
    play_turn(party.run)
    return {TO_43_PAGES: _to_pages(party), CLASS_LOAD: loads}


def _taps(party: Party) -> Samples:
    began, taps = party.run.pi.tap(CORRECT), []
    for offset in TAPS:
        sleep_until(began + offset)
        taps.append(time.monotonic())
        party.describer.send(press="correct", moment=party.describer.moment)
    time.sleep(WINDOW)
    changes = [moment for moment, _ in party.run.pi.frames()]
    _check_all_counted(party, len(TAPS))
    return {TO_OLED: [_last_change(changes, tapped) for tapped in taps]}


def _processor_time(party: Party, presses: int) -> Samples:
    """All that each process uses in a run of presses on the box, divided by the presses."""
    (server,), daemon = party.served.servers, party.run.process.pid
    first = party.run.pi.tap(CORRECT) + FIRST_PRESS
    sleep_until(first)
    before = {pid: usage.processor_seconds(pid) for pid in (server, daemon)}
    for number in range(1, presses + 1):
        party.run.pi.tap(CORRECT)
        sleep_until(first + number * PACE)
    each = {pid: (usage.processor_seconds(pid) - earlier) / presses for pid, earlier in before.items()}
    _check_all_counted(party, presses)
    for pressed in party.run.stamps(CORRECT)[1:]:
        _last_page(party, pressed, PACE)  # a server that told nobody would be cheap
    what = f"processor time for a press, with {len(party.pages.all)} devices"
    return {
        Measure(f"The server's {what}", most_times=MOST_TIMES): [each[server]],
        Measure(f"The daemon's {what}"): [each[daemon]],
    }


def _sizes_and_countdown(party: Party, seconds: int) -> Samples:
    (server,) = party.served.servers
    loads, memory = _first_loads(party.served), usage.resident_bytes(server)
    _reconnect(party.served)
    later = usage.resident_bytes(server)
    return {COUNTDOWN: _countdown(party, seconds), MEMORY: [memory], LATER_MEMORY: [later], FIRST_LOAD: loads}


@contextmanager
def _flood(served: Served, note_count: Callable[[int], None]) -> Iterator[None]:
    command = [sys.executable, "-m", "bench.flood", str(served.port), served.code]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as flood:
        assert flood.stdout
        flood.stdout.readline()
        yield
        lasted, count = flood.poll() is None, flood.stdout.read()
    if flood.returncode or not lasted:
        raise Failure("the flood did not last for the turn")
    note_count(int(count))


def _first_loads(served: Served) -> list[int]:
    """The page, all that it links to for its look and working, and its socket's first message, as sent."""
    host, sizes = served.host(), []
    for kind in ("table", "play", "host"):
        page, live = host.get(f"/{kind}"), host.open(kind)
        linked = re.findall(r'<(?:link|script|img)[^>]* (?:href|src)="(/[^"]+)"', page.text)
        bodies = [host.get(path, Accept_Encoding="gzip").body for path in (f"/{kind}", *linked)]
        sizes.append(sum(map(len, bodies)) + len(json.dumps(live.heard[0])))
        live.close()
    return sizes


def _reconnect(served: Served) -> None:
    guest = served.guest()
    for _ in range(RECONNECTIONS):
        if not (page := guest.open("play")).html:
            raise Failure("a reconnection was refused")
        page.close()


def _countdown(party: Party, seconds: int) -> list[float]:
    """How far from the box's own moment the table's page comes to each second."""
    if not (chromium := shutil.which("chromium")):
        raise Failure("the countdown needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        page.add_init_script(AN_HOUR_FAST)
        for path in (party.served.code, "table"):
            page.goto(f"http://127.0.0.1:{party.served.port}/{path}")
        page.wait_for_timeout(500)
        party.run.pi.tap(CORRECT)
        time.sleep(seconds)
        shown = wait_until(lambda: page.evaluate(f"shown[{TURN_SECONDS - seconds}] && shown"))
    began = party.run.stamps(CORRECT)[0] + time.time() - time.monotonic()
    return [abs(shown[str(TURN_SECONDS - gone)] - began - gone) for gone in range(1, seconds + 1)]
