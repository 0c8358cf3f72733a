"""Fishbowl on the screen."""

from sandless.backend import WIDTH
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Verdict
from sandless.screens.canvas import CARD, FOOTNOTE, RESULT, UNDER_RESULT, Canvas, strip
from sandless.screens.clock import (
    BIG_CLOCK,
    HOW_IT_GOES,
    WHO,
    draw_running_clock,
    draw_time_up,
    is_urgent,
    sand,
    seconds_left,
    time_text,
)
from sandless.screens.drawable import legible
from sandless.screens.font import BOLD, LARGE, SMALL
from sandless.screens.typeset import Area

from .play import Fishbowl

MOST_NAMED = 3  # teams. With more, the scores have room only for their letters


def score(play: Fishbowl) -> str:
    return "-".join(map(str, play.scores))


def draw(canvas: Canvas, play: Fishbowl, clock: int) -> None:
    match play.phase:
        case Ready():
            _ready(canvas, play, "Only you may face the box")
        case Running() as turn:
            canvas.header(play.rule, time_text(seconds_left(turn, clock)), sand(turn, clock))
            if is_urgent(turn, clock):
                canvas.flip(canvas.top)
            canvas.write(legible(play.word or "", "See a phone"), CARD, LARGE)
            canvas.pair(f"{_team(play, play.team)}: {play.scores[play.team]}", _left(play), FOOTNOTE, SMALL)
        case Buzzer():
            canvas.header(_team(play, play.team), _left(play))
            draw_time_up(canvas, Area(0, 17, WIDTH, 27))
            _scores(canvas, play, FOOTNOTE)
        case Verdict():
            assert play.turn
            canvas.header(f"Dispute {play.turn.judged + 1}/{len(play.turn.disputed)}")
            canvas.write(legible(play.being_judged or "", "See a phone"), CARD, LARGE)
            canvas.pair("Back in the bowl", "+1 point", FOOTNOTE, SMALL)
        case RoundEnd():
            canvas.header(f"Round {len(play.points)} is over")
            canvas.write("The same words again. Now:", strip(17, 8), SMALL)
            canvas.write(play.rule, strip(25, 20), LARGE)
            _scores(canvas, play, strip(46, 8))
        case Over():
            canvas.header("Game over")
            winner = play.leading_team
            canvas.write("A draw" if winner is None else f"Won by {_team(play, winner)}!", RESULT, BOLD)
            _scores(canvas, play, UNDER_RESULT)


def draw_without_card(canvas: Canvas, play: Fishbowl, clock: int) -> None:
    match play.phase:
        case Ready():
            _ready(canvas, play, "The words are on a phone")
        case Running() as turn:
            canvas.header(play.rule, "", sand(turn, clock))
            draw_running_clock(canvas, turn, clock, BIG_CLOCK)
            canvas.write(play.reader, WHO, BOLD)
            canvas.write(f"{_team(play, play.team)}\n{_left(play)}", HOW_IT_GOES, SMALL)
            _scores(canvas, play, FOOTNOTE, marks_team=False)  # which would run into the labels
        case _:
            draw(canvas, play, clock)


def _ready(canvas: Canvas, play: Fishbowl, advice: str) -> None:
    canvas.header(play.rule, time_text(play.whole_seconds))
    canvas.write(play.reader if play.describer else _team(play, play.team), strip(16, 15), BOLD)
    _scores(canvas, play, strip(31, 8))
    canvas.write(f"Round {len(play.points)} of {len(play.setup.rounds)}, {_left(play)}", strip(40, 8), SMALL)
    canvas.write(advice, FOOTNOTE, SMALL)


def _left(play: Fishbowl) -> str:
    return f"{play.bowl.left} left"


def _team(play: Fishbowl, team: int) -> str:
    """With its letter, if the scores have only that and the name does not."""
    name, key = play.cast.teams[team], TEAM_KEYS[team]
    return name if len(play.cast.teams) <= MOST_NAMED or name == f"Team {key}" else f"{name} ({key})"


def _scores(canvas: Canvas, play: Fishbowl, line: Area, marks_team: bool = True) -> None:
    """Every team's side by side, dark on light for the team whose turn it is, or the winner."""
    names, width = play.cast.teams, WIDTH // len(play.cast.teams)
    for team, points in enumerate(play.scores):
        cell = line._replace(x=(WIDTH - width * len(names)) // 2 + width * team, width=width)
        text = f"{names[team]}: {points}" if len(names) <= MOST_NAMED else f"{TEAM_KEYS[team]}{points}"
        canvas.write(text, cell._replace(x=cell.x + 1, width=width - 2), SMALL)
        if marks_team and team == play.leading_team:
            canvas.flip(cell)
