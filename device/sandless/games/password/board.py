"""Password's board: four rows of a letter, a subject and four positions."""

from collections.abc import Mapping

from sandless.backend import WIDTH
from sandless.screens.canvas import BODY, Canvas
from sandless.screens.font import PLAIN, SMALL
from sandless.screens.typeset import Align, Area

from .play import Password
from .rules import POSITIONS, Place, Team

CELL = 10
GRID = WIDTH - len(POSITIONS) * CELL
MOST_PIPS = 4


def short_names(play: Password, longest: int = 8) -> list[str]:
    """The most of each team's name that still tells them apart in so many letters."""
    names = [name.removeprefix("Team ").removeprefix("The ") for name in play.setup.names]
    firsts, lasts = ([name.split()[end] for name in names] for end in (0, -1))
    beginnings = ([word[:longest] for word in words] for words in (firsts, lasts))
    for short in (names, firsts, lasts, *beginnings):
        if len(set(short)) > 1 and max(map(len, short)) <= longest:
            return short
    return [team.name for team in Team]


def draw_board(canvas: Canvas, play: Password, cursor: Place | None = None) -> None:
    """Tokens are solid, so that free positions stand out. While there is a cursor, only that is."""
    round, board, marks = play.round, play.round.board, short_names(play, longest=1)
    disputed = {claim.place for claim in round.claims if claim.disputed}
    disputed |= {dispute.token.place for dispute in round.to_judge}
    letter_width = max(PLAIN[0].width(row.letter) for row in play.rows) + 4

    for number, row in enumerate(play.rows):
        y = BODY.y + number * CELL
        canvas.write(row.letter, Area(1, y, letter_width - 2, CELL), PLAIN)
        canvas.flip(Area(0, y, letter_width, CELL - 1))
        canvas.write(row.subject, Area(letter_width + 2, y, GRID - letter_width - 3, CELL), PLAIN, Align.LEFT)
        for column, position in enumerate(row.positions):
            place, cell = (number, column), Area(GRID + column * CELL + 1, y, CELL - 1, CELL - 1)
            if place in board:
                mark = "?" if place in disputed else marks[board[place]]
                canvas.write(mark, cell._replace(height=CELL), PLAIN)
            else:
                _free_position(canvas, cell, position, play.setup.rules.stars)
            if place == cursor or (cursor is None and place in board):
                canvas.flip(cell)


def _free_position(canvas: Canvas, cell: Area, position: str, stars: Mapping[str, int]) -> None:
    """It has a pip for each star, unless house rules make them too many to draw."""
    canvas.write(position, cell._replace(height=8), SMALL)
    if max(stars.values()) <= MOST_PIPS:
        for pip in range(stars[position]):
            canvas.flip(Area(cell.x + 5 - stars[position] + 2 * pip, cell.y + 8, 1, 1))
