"""The records, as rows of the table `memory`: one for each field."""

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby, zip_longest
from sqlite3 import Connection
from typing import Any, NamedTuple

from sandless.box.card import Holder
from sandless.box.records import Chosen, Records, contest
from sandless.box.tonight import Span, Tonight
from sandless.gamekit.party import Group, Handicaps, Party, Person, Presets, Seat, Word
from sandless.gamekit.piles import Seen
from sandless.gamekit.play import Json
from sandless.gamekit.sounds import Volume
from sandless.store import checksums

SEEN_BY_PILE = "seen: "  # and its name: how older releases kept the cards seen


class Field(NamedTuple):
    """How one field of `Records` is kept in one row."""

    key: str
    read: Callable[[Any], Any] = lambda saved: saved
    write: Callable[[Any], object] = lambda value: value


def _write_party(party: Party) -> Json:
    presets = party.presets and party.presets._asdict() | {"handicaps": list(party.presets.handicaps.items())}
    return party._asdict() | {
        "people": [person._asdict() for person in party.people],
        "handicaps": list(party.handicaps.items()),
        "words": [[word.text, word.author, round(word.date)] for word in party.words],
        "word_devices": [word.device for word in party.words],
        "presets": presets,
        "groups": [group._asdict() for group in party.groups],
    }


def _read_party(saved: Json) -> Party:
    def handicaps(holder: Json) -> Handicaps:
        return {(game, name, option): value for (game, name, option), value in holder["handicaps"]}

    presets = saved["presets"]
    return Party(
        people=tuple(Person(**person) for person in saved["people"]),
        last_id=saved["last_id"],
        team_count=saved["team_count"],
        team_names=tuple(saved["team_names"]),
        handicaps=handicaps(saved),
        words=tuple(
            Word(text, author, date, is_from_this_run=False, device=device)
            for (text, author, date), device in zip_longest(saved["words"], saved.get("word_devices", ()))
        ),
        owners={int(device): id for device, id in saved["owners"].items()},
        seats={int(device): Seat(*seat) for device, seat in saved["seats"].items()},
        seats_game=saved["seats_game"],
        presets=presets
        and Presets(tuple(presets["names"]), tuple(presets["team_names"]), handicaps(presets)),
        groups=tuple(map(Group.read, saved.get("groups", ()))),
    )


def _write_seen(seen: Seen) -> list[object]:
    return [[when, list(cards)] for when, cards in groupby(seen, seen.__getitem__)]


FIELDS = {
    "seen": Field("seen", lambda saved: {card: when for when, cards in saved for card in cards}, _write_seen),
    "volume": Field("sound", Volume, lambda volume: volume and volume.value),
    "choices": Field(
        "choices",
        lambda saved: {
            game: {name: Chosen(*it) for name, it in each.items()} for game, each in saved.items()
        },
    ),
    "party": Field("party", _read_party, _write_party),
    "tonight": Field(
        "tonight",
        lambda saved: Tonight(saved["span"] and Span(*saved["span"]), None, saved["wins"]),
        lambda tonight: {"span": tonight.span, "wins": tonight.wins},
    ),
    "holder": Field("holder", lambda saved: Holder(*saved)),
    "pages_on": Field("pages", bool),
    "own_wifi": Field("own wifi", bool),
    "admissions": Field("admissions", dict),
    "edited_rules": Field("edited rules", lambda saved: frozenset(map(tuple, saved)), list),
    "offered_rules": Field("offered rules", dict),
    "bests": Field(
        "bests",
        lambda saved: {contest(game, options): score for game, options, score in saved},
        lambda bests: [[game, dict(options), score] for (game, options), score in bests.items()],
    ),
}


def read(rows: Json) -> Records:
    fields = {}
    for name, field in FIELDS.items():
        if rows.get(field.key) is not None:
            with suppress(*checksums.WrongShape):  # such as a sound that only a later release has
                fields[name] = field.read(rows[field.key])
    records, piles = Records(**fields), (rows[key] for key in rows if str(key).startswith(SEEN_BY_PILE))
    older = dict.fromkeys((card.casefold() for pile in piles for card in pile), 0)
    return records._replace(seen={**older, **records.seen}) if older else records


def write(database: Connection, old: Records | None, new: Records) -> None:
    """Writes the rows that differ from `old`, which the table holds now. With none, it may hold anything."""
    for name, field in FIELDS.items():
        if old is None or _differs(getattr(new, name), getattr(old, name)):
            checksums.put(database, "memory", field.key, field.write(getattr(new, name)))
    if old is None or _differs(new.seen, old.seen):  # the row `seen` now has them all
        database.execute("DELETE FROM memory WHERE key LIKE ?", [f"{SEEN_BY_PILE}%"])


def _differs(new: object, old: object) -> bool:
    return new is not old and new != old
