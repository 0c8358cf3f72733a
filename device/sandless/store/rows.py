"""The game under way and the box's memory, as rows of JSON."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection

from sandless.box.match import Match, Step
from sandless.box.records import Records, contest
from sandless.gamekit.form import Form
from sandless.gamekit.sounds import Volume
from sandless.store.checksums import put, read
from sandless.store.database import Damaged, TooNew

SEEN = "seen: "


def fingerprint(database: Connection) -> set[int]:
    """Changes whenever the game under way does."""
    return {crc for (crc,) in database.execute("SELECT crc FROM game")}


def write_records(database: Connection, records: Records, old: Records) -> None:
    """Only what differs from `old`, which the rows hold now."""
    if records is old:
        return
    if records.volume and records.volume != old.volume:
        put(database, "memory", "sound", records.volume.value)
    if records.choices != old.choices:
        put(database, "memory", "options", records.choices)
    if records.bests != old.bests:
        bests = [[game, dict(options), score] for (game, options), score in records.bests.items()]
        put(database, "memory", "bests", bests)
    for pile, cards in records.seen.items():
        if cards != old.seen.get(pile):
            put(database, "memory", SEEN + pile, sorted(cards))


def read_records(database: Connection) -> Records:
    with _parsing():
        rows = read(database, "memory")
        return Records(
            volume=Volume(rows["sound"]) if "sound" in rows else None,
            choices=rows.get("options", {}),
            seen={key.removeprefix(SEEN): frozenset(rows[key]) for key in rows if key.startswith(SEEN)},
            bests={contest(game, options): score for game, options, score in rows.get("bests", ())},
        )


def write_match(
    database: Connection, match: Match | None, old: Match | None, forms: Mapping[str, Form]
) -> None:
    """Only what differs from `old`, which the rows hold now. With no `old`, they may hold anything."""
    if match is None or old is None or match.serial != old.serial:
        old = None
        database.execute("DELETE FROM game")
        database.execute("DELETE FROM steps")
    if match is None:
        return
    form = forms[match.game]
    if old is None:
        put(database, "game", "setup", {"game": match.game, "setup": form.write_setup(match.play)})

    steps = match.past.number if match.past else 0
    database.execute("DELETE FROM steps WHERE key > ?", [steps])
    for step in _steps_since(old and old.past, match.past):
        row = {"deed": step.action, "clock": step.clock, "play": form.write_play(step.play)}
        put(database, "steps", step.number, row)
    now = {
        "steps": steps,
        "clock": match.clock,
        "play": form.write_play(match.play),
        "reached": match.reached,
    }
    put(database, "game", "now", now)


def read_match(database: Connection, forms: Mapping[str, Form]) -> Match | None:
    with _parsing():
        rows, steps = read(database, "game"), read(database, "steps")
        if not rows and not steps:
            return None
        game, now = rows["setup"]["game"], rows["now"]
        if (form := forms.get(game)) is None:
            raise TooNew
        if list(steps) != list(range(1, now["steps"] + 1)):
            raise Damaged("some of the saved game's presses are missing")
        setup, past = form.read_setup(rows["setup"]["setup"]), None
        for number, step in steps.items():
            past = Step(form.read_play(step["play"], setup), step["clock"], step["deed"], past, number)
        return Match(game, 0, form.read_play(now["play"], setup), now["clock"], past, now["reached"])


def _steps_since(old: Step | None, new: Step | None) -> Iterator[Step]:
    """The steps of the new chain that the old one does not share."""
    while new is not None and new is not old:
        if old is not None and old.number >= new.number:
            old = old.before
        else:
            yield new
            new = new.before


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Damaged(f"a row is not in its format: {error!r}") from error
