"""One state folder: loads it, and writes what has changed since in a single transaction."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import timedelta, tzinfo
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from sandless.backend import Notice
from sandless.box.match import Ending, Match
from sandless.box.records import Records
from sandless.gamekit.save_format import Json, SaveFormat
from sandless.log import log
from sandless.store import backup, checksums, game, history, records
from sandless.store.database import (
    FILE,
    Damaged,
    TooNew,
    Unusable,
    check_sound,
    check_writable,
    finish_replacement,
    fold_log,
    identity,
    move_aside,
    noticing_damage,
    open_to_write,
    prepare_replacement,
    reading,
)
from sandless.store.folder import Lock

T = TypeVar("T")

DAMAGED = Notice("Saved games damaged:", "kept what could be read")
TOO_NEW = Notice("Saved games are from", "a newer release")
SET_ASIDE = "Saved game set aside:"


class Snapshot(NamedTuple):
    records: Records = Records()
    match: Match | None = None


class Store:
    def __init__(
        self,
        folder: Path,
        formats: Mapping[str, SaveFormat],
        notify: Callable[[Notice], None],
        lock: Lock | None = None,
    ) -> None:
        self._lock = lock
        self.path = folder.absolute() / FILE
        self._formats, self._notify = formats, notify
        self._saved = Snapshot()  # what this program last loaded or saved
        self._fingerprint: set[int] | None = None  # of the rows that hold its match; None if they do not
        self._rewrite = False  # whether the match must be written whole, changed or not
        self._reopened: str | None = None  # its key, if it is still among those set aside
        self._results = history.Results()
        self._held = ExitStack()
        self._database: Connection | None = None
        self._identity: object = None
        self._is_folded = False  # whether the log holds nothing but the game under way

    def load(self) -> Snapshot:
        """Never fails and never waits for a write. What cannot be read is reported when saving is tried."""
        try:
            try:
                with reading(self.path) as database:
                    if database:
                        self._load(database)
            except Damaged:
                with closing(self._salvage()) as database:
                    self._load(database)
        except TooNew:
            self._notify(TOO_NEW)
        except Unusable:
            pass
        return self._saved

    def save(self, snapshot: Snapshot, finished: Sequence[Ending] = ()) -> None:
        """`finished` is every game left from `over` in this run. After one of `Unusable`, try again."""
        ending = snapshot.match and snapshot.match.ending
        self._results.note((*finished, ending) if ending else finished)
        self._change(lambda database: self._write(database, snapshot))

    def set_clock(self, offset: timedelta, zone: tzinfo) -> None:
        self._results.clock = offset, zone

    def export(self) -> list[Json]:
        # Opening the file a second time would drop the locks of the connection that is open.
        database = self._database
        rows = checksums.rows(database, "results") if database else history.find_rows(self.path.parent)
        return backup.export(rows, self._results.unwritten)

    def restore(self, games: object) -> int:
        checked = backup.checked(games)

        def add(database: Connection) -> int:
            with database:
                added = backup.restore(database, checked)
            self._is_folded = fold_log(database)
            return added

        return self._change(add)

    def close(self) -> None:
        self._database = None
        self._held.close()

    def _change(self, change: Callable[[Connection], T]) -> T:
        try:
            try:
                with noticing_damage():
                    return change(self._connect())
            except Damaged as damage:
                self._replace_file(damage)
                return change(self._connect())
        except BaseException:
            self.close()
            raise

    def _load(self, database: Connection) -> None:
        held, match = records.read(database), None
        with suppress(game.Unplayable):
            if saved := game.fetch(database):
                match = game.restore(saved, self._formats)
                self._rewrite = game.is_outdated(saved, self._formats)
            self._fingerprint = game.fingerprint(database)
        self._saved = Snapshot(held, match)
        if match and not match.ending:
            return
        for key, saved in reversed(checksums.read(database, "memory", game.ASIDE).items()):
            with suppress(game.Unplayable):
                self._saved = Snapshot(
                    held.leave(match) if match else held, game.restore(saved, self._formats)
                )
                self._fingerprint, self._rewrite, self._reopened = None, True, key
                return

    def _connect(self) -> Connection:
        if self._database and identity(self.path) != self._identity:
            self.close()
        if self._database is None:
            if self._lock:
                self._lock.take()
            check_writable(self.path)
            finish_replacement(self.path)
            with reading(self.path) as database:
                if database is None:
                    self._forget_what_was_written()
                else:
                    check_sound(database)
                    records.read(database)
                    game.fetch(database)
            self._database = open_to_write(self.path)
            self._held.callback(self._database.close)
            self._identity, self._is_folded = identity(self.path), False
            if game.fingerprint(self._database) != self._fingerprint:
                self._fingerprint = None
                self._unknown_match(self._database)
        return self._database

    def _write(self, database: Connection, new: Snapshot) -> None:
        old, fingerprint = self._saved, self._fingerprint
        with database:
            if self._rewrite or new.match != old.match:
                fingerprint = self._write_match(database, new.match)
            if new.records is not old.records:
                records.write(database, old.records, new.records)
            for key, finished in self._results.unwritten.items():
                history.record(database, key, finished)
        if self._results.unwritten or new.records != old.records:
            self._is_folded = False
        self._saved, self._fingerprint, self._rewrite, self._reopened = new, fingerprint, False, None
        self._results.unwritten.clear()
        self._is_folded = self._is_folded or fold_log(database)

    def _write_match(self, database: Connection, match: Match | None) -> set[int] | None:
        """Gives the new fingerprint."""
        if self._reopened:
            database.execute("DELETE FROM memory WHERE key = ?", [self._reopened])
        if self._fingerprint is None:
            if match is None:  # a game that we do not know gives way only to play
                return None
            if unknown := self._unknown_match(database):
                held = records.read(database)
                records.write(database, held, held.leave(unknown))
        is_in_the_rows = self._fingerprint is not None and not self._rewrite
        game.write(database, self._saved.match if is_in_the_rows else None, match, self._formats)
        return game.fingerprint(database)

    def _unknown_match(self, database: Connection) -> Match | None:
        """The one in the rows, which this program did not load. It is set aside if it cannot be played."""
        if (saved := game.fetch(database)) is None:
            return None
        try:
            return game.restore(saved, self._formats)
        except game.Unplayable as reason:
            with database:
                game.set_aside(database, saved)
            name = saved["setup"].get("game")
            log(f"the saved game of {name!r} is set aside in {self.path}, since {reason}. Saving goes on.")
            self._notify(Notice(SET_ASIDE, str(reason)))
            return None

    def _forget_what_was_written(self) -> None:
        """The rows may have lost some of it, so the next write takes all that we hold for news."""
        self._saved, self._rewrite = self._saved._replace(records=Records()), True

    def _salvage(self) -> Connection:
        from sandless.store.salvage import salvage  # seldom needed, and slow to import

        with salvage(self.path) as database:
            if not records.read(database).bests:
                bests = history.bests(history.games(checksums.rows(database, "results")))
                records.write(database, Records(), Records(bests=bests))
        return database

    def _replace_file(self, damage: Damaged) -> None:
        with closing(self._salvage()) as database:
            prepare_replacement(self.path, database)
        aside = move_aside(self.path)  # before closing, which would fold the log into it
        self.close()
        self._forget_what_was_written()
        outcome = f"It has been moved aside to {aside.name}, and its sound rows copied to a new one."
        log(f"{self.path} is damaged: {damage}. {outcome}")
        self._notify(DAMAGED)
