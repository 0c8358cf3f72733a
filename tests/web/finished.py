"""Finished games, made up and put straight into a store."""

from contextlib import closing

from sandless.store import checksums
from sandless.store.database import FILE, open_to_write

LONG_AGO = "2024-12-25T18:04:00+01:00"


def articulate(names, won=True, date=LONG_AGO):
    players = [{"name": name, "named": True, "won": won, "turns": 2, "words": 7} for name in names]
    return _game("articulate", "won" if won else "lost", 30, players, date)


def password(teams, points, date=LONG_AGO):
    """Takes the names in each of two teams, by the team's name."""
    players = [
        {"name": name, "named": bool(names), "won": own > min(points), "team": team, "points": own}
        for (team, names), own in zip(teams.items(), points, strict=True)
        for name in names or [team]
    ]
    result = "draw" if points[0] == points[1] else "AB"[points[1] > points[0]]
    return _game("password", result, max(points), players, date)


def store_games(folder, games):
    """Their keys are 0, 1 and so on."""
    folder.mkdir(exist_ok=True)
    with closing(open_to_write(folder / FILE)) as database, database:
        for key, game in enumerate(games):
            checksums.put(database, "results", str(key), game)


def _game(game, result, score, players, date):
    fields = {"date": date, "game": game, "options": {}, "result": result, "score": score}
    return fields | {"rounds": [], "players": players}
