"""What games of teams share: each team's colour, and the result of a game that most points wins."""

from collections.abc import Sequence

from sandless.gamekit.cast import Cast
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.play import Json, Result
from sandless.gamekit.sounds import Sound

TEAM_COLOURS = ("blue", "orange", "green", "purple", "yellow", "cyan")  # for the LED and the pages


def teams_shown(cast: Cast) -> Json:
    """Each team's name and colour, by its letter, as the pages' scoreboard takes them."""
    teams = zip(TEAM_KEYS, cast.teams, TEAM_COLOURS, strict=False)
    return {key: {"name": name, "colour": colour} for key, name, colour in teams}


def team_result(cast: Cast, rounds: Sequence[Sequence[int]]) -> Result:
    """From each round's points, by team. A team with nobody in it stands for itself in the history."""
    totals = [sum(points) for points in zip(*rounds, strict=True)]
    winner = totals.index(max(totals)) if totals.count(max(totals)) == 1 else None
    players = (
        {"name": name, "named": bool(members), "won": team == winner, "team": label, "points": totals[team]}
        for team, label in enumerate(cast.teams)
        for members in [cast.members(team)]
        for name in members or [label]
    )
    return Result(
        outcome="draw" if winner is None else TEAM_KEYS[winner],
        score=max(totals),
        rounds=tuple(dict(zip(TEAM_KEYS, points, strict=False)) for points in rounds),
        sound=None if winner is None else Sound.WIN,
        players=tuple(players),
        sides=cast.teams,
    )
