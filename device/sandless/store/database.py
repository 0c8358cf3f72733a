"""The SQLite file: opening it safely, bringing it up to date, copying it and moving it aside."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from stat import S_ISREG
from zlib import crc32

from sandless.files import state_files

FILE, GOOD_COPY, _REPLACEMENT = "sandless.sqlite3", "sandless.good.sqlite3", "sandless.salvaged"
PAGE = 4096  # bytes
WITHDRAWN = "withdrawn: "  # and a game's id: a row of `memory`, true while the game is undone or deleted

# Each script brings the format from the version before. Add to this list, and never edit what is in it.
MIGRATIONS = (
    """
    CREATE TABLE results (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, json TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE TABLE memory (key TEXT PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
    CREATE TABLE game (key TEXT PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
    CREATE TABLE steps (key INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
    """,
)

_SUFFIXES = ("-wal", "-shm", "-journal", "")  # the file last, or a cut could pair its log with a new one
_MAGIC = b"SQLite format 3\0"
_USER_VERSION = slice(60, 64)  # of the file's header
_JOURNAL_MODE, _ROLLBACK, _WAL = slice(18, 20), b"\1\1", b"\2\2"
_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master"
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_SIGNS_OF_A_FULL_DISK = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN)
_SIGNS_OF_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # a table or a column is missing
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)


class Damaged(Exception):
    """The file is not a sound store."""


class TooNew(Exception):
    def __init__(self) -> None:
        super().__init__("the store is from a newer release of sandless, and is left untouched")


Unusable = (OSError, sqlite3.Error, Damaged, TooNew)


def why_unusable(error: Exception) -> str:
    if isinstance(error, Damaged):
        return f"the store is damaged: {error}"
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Raises `Damaged` for an error that means a wrong file, and not a full, busy or read-only disk."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK)
        if code & 0xFF in _SIGNS_OF_DAMAGE or code == sqlite3.SQLITE_IOERR_SHORT_READ:  # it is cut short
            raise Damaged(error) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's message quoted the damage
        raise Damaged("its schema is not text") from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """One steady view of the store in today's format, which changes nothing. None if there is no store."""
    path = _unfinished_replacement(path) or path
    if not _exists(path):
        yield None
        return
    with noticing_damage(), ExitStack() as stack:
        database = stack.enter_context(closing(_in_place(path) or _without_locks(path)))
        if _version(database) < len(MIGRATIONS):
            older, database = database, stack.enter_context(closing(_connect(":memory:")))
            older.backup(database)
            migrate(database)
        yield database


def check_writable(path: Path) -> None:
    """Refuses a read-only store. SQLite would quietly open it, and leave read-only files beside it."""
    if not _is_writable(path):
        raise PermissionError(errno.EACCES, "it is read-only")


def check_sound(database: sqlite3.Connection) -> None:
    """Walks every page, including the history's, which starting up never reads."""
    # The history's index is large and unused once a run is over, so only the others are compared with rows.
    for check in "quick_check(1)", "integrity_check(memory)", "integrity_check(game)":
        if (verdict := database.execute(f"PRAGMA {check}").fetchone()[0]) != "ok":
            raise Damaged(" ".join(verdict.split()))
    with closing(empty()) as new:
        if not set(new.execute(_SCHEMA)) <= set(database.execute(_SCHEMA)):
            raise Damaged("its tables are not those of a store")


def empty(version: int | None = None) -> sqlite3.Connection:
    """A new store in memory, of that version or the newest."""
    database = _connect(":memory:")
    migrate(database, version)
    return database


def fold_log(database: sqlite3.Connection) -> bool:
    """Moves the log into the file, unless a reader is in the way.

    SQLite takes a damaged part of a log for its end, and says nothing. The log is emptied too, or its first
    part could be played again over the newer file.
    """
    return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def open_to_write(path: Path) -> sqlite3.Connection:
    """Opens or makes the store. Check it with `reading` first, since a writer changes even a damaged file."""
    with suppress(FileExistsError):
        state_files.create(Path(os.path.realpath(path)))  # SQLite gives its log and index the same mode
    with noticing_damage(), ExitStack() as stack:
        database = stack.enter_context(closing(_connect(f"{path.as_uri()}?mode=rwc")))
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA secure_delete = ON")  # or a recovery could bring deleted rows back
        database.execute("PRAGMA synchronous = FULL")  # less would survive a kill, but not a power cut
        database.execute("PRAGMA wal_autocheckpoint = 100")  # a short log is quick to recover at start-up
        database.execute("PRAGMA journal_size_limit = 500000")  # so it shrinks again after a large deck
        database.execute("PRAGMA cache_size = 16")  # pages; history is written and not read back
        migrate(database)
        stack.pop_all()
    return database


def identity(path: Path) -> list[tuple[int, int]]:
    """The files' inodes, which change if one is deleted or replaced. SQLite would not notice that."""
    found = []
    for file in (path, f"{path}-wal"):
        with suppress(OSError):
            status = os.stat(file)
            found.append((status.st_dev, status.st_ino))
    return found


def write_copy(database: sqlite3.Connection, path: Path) -> None:
    """Replaces that file atomically with a copy of the database."""
    with state_files.draft(path, b"") as draft:
        with closing(_connect(draft.as_uri())) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; PRAGMA cache_size = 16")
            database.backup(copy)
        state_files.adopt(draft, path)


def finish_replacement(path: Path) -> None:
    if replacement := _unfinished_replacement(path):
        replacement.rename(path)


def move_aside(path: Path, recovered: sqlite3.Connection) -> Path:
    """Renames a damaged store. Its replacement is written first, so no full disk or power cut loses rows."""
    write_copy(recovered, path.with_name(_REPLACEMENT))
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            os.rename(f"{path}{suffix}", f"{aside}{suffix}")
    return aside


def checksum(key: object, text: object) -> int:
    """A row's checksum. A migration can call it as `crc(key, json)`."""
    return crc32(f"{key} {text}".encode())


def _unfinished_replacement(path: Path) -> Path | None:
    replacement = path.with_name(_REPLACEMENT)
    return replacement if not os.path.lexists(path) and replacement.exists() else None


def _files(path: Path) -> list[Path]:
    return [file for suffix in _SUFFIXES if (file := Path(f"{path}{suffix}")).exists()]


def _is_writable(path: Path) -> bool:
    return all(os.access(each, os.W_OK) or not each.exists() for each in (path.parent, *_files(path)))


def _exists(path: Path) -> bool:
    """Whether there is a store, by its header, since SQLite adds or deletes files beside one it opens."""
    files = _files(path)
    for file in files:
        with suppress(FileNotFoundError):  # a writer may just have removed it
            if not S_ISREG(file.stat().st_mode):
                raise Damaged(f"{file.name} is not a file")
    if path not in files:
        return False
    with path.open("rb") as opened:
        header = opened.read(100)
    if not header and not read_log(path) and not path.with_name(GOOD_COPY).exists():
        return False  # a first start got no further
    if not header.startswith(_MAGIC):
        raise Damaged("it is not an SQLite database")
    if _is_newer(header):
        raise TooNew
    if header[_JOURNAL_MODE] not in (_ROLLBACK, _WAL):  # SQLite would take it to be read-only for ever
        raise Damaged("its header is wrong")
    return True


def version_in(header: bytes) -> int | None:
    """The version that a damaged file claims, if there is such a version."""
    version = int.from_bytes(header[_USER_VERSION])
    return version if 0 < version <= len(MIGRATIONS) else None


def _is_newer(header: bytes) -> bool:
    return int.from_bytes(header[_USER_VERSION], signed=True) > len(MIGRATIONS)


def _has_a_newer_log(path: Path) -> bool:
    """Whether a newer release's migration is in the log's copies of the header, if not yet in the file."""
    return any(_is_newer(_MAGIC + rest[:100]) for rest in read_log(path).split(_MAGIC)[1:])


def read_log(path: Path) -> bytes:
    with suppress(FileNotFoundError):
        return Path(f"{path}-wal").read_bytes()
    return b""


def _in_place(path: Path) -> sqlite3.Connection | None:
    """Opens the file itself, to read only the pages needed. None where that would do harm, or fails."""
    if not _is_writable(path) or _has_a_newer_log(path):
        return None
    database = _connect(f"{path.as_uri()}?mode=ro")
    try:
        database.executescript("BEGIN; PRAGMA user_version")
    except sqlite3.Error as error:
        database.close()
        if error.sqlite_errorcode & 0xFF in _SIGNS_OF_A_FULL_DISK:
            return None
        raise
    return database


def _without_locks(path: Path) -> sqlite3.Connection:
    """A copy that needs no index beside the log. A last resort: SQLite deletes a log with no commit yet."""
    database, copied = _connect(":memory:"), None
    # Copy again if a writer has changed the file or begun its log anew.
    while copied != (state := (path.stat().st_mtime_ns, read_log(path)[:32])):
        options = f"mode=ro&vfs={_NO_LOCKS}" if state[1] else "immutable=1"
        with closing(_connect(f"{path.as_uri()}?{options}")) as source:
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
            source.backup(database)
        copied = state
    return database


def _connect(uri: str) -> sqlite3.Connection:
    database = sqlite3.connect(uri, uri=True, timeout=1, check_same_thread=False)
    database.execute(f"PRAGMA page_size = {PAGE}")  # of a new one
    database.text_factory = lambda text: text.decode(errors="replace")  # its checksum will then fail
    return database


def migrate(database: sqlite3.Connection, up_to: int | None = None) -> None:
    version = _version(database)
    database.create_function("crc", 2, checksum)
    for number, script in enumerate(MIGRATIONS[version:up_to], version + 1):
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise TooNew
    if version < 0 or (version == 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise Damaged("it is another program's database")
    return version
