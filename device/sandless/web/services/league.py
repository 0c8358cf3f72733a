"""The league tables, from the history."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from sandless.box.remote import Refusal
from sandless.gamekit.game import title_of
from sandless.gamekit.play import Json
from sandless.store import history
from sandless.store.database import Unusable, why_unusable
from sandless.store.history import Finished
from sandless.web.services.house import House

TONIGHT = 12 * 3600  # seconds
MOST_POINTS = 40  # on a chart; more games than that are averaged
COUNTED = ("won", "turns", "words", "points")


class League:
    """Worked out again only when a game has ended, since any guest may ask for it at any time."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._made_for: object = None
        self._tables: Json = {}

    def forget(self) -> None:
        self._made_for = None

    def tables(self) -> Json:
        navigation, now = self._house.navigation(), time.time() + self._house.clock_error
        state = len(navigation.finished), navigation.match and navigation.match.ending, now // 3600
        if state != self._made_for:
            self._house.saver.flush()
            try:
                games = history.read(self._house.folder)[::-1]
            except Unusable as error:
                raise Refusal(f"The history cannot be read: {why_unusable(error)}.") from None
            first_day = datetime.fromtimestamp(now - TONIGHT - 86400).date().isoformat()  # in any time zone
            tonight = [each for each in games if each.date >= first_day and abs(now - _when(each)) < TONIGHT]
            self._made_for, self._tables = state, {"Tonight": _league(tonight), "All time": _league(games)}
        return self._tables


def _when(game: Finished) -> float:
    return datetime.fromisoformat(game.date).timestamp()


def _league(games: Sequence[Finished]) -> Json:
    totals, spellings, scores = defaultdict[str, Counter[str]](Counter), {}, defaultdict(list)
    for game in games:
        scores[game.game].append(game.score)
        for player in game.players:
            if player.get("named"):
                name = str(player["name"])
                total, spellings[name.casefold()] = totals[name.casefold()], name
                total["played"] += 1
                for key in COUNTED:
                    if isinstance(value := player.get(key), int):
                        total[key] += value
    ranked = sorted(totals.items(), key=lambda row: (-row[1]["won"], row[1]["played"], -row[1]["words"]))
    return {
        "players": [
            {"name": spellings[name], **dict.fromkeys(COUNTED, 0), **total} for name, total in ranked
        ],
        "charts": [
            {"title": title_of(game), "games": len(each), "best": max(each), "scores": _thinned(each)}
            for game, each in scores.items()
        ],
    }


def _thinned(scores: list[int]) -> list[float]:
    step = -(-len(scores) // MOST_POINTS)
    return [fmean(scores[start : start + step]) for start in range(0, len(scores), step)]
