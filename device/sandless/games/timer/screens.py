"""The plain timer on the screen."""

from sandless.gamekit.phases import Buzzer, Ready, Running
from sandless.gamekit.play import Page
from sandless.screens.canvas import Canvas, strip
from sandless.screens.clock import HOW_TO_PAUSE, draw_clock, draw_running_clock, draw_time_up, sand
from sandless.screens.picture import Artist

from .play import Timer, TimerOffer

FACE = strip(17, 38)


def score(play: Timer) -> str:
    return ""


def draw(canvas: Canvas, play: Timer, clock: int) -> None:
    match play.phase:
        case Ready():
            canvas.header("Timer")
            draw_clock(canvas, play.seconds, FACE)
            canvas.labels(HOW_TO_PAUSE, "", "Start")
        case Running() as turn:
            canvas.header("Timer", sand=sand(turn, clock))
            draw_running_clock(canvas, turn, clock, FACE)
            canvas.labels("", "Stop", "Restart")
        case Buzzer():
            canvas.header("Timer")
            draw_time_up(canvas, FACE)


def lesson(offer: TimerOffer) -> tuple[Page, ...]:
    return (
        Page(
            "Any game",
            "Green starts the timer, or starts it afresh. Yellow stops it. Hold red to pause or quit.",
        ),
    )


ARTIST = Artist(draw, score, lesson)
