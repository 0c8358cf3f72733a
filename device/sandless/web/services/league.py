"""The league tables, from the history."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from math import ceil

from sandless.box.match import Ending
from sandless.files.state_files import A_NIGHT
from sandless.gamekit.game import title_of
from sandless.gamekit.play import Json
from sandless.web.services.house import House

MOST_POINTS = 40  # on a chart; more games than that are averaged
MOST_IN_A_NIGHT = 300
COUNTED = ("won", "turns", "words", "points")


class League:
    """The history is read again only when a game has ended, since any guest may ask at any time."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._read_after: list[Ending] | None = None
        self._latest: list[Json] = []
        self._all_time: Json = {}

    def forget(self) -> None:
        self._read_after = None

    def tables(self) -> Json:
        navigation, now = self._house.loop.navigation, self._house.now()
        ending = navigation.match and navigation.match.ending
        endings = [*navigation.finished, *([ending] if ending else [])]
        if endings != self._read_after:
            games = self._house.history()
            self._latest = sorted(games, key=lambda game: game["date"])[-MOST_IN_A_NIGHT:]
            self._all_time, self._read_after = _league(games), endings
        tonight = [game for game in self._latest if abs(now - _when(game)) < A_NIGHT]
        return {"Tonight": _league(tonight), "All time": self._all_time}


def _when(game: Json) -> float:
    return datetime.fromisoformat(game["date"]).timestamp()


def _league(games: Sequence[Json]) -> Json:
    return {"players": _players(games), "charts": _charts(games)}


def _players(games: Sequence[Json]) -> list[Json]:
    """Most wins first. Each has the spelling of their latest game."""
    records = defaultdict[str, list[Json]](list)
    for game in games:
        for player in game.get("players", ()):
            if player.get("named"):
                records[player["name"].casefold()].append(player)
    rows = [
        {"name": own[-1]["name"], "played": len(own), **{key: _total(own, key) for key in COUNTED}}
        for own in records.values()
    ]
    return sorted(rows, key=lambda row: (-row["won"], row["played"], -row["words"]))


def _total(records: Sequence[Json], key: str) -> int:
    return sum(value for record in records if isinstance(value := record.get(key), int))


def _charts(games: Sequence[Json]) -> list[Json]:
    scores = defaultdict[str, list[int]](list)
    for game in games:
        scores[game["game"]].append(game["score"])
    return [
        {"title": title_of(game), "games": len(each), "best": max(each), "scores": _thinned(each)}
        for game, each in scores.items()
    ]


def _thinned(scores: list[int]) -> list[float]:
    step = ceil(len(scores) / MOST_POINTS)
    runs = (scores[start : start + step] for start in range(0, len(scores), step))
    return [sum(run) / len(run) for run in runs]
