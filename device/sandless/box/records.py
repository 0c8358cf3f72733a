"""What the box carries from one game to the next."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from sandless.box.match import Match
from sandless.gamekit.game import Game
from sandless.gamekit.options import Choices, Value
from sandless.gamekit.play import Seen
from sandless.gamekit.sounds import Volume

Contest = tuple[str, tuple[tuple[str, Value], ...]]  # a game and its options, whose scores compare


def contest(game: str, choices: Choices) -> Contest:
    return game, tuple(sorted(choices.items()))


class Records(NamedTuple):
    volume: Volume | None = None  # until the players choose, the settings do
    choices: Mapping[str, Choices] = {}  # by game
    seen: Seen = {}
    bests: Mapping[Contest, int] = {}

    def choose(self, game: Game, choices: Choices) -> Self:
        """Defaults are not remembered, so that a later change in the settings still shows."""
        unusual = {
            option.name: choices[option.name]
            for option in game.options
            if choices[option.name] != option.default
        }
        return self._replace(choices={**self.choices, game.name: unusual})

    def is_beaten_by(self, match: Match) -> bool:
        result, best = match.play.result, self.bests.get(contest(match.game, match.play.choices))
        return result is not None and (best is None or result.score > best)

    def leave(self, match: Match) -> Self:
        """Take in a game that can no longer be undone."""
        seen, bests = dict(self.seen), self.bests
        for name, dealt in match.dealt.items():
            pile, earlier = match.play.piles[name], seen.get(name, frozenset())
            if pile.spent + dealt >= len(pile.cards):  # used up, though other decks' cards stay seen
                earlier = earlier.difference(pile.cards)
            seen[name] = earlier.union(pile.seen(dealt))
        if match.play.result and self.is_beaten_by(match):
            bests = {**bests, contest(match.game, match.play.choices): match.play.result.score}
        return self._replace(seen=seen, bests=bests)
