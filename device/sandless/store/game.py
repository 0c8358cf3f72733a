"""The game under way, as rows of the tables `game` and `steps`, and the games that have been set aside."""

from collections.abc import Mapping
from sqlite3 import Connection

from sandless.box.match import Match, Step
from sandless.gamekit.save_format import Json, SaveFormat
from sandless.store import checksums
from sandless.store.database import Damaged, checksum

ASIDE = "set aside: "


class Unplayable(Exception):
    """The rows are sound, but no game here can read them. The reason fits a line of the screen."""


def fetch(database: Connection) -> Json | None:
    """All the rows of the game under way as one value, which can be read without its game."""
    rows, steps = checksums.read(database, "game"), checksums.read(database, "steps")
    if not rows and not steps:
        return None
    if not rows.keys() >= {"setup", "now"}:
        raise Damaged("a part of the saved game is missing")
    return {**rows, "steps": {str(number): step for number, step in steps.items()}}


def is_outdated(saved: Json, formats: Mapping[str, SaveFormat]) -> bool:
    return bool(saved["setup"].get("version", 1) < formats[saved["setup"]["game"]].version)


def restore(saved: Json, formats: Mapping[str, SaveFormat]) -> Match:
    try:
        game, version, now = saved["setup"]["game"], saved["setup"].get("version", 1), saved["now"]
        if game not in formats:
            raise Unplayable("its game is not installed")
        if version > formats[game].version:
            raise Unplayable("it needs a newer release")
        read_play = formats[game].reader(saved["setup"]["setup"], version)
        first, past = now["steps"] + 1, None
        while str(first - 1) in saved["steps"]:  # Undo stops at a step that was dropped or lost
            first -= 1
        for number in range(first, now["steps"] + 1):
            step = saved["steps"][str(number)]
            past = Step(read_play(step["play"]), step["clock"], step["deed"], past, number)
        return Match(game, 0, read_play(now["play"]), now["clock"], past, now["reached"])
    except checksums.WrongShape as error:
        raise Unplayable("its game cannot read it") from error


def write(
    database: Connection, old: Match | None, new: Match | None, formats: Mapping[str, SaveFormat]
) -> None:
    """Only what differs from `old`, which the rows hold now. With no `old`, they may hold anything."""
    if new is None or old is None or new.serial != old.serial:
        old = None
        database.execute("DELETE FROM game")
        database.execute("DELETE FROM steps")
    if new is None:
        return
    save_format = formats[new.game]
    if old is None:
        setup = {"game": new.game, "version": save_format.version, "setup": save_format.write_setup(new.play)}
        checksums.put(database, "game", "setup", setup)
    steps = new.past.number if new.past else 0
    database.execute("DELETE FROM steps WHERE key > ?", [steps])
    _write_steps(database, old and old.past, new.past, save_format)
    now = {
        "steps": steps,
        "clock": new.clock,
        "play": save_format.write_play(new.play),
        "reached": new.reached,
    }
    checksums.put(database, "game", "now", now)


def set_aside(database: Connection, saved: Json) -> None:
    """Copies a game into the table `memory`, where every release leaves alone a key that it does not know."""
    checksums.put(database, "memory", f"{ASIDE}{checksum(saved['setup'], saved['now']):x}", saved)


def _write_steps(database: Connection, old: Step | None, new: Step | None, save_format: SaveFormat) -> None:
    """Walks back until the two chains meet. They never do if the oldest steps have just been dropped."""
    while new is not None and new is not old:
        if old is not None and old.number > new.number:
            old = old.before
            continue
        if old is None or _content(old) != _content(new):
            row = {"deed": new.action, "clock": new.clock, "play": save_format.write_play(new.play)}
            checksums.put(database, "steps", new.number, row)
        if new.before is None:
            database.execute("DELETE FROM steps WHERE key < ?", [new.number])
        old, new = old.before if old and old.number == new.number else old, new.before


def _content(step: Step) -> object:
    return step.number, step.clock, step.action, step.play
