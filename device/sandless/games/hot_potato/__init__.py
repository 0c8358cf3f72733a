"""Hot potato: two teams hand the box to and fro, and neither wants it when the secret clock runs out."""

from collections.abc import Sequence

from sandless.gamekit import word_decks
from sandless.gamekit.cards import Deck
from sandless.gamekit.deferred import deferred, deferred_format
from sandless.gamekit.game import Column, Game, Needs
from sandless.gamekit.options import Option

from .lesson import LESSON
from .settings import FLAGS, SETTINGS, TEAMS, options


class HotPotatoGame(Game):
    rank = 4
    needs = Needs(teams=len(TEAMS), guests_words=True, decks=True, shipped_deck="articulate")
    columns = (Column("Team points", "points"),)
    settings, flags, lesson = SETTINGS, FLAGS, LESSON
    check_decks = staticmethod(word_decks.check)
    save_format = deferred_format(__name__)
    begin = deferred(__name__, "play.begin")
    draw = staticmethod(deferred(__name__, "screens.draw"))
    draw_without_card = staticmethod(deferred(__name__, "screens.draw_without_card"))
    score = staticmethod(deferred(__name__, "screens.score"))

    def options(self, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
        return options(self.values, decks)

    def describe_decks(self, decks: Sequence[Deck]) -> str:
        return f"{len(word_decks.words_in(decks, self.values))} words"


GAME = HotPotatoGame
