"""Articulate Express on the screen."""

from sandless.backend import WIDTH
from sandless.gamekit.game import Page
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Tally, Verdict
from sandless.screens.canvas import CARD, FOOTNOTE, LABELS, Canvas, strip
from sandless.screens.clock import (
    BIG_CLOCK,
    HOW_IT_GOES,
    HOW_TO_PAUSE,
    WHO,
    draw_clock,
    draw_running_clock,
    draw_time_up,
    is_urgent,
    sand,
    seconds_left,
    time_text,
)
from sandless.screens.font import BOLD, FIGURES, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area

from .play import Articulate
from .rules import START

COUNT = Area(110, 46, 18, 10)


def score(play: Articulate) -> str:
    """A round that has been judged keeps its target, even if the number of players has changed since."""
    progress = play.progress
    target = progress.scores[-1].target if isinstance(play.phase, RoundEnd) else progress.target
    return f"{progress.space}/{target}"


def draw(canvas: Canvas, play: Articulate, clock: int) -> None:
    match play.phase:
        case Ready():
            _ready(canvas, play)
        case Running() as turn:
            _turn(canvas, play, turn, clock)
        case Buzzer():
            _buzzer(canvas, play)
        case Verdict():
            _verdict(canvas, play)
        case Tally(count):
            _tally(canvas, play, count)
        case RoundEnd():
            _round(canvas, play)
        case Over():
            _over(canvas, play)


def _ready(canvas: Canvas, play: Articulate) -> None:
    short = play.progress.target - play.progress.space
    need = f"Need {short} more" if short > 0 else "Target reached"
    if play.piles:
        _header_with_time(canvas, play, time_text(play.setup.seconds), urgent=False)
        canvas.rule()
        canvas.write(_describer(play), strip(17, 15), BOLD)
        canvas.write(need, strip(32, 8), SMALL)
        canvas.write("Only you may face the box", strip(40, 8), SMALL)
    else:
        canvas.header(play.colour.upper(), score(play))
        draw_clock(canvas, play.setup.seconds, BIG_CLOCK)
        canvas.write(_describer(play), WHO, BOLD)
        canvas.write(need, HOW_IT_GOES._replace(height=10), PLAIN)
    _footnote(canvas, play)
    canvas.labels(HOW_TO_PAUSE, "", "Start")


def _turn(canvas: Canvas, play: Articulate, turn: Running, clock: int) -> None:
    if word := play.word(play.turn.card):
        _header_with_time(canvas, play, time_text(seconds_left(turn, clock)), is_urgent(turn, clock))
        canvas.rule(sand(turn, clock))
        canvas.write(word, CARD, LARGE)
        canvas.write(f"+{play.turn.guessed}", COUNT, PLAIN, Align.RIGHT)
    else:
        canvas.header(play.colour.upper(), score(play), sand(turn, clock))
        draw_running_clock(canvas, turn, clock, BIG_CLOCK)
        canvas.write(_describer(play), WHO, BOLD)
        canvas.write(f"+{play.turn.guessed}", HOW_IT_GOES, FIGURES)
    _footnote(canvas, play)
    canvas.labels("Dispute", "" if play.turn.passes_left(play.progress.rules) == 0 else "Pass", "Correct")


def _describer(play: Articulate) -> str:
    number, names = play.progress.describer, play.setup.names
    return names[number - 1] if number <= len(names) else f"Player {number}"


def _footnote(canvas: Canvas, play: Articulate) -> None:
    progress, disputed = play.progress, len(play.turn.disputed)
    where = f"Round {progress.round}, turn {min(progress.turns_played + 1, progress.turns_per_round)}"
    canvas.write(play.category or "", FOOTNOTE._replace(width=38), SMALL, Align.LEFT)
    canvas.write(f"{disputed} disputed" if disputed else where, Area(40, 48, 68, 8), SMALL)


