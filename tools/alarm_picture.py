"""Draws the picture that systemd/report/alarm.py shows when the box has stopped.

python -m tools.alarm_picture
"""

from pathlib import Path

from sandless.backend import HEIGHT, WIDTH
from sandless.screens.canvas import Canvas
from sandless.screens.font import BOLD, PLAIN
from sandless.screens.typeset import Area

PATH = Path(__file__).parents[1] / "systemd/report/alarm.txt"
MARGIN = 4  # since the controllers differ on which column is the first


def picture() -> str:
    canvas = Canvas()
    canvas.write("The box has stopped", Area(MARGIN, 0, WIDTH - 2 * MARGIN, 16), BOLD)
    advice = "If this stays, switch off, put the card in a computer and read sandless-report.txt"
    canvas.write(advice, Area(MARGIN, 16, WIDTH - 2 * MARGIN, 48), PLAIN)
    rows = ("".join(".#"[canvas.ink >> x * HEIGHT + y & 1] for x in range(WIDTH)) for y in range(HEIGHT))
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    PATH.write_text(picture())
