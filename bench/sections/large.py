"""The largest deck that the box takes, in the form that costs most: a million short lines."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice, product
from pathlib import Path
from string import ascii_lowercase, digits
from threading import Event

from tests.web.served import LOOPBACK, Served

from .. import usage
from ..party import pages_of
from ..plan import Plan, Result, alternate
from ..programs import PASS, Failure, Program, Release, sandless, scratch
from ..running import Run, launch
from ..tables import NEVER, Comparison, Measure, compare, side_by_side
from ..turn import play_turn

LINES = 1_048_000  # of five bytes
MOST_MIB, MOST_SLOWDOWN = 150, 1.1
ASKERS, GAP = 5, 0.01  # each device stays under its 50 messages in 2 s
HELD = 0.03
REPLY_TIMEOUT = 125  # seconds; by then the server itself has given up

Readings = Iterator[tuple[Measure, float]]


def measure(plan: Plan) -> str:
    """A 5 MB deck, put in the decks folder or saved from the host's page, and then played as `box+big`."""
    words = map("".join, islice(product(ascii_lowercase + digits, repeat=4), LINES))
    text = "\n".join(["word", *words])

    with scratch() as folder:
        (folder / "decks").mkdir()
        (folder / "decks" / "big.csv").write_text(text)
        first = [
            {name: [value] for name, value in _first_use(plan, release, folder, text)}
            for release in plan.releases
        ]
        return f"{side_by_side(*first)}\n\n{compare(_later_launches(plan, folder), 'With it', 'No deck')}"


def _box(release: Release, folder: Path, place: str, *arguments: str) -> Program:
    decks = folder / "decks" if place == "folder" else None
    return sandless(*arguments, state=folder / f"{release.name}, {place}", decks=decks, release=release)


def _first_use(plan: Plan, release: Release, folder: Path, text: str) -> Readings:
    with launch(_box(release, folder, "folder", *LOOPBACK), plan) as run:
        yield Measure("Folder: the first launch", "s"), run.start.seconds
        yield Measure("Processor time for that", "s"), run.start.processor_seconds
        yield from _peaks("Folder: read", served := pages_of(run))
        yield from _play("Folder", run, served)
    with launch(_box(release, folder, "page", *LOOPBACK), plan) as run:
        yield from _save(run, served := pages_of(run), text)
        yield from _peaks("Page: read", served)
        yield from _play("Page", run, served)


def _save(run: Run, served: Served, text: str) -> Readings:
    """A button is pressed all through it too, since a late reply may be the server's doing alone."""

    def press() -> None:
        run.pi.tap(PASS, HELD)
        time.sleep(HELD)

    part = '--edge\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'.format
    form = f"{part('name', 'big')}{part('text', text)}{part('save', 1)}--edge--\r\n".encode()
    headers = {"Cookie": served.host().cookie, "Content-Type": "multipart/form-data; boundary=edge"}
    host = HTTPConnection("127.0.0.1", served.port, timeout=REPLY_TIMEOUT)
    with asking(served) as replies, repeating(press), closing(host):
        began = time.monotonic()
        host.request("POST", "/decks", form, headers)
        saved = host.getresponse()
        seconds = time.monotonic() - began
    if saved.status != 303:
        raise Failure(f"the deck was not saved: status {saved.status}")
    time.sleep(0.5)
    changes = [moment for moment, _ in run.pi.frames()]
    delays = (next((at for at in changes if at > stamp), NEVER) - stamp for stamp in run.stamps(PASS))
    yield Measure("Page: saving it", "s"), seconds
    yield Measure("Meanwhile, the worst reply through the server and the loop"), max(replies)
    yield Measure("Meanwhile, the worst wait from a button to the OLED"), max(delays)


def _play(place: str, run: Run, served: Served) -> Readings:
    """It ends with the game quit and the box stopped, so that the next launch is to the menu."""
    for pid in (run.process.pid, *served.servers):
        usage.reset_peak(pid)
    host = served.host().open("host")
    on_menu = host.moment
    with asking(served) as replies:
        began = time.monotonic()
        host.send(do="begin", game="articulate", cards="box+big")
        _soon(lambda: host.moment != on_menu)
        seconds = time.monotonic() - began
    served.api.wait_for("ready")
    time.sleep(0.5)
    play_turn(run)
    if not (view := served.api.view())["words"]:
        raise Failure(f"the game was not played: {view}")
    yield Measure(f"{place}: Begin to `ready`"), seconds
    yield Measure(f"{place}: the worst reply during Begin"), max(replies)
    yield from _peaks(f"{place}: begun and played", served)
    host.do(press="pause")
    host.do(do="quit")
    served.api.wait_for("menu")
    host.close()
    run.stop()


def _peaks(when: str, served: Served) -> Readings:
    for name, pid in zip(("daemon", "server"), (served.process.pid, *served.servers), strict=True):
        yield Measure(f"{when}, the {name}'s peak", "MiB", MOST_MIB), usage.peak_bytes(pid)


@contextmanager
def asking(served: Served) -> Iterator[list[float]]:
    """Guests ask for Undo, which the loop itself refuses. Gives the time that each reply took."""
    pages = [served.guest().open("table") for _ in range(ASKERS)]
    turns, replies = cycle(pages), list[float]()

    def ask() -> None:
        page = next(turns)
        began, earlier = time.monotonic(), len(page.heard)
        page.send(do="undo")
        answer = _soon(lambda: next((each for each in page.heard[earlier:] if "refused" in each), None))
        replies.append(time.monotonic() - began)
        if answer["status"] != 409:
            raise Failure(f"a guest's Undo was answered with {answer}")
        time.sleep(GAP)

    with repeating(ask):
        yield replies
    for page in pages:
        page.close()


@contextmanager
def repeating(action: Callable[[], None]) -> Iterator[None]:
    done = Event()

    def repeat() -> None:
        action()
        while not done.is_set():
            action()

    with ThreadPoolExecutor(1) as pool:
        repeated = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
        repeated.result()


def _soon(condition: Callable[[], Result | None]) -> Result:
    """Polls more finely than `wait_until`, whose 20 ms would hide what is being timed."""
    limit = time.monotonic() + REPLY_TIMEOUT
    while not (found := condition()):
        if time.monotonic() > limit:
            raise Failure(f"the box did not answer in {REPLY_TIMEOUT} s")
        time.sleep(0.001)
    return found


def _later_launches(plan: Plan, folder: Path) -> Iterator[Comparison]:
    def trial(program: Program) -> float:
        with launch(program, plan) as run:
            run.stop()
            return run.start.seconds

    places = ("folder", "page")
    ours = [_box(plan.releases[0], folder, place) for place in ("none", *places)]
    trial(ours[0])  # makes its store
    none, *later = alternate(plan.count(10, quick=3), trial, ours)
    for place, seconds in zip(places, later, strict=True):
        # Once is enough for a release that may read the whole deck at every launch.
        other = [trial(_box(plan.other, folder, place))] if plan.other else []
        yield Comparison(f"{place.title()}: a later launch", seconds, none, MOST_SLOWDOWN, other=other)
