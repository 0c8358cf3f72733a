"""Fishbowl: teams guess the room's own words, and then the same words again with less to go on."""

from collections.abc import Sequence

from sandless.gamekit import word_decks
from sandless.gamekit.cards import Deck
from sandless.gamekit.deferred import deferred, deferred_format
from sandless.gamekit.game import Column, Game, Needs, Page
from sandless.gamekit.options import Option

from .settings import FLAGS, SETTINGS, options

LESSON = (
    Page(
        "The bowl",
        "Each adds three secret words on a phone before the game. The box tops up the rest.",
        "Add three secret words before the game: names, films, anything. The deck tops up the bowl.",
    ),
    Page("Your turn", "Get your own team to say as many words as you can. Each one is a point."),
    Page(
        "Buttons",
        "Green: they got it.\nYellow: put it back.\nRed: a foul? It is judged after the turn.",
        "Correct: they got it. Pass: put it back. Dispute: a foul? It is judged after the turn.",
    ),
    Page("Listen!", "When the bowl is empty, the same words go back in for the next round."),
    Page("The rounds", "First describe, then give one word only, and then mime. Most points wins."),
    Page(
        "A slip?",
        "Hold red to pause. From there you can undo, or put a word back in the bowl.",
        "Anyone can tap Pause. The host can undo, or put a word back in the bowl.",
    ),
)


class FishbowlGame(Game):
    rank = 3
    needs = Needs(teams=2, guests_words=True, decks=True, shipped_deck="articulate")
    columns = (Column("Team points", "points"),)
    settings, flags, lesson = SETTINGS, FLAGS, LESSON
    check_decks = staticmethod(word_decks.check)
    save_format = deferred_format(__name__)
    begin = deferred(__name__, "dealing.begin")
    corrections = staticmethod(deferred(__name__, "corrections.offered"))
    apply = staticmethod(deferred(__name__, "corrections.apply"))
    draw = staticmethod(deferred(__name__, "screens.draw"))
    draw_without_card = staticmethod(deferred(__name__, "screens.draw_without_card"))
    score = staticmethod(deferred(__name__, "screens.score"))

    def options(self, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
        return options(self.values, decks)

    def reminder(self, unplayed: int) -> str:
        waiting = {0: "No guest's word is", 1: "1 guest's word is"}.get(
            unplayed, f"{unplayed} guests' words are"
        )
        return f"{waiting} waiting for the bowl. Three each is the custom."

    def describe_decks(self, decks: Sequence[Deck]) -> str:
        return f"{len(word_decks.words_in(decks, self.values))} words"


GAME = FishbowlGame
