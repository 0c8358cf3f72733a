"""The largest backups that a box takes, restored on a new box and downloaded again."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from itertools import islice, product
from pathlib import Path
from random import Random
from zlib import crc32

from tests.web.served import LOOPBACK, Served

from .. import usage
from ..party import pages_of
from ..plan import Plan
from ..programs import PASS, THIS, Failure, Program, Release, sandless, scratch
from ..running import Run, launch
from ..tables import NEVER, Measure, side_by_side
from .large import HELD, MOST_MIB, REPLY_TIMEOUT, Readings, asking, repeating

CAP = 400 * 10**6  # bytes of address space, for each process
GAMES, DECK_BYTES, PAST_THE_LIMIT = 54_000, 3_800_000, 40 * 2**20
MOST_SECONDS_TO_REFUSE = 2
PEOPLE = [f"Guest {number}" for number in range(30)]


def measure(plan: Plan) -> str:
    """Large backups, restored and then downloaded, with the daemon and the server each capped at 400 MB."""
    files = {
        f"{GAMES // 4:,} games": _file(history=list(_games(GAMES // 4))),
        f"{GAMES:,} games": _file(history=list(_games(GAMES))),
        "Three Cyrillic decks": _file(decks={f"Слова {number}": _deck(number) for number in range(3)}),
    }
    figures = []
    for release in plan.releases:
        readings = [each for name, file in files.items() for each in _trial(plan, release, name, file)]
        figures.append({name: [value] for name, value in (*readings, *_refusal(plan, release))})
    sizes = ", ".join(f"{name}: {len(file) / 2**20:.1f} MB" for name, file in files.items())
    return f"{side_by_side(*figures)}\n\nThe files are {sizes}."


def _box(release: Release, state: Path | None = None) -> Program:
    """Another release may not fit under the cap, so it is measured without one."""
    program = sandless(*LOOPBACK, state=state, release=release)
    cap = ["prlimit", f"--as={CAP}"] if release == THIS else []
    return Program(lambda folder: [*cap, *program.command(folder)], release=release)


def _trial(plan: Plan, release: Release, name: str, file: bytes) -> Readings:
    """If another release fails, its figures are left blank."""
    with scratch() as folder, suppress(*(() if release == THIS else (Failure, OSError))):
        for verb, body in ("restore", file), ("download", None):
            yield from _transfer(plan, release, folder, f"{name}, {verb}", body)


def _transfer(plan: Plan, release: Release, state: Path, name: str, file: bytes | None) -> Readings:
    """A button is pressed and guests send messages all through it. The peaks include the league's reading."""
    with launch(_box(release, state), plan) as run:
        served = pages_of(run)
        processes = {"daemon": served.process.pid, "server": served.servers[0]}
        _request(served, "/league")
        with asking(served) as replies, repeating(_presser(run)):
            began, spent = time.monotonic(), sum(map(usage.processor_seconds, processes.values()))
            status, size = _request(served, "/backup" if file else "/backup?download", file)
            seconds = time.monotonic() - began
            spent = sum(map(usage.processor_seconds, processes.values())) - spent
        if status != 200 or _request(served, "/league")[0] != 200:
            raise Failure(f"{name}: {release.name} gave status {status}")
        changes = [moment for moment, _ in run.pi.frames()]
        delays = (next((at for at in changes if at > stamp), NEVER) - stamp for stamp in run.stamps(PASS))
        yield Measure(name, "s"), seconds
        yield Measure(f"{name}: processor time", "s"), spent
        if not file:
            yield Measure(f"{name}: its size", "MiB", 32), size
        for process, pid in processes.items():
            yield Measure(f"{name}: the {process}'s peak", "MiB", MOST_MIB), usage.peak_bytes(pid)
        yield Measure(f"{name}: the worst wait from a button to the OLED"), max(delays)
        yield Measure(f"{name}: the worst reply to a phone"), max(replies)
        run.stop()


def _refusal(plan: Plan, release: Release) -> Readings:
    """The limit on decks is passed only at the file's end, after a long history."""
    decks = dict.fromkeys(map(str, range(501)), "word\nCat\n")
    files = {"40 MB": b" " * PAST_THE_LIMIT, "501 decks": _file(history=list(_games(GAMES)), decks=decks)}
    with launch(_box(release), plan) as run:
        served = pages_of(run)
        for name, file in files.items():
            began = time.monotonic()
            if _request(served, "/backup", file)[0] == 413:
                yield Measure(f"Refusing {name}", "s", MOST_SECONDS_TO_REFUSE), time.monotonic() - began
            elif release == THIS:
                raise Failure(f"a backup of {name} was not refused")


def _presser(run: Run) -> Callable[[], None]:
    def press() -> None:
        run.pi.tap(PASS, HELD)
        time.sleep(HELD)

    return press


def _request(served: Served, path: str, file: bytes | None = None) -> tuple[int, int]:
    """As a host. Gives the status and the answer's size."""
    top = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="backup.json"\r\n\r\n'
    headers = {"Cookie": served.host().cookie, "Content-Type": "multipart/form-data; boundary=edge"}
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=REPLY_TIMEOUT)) as host:
        host.request("POST" if file else "GET", path, file and top + file + b"\r\n--edge--\r\n", headers)
        answer = host.getresponse()
        return answer.status, len(answer.read())


def _file(**parts: object) -> bytes:
    content = {"players": {"known": PEOPLE}, "history": [], "rules": {}, "decks": {}} | parts
    crc = crc32(json.dumps(content, sort_keys=True).encode())
    whole = {"format": "sandless backup", "version": 1, "crc": crc, "content": content}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode()


def _games(count: int) -> Iterator[dict[str, object]]:
    """Of Articulate, each with four of thirty players."""
    chance, first = Random(1), datetime(2015, 1, 1, tzinfo=UTC)
    for number in range(count):
        yield {
            "key": f"{0:012x}-{number}",
            "date": (first + timedelta(hours=number)).isoformat(),
            "game": "articulate",
            "options": {"players": 4, "level": "standard", "cards": "box", "seconds": 30, "passes": 1},
            "result": "won",
            "score": chance.randint(30, 40),
            "rounds": [{"space": space, "target": space, "tries": 1} for space in (8, 18, 30)],
            "players": [
                {"name": name, "named": True, "won": True, "turns": 3, "words": chance.randint(3, 15)}
                for name in chance.sample(PEOPLE, 4)
            ],
        }


def _deck(number: int) -> str:
    """Words of five letters, which are eleven bytes a line."""
    letters = "".join(map(chr, range(0x430, 0x450)))
    words = (letters[number] + "".join(rest) for rest in product(letters, repeat=4))
    return "".join(f"{word}\n" for word in ("word", *islice(words, DECK_BYTES // 11)))
