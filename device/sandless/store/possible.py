"""Tells whether a finished game is one that a box could have played, and mends one that is not."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sandless.files.mistakes import quoted
from sandless.gamekit.save_format import Json

LARGEST_NUMBER = 1_000_000
DEEPEST = 6  # levels of lists and objects. Today's games have 3
LARGEST_GAME, VALUE_SIZE = 32_000, 8  # in characters of text, with so many more for each value
LONGEST_LABEL = 100
# A Pi with no clock may begin at 1970, in any zone.
EARLIEST, LATEST = datetime(1969, 12, 30, tzinfo=UTC), datetime(2201, 1, 1, tzinfo=UTC)

_NO_TEXT = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


def why_no_text(text: str) -> str | None:
    """What it has that no name can, if anything."""
    if found := _NO_TEXT.search(text):
        return "half a surrogate pair" if found[0] >= "\ud800" else "a control character"
    return None


def _is_label(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_LABEL


def _is_date(value: Any) -> bool:
    try:
        date = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return False
    return EARLIEST <= (date if date.tzinfo else date.replace(tzinfo=UTC)) < LATEST


def _is_object_of(value: Any, *kinds: type) -> bool:
    return isinstance(value, dict) and all(map(kinds.__contains__, map(type, value.values())))


def _is_player(value: Any) -> bool:
    return isinstance(value, dict) and _is_label(value.get("name")) and _is_label(value.get("team", ""))


class _Field(NamedTuple):
    holds: Callable[[Any], bool]
    wanted: str
    blank: object  # in place of a value that cannot be mended


_LABEL = _Field(lambda text: _is_label(text) and text != "", "a short text", "?")
_FIELDS = {  # other keys may be a later release's, and are kept
    "key": _LABEL,
    "date": _Field(_is_date, "a date from 1970 to 2200", "1970-01-01T00:00:00+00:00"),
    "game": _LABEL,
    "options": _Field(lambda options: _is_object_of(options, int, float, str), "numbers and text", {}),
    "result": _LABEL,
    "score": _Field(lambda score: type(score) is int, "a whole number", 0),
    "rounds": _Field(
        lambda rounds: isinstance(rounds, list) and all(_is_object_of(each, int) for each in rounds),
        "a list of rounds",
        [],
    ),
    "players": _Field(
        lambda players: isinstance(players, list) and all(map(_is_player, players)), "a list of players", []
    ),
}


def why_impossible(game: object) -> str | None:
    """What is wrong with it, in words to follow "it"."""
    if not isinstance(game, dict):
        return "is not a JSON object"
    if why := _why_extreme(game):
        key = next((key for key, value in game.items() if _why_extreme([key, value])), None)
        return f"has {why}" if key is None else f"has {why} in its {quoted(key)}"
    for key, field in _FIELDS.items():
        if not field.holds(game.get(key, [] if key == "players" else None)):  # the oldest have no players
            return f'has a "{key}" that is not {field.wanted}' if key in game else f'has no "{key}"'
    return None


def mended(game: Json) -> Json:
    """The game itself if it is possible, and otherwise with a blank for whatever is not."""
    if not why_impossible(game):
        return game
    tamed = {key: _tamed(game.get(key), DEEPEST - 1) for key in _FIELDS}
    game = {key: tamed[key] if field.holds(tamed[key]) else field.blank for key, field in _FIELDS.items()}
    for key in "players", "rounds", "options":  # until it is small enough
        game[key] = _FIELDS[key].blank if _why_extreme(game) else game[key]
    return game


def _why_extreme(whole: object) -> str | None:
    """Goes level by level, so that no nesting can overflow the stack."""
    level, texts, count = [whole], list[str](), 0
    for _ in range(DEEPEST):
        inner: list[object] = []
        for value in level:
            if type(value) is int or type(value) is float:
                if not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
                    return f"a number that is not within {LARGEST_NUMBER:,} of zero"
            elif type(value) is str:
                texts.append(value)
            elif type(value) is dict:
                texts += value
                inner += value.values()
            elif type(value) is list:
                inner += value
        level, count = inner, count + len(level)
    if level:
        return f"more than {DEEPEST} levels of nesting"
    if len(text := "".join(texts)) + VALUE_SIZE * count > LARGEST_GAME:
        return "far more than a game can hold"
    return None if text.isprintable() else why_no_text(text)


def _tamed(value: object, levels: int) -> object:
    match value:
        case str():
            return _NO_TEXT.sub("?", value)
        case int() | float() if not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
            return 0
        case list() | dict() if levels == 1:
            return None
        case list():
            return [_tamed(each, levels - 1) for each in value]
        case dict():
            return {_tamed(key, 1): _tamed(each, levels - 1) for key, each in value.items()}
    return value
