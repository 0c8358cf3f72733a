"""A party's worth of devices on the pages."""

import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.virtual_pi import wait_until
from tests.web.clients import Page
from tests.web.served import LOOPBACK, Served

from .. import usage
from ..party import gathered, pages_of
from ..plan import Plan, alternate
from ..programs import CORRECT, Failure, articulate, sandless
from ..running import Run, launch, sleep_until
from ..tables import NEVER, SAME, Comparison, compare, figure, p95, table, verdict
from ..turn import PRESSES, WINDOW, play_turn

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
TURN_SECONDS = 30
PROGRAM = sandless(*articulate("box"), *LOOPBACK, settings={"articulate": {"names": NAMES}})
RECONNECTIONS = 1000
UNITS = {"ms": 1e-3, "MiB": 2**20, "KB": 1000}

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
    pages: list[Page]  # the describer's is first


def measure(plan: Plan) -> str:
    """Articulate with box cards, and 12 devices on loopback: eight players, a host and three TVs."""
    to_pages, to_oled, calm, flooded = (list[float]() for _ in range(4))
    floods = list[int]()

    def press(party: Party) -> None:
        calm.extend(play_turn(party.run).presses)
        for pressed in party.run.stamps(CORRECT)[1:]:
            updated = (_last_change(page.changed_at, pressed) for page in party.pages)
            to_pages.append(max(updated))

    def press_in_a_flood(party: Party) -> None:
        with _flood(party.served, floods.append):
            flooded.extend(play_turn(party.run).presses)

    def tap(party: Party) -> None:
        to_oled.extend(_taps(party))

    def trial(play: Callable[[Party], None]) -> None:
        with _party(plan) as party:
            play(party)

    alternate(plan.count(3, quick=1), trial, [press, press_in_a_flood, tap])
    with _party(plan) as party:
        (server,) = party.served.servers
        loads, memory = _first_loads(party.served), usage.resident_bytes(server)
        _reconnect(party.served)
        later = usage.resident_bytes(server)
        apart = _countdown(party, plan.count(8, quick=3))
    rows = [
        _row("A press on the box to the last of the pages' updates, p95", to_pages, 30, "ms"),
        _row("A tap on a page to the OLED's last pixel, p95", to_oled, 30, "ms"),
        _row("The countdown against the box's, with the device an hour fast, worst", apart, 100, "ms", max),
        _row("The server's memory", [memory], 40, "MiB"),
        _row(f"The same after {RECONNECTIONS:,} reconnections", [later], 40, "MiB"),
        _row("A page's first load, the largest", loads, 100, "KB", max),
    ]
    flood = f"The flood was about {sum(floods) // len(floods)} requests a turn, and half were posts of 1 MB."
    return "\n\n".join(
        [
            table(["Measure", "sandless", "Limit", "Samples"], rows),
            compare([Comparison("A press to the OLED", flooded, calm, SAME)], "Flooded", "No flood"),
            flood,
        ]
    )


def _row(
    measure: str,
    samples: Sequence[float],
    limit: int,
    unit: str,
    pick: Callable[[Sequence[float]], float] = p95,
) -> list[object]:
    value = pick(samples) / UNITS[unit]
    return [f"{measure} ({unit})", figure(value), verdict(f"{limit} {unit}", value <= limit), len(samples)]


@contextmanager
def _party(plan: Plan) -> Iterator[Party]:
    with launch(PROGRAM, plan) as run, gathered(served := pages_of(run), NAMES) as pages:
        yield Party(run, served, pages)
        if any(page.is_closed for page in pages):
            raise Failure("a device was cut off")
        run.stop()


def _last_change(changes: Sequence[float], pressed: float) -> float:
    return max((moment - pressed for moment in changes if 0 < moment - pressed < WINDOW), default=NEVER)


def _taps(party: Party) -> list[float]:
    """At the moments at which `play_turn` presses, between the clock's redraws."""
    began, phone, taps = party.run.pi.tap(CORRECT), party.pages[0], []
    for offset in PRESSES:
        sleep_until(began + offset)
        taps.append(time.monotonic())
        phone.send(press="correct", moment=phone.moment)
    time.sleep(WINDOW)
    changes = [moment for moment, _ in party.run.pi.frames()]
    return [_last_change(changes, tapped) for tapped in taps]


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
    """The page, all that it links to for its look and its working, and its socket's first message."""
    host, sizes = served.host(), []
    for kind in ("table", "play", "host"):
        page, live = host.get(f"/{kind}"), host.open(kind)
        linked = re.findall(r'<(?:link|script|img)[^>]* (?:href|src)="(/[^"]+)"', page.text)
        bodies = [page.body, *(host.get(path).body for path in linked), json.dumps(live.heard[0]).encode()]
        sizes.append(sum(map(len, bodies)))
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
