"""The league tables, counted from the history."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil

from sandless.gamekit.game import Column, title_of
from sandless.gamekit.play import Json
from sandless.store.history import date_of
from sandless.web.jobs.resources import Resources

MOST_POINTS = 40  # on a chart; more games than that are averaged


class League:
    """The history is read again only when it or tonight has changed, since any guest may ask at any time."""

    def __init__(self, box: Resources) -> None:
        self._box = box
        self._read_at: object = None
        self._tables: Json = {}

    def tables(self) -> Json:
        box = self._box
        box.saver.flush()
        box.loop.catch_up()
        tonight = box.loop.navigation.records.tonight
        if (now := (box.saver.revision, tonight.span and tonight.span.began)) != self._read_at:
            columns = list(
                dict.fromkeys(column for game in box.settings.games.values() for column in game.columns)
            )
            tonights, all_time = _Totals(columns), _Totals(columns)
            for game in box.history():
                date = date_of(game)
                for totals in (tonights, all_time) if tonight.includes(date) else (all_time,):
                    totals.add(game, date)
            self._tables, self._read_at = {"Tonight": tonights.table(), "All time": all_time.table()}, now
        return self._tables


class _Totals:
    """A player is known by their name, which cannot change once they have finished a game."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._keys = {"won", *(key for column in columns for key in (column.total, column.per) if key)}
        self._names: dict[str, str] = {}  # with the spelling of their latest game
        self._counts = defaultdict[str, Counter[str]](Counter)
        self._scores = defaultdict[str, list[tuple[float, int]]](list)

    def add(self, game: Json, date: float) -> None:
        self._scores[game["game"]].append((date, game["score"]))
        for player in game.get("players", ()):
            if player.get("named"):
                self._names[name := player["name"].casefold()] = player["name"]
                counted = {key: int(player[key]) for key in self._keys if isinstance(player.get(key), int)}
                self._counts[name].update(counted, played=1)

    def table(self) -> Json:
        """Most wins first, then fewest games, and then by the first column's total."""
        first = self._columns[0].total if self._columns else "won"
        ranked = sorted(
            self._counts.items(), key=lambda row: (-row[1]["won"], row[1]["played"], -row[1][first])
        )
        players = [
            {
                "name": self._names[name],
                "won": counts["won"],
                "played": counts["played"],
                "cells": [_cell(column, counts) for column in self._columns],
            }
            for name, counts in ranked
        ]
        charts = [
            _chart(game, [score for _, score in sorted(scores, key=lambda dated: dated[0])])
            for game, scores in self._scores.items()
        ]
        return {
            "headings": [column.heading for column in self._columns],
            "players": players,
            "charts": charts,
        }


def _cell(column: Column, counts: Counter[str]) -> str | None:
    if column.per:
        return f"{counts[column.total] / counts[column.per]:.1f}" if counts[column.per] else None
    return str(counts[column.total]) if column.total in counts else None


def _chart(game: str, scores: list[int]) -> Json:
    step = ceil(len(scores) / MOST_POINTS)
    runs = [scores[start : start + step] for start in range(0, len(scores), step)]
    return {
        "title": title_of(game),
        "games": len(scores),
        "best": max(scores),
        "scores": [sum(run) / len(run) for run in runs],
    }
