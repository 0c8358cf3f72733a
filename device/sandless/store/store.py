"""One state folder: loads it, and writes what has changed since in a single transaction."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from sandless.backend import Notice
from sandless.box.match import Match
from sandless.box.records import Records
from sandless.files import state_files
from sandless.gamekit.game import PastGame
from sandless.gamekit.save_format import Json, SaveFormat
from sandless.log import log
from sandless.store import backup, checksums, game, history, older, records
from sandless.store import database as file
from sandless.store.database import FILE, GOOD_COPY, Damaged, TooNew, Unusable, why_unusable
from sandless.store.folder import Lock

T = TypeVar("T")

DAMAGED = Notice("Saved games damaged:", "kept what could be read")
TOO_NEW = Notice("Saved games are from", "a newer release")
SET_ASIDE = "Saved game set aside:"
UNTOUCHED = "and is left untouched until a restart"
RECENT_GAMES = 500  # that a new game may look back over, so that a long history does not slow it


class Snapshot(NamedTuple):
    records: Records = Records()
    match: Match | None = None
    previous: Match | None = None
    aside: Mapping[str, Match] = {}  # by game


class Store:
    def __init__(
        self,
        folder: Path,
        formats: Mapping[str, SaveFormat],
        notify: Callable[[Notice], None],
        lock: Lock | None = None,
    ) -> None:
        self.path = folder.absolute() / FILE
        self._copy = self.path.with_name(GOOD_COPY)
        self._formats, self._notify, self._lock = formats, notify, lock
        self._saved: Snapshot | None = None  # what the rows hold, if that is known
        self._unread: str | None = None  # why the file holds things that this program does not know
        self._unplayable: tuple[Json, str] | None = None  # a game that is yet to be set aside, and why
        self._reopened: str | None = None  # the match's key, if it is still among those set aside
        self._aside_ids: set[str] = set()  # of the unfinished games that this run has read or written
        self.results = history.Results()
        self.needs_recount = False  # whether the records' totals may differ from the history
        self._database: Connection | None = None
        self._identity: object = None
        self._is_secured = False  # whether the file itself and the good copy have the history

    def load(self) -> Snapshot:
        """Reads the store, and never fails. One that cannot be read is left untouched for the whole run."""
        try:
            try:
                with file.reading(self.path) as database:
                    return self._load(database) if database else Snapshot()
            except Damaged:
                with closing(self._recover()) as database:
                    return self._load(database)
        except TooNew as error:
            self._unread = str(error)
            self._notify(TOO_NEW)
        except Unusable as error:
            self._unread = f"it could not be read at start-up ({why_unusable(error)}), {UNTOUCHED}"
        return Snapshot()

    def save(self, snapshot: Snapshot) -> None:
        """Writes what has changed, and the `results`, or raises `Unusable`."""
        self._change(lambda database: self._write(database, snapshot))

    def export(self) -> Iterator[Json]:
        if self._database:  # opening the file a second time would drop this connection's locks
            with suppress(*Unusable):
                return self._change(lambda it: backup.export(checksums.rows(it, "results"), self.results))
        return backup.export(history.find_rows(self.path.parent), self.results)

    def past_games(self, name: str) -> list[PastGame]:
        """That game's among the most recent, the latest first. A store that cannot be read has this run's."""
        rows = []
        opened = nullcontext(self._database) if self._database else file.reading(self.path)  # as in `export`
        with suppress(*Unusable), opened as database:
            rows = checksums.last_rows(database, "results", RECENT_GAMES) if database else []
        games = (each for each in backup.export(rows, self.results) if each["game"] == name)
        return [PastGame(each["options"], each.get("players", ())) for each in games][::-1]

    def restore(self, games: Iterable[Json]) -> int:
        """Adds the new ones in one transaction. If the file proves damaged, they are gone through again."""

        def add(database: Connection) -> int:
            with database:
                added = backup.restore(database, games)
            self._secure(database)
            return added

        return self._change(add)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = self._saved = None

    def _change(self, change: Callable[[Connection], T]) -> T:
        try:
            try:
                with file.noticing_damage():
                    return change(self._connect())
            except Damaged as damage:
                self._replace_file(damage)
                return change(self._connect())
        except BaseException:
            self.close()
            raise

    def _load(self, database: Connection) -> Snapshot:
        """With no unfinished game under way, reopens the latest one set aside that can now be played."""
        rows, saved, match = checksums.read(database, "memory"), game.fetch(database), None
        try:
            match = game.restore(saved, self._formats) if saved else None
        except game.Unplayable as reason:
            self._unplayable = saved or {}, str(reason)
        held, previous = records.read(rows), self._playable(rows.get(game.PREVIOUS))
        if "party" not in rows:
            with suppress(*checksums.WrongShape):
                held = older.upgrade(held, rows, match)
        self.needs_recount |= "party" not in rows or bool(game.PREVIOUS in rows and not previous)
        is_as_saved = match is None or bool(saved and game.is_current(saved, self._formats))
        if "party" in rows and is_as_saved and not self._unplayable:
            self._saved = Snapshot(held, match, previous)
        if saved and match and match.play.is_over:  # without an id, its result could not be withdrawn
            held, previous, match = held.see(match), match if "id" in saved["setup"] else None, None
        for key in () if match else reversed(rows):
            if str(key).startswith(game.ASIDE) and (match := self._playable(rows[key])):
                self._reopened, self._saved = key, None
                break
        aside = self._read_aside(rows, match)
        self._saved = self._saved and self._saved._replace(aside=aside)
        return Snapshot(held, match, previous, aside)

    def _read_aside(self, rows: Json, under_way: Match | None) -> dict[str, Match]:
        """The latest of each game. A row that another release left, and that cannot be offered, stays."""
        found = (self._playable(rows[key]) for key in rows if str(key).startswith(game.UNFINISHED))
        aside = {
            each.game: each for each in found if each and not (under_way and under_way.game == each.game)
        }
        self._aside_ids = {match.id for match in aside.values()}
        return aside

    def _write_aside(self, database: Connection, old: Snapshot | None, new: Snapshot) -> None:
        kept = {match.id: match for match in new.aside.values()}
        for id in self._aside_ids - kept.keys():
            game.write_whole(database, game.UNFINISHED + id, None, self._formats)
        self._aside_ids |= kept.keys()  # none is forgotten until the transaction has held
        for id, match in kept.items():
            if old is None or old.aside.get(match.game) is not match:
                game.write_whole(database, game.UNFINISHED + id, match, self._formats)

    def _playable(self, saved: Json | None) -> Match | None:
        with suppress(game.Unplayable):
            return game.restore(saved, self._formats) if saved else None
        return None

    def _connect(self) -> Connection:
        if self._database and file.identity(self.path) != self._identity:
            self.close()
        if self._database is None:
            if self._lock and self._lock.take():
                self._unread = f"it was not there at start-up, {UNTOUCHED}"
            file.finish_replacement(self.path)
            if self._unread and self.path.exists():
                raise OSError(self._unread)
            self._unread = None
            file.check_writable(self.path)
            with file.reading(self.path) as database:
                if database:
                    file.check_sound(database)
                    checksums.read(database, "memory")
                    game.fetch(database)
                else:
                    self._saved = None
                    self._drop_copy()  # whoever deleted the store meant to begin afresh
            self._database = file.open_to_write(self.path)
            self._is_secured = file.fold_log(self._database) and self._copy.exists()
            self._identity = file.identity(self.path)
        return self._database

    def _write(self, database: Connection, new: Snapshot) -> None:
        old, results = self._saved, self.results
        if old == new and self._is_secured and not (results.unwritten or results.are_misdated):
            return
        if any(
            database.execute("SELECT 1 FROM results WHERE key = ?", [id]).fetchone()
            for id in results.unwritten
        ):
            self.needs_recount = True  # a restore may have brought back the very game that is changing
            _check_all(database)
            self._drop_copy()  # first, or after a power cut it could bring back a result that was undone
        with database:
            if self._unplayable:
                game.set_aside(database, self._unplayable[0])
            if old is None:
                database.executemany("DELETE FROM memory WHERE key = ?", zip([self._reopened, *older.KEYS]))
            if old is None or new.match != old.match:
                game.write(database, old and old.match, new.match, self._formats)
            if old is None or new.previous is not old.previous:
                game.write_whole(database, game.PREVIOUS, new.previous, self._formats)
            self._write_aside(database, old, new)
            records.write(database, old and old.records, new.records)
            results.write(database)
        self.needs_recount |= results.are_misdated
        if (
            not self._is_secured
            or results.unwritten
            or results.are_misdated
            or (old and _outdates_copy(old.records, new.records))
        ):
            self._secure(database)
        elif old is None or new.records != old.records:
            self._is_secured = file.fold_log(database)
        if self._unplayable:
            saved, reason = self._unplayable
            name = saved["setup"].get("game")
            log(f"the saved game of {name!r} is set aside in {self.path}, since {reason}. Saving goes on.")
            self._notify(Notice(SET_ASIDE, reason))
        self._saved, self._unplayable, self._reopened = new, None, None
        self._aside_ids = {match.id for match in new.aside.values()}
        results.mark_written()

    def _secure(self, database: Connection) -> None:
        """Puts the history and the records in the file itself, and then in the good copy."""
        self._is_secured = file.fold_log(database)
        _check_all(database)
        try:
            file.write_copy(database, self._copy)
        except Unusable as error:  # the next such change tries again
            log(f"warning: {self._copy} could not be brought up to date: {why_unusable(error)}.")

    def _drop_copy(self) -> None:
        if self._copy.is_file():
            self._copy.unlink()
            state_files.sync_folder(self._copy.parent)

    def _recover(self) -> Connection:
        from sandless.store.recovery import recover  # seldom needed, and slow to import

        self.needs_recount = True
        return recover(self.path)

    def _replace_file(self, damage: Damaged) -> None:
        with closing(self._recover()) as database:
            aside = file.move_aside(self.path, database)  # before closing folds the log into it
        self.close()
        outcome = f"It has been moved aside to {aside.name}, and a new one holds all that could be recovered."
        log(f"{self.path} is damaged: {damage}. {outcome}")
        self._notify(DAMAGED)


def _outdates_copy(old: Records, new: Records) -> bool:
    """Copying the whole store is slow, so a seat or a new word waits for a change that matters more."""
    has_lost_words = len(new.party.words) < len(old.party.words)
    return has_lost_words or (old.party.people, old.party.groups, old.admissions, old.volume) != (
        new.party.people,
        new.party.groups,
        new.admissions,
        new.volume,
    )


def _check_all(database: Connection) -> None:
    """Raises `Damaged` unless the store is fit to take the good copy's place."""
    file.check_sound(database)
    for table in "results", "memory":
        for _ in checksums.rows(database, table):
            pass
