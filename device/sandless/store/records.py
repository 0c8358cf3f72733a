"""The records, as rows of the table `memory`.

The rows may hold things that this program does not know: it could not read them at start-up, or another
program has saved there since. So it never writes what it holds, only what it has changed.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, NamedTuple

from sandless.box.records import Contest, Records, contest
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
    merge: Callable[[Any, Any, Any], Any] = lambda stored, old, new: new


def _changed_entries(stored: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> object:
    kept = {key: each for key, each in stored.items() if key in new or key not in old}
    return kept | {key: each for key, each in new.items() if each != old.get(key)}


def _highest(stored: Mapping[Contest, int], _: object, new: Mapping[Contest, int]) -> object:
    return {**stored, **{key: max(score, stored.get(key, score)) for key, score in new.items()}}


def _with_others_known(stored: Lineup, old: Lineup, new: Lineup) -> Lineup:
    others = (name for name in stored.known if name not in (*old.known, *new.known))
    return new._replace(known=(*new.known, *others))


FIELDS = {  # and `seen`, which is large, has a row for each pile
    "volume": Field("sound", Volume, lambda volume: volume and volume.value),
    "choices": Field("options", dict, merge=_changed_entries),
    "lineup": Field(
        "players",
        lambda saved: Lineup(*(tuple(saved[key]) for key in LINEUP)),
        lambda lineup: dict(zip(LINEUP, lineup, strict=True)),
        _with_others_known,
    ),
    "pages_on": Field("pages", bool),
    "admissions": Field("admissions", dict),
    "bests": Field(
        "bests",
        lambda saved: {contest(game, options): score for game, options, score in saved},
        lambda bests: [[game, dict(options), score] for (game, options), score in bests.items()],
        _highest,
    ),
}


def read(database: Connection) -> Records:
    piles = checksums.read(database, "memory", SEEN)
    seen = {key.removeprefix(SEEN): frozenset(cards) for key, cards in piles.items()}
    return Records(seen=seen, **{name: _stored(database, name) for name in FIELDS})


def write(database: Connection, old: Records, new: Records) -> None:
    """Applies the changes that led from `old` to `new`."""
    for name, field in FIELDS.items():
        before, after = getattr(old, name), getattr(new, name)
        if after != before:
            merged = field.merge(_stored(database, name), before, after)
            checksums.put(database, "memory", field.key, field.write(merged))
    for pile, cards in new.seen.items():
        if cards != (earlier := old.seen.get(pile)):
            reshuffled, dealt = (earlier - cards, cards - earlier) if earlier else (frozenset(), cards)
            stored = frozenset(checksums.get(database, "memory", SEEN + pile) or ())
            checksums.put(database, "memory", SEEN + pile, sorted(stored - reshuffled | dealt))


def _stored(database: Connection, name: str) -> Any:
    field = FIELDS[name]
    if (saved := checksums.get(database, "memory", field.key)) is not None:
        with suppress(*checksums.WrongShape):  # such as a sound that only a later release has
            return field.read(saved)
    return Records._field_defaults[name]
