"""Finished games as JSON that can leave the box and come back: each row's own, with its `key`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from sqlite3 import Connection
from typing import Any

from sandless.gamekit.save_format import Json
from sandless.store import checksums, history


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


def _is_object_of(value: Any, *kinds: type) -> bool:
    return isinstance(value, dict) and all(type(each) in kinds for each in value.values())


def _is_player(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("name"), str)


_FORMAT: Mapping[str, Callable[[Any], object]] = {  # other keys may be a later release's, and are kept
    "key": _is_text,
    "date": lambda date: _is_text(date) and datetime.fromisoformat(date),
    "game": _is_text,
    "options": lambda options: _is_object_of(options, int, float, str),
    "result": _is_text,
    "score": lambda score: type(score) is int,
    "rounds": lambda rounds: isinstance(rounds, list) and all(_is_object_of(each, int) for each in rounds),
    "players": lambda players: isinstance(players, list) and all(map(_is_player, players)),
}


def export(rows: Iterable[checksums.Row], results: history.Results) -> Iterator[Json]:
    """Oldest first, with the results that are yet to be written. Each is parsed only as it is wanted."""
    texts = {key: text for key, text, _ in rows if key not in results.unwritten}
    texts |= {id: json.dumps(results.row(ending)) for id, ending in results.unwritten.items() if ending}
    return ({"key": key, **json.loads(text)} for key, text in texts.items())


def checked(games: object) -> list[Json]:
    if not isinstance(games, list):
        raise ValueError("it is not a list of finished games")
    for number, game in enumerate(games, 1):
        fields = {"players": [], **game} if isinstance(game, dict) else {}
        for key, is_right in _FORMAT.items():
            if not _holds(is_right, fields.get(key)):
                raise ValueError(f'finished game {number} has a missing or wrong "{key}"')
        if not _holds(lambda game: json.dumps(game, allow_nan=False), game):
            raise ValueError(f"finished game {number} has a number that is not finite")
    return games


def restore(database: Connection, games: list[Json]) -> int:
    """Adds those that the table lacks."""
    held = {key for key, _, _ in checksums.rows(database, "results")}
    lacking = {game["key"]: game for game in games if game["key"] not in held}
    for key, game in lacking.items():
        history.put(database, key, {name: game[name] for name in game if name != "key"})
    return len(lacking)


def _holds(is_right: Callable[[Any], object], value: object) -> bool:
    try:
        return bool(is_right(value))
    except ValueError:
        return False
