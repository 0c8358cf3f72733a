"""What the box carries from one game to the next."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from sandless.box.match import Match
from sandless.gamekit.game import Game
from sandless.gamekit.options import Choices, Value
from sandless.gamekit.play import Json, Seen
from sandless.gamekit.players import Lineup
from sandless.gamekit.sounds import Sound, Volume

Contest = tuple[str, tuple[tuple[str, Value], ...]]  # a game and its options, whose scores compare


def contest(game: str, choices: Choices) -> Contest:
    return game, tuple(sorted(choices.items()))


class Records(NamedTuple):
    volume: Volume | None = None  # until the players choose, the settings do
    choices: Mapping[str, Choices] = {}  # by game
    seen: Seen = {}
    bests: Mapping[Contest, int] = {}
    lineup: Lineup = Lineup()
    pages_on: bool = False
    admissions: Json = {}  # the code, and the devices that have given it. Only the pages' server reads them

    def choose(self, game: Game, choices: Choices) -> Self:
        """Defaults are not remembered, so that a later change in the settings still shows."""
        unusual = {
            option.name: choices[option.name]
            for option in game.options(self.lineup)
            if choices[option.name] != option.default
        }
        return self._replace(choices={**self.choices, game.name: unusual})

    def line_up(self, lineup: Lineup, games: Iterable[Game]) -> Self:
        """An option that follows the line-up, such as the number of players, forgets its last value."""
        choices = dict(self.choices)
        for game in games:
            moved = {new.name for new in game.options(lineup) if new not in game.options(self.lineup)}
            if moved and game.name in choices:
                choices[game.name] = {
                    name: each for name, each in choices[game.name].items() if name not in moved
                }
        return self._replace(lineup=lineup, choices=choices)

    def is_record(self, match: Match) -> bool:
        """Worth telling: a win, with a score higher than an earlier game's."""
        result, played_before = match.play.result, contest(match.game, match.play.contest) in self.bests
        return result is not None and result.sound is Sound.WIN and played_before and self.is_beaten_by(match)

    def is_beaten_by(self, match: Match) -> bool:
        result, best = match.play.result, self.bests.get(contest(match.game, match.play.contest))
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
            bests = {**bests, contest(match.game, match.play.contest): match.play.result.score}
        return self._replace(seen=seen, bests=bests)
