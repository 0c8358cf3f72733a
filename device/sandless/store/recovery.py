"""Rebuilds a damaged store from the rows that SQLite can still read, and from the last good copy."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sandless.store import checksums
from sandless.store.database import GOOD_COPY, PAGE, WITHDRAWN, empty, migrate, read_log, version_in
from sandless.store.game import PREVIOUS, UNFINISHED

_LEAF = 13  # the first byte of a page of rows. That of a page which continues a long row is 0
_MOST_RESULTS, _MOST_ROWS = 32, PAGE // 8  # on one page


def recover(path: Path) -> sqlite3.Connection:
    """A sound store in memory. The files are left as they are."""
    database = _intact_rows(path.with_name(GOOD_COPY))
    database.executescript("DELETE FROM game; DELETE FROM steps")  # the copy's game has moved on since
    database.execute("DELETE FROM memory WHERE key = ? OR key GLOB ?", [PREVIOUS, f"{UNFINISHED}*"])
    with closing(_intact_rows(path)) as newer, database:
        has_game = len(checksums.read(newer, "game")) == 2  # its setup and now
        for table in ("results", "memory", "game", "steps") if has_game else ("results", "memory"):
            database.executemany(checksums.upsert(table), checksums.rows(newer, table))
        for key, is_withdrawn in checksums.read(database, "memory", WITHDRAWN).items():
            if is_withdrawn:
                database.execute("DELETE FROM results WHERE key = ?", [key.removeprefix(WITHDRAWN)])
    return database


def _intact_rows(path: Path) -> sqlite3.Connection:
    """A store in memory, in today's format, with each row of that file whose checksum holds."""
    content = _with_its_log(path) if path.is_file() else b""
    database = empty(version_in(content))
    with database:
        for _, table, row in sorted(_rows(content), key=lambda found: found[0]):
            if checksums.is_intact(row):
                database.execute(checksums.upsert(table), row)
    migrate(database)
    return database


def _with_its_log(path: Path) -> bytes:
    """The file once SQLite has folded in its log, which it does only under a sound first page."""
    content = path.read_bytes()
    if not (log := read_log(path)):
        return content
    with TemporaryDirectory() as folder, closing(empty(version_in(content))) as sound:
        copy = Path(folder, "copy")
        copy.write_bytes(sound.serialize()[:PAGE] + content[PAGE:])
        Path(f"{copy}-wal").write_bytes(log)
        with closing(sqlite3.connect(copy)) as database, suppress(sqlite3.DatabaseError):
            database.execute("PRAGMA user_version")  # opens the log, and closing folds it in
        return copy.read_bytes()


def _rows(content: bytes) -> Iterator[tuple[int, str, checksums.Row]]:
    """Has SQLite read each page as a table of its own, so that a bad page hides no other."""
    with closing(empty(version=0)) as database:
        database.execute("CREATE TABLE page (a, b, c, d)")
        image = bytearray(database.serialize()[:PAGE] + content[PAGE:] + bytes(PAGE))
        image[28:32] = bytes(4)  # with no count of pages, SQLite goes by the size
        counts = {
            at: int.from_bytes(image[at + 3 : at + 5]) for at in range(PAGE, len(image), PAGE) if image[at]
        }
        for at, count in counts.items():  # a sound header for each page, since the checksums decide
            image[at : at + 5] = struct.pack(">BxxH", _LEAF, min(max(count, _MOST_RESULTS), _MOST_ROWS))
        database.deserialize(image)
        for at, count in counts.items():
            update = f"UPDATE sqlite_master SET rootpage = {at // PAGE + 1}"
            database.executescript(f"PRAGMA writable_schema = ON; {update}; PRAGMA writable_schema = RESET")
            for number, rowid, a, b, c, d in _readable(database):
                if d is not None:
                    yield rowid, "results", (b, c, d)
                elif number < count:  # beyond it, a row of another table may be out of date
                    table = "steps" if a is None else "game" if a in ("setup", "now") else "memory"
                    yield rowid, table, (rowid if a is None else a, b, c)


def _readable(database: sqlite3.Connection) -> Iterator[sqlite3.Row]:
    """Asks for the page's rows one at a time, since a scan stops at the first bad one."""
    with suppress(sqlite3.DatabaseError):
        for number in range(database.execute("SELECT count(*) FROM page").fetchone()[0]):
            with suppress(sqlite3.DatabaseError):
                yield from database.execute("SELECT ?1, rowid, * FROM page LIMIT 1 OFFSET ?1", [number])
