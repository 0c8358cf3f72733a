"""A plain timer, for any other game that comes with sand."""

from collections.abc import Sequence
from random import Random

from sandless.gamekit.game import Game, Table
from sandless.gamekit.options import Option, seconds_of
from sandless.gamekit.phases import Ready
from sandless.screens.canvas import Canvas

from . import screens
from .play import Timer
from .saved import SAVE_FORMAT
from .settings import FLAGS, SETTINGS, options


class TimerGame(Game):
    rank = 90
    settings, flags, save_format = SETTINGS, FLAGS, SAVE_FORMAT
    lesson = screens.LESSON

    def options(self, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
        return options(self.values)

    def begin(self, table: Table, chance: Random) -> Timer:
        return Timer(Ready(), seconds_of(table.choices))

    def draw(self, canvas: Canvas, play: Timer, clock: int) -> None:
        screens.draw(canvas, self.title, play, clock)


GAME = TimerGame
