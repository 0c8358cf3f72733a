"""The game under way and the box's memory, as rows of JSON."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection

from sandless.box.match import Step, Table
from sandless.box.records import Memory, contest
from sandless.gamekit.form import Form
from sandless.gamekit.sounds import Volume
from sandless.store.checksums import put, read
from sandless.store.database import Damaged, TooNew

SEEN = "seen: "


def fingerprint(database: Connection) -> set[int]:
    """Changes whenever the game under way does."""
    return {crc for (crc,) in database.execute("SELECT crc FROM game")}


def write_memory(database: Connection, memory: Memory, old: Memory) -> None:
    """Only what differs from `old`, which the rows hold now."""
    if memory is old:
        return
    if memory.volume and memory.volume != old.volume:
        put(database, "memory", "sound", memory.volume.value)
    if memory.choices != old.choices:
        put(database, "memory", "options", memory.choices)
    if memory.bests != old.bests:
        bests = [[game, dict(options), score] for (game, options), score in memory.bests.items()]
        put(database, "memory", "bests", bests)
    for pile, cards in memory.seen.items():
        if cards != old.seen.get(pile):
            put(database, "memory", SEEN + pile, sorted(cards))


def read_memory(database: Connection) -> Memory:
    with _parsing():
        rows = read(database, "memory")
        return Memory(
            volume=Volume(rows["sound"]) if "sound" in rows else None,
            choices=rows.get("options", {}),
            seen={key.removeprefix(SEEN): frozenset(rows[key]) for key in rows if key.startswith(SEEN)},
            bests={contest(game, options): score for game, options, score in rows.get("bests", ())},
        )


def write_table(
    database: Connection, table: Table | None, old: Table | None, forms: Mapping[str, Form]
) -> None:
    """Only what differs from `old`, which the rows hold now. With no `old`, they may hold anything."""
    if table is None or old is None or table.serial != old.serial:
        old = None
        database.execute("DELETE FROM game")
        database.execute("DELETE FROM steps")
    if table is None:
        return
    form = forms[table.game]
    if old is None:
        put(database, "game", "setup", {"game": table.game, "setup": form.write_setup(table.play)})

    steps = table.past.number if table.past else 0
    database.execute("DELETE FROM steps WHERE key > ?", [steps])
    for step in _steps_since(old and old.past, table.past):
        row = {"deed": step.deed, "clock": step.clock, "play": form.write_play(step.play)}
        put(database, "steps", step.number, row)
    now = {
        "steps": steps,
        "clock": table.clock,
        "play": form.write_play(table.play),
        "reached": table.reached,
    }
    put(database, "game", "now", now)


def read_table(database: Connection, forms: Mapping[str, Form]) -> Table | None:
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
        return Table(game, 0, form.read_play(now["play"], setup), now["clock"], past, now["reached"])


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
