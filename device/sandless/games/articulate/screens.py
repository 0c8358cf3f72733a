"""Articulate Express on the screen."""

from sandless.backend import WIDTH
from sandless.gamekit.game import Page
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Tally, Verdict
from sandless.screens.canvas import CARD, FOOTNOTE, LABELS, RESULT, UNDER_RESULT, Canvas, strip
from sandless.screens.clock import (
    BIG_CLOCK,
    HOW_IT_GOES,
    WHO,
    draw_clock,
    draw_running_clock,
    draw_time_up,
    is_urgent,
    sand,
    seconds_left,
    time_text,
)
from sandless.screens.drawable import legible
from sandless.screens.font import BOLD, FIGURES, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area

from .play import Articulate
from .players import best_describers
from .rules import START, Outcome

# A press changes one number, since each takes time to send: what is needed, and after that the turn's count.
COUNT = Area(110, 46, 18, 10)
BEFORE_NUMBER, BIG_NUMBER, AFTER_NUMBER = Area(58, 36, 22, 8), Area(80, 32, 26, 16), Area(106, 36, 22, 8)
OWN_TARGETS = "The box's own targets"


def score(play: Articulate) -> str:
    """A round that has been judged keeps its target, even if the number of players has changed since."""
    progress = play.progress
    target = progress.scores[-1].target if isinstance(play.phase, RoundEnd) else progress.target
    return f"{progress.space}/{'?' if progress.is_setting_pace else target}"


def draw(canvas: Canvas, play: Articulate, clock: int) -> None:
    match play.phase:
        case Ready():
            _ready(canvas, play, deals=bool(play.pile))
        case Running() as turn:
            _turn(canvas, play, turn, clock, play.words[-1] if play.pile else None)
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


def draw_without_card(canvas: Canvas, play: Articulate, clock: int) -> None:
    match play.phase:
        case Ready():
            _ready(canvas, play, deals=False)
        case Running() as turn:
            _turn(canvas, play, turn, clock, word=None)
        case _:
            draw(canvas, play, clock)


def _headings(play: Articulate) -> tuple[str, str]:
    """Printed cards are read by colour. When the box deals, the category matters more."""
    if play.pile and play.category:
        return play.category, play.colour.capitalize()
    return play.colour.upper(), play.category or ""


def _need(play: Articulate) -> str:
    if play.progress.is_setting_pace:
        return "Set the pace"
    return f"Need {play.need} more" if play.need else "Target reached"


def _ready(canvas: Canvas, play: Articulate, deals: bool) -> None:
    if deals:
        _header_with_time(canvas, play, time_text(play.allowance.seconds), urgent=False)
        canvas.rule()
        canvas.write(play.describer_name, strip(17, 15), BOLD)
        canvas.write(_where(play), strip(32, 8), SMALL)
        advice = "These cards need a phone" if play.needs_phone else "Only you may face the box"
        canvas.write(advice, strip(40, 8), SMALL)
        _footnote_with_need(canvas, play)  # as `turn` has it, so that it need not be sent again
    else:
        canvas.header(_headings(play)[0], score(play))
        draw_clock(canvas, play.allowance.seconds, BIG_CLOCK)
        canvas.write(play.describer_name, WHO, BOLD)
        _big_need(canvas, play)
        _footnote(canvas, play, is_short=False)


def _where(play: Articulate) -> str:
    """As a round opens there is room to say whose targets they are."""
    if play.is_matched and isinstance(play.phase, Ready) and not play.progress.turns_played:
        return OWN_TARGETS
    return f"Round {play.progress.round}, turn {_turn_of(play)}"


def _turn(canvas: Canvas, play: Articulate, turn: Running, clock: int, word: str | None) -> None:
    if word:
        _header_with_time(canvas, play, time_text(seconds_left(turn, clock)), is_urgent(turn, clock))
        canvas.rule(sand(turn, clock))
        canvas.write(word, CARD, LARGE)
        _footnote_with_need(canvas, play)
    else:
        canvas.header(_headings(play)[0], score(play), sand(turn, clock))
        draw_running_clock(canvas, turn, clock, BIG_CLOCK)
        canvas.write(play.describer_name, WHO, BOLD)
        _big_need(canvas, play)
        _footnote(canvas, play, is_short=False)


def _big_need(canvas: Canvas, play: Articulate) -> None:
    if play.need:
        canvas.write("Need", BEFORE_NUMBER, SMALL)
        canvas.write(str(play.need), BIG_NUMBER, FIGURES)
        canvas.write("more", AFTER_NUMBER, SMALL)
    else:
        state = "Set the\npace" if play.progress.is_setting_pace else "Target\nreached"
        canvas.write(state, HOW_IT_GOES._replace(width=38), SMALL)
        canvas.write(f"+{play.turn.guessed}", HOW_IT_GOES._replace(x=96, width=32), FIGURES)


def _footnote_with_need(canvas: Canvas, play: Articulate) -> None:
    disputed = len(play.turn.disputed)
    aside, width = (f"{disputed} disputed", 50) if disputed else (_headings(play)[1], 34)
    canvas.write(aside, FOOTNOTE._replace(width=width), SMALL, Align.LEFT)
    canvas.write(_need(play), FOOTNOTE._replace(x=width + 2, width=COUNT.x - width - 2), SMALL)
    if not play.need:
        _count(canvas, play)


