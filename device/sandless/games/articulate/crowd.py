"""Ruling 14: who describes next when there are more players than a round has turns."""

from collections import Counter
from collections.abc import Collection, Sequence

from sandless.gamekit.cast import Cast
from sandless.gamekit.game import PastGame

from .rules import TURNS


def next_up(
    order: Sequence[str], calls: Sequence[str], described: Collection[str], first: Collection[str]
) -> str:
    """Whoever is still owed a turn, and otherwise whoever has waited longest.

    `calls` has the player of each turn so far, taken or skipped. One who is skipped before they have
    described is asked once more. Of those never called, the `first` come before the rest.
    """
    latest, times = {key: number for number, key in enumerate(calls)}, Counter(calls)

    def place_in_line(key: str) -> tuple[bool, int, bool]:
        return key in described or times[key] > 1, latest.get(key, -1), key not in first

    return min((key for key in order if key not in calls[-1:]), key=place_in_line)


def next_round(
    order: Sequence[str], calls: Sequence[str], described: Collection[str], first: Collection[str]
) -> list[str]:
    """The next eight describers, if nobody comes, goes or is skipped."""
    coming: list[str] = []
    for _ in range(TURNS[-1]):
        coming.append(next_up(order, (*calls, *coming), {*described, *coming}, first))
    return coming


def had_no_turn(cast: Cast, history: Sequence[PastGame]) -> tuple[str, ...]:
    """The keys of those who were in the last game and never described."""
    players = history[0].players if history else ()
    names = {player["name"].casefold() for player in players if player.get("turns") == 0}
    return tuple(key for key, player in cast.players.items() if player.name.casefold() in names)
