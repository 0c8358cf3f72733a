"""A plain timer, for any other game that comes with sand."""

from random import Random

from sandless.gamekit.game import Game
from sandless.gamekit.options import Choices, Option, seconds_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.play import Seen
from sandless.gamekit.players import Lineup
from sandless.screens.canvas import Canvas

from . import screens
from .play import Timer
from .saved import SAVE_FORMAT
from .settings import FLAGS, SETTINGS, options


class TimerGame(Game):
    settings, flags, save_format = SETTINGS, FLAGS, SAVE_FORMAT
    lesson = screens.LESSON

    def options(self, lineup: Lineup) -> tuple[Option, ...]:
        return options(self.values)

    def begin(self, choices: Choices, lineup: Lineup, seen: Seen, chance: Random) -> Timer:
        return Timer(Ready(), seconds_of(choices))

    def draw(self, canvas: Canvas, play: Timer, clock: int) -> None:
        screens.draw(canvas, self.title, play, clock)


GAME = TimerGame
