"""Finding the rows in a damaged file.

SQLite gives up on a whole page, table or file for one wrong byte in its structure. So this trusts none of
it: it tries whatever could be a row on each page, and the row's checksum decides. The layout of a row is at
https://sqlite.org/fileformat.html, under "B-tree Pages" and "Record Format".
"""

import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sandless.store.checksums import Row, is_intact
from sandless.store.database import PAGE, empty

_MOST_IN_PAGE, _LEAST_IN_PAGE = PAGE - 35, (PAGE - 12) * 32 // 255 - 23  # the rest of a row overflows
_SMALL_INTEGERS = {8: 0, 9: 1}  # by their type, as they take no bytes
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8)


def salvage(path: Path) -> sqlite3.Connection:
    """A sound store in memory, with every row that is still intact. The file is left as it is."""
    database = empty()
    with database:
        # A row that its page does not list may be an outdated copy, so any other replaces it.
        for _, _, table, row in sorted(_rows(_with_its_log(path)), key=_precedence):
            database.execute(f"INSERT OR REPLACE INTO {table} (key, json, crc) VALUES (?, ?, ?)", row)
        if database.execute("SELECT count(*) FROM game").fetchone() != (2,):  # its setup and now
            database.execute("DELETE FROM game")
            database.execute("DELETE FROM steps")
    return database


def _precedence(found: tuple[bool, int, str, Row]) -> tuple[bool, int]:
    """Finished games never change, and must keep their order."""
    is_listed, rowid, table, _ = found
    return is_listed or table == "results", rowid


def _with_its_log(path: Path) -> bytes:
    """SQLite folds the log into a copy, which is given a sound first page for that."""
    content, log = path.read_bytes() if path.is_file() else b"", Path(f"{path}-wal")
    if not log.is_file() or not log.stat().st_size:
        return content
    with TemporaryDirectory() as folder, closing(empty()) as sound:
        copy = Path(folder, "copy")
        copy.write_bytes(sound.serialize()[:PAGE] + content[PAGE:])
        shutil.copyfile(log, f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as database, suppress(sqlite3.DatabaseError):
            database.execute("PRAGMA user_version")  # opens the log, and closing folds it in
        return copy.read_bytes()


def _rows(content: bytes) -> Iterator[tuple[bool, int, str, Row]]:
    """Each with whether its page lists it, its rowid and its table."""
    for start in range(PAGE, len(content), PAGE):
        page = content[start : start + PAGE].ljust(PAGE, b"\0")
        count, *offsets = struct.unpack(f">3xH3x{(PAGE - 8) // 2}H", page)
        listed = set(offsets[:count])
        for offset in {offset for offset in offsets if 0 < offset < PAGE}:
            with suppress(IndexError, ValueError):
                rowid, record = _cell(BytesIO(page[offset:]), content)
                *before, key, text, crc = _columns(record)
                if is_intact(row := (rowid if key is None else key, text, crc)):
                    yield offset in listed, rowid, _table(key, is_numbered=bool(before)), row


def _table(key: object, is_numbered: bool) -> str:
    if is_numbered:
        return "results"
    return "steps" if key is None else "game" if key in ("setup", "now") else "memory"


def _cell(cell: BytesIO, content: bytes) -> tuple[int, bytes]:
    size, rowid = _varint(cell), _varint(cell)
    if size <= _MOST_IN_PAGE or size > len(content):
        return rowid, cell.read(min(size, PAGE))
    in_page = _LEAST_IN_PAGE + (size - _LEAST_IN_PAGE) % (PAGE - 4)
    record = bytearray(cell.read(in_page if in_page <= _MOST_IN_PAGE else _LEAST_IN_PAGE))
    link = cell.read(4)
    while len(record) < size and 0 < (start := (int.from_bytes(link) - 1) * PAGE) < len(content) - 4:
        link = content[start : start + 4]
        record += content[start + 4 : start + PAGE]
    return rowid, bytes(record)


def _columns(record: bytes) -> list[Any]:
    stream, types, columns = BytesIO(record), list[int](), list[Any]()
    header_size = _varint(stream)
    while stream.tell() < header_size and len(types) < 4:
        types.append(_varint(stream))
    for kind in types:
        if kind >= 12:
            columns.append(stream.read((kind - 12) // 2).decode())
        elif kind in _SMALL_INTEGERS:
            columns.append(_SMALL_INTEGERS[kind])
        else:
            columns.append(int.from_bytes(stream.read(_INTEGER_SIZES[kind]), signed=True) if kind else None)
    return columns


def _varint(stream: BytesIO) -> int:
    value = 0
    for _ in range(8):  # a ninth byte is for numbers larger than any of ours
        byte = stream.read(1)[0]
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value
    raise ValueError
