"""The game under way, as rows of the tables `game` and `steps`, and other games, each as one row."""

import os
from collections.abc import Iterator, Mapping
from sqlite3 import Connection

from sandless.box.match import Match, Step
from sandless.gamekit.save_format import Json, SaveFormat
from sandless.store import checksums
from sandless.store.database import Damaged, checksum

# Keys in the table `memory`.
PREVIOUS = "previous game"  # the last that reached `over`
UNFINISHED = "unfinished: "  # and its id: one that the menu offers to carry on
ASIDE = "set aside: "  # and a checksum: one that could not be read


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


def is_current(saved: Json, formats: Mapping[str, SaveFormat]) -> bool:
    """Whether it is saved as this release would save it."""
    return "id" in saved["setup"] and saved["setup"]["version"] == formats[saved["setup"]["game"]].version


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
        id = saved["setup"].get("id") or os.urandom(6).hex()  # an older release saved none
        unseen = {deck: frozenset(cards) for deck, cards in saved["setup"].get("unseen", {}).items()}
        play, renewed = read_play(now["play"]), frozenset(now.get("renewed", ()))
        return Match(game, id, play, now["clock"], past, now["reached"], unseen=unseen, renewed=renewed)
    except checksums.WrongShape as error:
        raise Unplayable("its game cannot read it") from error


def write(
    database: Connection, old: Match | None, new: Match | None, formats: Mapping[str, SaveFormat]
) -> None:
    """Only what differs from `old`, which the rows hold now. With no `old`, they may hold anything."""
    if new is None or old is None or new.id != old.id:
        old = None
        database.execute("DELETE FROM game")
        database.execute("DELETE FROM steps")
    if new is None:
        return
    save_format = formats[new.game]
    if old is None:
        checksums.put(database, "game", "setup", _setup(new, save_format))
    database.execute("DELETE FROM steps WHERE key > ?", [new.past.number if new.past else 0])
    _write_steps(database, old and old.past, new.past, save_format)
    checksums.put(database, "game", "now", _now(new, save_format))


def write_whole(
    database: Connection, key: str, match: Match | None, formats: Mapping[str, SaveFormat]
) -> None:
    """Keeps a game in the table `memory`, as one value of the shape that `fetch` gives. None deletes it."""
    database.execute("DELETE FROM memory WHERE key = ?", [key])
    if match:
        save_format = formats[match.game]
        steps = {step.number: _step(step, save_format) for step in _chain(match.past)}
        whole = {"setup": _setup(match, save_format), "now": _now(match, save_format), "steps": steps}
        checksums.put(database, "memory", key, whole)


def _setup(match: Match, save_format: SaveFormat) -> Json:
    return {
        "game": match.game,
        "id": match.id,
        "version": save_format.version,
        "setup": save_format.write_setup(match.play),
        "unseen": {deck: sorted(cards) for deck, cards in match.unseen.items()},
    }


def _now(match: Match, save_format: SaveFormat) -> Json:
    steps = match.past.number if match.past else 0
    return {
        "steps": steps,
        "clock": match.clock,
        "play": save_format.write(match.play),
        "reached": match.reached,
        "renewed": sorted(match.renewed),
    }


def _step(step: Step, save_format: SaveFormat) -> Json:
    return {"deed": step.action, "clock": step.clock, "play": save_format.write(step.play)}


def _chain(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.before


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
            checksums.put(database, "steps", new.number, _step(new, save_format))
        if new.before is None:
            database.execute("DELETE FROM steps WHERE key < ?", [new.number])
        old, new = old.before if old and old.number == new.number else old, new.before


def _content(step: Step) -> object:
    return step.number, step.clock, step.action, step.play
