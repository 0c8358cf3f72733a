"""Every row is a key, some JSON and a checksum, since SQLite does not notice a changed byte in a value."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from sandless.store.database import Damaged, checksum

Row = tuple[Any, Any, Any]  # in a damaged file, a column may hold anything
WrongShape = (AttributeError, LookupError, TypeError, ValueError)  # from reading JSON of another form


def put(database: Connection, table: str, key: str | int, value: object) -> None:
    text = json.dumps(value, separators=(",", ":"))
    database.execute(upsert(table), (key, text, checksum(key, text)))


def upsert(table: str) -> str:
    """SQL to write a row. One that is there already keeps its place, which is the history's order."""
    update = "UPDATE SET json = excluded.json, crc = excluded.crc"
    return f"INSERT INTO {table} (key, json, crc) VALUES (?, ?, ?) ON CONFLICT (key) DO {update}"


def read(database: Connection, table: str, prefix: str = "") -> dict[Any, Any]:
    return {key: json.loads(text) for key, text, _ in rows(database, table) if str(key).startswith(prefix)}


def last_rows(database: Connection, table: str, count: int) -> list[Row]:
    """The intact ones among the last so many, in order."""
    found = database.execute(f"SELECT key, json, crc FROM {table} ORDER BY rowid DESC LIMIT ?", [count])
    return list(filter(is_intact, found))[::-1]


def is_intact(row: Row) -> bool:
    key, text, crc = row
    return bool(crc == checksum(key, text))


def rows(database: Connection, table: str) -> Iterator[Row]:
    """Raises `Damaged` at a row that fails its checksum."""
    for row in database.execute(f"SELECT key, json, crc FROM {table} ORDER BY rowid"):
        if not is_intact(row):
            raise Damaged(f"a row of its table {table} fails its checksum")
        yield row
