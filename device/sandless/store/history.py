"""Finished games. They are kept as results, so no later change to a rule or a deck alters them."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, Self

from sandless.box.match import Match
from sandless.gamekit.form import Json
from sandless.gamekit.options import Choices
from sandless.gamekit.play import Result
from sandless.log import log
from sandless.store import checksums
from sandless.store.database import FILE, reading


class Finished(NamedTuple):
    date: str
    game: str
    options: Choices
    result: str
    score: int
    rounds: Sequence[Mapping[str, int]]

    @classmethod
    def now(cls, match: Match, result: Result) -> Self:
        date = datetime.now().astimezone().isoformat(timespec="seconds")
        return cls(date, match.game, match.play.choices, result.outcome, result.score, result.rounds)


def record(database: Connection, key: str, finished: Finished | None) -> None:
    """None withdraws the result. Doing either twice does no harm, so a doubtful write can be repeated."""
    if finished is None:
        database.execute("DELETE FROM results WHERE key = ?", [key])
        return
    date, game, options, result, score, rounds = finished
    row = {"date": date, "game": game, "options": options, "result": result, "score": score, "rounds": rounds}
    checksums.put(database, "results", key, row)


def read(folder: Path) -> list[Finished]:
    """Newest first, by row and not by date, since most Pis have no clock of their own."""
    with reading(folder.absolute() / FILE) as database:
        rows = checksums.rows(database, "results") if database else []
    intact = list(filter(checksums.is_intact, reversed(rows)))
    if damaged := len(rows) - len(intact):
        log(f"warning: damage in {folder / FILE} hides {damaged} of its {len(rows)} finished games.")
    return [_finished(json.loads(text)) for _, text, _ in intact]


def _finished(row: Json) -> Finished:
    return Finished(row["date"], row["game"], row["options"], row["result"], row["score"], row["rounds"])
