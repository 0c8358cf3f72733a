"""Password's board: four rows of a letter, a subject and four positions."""

import re
from collections.abc import Mapping
from functools import lru_cache

from sandless.backend import WIDTH
from sandless.screens.canvas import BODY, Canvas
from sandless.screens.drawable import legible
from sandless.screens.font import PLAIN, SMALL
from sandless.screens.typeset import Align, Area, fits

from .names import marks
from .play import Password
from .rules import POSITIONS, Row

CELL = 10
GRID = WIDTH - len(POSITIONS) * CELL
MOST_PIPS = 4


def subject_of(row: Row) -> str:
    """As nearly as the OLED can draw it, or else where to read it."""
    return legible(row.subject, "(see a phone)")


@lru_cache(maxsize=2)
def short_subjects(subjects: tuple[str, ...], area: Area) -> list[str]:
    """The subjects, each shortened if need be by the words it shares, since the rest tell it apart."""
    shortened = []
    for subject in subjects:
        shared = {word for other in subjects if other != subject for word in other.split()}
        own = " ".join(word if word not in shared else "..." for word in subject.split())
        own = re.sub(r"( ?\.\.\. ?)+", "...", own)
        shortened.append(subject if fits(subject, area, PLAIN) or own == "..." else own)
    return shortened


def draw_board(canvas: Canvas, play: Password) -> None:
    """Draws the rows, with solid tokens so that free positions stand out. A cursor alone is solid."""
    board, letters, disputed = play.round.board, marks(play.cast.teams), play.disputed
    letter_width = max(PLAIN[0].width(row.letter) for row in play.rows) + 4
    room = Area(letter_width + 2, 0, GRID - letter_width - 3, CELL)
    subjects = short_subjects(tuple(map(subject_of, play.rows)), room)

    for number, row in enumerate(play.rows):
        y = BODY.y + number * CELL
        canvas.write(row.letter, Area(1, y, letter_width - 2, CELL), PLAIN)
        canvas.flip(Area(0, y, letter_width, CELL - 1))
        canvas.write(subjects[number], room._replace(y=y), PLAIN, Align.LEFT)
        for column, position in enumerate(row.positions):
            place, cell = (number, column), Area(GRID + column * CELL + 1, y, CELL - 1, CELL - 1)
            if place in board:
                mark = "?" if place in disputed else letters[board[place]]
                canvas.write(mark, cell._replace(height=CELL), PLAIN)
            else:
                _free_position(canvas, cell, position, play.setup.rules.stars)
            if place == play.cursor or (play.cursor is None and place in board):
                canvas.flip(cell)


def _free_position(canvas: Canvas, cell: Area, position: str, stars: Mapping[str, int]) -> None:
    """Draws a position with a pip for each star, unless house rules make them too many to draw."""
    canvas.write(position, cell._replace(height=8), SMALL)
    if max(stars.values()) <= MOST_PIPS:
        for pip in range(stars[position]):
            canvas.flip(Area(cell.x + 5 - stars[position] + 2 * pip, cell.y + 8, 1, 1))
