"""Finished games as JSON that can leave the box and come back: each row's own, with its `key`."""

import json
from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from sandless.files.packed import Packed
from sandless.gamekit.save_format import Json
from sandless.store import checksums, history


def export(rows: Iterable[checksums.Row], results: history.Results) -> Iterator[Json]:
    """Oldest first, with the results that are yet to be written. Each is parsed only as it is wanted.

    An earlier release could restore an impossible game. It comes out mended, and its row stays as it is.
    """
    from sandless.store.possible import mended  # a launch is spared this import

    packed = Packed()
    for key, text, _ in rows:
        if key not in results.unwritten:
            packed.extend((key, text))
    for id, ending in results.unwritten.items():
        if ending:
            packed.extend((id, json.dumps(results.row(ending))))
    texts = iter(packed)
    return (mended({"key": key} | _parse(next(texts))) for key in texts)


def restore(database: Connection, games: Iterable[Json]) -> int:
    """Adds those that the table lacks, and gives how many that was."""
    held = {key for key, _, _ in checksums.rows(database, "results")}
    before = len(held)
    for game in games:
        if game["key"] not in held:
            held.add(game["key"])
            history.put(database, game["key"], {name: game[name] for name in game if name != "key"})
    return len(held) - before


def _parse(text: str) -> Json:
    try:
        game = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return game if isinstance(game, dict) else {}
