"""Finished games. They are kept as results, so no later change to a rule or a deck alters them."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from sandless.box.match import Ending
from sandless.box.records import Contest, contest
from sandless.gamekit.options import Choices
from sandless.log import log
from sandless.store import checksums
from sandless.store.database import FILE, Damaged, check_sound, reading


class Finished(NamedTuple):
    """The fields are the keys of its JSON. A new one needs a default, for the games that lack it."""

    date: str
    game: str
    options: Choices
    result: str
    score: int
    rounds: Sequence[Mapping[str, int]]


class Results:
    """The games that have ended in this run, and the changes to the table that are still to be made."""

    def __init__(self) -> None:
        self._run = os.urandom(6).hex()  # with a game's serial, tells its result from every other
        self._endings: Sequence[Ending] = ()
        self.unwritten: dict[str, Finished | None] = {}

    def note(self, endings: Sequence[Ending]) -> None:
        """A game is dated here, since a full disk may put off the writing."""
        if endings == self._endings:
            return
        date = datetime.now().astimezone().isoformat(timespec="seconds")
        old, new = ({ending.serial: ending for ending in each} for each in (self._endings, endings))
        for serial in sorted(old.keys() | new.keys()):
            if (ending := new.get(serial)) != old.get(serial):
                self.unwritten[f"{self._run}-{serial}"] = ending and _finished(ending, date)
        self._endings = endings


def record(database: Connection, key: str, finished: Finished | None) -> None:
    """None withdraws the result. Doing either twice does no harm, so a doubtful write can be repeated."""
    if finished is None:
        database.execute("DELETE FROM results WHERE key = ?", [key])
    else:
        checksums.put(database, "results", key, finished._asdict())


def read(folder: Path) -> list[Finished]:
    """Newest first, by row and not by date, since most Pis have no clock of their own."""
    path = folder.absolute() / FILE
    try:
        with reading(path) as database:
            if database:
                check_sound(database)
            rows = checksums.rows(database, "results") if database else []
    except Damaged as damage:
        from sandless.store.salvage import salvage  # seldom needed, and slow to import

        with closing(salvage(path)) as database:
            if not (rows := checksums.rows(database, "results")):
                raise
        log(f"warning: {folder / FILE} is damaged: {damage}. Some finished games may be missing.")
    games = _intact(rows)
    if damaged := len(rows) - len(games):
        log(f"warning: damage in {folder / FILE} hides {damaged} of its {len(rows)} finished games.")
    return games


def bests(database: Connection) -> dict[Contest, int]:
    games = sorted(_intact(checksums.rows(database, "results")), key=lambda game: game.score)
    return {contest(game.game, game.options): game.score for game in games}


def _intact(rows: list[checksums.Row]) -> list[Finished]:
    intact = filter(checksums.is_intact, reversed(rows))
    saved = (json.loads(text) for _, text, _ in intact)
    return [Finished(**{key: each[key] for key in Finished._fields if key in each}) for each in saved]


def _finished(ending: Ending, date: str) -> Finished:
    result = ending.result
    return Finished(date, ending.game, ending.choices, result.outcome, result.score, result.rounds)
