"""Ruling 14: who describes next when there are more players than a round has turns."""

from collections import Counter
from collections.abc import Collection, Sequence

from sandless.gamekit.cast import Cast
from sandless.gamekit.game import PastGame

from .rules import ROUNDS, TURNS

TURNS_IN_A_GAME = ROUNDS * TURNS[-1]  # if no round is played again


def next_up(line: Sequence[str], calls: Sequence[str], described: Collection[str]) -> str:
    """Whoever is still owed a turn, and otherwise whoever has waited longest.

    `calls` has the player of each turn so far, taken or skipped. One who is skipped before they have
    described is asked once more. Those who have never been called come as they stand in the `line`.
    """
    latest, times = {key: number for number, key in enumerate(calls)}, Counter(calls)

    def place_in_line(key: str) -> tuple[bool, int]:
        return key in described or times[key] > 1, latest.get(key, -1)

    return min((key for key in line if key not in calls[-1:]), key=place_in_line)


def next_turns(
    line: Sequence[str], calls: Sequence[str], described: Collection[str], count: int
) -> list[str]:
    """The next describers, if nobody comes, goes or is skipped."""
    coming: list[str] = []
    for _ in range(count):
        coming.append(next_up(line, (*calls, *coming), {*described, *coming}))
    return coming


def line_after(cast: Cast, history: Sequence[PastGame]) -> tuple[str, ...]:
    """The players' keys from where the last game stopped, or none if that game was sure to reach everybody.

    A result lists its players as they stood in line, so sorting them by their turns moves the line on.
    Anybody new comes after those who had no turn.
    """
    players = history[0].players if history else ()
    turns = {
        each["name"].casefold(): count for each in players if isinstance(count := each.get("turns"), int)
    }
    if len(cast.players) <= TURNS[-1] or (len(turns) <= TURNS_IN_A_GAME and all(turns.values())):
        return ()
    places = {name: (count, place) for place, (name, count) in enumerate(turns.items())}
    return tuple(
        sorted(cast.players, key=lambda key: places.get(cast.name(key).casefold(), (0, len(places))))
    )
