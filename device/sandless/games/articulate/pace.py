"""Ruling 15: how many words a turn these players can be expected to get, by what they have got so far."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from sandless.gamekit.cast import Player
from sandless.gamekit.game import PastGame
from sandless.gamekit.settings import SECONDS

from .players import Credit
from .rules import ROUNDS, turns_for

LATEST_GAMES = 10  # of each player's
KNOWN_SHARE = 3 / 4  # of the table. With more strangers than that, its first round is the better guide


def from_history(seconds: Mapping[Player, float], history: Sequence[PastGame]) -> float | None:
    """Takes each player's seconds in a turn, in the order of their turns. None if too few are known."""
    past = _past_turns(history)
    speeds = {
        player: _speed(games[:LATEST_GAMES])
        for player in seconds
        if player.is_named and (games := past.get(player.name.casefold()))
    }
    if len(speeds) < KNOWN_SHARE * len(seconds) or not any(speeds.values()):
        return None
    usual = sum(speeds.values()) / len(speeds)
    words = (speeds.get(player, usual) * own for player, own in seconds.items())
    turns = ROUNDS * turns_for(len(seconds))
    return sum(islice(cycle(words), turns)) / turns


def extra_words(describers: Sequence[str], credits: Sequence[Credit], pace: float) -> int:
    """How far these turns should beat that pace, if each player does as well as in their first turn."""
    firsts = dict(reversed(credits))
    usual = sum(firsts.values()) / len(firsts)
    return round(sum(firsts.get(key, usual) - pace for key in describers))


def _speed(games: Sequence[tuple[float, float]]) -> float:
    """In words a second."""
    return sum(words for words, _ in games) / sum(seconds for _, seconds in games)


def _past_turns(history: Sequence[PastGame]) -> dict[str, list[tuple[float, float]]]:
    """By name, casefolded: the words and the seconds of describing in each game, the latest first.

    A restored game may hold anything, so one that lacks a number is passed over.
    """
    found: dict[str, list[tuple[float, float]]] = {}
    for game in history:
        for player in game.players:
            match {"seconds": game.options.get("seconds"), **player}:
                case {
                    "named": True,
                    "words": int(words),
                    "turns": int(turns),
                    "seconds": int() | float() as each,
                }:
                    if words >= 0 and turns > 0 and SECONDS.holds(each):
                        found.setdefault(player["name"].casefold(), []).append((words, turns * each))
    return found
