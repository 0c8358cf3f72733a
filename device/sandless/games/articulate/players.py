"""What each player is allowed, and what each has done."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sandless.gamekit.cast import Cast
from sandless.gamekit.play import Json


class Allowance(NamedTuple):
    """What a describer plays with. A handicap is one player's own."""

    seconds: float
    passes: int | None  # None is unlimited
    own_deck: str | None = None


class Credit(NamedTuple):
    """One turn."""

    player: str  # their key in the cast
    words: int


def records(
    cast: Cast, order: Sequence[str], credits: Sequence[Credit], won: bool, seconds: Mapping[str, float] = {}
) -> tuple[Json, ...]:
    """For the history: everyone who is here at the end, or took a turn, with any `seconds` of their own."""
    own = {cast.players[key]: {"seconds": each} for key, each in seconds.items()}
    turns = {cast.players[key]: list[int]() for key in order}
    for key, words in credits:
        turns.setdefault(cast.players[key], []).append(words)
    return tuple(
        {"name": player.name, "named": player.is_named, "won": won, "turns": len(each), "words": sum(each)}
        | own.get(player, {})
        for player, each in turns.items()
    )


def best_describers(cast: Cast, credits: Sequence[Credit]) -> tuple[list[str], int]:
    """By words a turn, since turns may not have been shared evenly. Gives the first one's words too.

    A player with only a number is never singled out, since the table does not know who that was.
    """
    played = [each for each in records(cast, (), credits, won=False) if each["words"]]
    best = max((each["words"] / each["turns"] for each in played), default=0)
    leaders = [each for each in played if each["named"] and each["words"] / each["turns"] == best]
    return [each["name"] for each in leaders], leaders[0]["words"] if leaders else 0
