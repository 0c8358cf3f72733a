"""The league's page, on a box with years of parties behind it."""

import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from sandless.store import checksums, history
from sandless.store.database import FILE, open_to_write
from tests.web.served import LOOPBACK

from ..party import pages_of
from ..plan import Plan, alternate
from ..programs import Failure, articulate, sandless, scratch
from ..running import launch
from ..simulator import simulate
from ..tables import figure, p95, table, verdict
from .games import SETTINGS, TURN

GAMES, PEOPLE = 5000, [f"Guest {number}" for number in range(30)]
LIMIT = 0.1


def measure(plan: Plan) -> str:
    """From asking for the page to its last byte. The box reads its history ahead, as the pages come on."""

    def trial(state: Path) -> list[float]:
        with launch(sandless(*LOOPBACK, state=state), plan) as run:
            guest, seconds = pages_of(run).guest(), []
            for _ in range(6):
                began = time.monotonic()
                page = guest.get("/league")
                seconds.append(time.monotonic() - began)
                if page.status != 200 or (PEOPLE[0] in page.text) != (state == full):
                    raise Failure("the page does not show the league")
            run.stop()
        return seconds

    with scratch() as folder:
        _fill(full := folder / "full")
        many, none = alternate(plan.count(10, quick=3), trial, [full, folder / "empty"])
    rows = []
    for name, which in ("The first opening", slice(1)), ("Later ones", slice(1, None)):
        ours, theirs = ([seconds for run in runs for seconds in run[which]] for runs in (many, none))
        limit = verdict(f"{LIMIT * 1000:g} ms", p95(ours) <= LIMIT)
        rows.append([f"{name} (ms)", figure(p95(ours) * 1000), figure(p95(theirs) * 1000), limit, len(ours)])
    return table(["Measure", f"{GAMES:,} games, p95", "No games, p95", "Limit", "Samples"], rows)


def _fill(state: Path) -> None:
    """One game is played, and its result is recorded over and over, with other players and dates."""
    with simulate(state, *articulate("box"), settings=SETTINGS) as simulator:
        simulator.finish_game(*TURN)
    (game,), chance, now = history.read(state), Random(1), datetime.now().astimezone()
    with closing(open_to_write(state / FILE)) as database, database:
        for number in range(1, GAMES):
            names = chance.sample(PEOPLE, len(game.players))
            players = [{**each, "name": names.pop(), "named": True} for each in game.players]
            date = (now - timedelta(hours=3 * (GAMES - number))).isoformat(timespec="seconds")
            finished = game._replace(date=date, players=players)
            checksums.put(database, "results", f"{0:012x}-{number}", finished._asdict())
