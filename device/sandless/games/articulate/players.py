"""Who plays, what each is allowed, and what each has done."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sandless.gamekit.play import Json


class Allowance(NamedTuple):
    """What a describer plays with. A handicap is one player's own."""

    seconds: float
    passes: int | None  # None is unlimited
    own_deck: str | None = None


class Credit(NamedTuple):
    """One turn."""

    name: str
    words: int


def is_named(name: str) -> bool:
    return not re.fullmatch(r"Player \d", name)


def newcomer(names: Sequence[str], expected: Sequence[str]) -> str:
    """The next of those who were expected, or else a player with only a number."""
    numbered = (f"Player {(len(names) + step) % 9 + 1}" for step in range(9))
    return next(name for group in (_told_apart(expected), numbered) for name in group if name not in names)


def _told_apart(names: Sequence[str]) -> list[str]:
    """A second Ben is Ben 2, since a name is also a seat."""
    earlier = (names[:place].count(name) for place, name in enumerate(names))
    return [f"{name} {count + 1}" if count else name for name, count in zip(names, earlier, strict=True)]


def filled(names: Sequence[str], players: int, expected: Sequence[str]) -> tuple[str, ...]:
    names = list(names[:players])
    while len(names) < players:
        names.append(newcomer(names, expected))
    return tuple(names)


def records(names: Sequence[str], credits: Sequence[Credit], won: bool) -> tuple[Json, ...]:
    """For the history: everyone who is here at the end, or took a turn."""
    turns = {name: list[int]() for name in names}
    for name, words in credits:
        turns.setdefault(name, []).append(words)
    return tuple(
        {"name": name, "named": is_named(name), "won": won, "turns": len(each), "words": sum(each)}
        for name, each in turns.items()
    )


def best_describers(credits: Sequence[Credit]) -> tuple[list[str], int]:
    """By words a turn, since turns may not have been shared evenly. Gives the first one's words too."""
    played = [each for each in records((), credits, won=False) if each["words"]]
    best = max((each["words"] / each["turns"] for each in played), default=0)
    leaders = [each for each in played if each["words"] / each["turns"] == best]
    return [each["name"] for each in leaders], leaders[0]["words"] if leaders else 0
