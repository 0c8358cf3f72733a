"""The core's frozen values as JSON, without the room's secrets.

A value is a list of rows, of which it is the last. A row is a type and its parts. A part is either plain
JSON or `[N]`, the value of an earlier row, so whatever is shared is written once.
"""

import sys
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from typing import Any

from sandless.box.match import Step
from sandless.box.records import Records
from sandless.box.requests import KeepAdmissions
from sandless.box.room import Hotspot, Room
from sandless.files.mistakes import Findings
from sandless.gamekit.game import Game
from sandless.gamekit.settings import Entry
from sandless.games import GAMES

MOST_STEPS = 500  # of an Undo chain, so that a long game makes no large state
LEFT_OUT: dict[type, dict[str, object]] = {
    Records: {"admissions": {}},
    KeepAdmissions: {"saved": {}},
    Room: {"code": "", "qr": (), "wifi_qr": ()},
    Hotspot: {"password": ""},
    Entry: {"setting": None},  # no secret, but it holds functions, and a game reads only the value
}
_PLAIN = {type(None), bool, int, float, str}
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, frozenset)}


def write(value: object) -> list[Any]:
    rows: list[Any] = []
    written: dict[int, tuple[object, list[int]]] = {}  # by id. The value is held so that its id stays its own

    def part(value: Any) -> object:
        if type(value) in _PLAIN:
            return value
        if id(value) not in written:
            for each in _oldest_first(value, written) if isinstance(value, Step) else [value]:
                kind, parts = _take_apart(each)
                rows.append([kind, *(parts if _PLAIN.issuperset(map(type, parts)) else map(part, parts))])
                written[id(each)] = each, [len(rows) - 1]
        return written[id(value)][1]

    part([value])
    return rows


def read(rows: list[Any]) -> Any:
    """Makes only the core's own kinds of value, and imports nothing but a game's own modules."""
    values: list[Any] = []
    for kind, *parts in rows:
        values.append(
            _put_together(kind, [values[each[0]] if isinstance(each, list) else each for each in parts])
        )
    return values[-1][0]


def _oldest_first(newest: Step, written: dict[int, Any]) -> list[Step]:
    """The steps that are yet to be written, since a chain is too deep to follow by recursion."""
    steps = [newest]
    while (before := steps[-1].before) and id(before) not in written:
        if len(steps) == MOST_STEPS:
            written[id(before)] = before, None
        else:
            steps.append(before)
    return steps[::-1]


def _take_apart(value: Any) -> tuple[str, list[Any]]:
    kind = type(value)
    if kind in _COLLECTIONS.values():
        return kind.__name__, list(value)
    if kind is dict:
        return "dict", [*value, *value.values()]
    if isinstance(value, Game):
        return "game", [value.name, value.values]
    if isinstance(value, Findings):
        return "findings", []
    name = f"{kind.__module__}:{kind.__name__}"
    if isinstance(value, Enum):
        return name, [value.name]
    if is_dataclass(value):
        return name, [getattr(value, field.name) for field in fields(value)]
    return name, list(value._replace(**LEFT_OUT.get(kind, {})))


def _put_together(name: str, parts: list[Any]) -> object:
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](parts)
    if name == "dict":
        return dict(zip(parts[: len(parts) // 2], parts[len(parts) // 2 :], strict=True))
    if name == "game":
        return GAMES[parts[0]](*parts)
    if name == "findings":
        return Findings()
    module, _, name = name.partition(":")
    if module.rpartition(".")[0] in (game.__module__ for game in GAMES.values()):
        try:
            import_module(module)  # a game may defer its imports until it is played
        except ImportError:
            raise ValueError(module) from None
    elif not module.startswith(("sandless.", *(game.__module__ for game in GAMES.values()))):
        raise ValueError(module)
    kind = getattr(sys.modules[module], name)
    if issubclass(kind, Enum):
        return kind[parts[0]]
    if issubclass(kind, tuple):
        return kind(*parts)
    return kind(**dict(zip((field.name for field in fields(kind)), parts, strict=True)))
