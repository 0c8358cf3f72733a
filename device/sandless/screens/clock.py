"""The turn clock, as every game draws it."""

from sandless.backend import SECOND
from sandless.gamekit.phases import LAST_SECONDS, Running
from sandless.screens.canvas import Canvas
from sandless.screens.font import FIGURES
from sandless.screens.typeset import Area

# With printed cards, `ready` and `turn` both have a large clock, and beside it who plays and how it goes.
BIG_CLOCK = Area(0, 16, 56, 32)
WHO = Area(58, 17, 70, 15)
HOW_IT_GOES = Area(58, 32, 70, 16)


def time_text(seconds: float) -> str:
    return f"{seconds:g}" if seconds < 100 else f"{seconds // 60:.0f}:{int(seconds % 60):02}"


def seconds_left(turn: Running, clock: int) -> int:
    """Rounded up, so that 0 is never shown while there is time."""
    return -((clock - turn.ends) // SECOND)


def is_urgent(turn: Running, clock: int) -> bool:
    return seconds_left(turn, clock) <= LAST_SECONDS


def sand(turn: Running, clock: int) -> float:
    """The share of the turn that is left. It falls with the figures, to keep the bus quiet in between."""
    return min(1, seconds_left(turn, clock) * SECOND / turn.lasts)


def draw_clock(canvas: Canvas, seconds: float, area: Area, urgent: bool = False) -> None:
    canvas.write(time_text(seconds), Area(area.x + 1, area.y + 1, area.width - 2, area.height - 2), FIGURES)
    if urgent:
        canvas.flip(area)


def draw_running_clock(canvas: Canvas, turn: Running, clock: int, area: Area) -> None:
    """Dark on light for the last five seconds."""
    draw_clock(canvas, seconds_left(turn, clock), area, is_urgent(turn, clock))


def draw_time_up(canvas: Canvas, area: Area) -> None:
    canvas.write("TIME!", area._replace(y=area.y + 2, height=area.height - 4), FIGURES)
    canvas.flip(area)
