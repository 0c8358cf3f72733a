"""Finished games. They are kept as results, so no later change to a rule or a deck alters them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from sandless.box.match import Ending
from sandless.box.records import Contest, Recount, contest
from sandless.box.state import State
from sandless.box.tonight import Calendar, win
from sandless.gamekit.options import Choices
from sandless.gamekit.save_format import Json
from sandless.log import log
from sandless.store import checksums
from sandless.store.database import FILE, WITHDRAWN, Damaged, check_sound, reading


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
        self.unwritten: dict[str, Ending | None] = {}  # by id. None withdraws a result
        self.calendar = Calendar()
        self._dates: dict[str, float] = {}  # by id, before the clock was put right
        self._written_moved: float = 0

    def note(self, id: str, ending: Ending | None, date: float) -> None:
        self.unwritten[id], self._dates[id] = ending, date
        if ending is None:
            del self._dates[id]  # if a backup brings it back, it keeps the backup's date

    @property
    def are_misdated(self) -> bool:
        return self.calendar.moved != self._written_moved

    def row(self, ending: Ending) -> Json:
        game, choices, result = ending.game, ending.choices, ending.result
        return Finished(
            self._date(ending.id), game, choices, result.outcome, result.score, result.rounds, result.players
        )._asdict()

    def write(self, database: Connection) -> None:
        """Doing it twice does no harm, so a doubtful write can be repeated."""
        for id in self._dates if self.are_misdated else ():
            for (text,) in database.execute("SELECT json FROM results WHERE key = ?", [id]).fetchall():
                checksums.put(database, "results", id, json.loads(text) | {"date": self._date(id)})
        for id, ending in self.unwritten.items():
            if ending:
                put(database, id, self.row(ending))
            else:
                withdraw(database, id)

    def mark_written(self) -> None:
        self.unwritten, self._written_moved = {}, self.calendar.moved

    def _date(self, id: str) -> str:
        zone = None if self.calendar.zone is None else timezone(timedelta(minutes=self.calendar.zone))
        date = datetime.fromtimestamp(self._dates[id] + self.calendar.moved, UTC)
        return date.astimezone(zone).isoformat(timespec="seconds")


def put(database: Connection, id: str, game: Json) -> None:
    """Writes a finished game, which may be one that was withdrawn."""
    checksums.put(database, "results", id, game)
    if database.execute("SELECT 1 FROM memory WHERE key = ?", [WITHDRAWN + id]).fetchone():
        checksums.put(database, "memory", WITHDRAWN + id, False)  # which overrides an older good copy's


def withdraw(database: Connection, id: str) -> None:
    """Deletes a game, and notes that. SQLite leaves copies of rows that it moves, which a recovery finds."""
    if database.execute("DELETE FROM results WHERE key = ?", [id]).rowcount:
        checksums.put(database, "memory", WITHDRAWN + id, True)


def date_of(game: Json) -> float:
    return datetime.fromisoformat(game["date"]).timestamp()


def recount(finished: Iterable[Json], state: State) -> Recount:
    """Works the totals out afresh from the whole history."""
    navigation = state.navigation
    standing = frozenset(
        match.id for match in (navigation.previous, navigation.match) if match and match.ending
    )
    bests, names, wins = dict[Contest, int](), set[str](), list[tuple[float, str, str]]()
    for game in finished:
        if game["key"] not in standing:
            key, score = contest(game["game"], game["options"]), int(game["score"])
            bests[key] = max(score, bests.get(key, score))
        players = game.get("players", ())
        names.update(player["name"] for player in players if player.get("named"))
        wins.append((date_of(game), game["key"], win(game["game"], game["result"], players)))
    tonight = navigation.records.tonight.reach_back((date for date, _, _ in wins), state.date)
    tonight = tonight._replace(wins={id: each for date, id, each in wins if tonight.includes(date)})
    return Recount(bests, tonight, frozenset(names), standing)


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
