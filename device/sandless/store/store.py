"""One state folder: loads it, and writes what has changed in a single transaction."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from sqlite3 import Connection

from sandless.backend import Notice
from sandless.gamekit.form import Form
from sandless.log import log
from sandless.store import history, rows
from sandless.store.database import (
    FILE,
    Damaged,
    TooNew,
    Unusable,
    check_sound,
    check_writable,
    identity,
    move_aside,
    noticing_damage,
    open_to_write,
    reading,
)
from sandless.store.folder import lock
from sandless.store.history import Finished
from sandless.store.merge import Snapshot, merge

Endings = Mapping[int, Finished | None]  # by the game's serial; None withdraws its result

DAMAGED = Notice("Saved games damaged:", "moved aside, not deleted")
TOO_NEW = Notice("Saved games are from", "a newer release")


class Store:
    def __init__(self, folder: Path, forms: Mapping[str, Form], tell: Callable[[Notice], None]) -> None:
        self.path = folder.absolute() / FILE
        self._forms, self._tell = forms, tell
        self._run = os.urandom(6).hex()  # with a game's serial, tells its result from every other
        self._ours = Snapshot()  # what this program last loaded or saved
        self._stored = Snapshot()  # what the rows held when we last looked or wrote
        self._fingerprint = set[int]()  # of the game in them
        self._held = ExitStack()
        self._database: Connection | None = None
        self._identity: object = None

    def load(self) -> Snapshot:
        """Never fails and never waits for a write. What cannot be read is reported when saving is tried."""
        try:
            with reading(self.path) as database:
                self._catch_up(database)
        except TooNew:
            self._tell(TOO_NEW)
        except Unusable:
            pass
        self._ours = self._stored
        return self._ours

    def save(self, snapshot: Snapshot, endings: Endings) -> None:
        """Raises one of `Unusable` if it cannot, having written nothing."""
        try:
            try:
                self._write(snapshot, endings)
            except Damaged as damage:
                self._start_afresh(damage)
                self._write(snapshot, endings)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database = None
        self._held.close()

    def _catch_up(self, database: Connection | None) -> None:
        stored, fingerprint = Snapshot(), set[int]()
        if database:
            fingerprint = rows.fingerprint(database)
            unchanged = fingerprint and fingerprint == self._fingerprint
            match = self._stored.match if unchanged else rows.read_match(database, self._forms)
            stored = Snapshot(rows.read_records(database), match)
        if stored == Snapshot():  # a new store, to which all that we hold is news
            self._ours = stored
        self._stored, self._fingerprint = stored, fingerprint

    def _connect(self) -> Connection:
        if self._database and identity(self.path) != self._identity:
            self.close()
        if self._database is None:
            self._held.callback(os.close, lock(self.path.parent))
            check_writable(self.path)
            with reading(self.path) as database:
                self._catch_up(database)
                if database:
                    check_sound(database)
            self._database = open_to_write(self.path)
            self._held.callback(self._database.close)
            self._identity = identity(self.path)
        return self._database

    def _write(self, snapshot: Snapshot, endings: Endings) -> None:
        database = self._connect()
        old, new = self._stored, merge(self._stored, self._ours, snapshot)
        with noticing_damage(), database:
            rows.write_records(database, new.records, old.records)
            if new.match != old.match:
                known = old.match if old.match == self._ours.match else None
                rows.write_match(database, new.match, known, self._forms)
            for serial, finished in endings.items():
                history.record(database, f"{self._run}-{serial}", finished)
            fingerprint = rows.fingerprint(database)
        self._ours, self._stored, self._fingerprint = snapshot, new, fingerprint

    def _start_afresh(self, damage: Damaged) -> None:
        aside = move_aside(self.path)  # before closing, which would fold the log into it
        self.close()
        outcome = f"It has been moved aside to {aside.name}, and a new one begun."
        log(f"{self.path} is damaged: {damage}. {outcome}")
        self._tell(DAMAGED)
