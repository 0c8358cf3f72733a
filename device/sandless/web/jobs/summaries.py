"""A finished game as the league lists it: when, who played on which side, and how it ended."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from sandless.box.tonight import Tonight
from sandless.gamekit.game import Column, title_of
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.play import Json
from sandless.store.history import date_of

DRAW = "draw"  # the outcome by which any game says so


class Side(NamedTuple):
    """A team, or all the players of a game that has none."""

    team: str  # empty with none
    names: str
    won: bool
    score: int | None


class Summary(NamedTuple):
    """One is held for every game in the history, so it has no more than the page shows."""

    key: str
    date: str
    timestamp: float
    is_tonights: bool
    game: str
    outcome: str
    score: int
    sides: tuple[Side, ...]

    def as_json(self) -> Json:
        return {
            "key": self.key,
            "date": self.date,
            "is_tonights": self.is_tonights,
            "title": title_of(self.game),
            "result": self._result,
            "score": self._scoreline,
            "sides": [{"team": side.team, "names": side.names} for side in self.sides],
        }

    def is_drawn_by(self, team: str) -> bool:
        """In a draw between some of several teams, those with fewer points have lost."""
        if self.outcome != DRAW:
            return False
        scores = {side.team: side.score for side in self.sides if side.score is not None}
        return team not in scores or scores[team] == max(scores.values())

    @property
    def _result(self) -> str:
        if winners := [side.team for side in self.sides if side.team and side.won]:
            return f"{' and '.join(winners)} won"
        # The oldest games were kept without their players.
        return f"Team {self.outcome} won" if self.outcome in tuple(TEAM_KEYS) else self.outcome.capitalize()

    @property
    def _scoreline(self) -> str:
        """As "5 to 3", in the order of the sides. Without a score for each, the game's own."""
        if len(self.sides) > 1 and all(side.score is not None for side in self.sides):
            return " to ".join(str(side.score) for side in self.sides)
        return f"score {self.score}"


def summarise(game: Json, columns: Sequence[Column], tonight: Tonight) -> Summary:
    """Takes the columns that this kind of game declares. The winners come first."""
    teams: dict[str, list[Json]] = {}
    for player in game.get("players", ()):
        teams.setdefault(text_of(player.get("team") or ""), []).append(player)
    sides = sorted((_side(*team, columns) for team in teams.items()), key=lambda side: not side.won)
    timestamp = date_of(game)
    return Summary(
        key=game["key"],
        date=game["date"],
        timestamp=timestamp,
        is_tonights=tonight.includes(timestamp),
        game=text_of(game["game"]),
        outcome=text_of(game["result"]),
        score=game["score"],
        sides=tuple(sides),
    )


def text_of(value: object) -> str:
    """Text that a page can be sent, whatever a backup held. Games that repeat it share one copy."""
    return sys.intern(str(value).encode(errors="replace").decode())


def _side(team: str, players: list[Json], columns: Sequence[Column]) -> Side:
    """A team's score is the game's first column, if each of its players has that same total."""
    names = text_of(", ".join(player["name"] for player in players))
    score, *others = (player.get(columns[0].total) if columns else None for player in players)
    is_shared = team and isinstance(score, int) and all(each == score for each in others)
    won = any(player.get("won") for player in players)
    return Side(team, "" if names == team else names, won, score if is_shared else None)
