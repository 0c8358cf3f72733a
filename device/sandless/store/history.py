"""Finished games. They are kept as results, so no later change to a rule or a deck alters them."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from sandless.box.match import Ending
from sandless.box.records import Contest, contest
from sandless.gamekit.options import Choices
from sandless.gamekit.save_format import Json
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
    players: Sequence[Mapping[str, object]] = ()


class Results:
    """The games that have ended in this run, and the changes to the table that are still to be made."""

    def __init__(self) -> None:
        self._run = os.urandom(6).hex()  # with a game's serial, tells its result from every other
        self._endings: Sequence[Ending] = ()
        self.unwritten: dict[str, Finished | None] = {}
        self.clock: tuple[timedelta, tzinfo | None] = timedelta(), None  # what to add to ours, and the zone

    def note(self, endings: Sequence[Ending]) -> None:
        """A game is dated here, since a full disk may put off the writing."""
        if endings == self._endings:
            return
        offset, zone = self.clock
        date = (datetime.now().astimezone() + offset).astimezone(zone).isoformat(timespec="seconds")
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
    return games(find_rows(folder))[::-1]


def find_rows(folder: Path) -> list[checksums.Row]:
    """The intact rows. Warns of any damage, and raises `Damaged` only if it leaves none."""
    path = folder.absolute() / FILE
    try:
        with reading(path) as database:
            if database is None:
                return []
            check_sound(database)
            return list(checksums.rows(database, "results"))
    except Damaged as damage:
        from sandless.store.recovery import recover  # seldom needed, and slow to import

        with closing(recover(path)) as database:
            if not (rows := list(checksums.rows(database, "results"))):
                raise
        log(f"warning: {folder / FILE} is damaged: {damage}. Some finished games may be missing.")
        return rows


def games(rows: Iterable[checksums.Row]) -> list[Finished]:
    return [parse(json.loads(text)) for _, text, _ in rows]


def parse(saved: Json) -> Finished:
    return Finished(**{key: saved[key] for key in Finished._fields if key in saved})


def bests(finished: Iterable[Finished], earlier: Mapping[Contest, int]) -> dict[Contest, int]:
    return highest(*earlier.items(), *((contest(game.game, game.options), game.score) for game in finished))


def highest(*scores: tuple[Contest, int]) -> dict[Contest, int]:
    return dict(sorted(scores, key=lambda item: item[1]))


def _finished(ending: Ending, date: str) -> Finished:
    game, choices, result = ending.game, ending.choices, ending.result
    return Finished(date, game, choices, result.outcome, result.score, result.rounds, result.players)
