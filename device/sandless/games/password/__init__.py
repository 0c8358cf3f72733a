"""Password Express: two teams cover a board with words that have a letter in the right place."""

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
from .play import SUBJECTS, Password, Setup
from .rules import Round, Row, Rules, Standings, Team, deal
from .saved import FORM
from .settings import FLAGS, SETTINGS, options


class PasswordGame(Game):
    settings, flags, form = SETTINGS, FLAGS, FORM
    draw, score = staticmethod(screens.draw), staticmethod(screens.score)

    def __init__(self, name: str, values: Values, library: DeckLibrary) -> None:
        super().__init__(name, values, library)
        self.decks = read_decks(values, library)
        self.options = options(values, self.decks)
        self.lesson = screens.lesson(values.get("stars"))

    def begin(self, choices: Choices, seen: Seen, chance: Random) -> Password:
        level, cards, setting = str(choices["level"]), str(choices["cards"]), self.values.get
        rules = Rules(setting("tokens_per_team"), setting("blank_turns"), setting("stars"))
        rows: tuple[Row, ...] = ()
        piles = {}
        if cards in self.decks:
            piles[SUBJECTS] = Pile.shuffled(self.decks[cards], seen.get(SUBJECTS, frozenset()), chance)
            letters = Pile.shuffled(setting("letters"), frozenset(), chance)
            rows = deal(piles[SUBJECTS], letters, setting("zero_rows") if level == "advanced" else 0, chance)
        setup = Setup(
            level, cards, seconds_of(choices), rules, setting("names"), setting("colours"), rows, piles
        )
        return Password(Ready(), setup, Standings(Round(rules, Team.A)))

    def describe_decks(self) -> list[str]:
        return [f"{name} deck: {len(subjects)} subjects" for name, subjects in self.decks.items()]


GAME = PasswordGame