def _header_with_time(canvas: Canvas, play: Articulate, time: str, urgent: bool) -> None:
    """The colour and the score stay where `ready` has them, and the time goes between."""
    top = canvas.inside_top
    clock_width = 20 if len(time) < 3 else 30
    score_width = canvas.write(score(play), Area(top.width - 41, 0, 42, 15), BOLD, Align.RIGHT)
    clock = Area(top.width - score_width - clock_width - 3, 0, clock_width, 14)
    canvas.write(time, Area(clock.x + 2, 1, clock_width - 3, 12), FIGURES)
    canvas.flip(clock)
    canvas.write(play.colour.upper(), top._replace(width=clock.x - 4), BOLD, Align.LEFT)
    if urgent:
        canvas.flip(canvas.top)


def _buzzer(canvas: Canvas, play: Articulate) -> None:
    canvas.header(play.colour.upper(), score(play))
    draw_time_up(canvas, Area(0, 17, WIDTH, 27))
    canvas.write(f"+{play.turn.guessed}", COUNT, PLAIN, Align.RIGHT)
    _footnote(canvas, play)
    if play.turn.card in play.turn.disputed:
        canvas.write("Last card set aside", LABELS, SMALL, Align.LEFT)
    else:
        canvas.labels("Dispute the last card")


def _verdict(canvas: Canvas, play: Articulate) -> None:
    turn = play.turn
    canvas.header(f"Dispute {len(turn.verdicts) + 1}/{len(turn.disputed)}", score(play))
    card = turn.to_judge[0]
    which = f"Card {card + 1},\nat the buzzer" if card == turn.card else f"Card {card + 1}\nof this turn"
    canvas.write(play.word(card) or which, CARD, LARGE)
    canvas.pair("No penalty", "+1 space", FOOTNOTE, SMALL)
    canvas.labels("Invalid", "", "Valid")


def _tally(canvas: Canvas, play: Articulate, count: int) -> None:
    canvas.header(play.colour.upper(), score(play))
    words = "word" if count == 1 else "words"
    canvas.tally(count, f"{words}: move to space {play.progress.space + count}", "Miscounted? Use -1 or +1")


def _round(canvas: Canvas, play: Articulate) -> None:
    progress, following = play.progress, play.progress.next_round()
    canvas.header(f"Round {progress.round}", score(play))
    if progress.scores[-1].passed:
        headline, then = "Passed!", f"Next, reach space {following.target}"
    else:
        headline = "Try again"
        then = "Back to START (space 0)" if following.space == START else f"Back to space {following.space}"
    canvas.write(headline, strip(16, 20), LARGE)
    canvas.write(_margin(play), strip(36, 10), PLAIN)
    canvas.write(then, strip(46, 10), PLAIN)
    canvas.labels("", "", "Go on")


def _over(canvas: Canvas, play: Articulate) -> None:
    canvas.header("Game over", score(play))
    canvas.write("You win!" if play.progress.scores[-1].passed else "You lose", strip(16, 20), LARGE)
    canvas.write(_margin(play), strip(36, 10), PLAIN)


def _margin(play: Articulate) -> str:
    space, target, _ = play.progress.scores[-1]
    if space == target:
        return "Right on target"
    return f"{space - target} to spare" if space > target else f"{target - space} short of {target}"


LESSON = (
    Page("One team", "Take turns to describe words while the rest guess. The youngest goes first."),
    Page("Your turn", "The colour on top says which word of each card to describe. Don't say the word!"),
    Page(
        "Buttons",
        "Green: they got it.\nYellow: pass this card.\nRed: dispute it, to be judged after the turn.",
    ),
    Page(
        "The target",
        "Each word moves you on a space. 12/18 means you are on space 12 and must reach 18.",
    ),
    Page(
        "Three rounds",
        "Miss round 1 or 2 and you go back and try again. Reach round 3's target to win.",
    ),
    Page(
        "Cards",
        "Use the printed cards, or set Cards to box and only the describer looks at the screen.",
    ),
    Page("A slip?", "Hold red to pause. From there you can undo, quit, or change the number of players."),
)
