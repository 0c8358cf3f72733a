"""The records, as rows of the table `memory`: one for each field, and one for each pile of cards seen."""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, NamedTuple

from sandless.box.records import Records, contest
from sandless.gamekit.players import Lineup
from sandless.gamekit.sounds import Volume
from sandless.store import checksums

SEEN = "seen: "
LINEUP = ("known", "playing", "second_team", "team_names")


class Field(NamedTuple):
    """How one field of `Records` is kept in one row."""

    key: str
    read: Callable[[Any], Any] = lambda saved: saved
    write: Callable[[Any], object] = lambda value: value


FIELDS = {
    "volume": Field("sound", Volume, lambda volume: volume and volume.value),
    "choices": Field("options", dict),
    "lineup": Field(
        "players",
        lambda saved: Lineup(*(tuple(saved[key]) for key in LINEUP)),
        lambda lineup: dict(zip(LINEUP, lineup, strict=True)),
    ),
    "pages_on": Field("pages", bool),
    "admissions": Field("admissions", dict),
    "bests": Field(
        "bests",
        lambda saved: {contest(game, options): score for game, options, score in saved},
        lambda bests: [[game, dict(options), score] for (game, options), score in bests.items()],
    ),
}


def read(database: Connection) -> Records:
    rows, fields = checksums.read(database, "memory"), {}
    for name, field in FIELDS.items():
        if rows.get(field.key) is not None:
            with suppress(*checksums.WrongShape):  # such as a sound that only a later release has
                fields[name] = field.read(rows[field.key])
    seen = {key.removeprefix(SEEN): frozenset(rows[key]) for key in rows if str(key).startswith(SEEN)}
    return Records(seen=seen, **fields)


def write(database: Connection, old: Records, new: Records) -> None:
    """Writes the rows that differ from `old`, which the table holds now."""
    for name, field in FIELDS.items():
        if (value := getattr(new, name)) != getattr(old, name):
            checksums.put(database, "memory", field.key, field.write(value))
    for pile, cards in new.seen.items():
        if cards != old.seen.get(pile):
            checksums.put(database, "memory", SEEN + pile, sorted(cards))
