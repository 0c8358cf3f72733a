"""Finished games as rows of text, and rows as CSV that a spreadsheet opens safely."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO

from sandless.files.text import printable
from sandless.store.history import Finished

HEADINGS = ("Date", "Game", "Result", "Score", "Options", "Rounds", "Players")

Cell = str | float | None


def cells(game: Finished) -> tuple[Cell, ...]:
    """One for each of `HEADINGS`."""
    date = game.date[: len("2000-01-01T00:00")].replace("T", " ")
    rounds = " | ".join(map(_pairs, game.rounds))
    players = printable(", ".join(str(player["name"]) for player in game.players))
    return date, game.game, game.result, game.score, _pairs(game.options), rounds, players


def history_csv(games: Iterable[Finished]) -> str:
    return as_csv([*HEADINGS, "Teams", "Winners"], ((*cells(game), *_sides(game)) for game in games))


def as_csv(headings: Iterable[str], rows: Iterable[Iterable[Cell]]) -> str:
    """Numbers stay numbers, and no text can be taken for a formula. Excel needs it encoded as utf-8-sig."""
    writer = csv.writer(file := StringIO(), lineterminator="\n")
    writer.writerow(map(str.lower, headings))
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return file.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe goes before whatever could begin a formula, wherever a spreadsheet may split the cell."""
    return re.sub(r"(^|[,;])([ \"]*)(?=[-=+@])", r"\1\2'", printable(cell))


def _sides(game: Finished) -> tuple[str, str]:
    """The teams, if it had any, and whoever won."""
    in_teams = [player for player in game.players if "team" in player]
    return _by_team(in_teams), _by_team([player for player in game.players if player.get("won")])


def _by_team(players: Sequence[Mapping[str, object]]) -> str:
    """As "Mums: Ann, Bea | Dads: Cy". A team with no names stands for itself."""
    teams: dict[str, list[str]] = {}
    for player in players:
        teams.setdefault(str(player.get("team") or ""), []).append(str(player["name"]))
    lists = {team: ", ".join(names) for team, names in teams.items()}
    return " | ".join(it if team in ("", it) else f"{team}: {it}" for team, it in lists.items())


def _pairs(values: Mapping[str, object]) -> str:
    return printable(", ".join(f"{name} {value}" for name, value in values.items()))
