"""Every row is a key, some JSON and a checksum, since SQLite does not notice a changed byte in a value."""

import json
from sqlite3 import Connection
from typing import Any

from sandless.store.database import Damaged, checksum

Row = tuple[Any, Any, Any]  # in a damaged file, a column may hold anything
WrongShape = (AttributeError, LookupError, TypeError, ValueError)  # from reading JSON of another form


def put(database: Connection, table: str, key: str | int, value: object) -> None:
    text = json.dumps(value, separators=(",", ":"))
    row = key, text, checksum(key, text)
    database.execute(f"INSERT OR REPLACE INTO {table} (key, json, crc) VALUES (?, ?, ?)", row)


def get(database: Connection, table: str, key: str) -> Any:
    row = database.execute(f"SELECT key, json, crc FROM {table} WHERE key = ?", [key]).fetchone()
    return row and json.loads(checked(table, [row])[row[0]])


def read(database: Connection, table: str, prefix: str = "") -> dict[Any, Any]:
    texts = checked(table, rows(database, table))
    return {key: json.loads(text) for key, text in texts.items() if str(key).startswith(prefix)}


def rows(database: Connection, table: str) -> list[Row]:
    return database.execute(f"SELECT key, json, crc FROM {table} ORDER BY rowid").fetchall()


def is_intact(row: Row) -> bool:
    key, text, crc = row
    return bool(crc == checksum(key, text))


def checked(table: str, found: list[Row]) -> dict[Any, str]:
    if not all(map(is_intact, found)):
        raise Damaged(f"a row of its table {table} fails its checksum")
    return {key: text for key, text, _ in found}