def _footnote(canvas: Canvas, play: Articulate, is_short: bool) -> None:
    disputed = len(play.turn.disputed)
    where = f"Turn {_turn_of(play)}" if is_short else _where(play)
    canvas.write(_headings(play)[1], FOOTNOTE._replace(width=34), SMALL, Align.LEFT)
    canvas.write(
        f"{disputed} disputed" if disputed else where, Area(36, 48, 72 if is_short else 92, 8), SMALL
    )


def _turn_of(play: Articulate) -> str:
    turns = play.progress.terms.turns
    return f"{min(play.progress.turns_played + 1, turns)} of {turns}"


def _count(canvas: Canvas, play: Articulate) -> None:
    canvas.write(f"+{play.turn.guessed}", COUNT, PLAIN, Align.RIGHT)


def _header_with_time(canvas: Canvas, play: Articulate, time: str, urgent: bool) -> None:
    """The colour and the score stay where `ready` has them, and the time goes between."""
    top = canvas.inside_top
    clock_width = 20 if len(time) < 3 else 30
    score_width = canvas.write(score(play), Area(top.width - 41, 0, 42, 15), BOLD, Align.RIGHT)
    clock = Area(top.width - score_width - clock_width - 3, 0, clock_width, 14)
    canvas.write(time, Area(clock.x + 2, 1, clock_width - 3, 12), FIGURES)
    canvas.flip(clock)
    canvas.write(_headings(play)[0], top._replace(width=clock.x - 4), BOLD, Align.LEFT)
    if urgent:
        canvas.flip(canvas.top)


def _buzzer(canvas: Canvas, play: Articulate) -> None:
    canvas.header(_headings(play)[0], score(play))
    draw_time_up(canvas, Area(0, 17, WIDTH, 27))
    _footnote(canvas, play, is_short=True)
    _count(canvas, play)
    if play.turn.card in play.turn.disputed:
        canvas.write("Last card set aside", LABELS, SMALL, Align.LEFT)


def _verdict(canvas: Canvas, play: Articulate) -> None:
    turn, card = play.turn, play.turn.to_judge[0]
    canvas.header(f"Dispute {turn.disputed.index(card) + 1}/{len(turn.disputed)}", score(play))
    which = f"Card {card + 1},\nat the buzzer" if card == turn.card else f"Card {card + 1}\nof this turn"
    word = play.words[card]
    canvas.write(legible(word, f"Card {card + 1}:\nsee a phone") if word else which, CARD, LARGE)
    canvas.pair("No penalty", "+1 space", FOOTNOTE, SMALL)


def _tally(canvas: Canvas, play: Articulate, count: int) -> None:
    canvas.header(_headings(play)[0], score(play))
    counted, last = play.turn.words, play.words[-1]
    words = (
        f"{counted} counted, {count - counted:+}" if count != counted else "word" if count == 1 else "words"
    )
    hint = "Miscounted? Use -1 or +1"
    if last and play.turn.outcomes[-1] is Outcome.UNFINISHED:
        hint = f"It was: {legible(last, '(see a phone)')}"
    canvas.tally(count, f"{words}\nTo space {play.progress.space + count}", hint)


def _round(canvas: Canvas, play: Articulate) -> None:
    progress, following = play.progress, play.progress.next_round()
    canvas.header(f"Round {progress.round}", score(play))
    if progress.scores[-1].passed:
        headline = "Pace set!" if play.has_set_pace else "Passed!"
        then = f"Next, reach space {following.target}"
    else:
        headline = "Try again"
        then = "Back to START (space 0)" if following.space == START else f"Back to space {following.space}"
    canvas.write(headline, strip(16, 20), LARGE)
    canvas.write(_margin(play), strip(36, 10), PLAIN)
    canvas.write(then, strip(46, 10), PLAIN)
    if play.is_matched:
        canvas.write(OWN_TARGETS, LABELS._replace(width=98), SMALL, Align.LEFT)


def _over(canvas: Canvas, play: Articulate) -> None:
    canvas.header("Game over", score(play))
    canvas.write("You win!" if play.progress.scores[-1].passed else "You lose", RESULT, BOLD)
    names, words = best_describers(play.cast, play.credits)
    if len(names) == 1:
        canvas.write(f"Best describer: {names[0]} ({words})", UNDER_RESULT, SMALL)
    elif names:
        canvas.write(
            f"Best: {', '.join(names)}" if len(names) == 2 else "Best describer: a tie", UNDER_RESULT, SMALL
        )


def _margin(play: Articulate) -> str:
    space, target, _ = play.progress.scores[-1]
    if play.has_set_pace:
        return f"{'About' if play.is_crowd else 'Space'} {play.progress.targets[-1]} wins"
    if space == target:
        return "Right on target"
    return f"{space - target} to spare" if space > target else f"{target - space} short of {target}"


LESSON = (
    Page("One team", "Take turns to describe words while the rest guess. The youngest goes first."),
    Page("Your turn", "The colour on top says which word of each card to describe. Don't say the word!"),
    Page(
        "Buttons",
        "Green: they got it.\nYellow: pass this card.\nRed: dispute it, to be judged after the turn.",
        "Correct: they got it. Pass: skip this card. Dispute: judge it after the turn.",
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
        "Only the describer's phone shows the word. Anyone can lend a phone for a turn.",
    ),
    Page(
        "A slip?",
        "Hold red to pause. From there you can undo, quit, or change the number of players.",
        "Anyone can tap Pause. The host can undo, and say who has left or joined.",
    ),
)
