"""One period of the league, counted from its games: the players, the teams and a chart of each game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from operator import attrgetter

from sandless.gamekit.game import Column, title_of
from sandless.gamekit.play import Json
from sandless.store.spreadsheet import as_csv
from sandless.web.jobs.summaries import Summary, text_of

MOST_ROWS = 50  # in a table on the page; the download has them all
MOST_POINTS = 40  # on a chart; more games than that are averaged
RECORD = ("won", "drawn", "lost", "played")
# More games rank higher, or one win and an early night would beat everybody who stayed.
ORDER = {"won": "wins", "drawn": "draws", "played": "games played"}


class Ranking:
    """Players or teams. Each is known by name, which a player who has finished a game cannot change."""

    def __init__(self, columns: Sequence[Column] = ()) -> None:
        self.columns = columns
        self.order = ORDER | {column.total: column.total for column in columns}
        self._keys = {key for column in columns for key in (column.total, column.per) if key}
        self._names: dict[str, str] = {}  # with the spelling of their latest game
        self._counts = defaultdict[str, Counter[str]](Counter)

    def add(self, name: str, won: bool, drawn: bool, totals: Json) -> None:
        self._names[folded := name.casefold()] = name
        counts = self._counts[folded]
        counts["played"] += 1
        counts["won" if won else "drawn" if drawn else "lost"] += 1
        for key in self._keys:
            if isinstance(totals.get(key), int):
                counts[key] += totals[key]

    def rows(self) -> list[Json]:
        """In `order`, highest first."""
        ranked = sorted(self._counts.items(), key=lambda row: [-row[1][key] for key in self.order])
        return [
            {
                "name": text_of(self._names[name]),
                **{key: counts[key] for key in RECORD},
                "cells": [_cell(column, counts) for column in self.columns],
            }
            for name, counts in ranked
        ]


class Standings:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.players, self.teams = Ranking(columns), Ranking()
        self._games = defaultdict[str, list[Summary]](list)

    def add(self, game: Summary, players: Iterable[Json]) -> None:
        self._games[game.game].append(game)
        for player in players:
            if player.get("named"):
                drawn = game.is_drawn_by(player.get("team", ""))
                self.players.add(player["name"], bool(player.get("won")), drawn, player)
        for side in game.sides:
            if side.team:
                self.teams.add(side.team, side.won, game.is_drawn_by(side.team), {})

    def as_json(self) -> Json:
        players, teams = self.players.rows(), self.teams.rows()
        return {
            "headings": [column.heading for column in self.players.columns],
            "order": list(self.players.order.values()),
            "players": players[:MOST_ROWS],
            "teams": teams[:MOST_ROWS],
            "left_out": {"players": len(players[MOST_ROWS:]), "teams": len(teams[MOST_ROWS:])},
            "charts": [_chart(game, games) for game, games in self._games.items()],
        }


def standings_csv(periods: Mapping[str, Standings]) -> str:
    """Every player and every team of each period, as one table."""
    headings = [column.heading for column in next(iter(periods.values())).players.columns]
    rows = (
        [
            period,
            kind,
            row["name"],
            *map(row.get, RECORD),
            *map(_number, row["cells"] or [None] * len(headings)),
        ]
        for period, standings in periods.items()
        for kind, ranking in (("player", standings.players), ("team", standings.teams))
        for row in ranking.rows()
    )
    return as_csv(["period", "kind", "name", *RECORD, *headings], rows)


def _cell(column: Column, counts: Counter[str]) -> str | None:
    if column.per:
        return f"{counts[column.total] / counts[column.per]:.1f}" if counts[column.per] else None
    return str(counts[column.total]) if column.total in counts else None


def _number(cell: str | None) -> float | None:
    """As text, a total below zero would be guarded like a formula."""
    return None if cell is None else float(cell) if "." in cell else int(cell)


def _chart(game: str, games: list[Summary]) -> Json:
    scores = [each.score for each in sorted(games, key=attrgetter("timestamp"))]
    step = ceil(len(scores) / MOST_POINTS)
    runs = [scores[start : start + step] for start in range(0, len(scores), step)]
    return {
        "title": title_of(game),
        "games": len(scores),
        "best": max(scores),
        "scores": [sum(run) / len(run) for run in runs],
    }
