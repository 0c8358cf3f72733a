"""Articulate Express: one team describes words against the clock."""

from random import Random

from sandless.gamekit.cards import DeckLibrary
from sandless.gamekit.game import Game
from sandless.gamekit.options import Choices, seconds_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import Seen
from sandless.gamekit.settings import Values

from . import screens
from .decks import read_decks
from .play import UNLIMITED, Articulate, Setup
from .rules import Progress, Rules, Turn
from .saved import FORM
from .settings import FLAGS, SETTINGS, options


class ArticulateGame(Game):
    settings, flags, form = SETTINGS, FLAGS, FORM
    draw, score = staticmethod(screens.draw), staticmethod(screens.score)
    lesson = screens.LESSON

    def __init__(self, name: str, values: Values, library: DeckLibrary) -> None:
        super().__init__(name, values, library)
        self.decks = read_decks(values, library)
        self.options = options(values, self.decks)

    def begin(self, choices: Choices, seen: Seen, chance: Random) -> Articulate:
        level, cards, passes = str(choices["level"]), str(choices["cards"]), choices["passes"]
        colours, names = self.values.get("colours"), self.values.get("names")
        targets = {int(players): each for players, each in self.values.get("targets")[level].items()}
        rules = Rules(targets, colours, None if passes == UNLIMITED else int(passes))
        categories = {each: name for each, name in self.values.get("categories").items() if each in colours}
        piles = {
            name: Pile.shuffled(words, seen.get(name, frozenset()), chance)
            for name, words in self.decks.get(cards, {}).items()
        }
        setup = Setup(level, cards, seconds_of(choices), rules, categories, names, piles)
        return Articulate(Ready(), setup, Progress(rules, int(choices["players"])), Turn(), used={})

    def describe_decks(self) -> list[str]:
        return [
            f"{name} deck: {', '.join(f'{pile} {len(words)}' for pile, words in deck.items())}"
            for name, deck in self.decks.items()
        ]


GAME = ArticulateGame
