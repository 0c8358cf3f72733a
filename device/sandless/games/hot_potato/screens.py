"""Hot potato on the screen. Each one says what to do, for a table that has read nothing."""

from sandless.gamekit.phases import Buzzer, Over, Ready, Running, Verdict
from sandless.screens.canvas import CARD, LABELS, RESULT, UNDER_RESULT, Canvas, strip
from sandless.screens.clock import draw_time_up
from sandless.screens.drawable import legible
from sandless.screens.font import BOLD, LARGE, PLAIN, SMALL

from .play import HotPotato

ALARM, ADVICE = strip(17, 27), strip(46, 9)
DOUBLED = "Pressed twice? Green again"
WELCOME = (
    "Sit in a ring: A, B, A, B.",
    "Describe the word. Guessed?",
    "Press green, and hand it on.",
    "Don't hold it at the buzzer!",
)


def score(play: HotPotato) -> str:
    return "-".join(map(str, play.scores))


def draw(canvas: Canvas, play: HotPotato, clock: int, has_card: bool = True) -> None:
    holder, rival = play.cast.teams[play.holder], play.cast.teams[play.rival]
    word = legible(play.word, "(see a phone)") if play.word else ""
    card, style = (word, LARGE) if has_card else ("(on the phone)", PLAIN)
    match play.phase:
        case Ready():
            canvas.header(*(holder, score(play)) if play.catches else (f"{holder} to start", ""))
            _ready(canvas, play, word, rival)
        case Running():
            canvas.header(holder, score(play))
            canvas.write(card, CARD, style)
            if play.is_doubled or play.is_handing_over(clock):
                canvas.write(DOUBLED if play.is_doubled else f"Hand it to {holder}!", ADVICE, SMALL)
                canvas.flip(ADVICE)
            else:
                canvas.write("Describe it to your team", ADVICE, SMALL)
        case Buzzer(timed_out=timed_out):
            canvas.header(holder, score(play))
            if timed_out:
                draw_time_up(canvas, ALARM)
            else:
                canvas.write("FOUL!", ALARM, LARGE)
                canvas.flip(ALARM)
            canvas.write(f"A point to {rival}", strip(45, 10), PLAIN)
            canvas.write("" if play.is_won else "Keep the word secret!", LABELS, SMALL)
        case Verdict():
            canvas.header("One guess", score(play))
            canvas.write(f"Hide it! {rival} guesses:", strip(17, 8), SMALL)
            canvas.write(card, strip(25, 21), style)
            canvas.write("Right is one more point", ADVICE, SMALL)
        case Over():
            canvas.header("Game over", score(play))
            canvas.write(f"Won by {rival}!", RESULT, BOLD)
            canvas.write(f"It was: {word}", UNDER_RESULT, SMALL)


def draw_without_card(canvas: Canvas, play: HotPotato, clock: int) -> None:
    draw(canvas, play, clock, has_card=False)


def _ready(canvas: Canvas, play: HotPotato, word: str, rival: str) -> None:
    goal = f"First to {play.setup.points} wins."
    if play.needs_phone:
        goal = "These cards need a phone"
    if not play.catches:
        last = goal if play.needs_phone else f"Red: a foul. First to {play.setup.points}."
        for number, line in enumerate((*WELCOME, last)):
            canvas.write(line, strip(16 + 8 * number, 8), SMALL)
        return
    canvas.write(f"It was: {word}", strip(17, 10), PLAIN)
    canvas.write(f"{rival} +{play.catches[-1].points(play.rival)}", strip(27, 10), PLAIN)
    canvas.write("Keep the box, and start.", strip(39, 8), SMALL)
    canvas.write(goal, strip(47, 8), SMALL)
