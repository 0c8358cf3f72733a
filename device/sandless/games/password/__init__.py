"""Password Express: two teams cover a board with words that have a letter in the right place."""

from random import Random

from sandless.gamekit.cards import DeckLibrary
from sandless.gamekit.game import Game
from sandless.gamekit.options import PRINTED, Choices, Option, cards_of, seconds_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import Seen
from sandless.gamekit.players import Lineup
from sandless.gamekit.settings import Values

from . import screens
from .dealing import Deal, by_luck, fairly
from .decks import read_decks
from .play import BY_CARDS, SUBJECTS, Password, Setup
from .rules import Round, Rules, Standings, Team, deal
from .saved import SAVE_FORMAT
from .settings import FLAGS, SETTINGS, options


class PasswordGame(Game):
    settings, flags, save_format = SETTINGS, FLAGS, SAVE_FORMAT
    draw, score = staticmethod(screens.draw), staticmethod(screens.score)

    def __init__(self, name: str, values: Values, library: DeckLibrary) -> None:
        super().__init__(name, values, library)
        self.decks = read_decks(values, library)
        self.lesson = screens.lesson(values.get("stars"))

    def options(self, lineup: Lineup) -> tuple[Option, ...]:
        return options(self.values, self.decks)

    def begin(self, choices: Choices, lineup: Lineup, seen: Seen, chance: Random) -> Password:
        level, scoring, setting = str(choices["level"]), str(choices["scoring"]), self.values.get
        cards, zeros = PRINTED if scoring == BY_CARDS else cards_of(choices), int(choices["zeros"])
        rules = Rules(setting("tokens_per_team"), setting("blank_turns"), setting("stars"))
        dealt, piles = Deal(), {}
        if cards != PRINTED:
            known = self.decks[cards]
            pile = piles[SUBJECTS] = Pile.shuffled(list(known), seen.get(SUBJECTS, frozenset()), chance)
            letters = Pile.shuffled(setting("letters"), frozenset(), chance)
            rows = deal(pile, letters, zeros if level == "advanced" else 0, chance)
            dealt = by_luck(rows, pile, known, setting("letters"))
            if setting("deal") == "fair":
                dealt = fairly(dealt, pile, known, chance)
        setup = Setup(
            level=level,
            cards=cards,
            seconds=seconds_of(choices),
            zeros=zeros,
            scoring=scoring,
            reveal_seconds=setting("reveal_seconds"),
            buzzer_seconds=setting("buzzer_seconds"),
            rules=rules,
            names=lineup.team_names or setting("names"),
            members=lineup.teams,
            colours=setting("colours"),
            deal=dealt,
            piles=piles,
        )
        return Password(Ready(), setup, Standings(Round(rules, Team.A)))

    def describe_decks(self) -> list[str]:
        return [f"{name} deck: {len(subjects)} subjects" for name, subjects in self.decks.items()]


GAME = PasswordGame
