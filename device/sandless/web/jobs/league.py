"""The league's jobs: its tables, its list of games, their downloads, and deleting a game."""

from math import ceil
from operator import attrgetter

from sandless.box.requests import DropResult
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.store import history, spreadsheet
from sandless.web.jobs.resources import Resources
from sandless.web.jobs.standings import Standings, standings_csv
from sandless.web.jobs.summaries import Summary, summarise

GAMES_ON_A_PAGE = 20


class League:
    """The history is read again only when it or tonight has changed, since any guest may ask at any time."""

    def __init__(self, box: Resources) -> None:
        self._box = box
        self._read_at: object = None
        self._periods: dict[str, Standings] = {}
        self._tables: Json = {}
        self._games: list[Summary] = []  # newest first
        self._games_csv: str | None = None  # made when it is first asked for

    def tables(self) -> Json:
        """The standings and charts, by period."""
        self._refresh()
        return self._tables

    def games(self, page: int) -> Json:
        """That page of the list, or the nearest that there is."""
        self._refresh()
        pages = max(1, ceil(len(self._games) / GAMES_ON_A_PAGE))
        page = min(max(1, page), pages)
        shown = self._games[(page - 1) * GAMES_ON_A_PAGE : page * GAMES_ON_A_PAGE]
        return {"page": page, "pages": pages, "games": [game.as_json() for game in shown]}

    def games_csv(self) -> str:
        """What `sandless history --csv` prints."""
        self._refresh()
        if self._games_csv is None:
            games = [history.parse(game) for game in self._box.history()]
            self._games_csv = spreadsheet.history_csv(reversed(games))
        return self._games_csv

    def standings_csv(self) -> str:
        self._refresh()
        return standings_csv(self._periods)

    def delete(self, key: str) -> None:
        """The game, its Undo and its part in the totals go in one write, so no power cut leaves a part."""
        self._refresh()
        box, is_listed = self._box, any(game.key == key for game in self._games)
        if is_listed:
            with box.saver.holding_writes():
                box.loop.ask(DropResult(key))
                box.saver.withdraw(key)
                box.loop.catch_up()
        if why := box.saver.why_unsaved(key):
            raise Refusal(
                f"The game is out of the league, but the box cannot save that: {why}. "
                "It keeps trying. If it is switched off first, the game will be back.",
                503,
            )
        if not is_listed:
            raise Refusal("That game has already gone, so nothing more was deleted.")

    def _refresh(self) -> None:
        box = self._box
        box.saver.flush()
        box.loop.catch_up()
        tonight = box.loop.navigation.records.tonight
        if (now := (box.saver.revision, tonight.span and tonight.span.began)) == self._read_at:
            return
        self._games, self._periods, self._read_at = [], {}, None  # or a long history would be held twice
        columns = {name: game.columns for name, game in box.settings.games.items()}
        all_columns = list(dict.fromkeys(column for each in columns.values() for column in each))
        tonights, all_time, games = Standings(all_columns), Standings(all_columns), []
        for game in box.history():
            games.append(summary := summarise(game, columns.get(game["game"], ()), tonight))
            for standings in (tonights, all_time) if summary.is_tonights else (all_time,):
                standings.add(summary, game.get("players", ()))
        self._games = sorted(games, key=attrgetter("is_tonights", "timestamp"))[::-1]
        self._periods = {"Tonight": tonights, "All time": all_time}
        self._tables = {period: standings.as_json() for period, standings in self._periods.items()}
        self._games_csv, self._read_at = None, now
