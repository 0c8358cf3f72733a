"""The plain timer on the screen."""

from sandless.gamekit.game import Page
from sandless.gamekit.phases import Buzzer, Ready, Running
from sandless.screens.canvas import Canvas, strip
from sandless.screens.clock import draw_clock, draw_running_clock, draw_time_up, sand

from .play import Timer

FACE = strip(17, 38)


def draw(canvas: Canvas, title: str, play: Timer, clock: int) -> None:
    match play.phase:
        case Ready():
            canvas.header(title)
            draw_clock(canvas, play.seconds, FACE)
        case Running() as turn:
            canvas.header(title, sand=sand(turn, clock))
            draw_running_clock(canvas, turn, clock, FACE)
        case Buzzer():
            canvas.header(title)
            draw_time_up(canvas, FACE)


LESSON = (
    Page(
        "Any game",
        "Green starts the timer, or starts it afresh. Yellow stops it. Hold red to pause or quit.",
        "Start sets the timer going. Restart starts it afresh, and Stop stops it.",
    ),
)
