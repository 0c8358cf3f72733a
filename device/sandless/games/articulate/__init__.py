"""Articulate Express: one team describes words against the clock."""

from random import Random

from sandless.files.mistakes import one_of, quoted
from sandless.gamekit.cards import DeckLibrary
from sandless.gamekit.game import Game
from sandless.gamekit.options import PRINTED, Choices, Option, Value, cards_of, cards_option, seconds_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import Seen
from sandless.gamekit.players import Lineup
from sandless.gamekit.settings import Values

from . import screens
from .dealing import pile_name
from .decks import read_decks
from .play import UNLIMITED, Articulate, Setup
from .players import Allowance, filled
from .rules import Progress, Rules
from .saved import SAVE_FORMAT
from .settings import FLAGS, SETTINGS, options


class ArticulateGame(Game):
    settings, flags, save_format = SETTINGS, FLAGS, SAVE_FORMAT
    draw, score = staticmethod(screens.draw), staticmethod(screens.score)
    draw_without_card = staticmethod(screens.draw_without_card)
    lesson = screens.LESSON

    def __init__(self, name: str, values: Values, library: DeckLibrary) -> None:
        super().__init__(name, values, library)
        self.decks = read_decks(values, library)
        for handicap in values.section("handicaps").entries.values():
            if isinstance(handicap, Values) and "cards" in handicap.entries:
                self._check_deck(handicap)

    def options(self, lineup: Lineup) -> tuple[Option, ...]:
        return options(self.values, self.decks, len(self._names(lineup)))

    def begin(self, choices: Choices, lineup: Lineup, seen: Seen, chance: Random) -> Articulate:
        level, cards, setting = str(choices["level"]), cards_of(choices), self.values.get
        colours, count = setting("colours"), int(choices["players"])
        targets = {int(players): each for players, each in setting("targets")[level].items()}
        rules = Rules(targets, colours, _passes(choices["passes"]))
        handicaps = {name: self._allowance(choices, own) for name, own in setting("handicaps").items()}
        piles = {}
        for own_deck in dict.fromkeys([None, *(each.own_deck for each in handicaps.values())]):
            for category, words in self.decks.get(own_deck or cards, {}).items():
                name = pile_name(category, own_deck)
                piles[name] = Pile.shuffled(words, seen.get(name, frozenset()), chance)
        setup = Setup(
            level=level,
            cards=cards,
            seconds=seconds_of(choices),
            buzzer_seconds=setting("buzzer_seconds"),
            rules=rules,
            categories={colour: name for colour, name in setting("categories").items() if colour in colours},
            names=self._names(lineup),
            handicaps=handicaps,
            piles=piles,
        )
        return Articulate(Ready(), setup, Progress(rules, count), filled((), count, setup.names))

    def _names(self, lineup: Lineup) -> tuple[str, ...]:
        return lineup.playing if len(lineup.playing) > 1 else self.values.get("names") or lineup.playing

    def _allowance(self, choices: Choices, handicap: Choices) -> Allowance:
        own = {**choices, "cards": cards_of(choices), **handicap}
        deck = self._deck_named(str(own["cards"]))
        return Allowance(seconds_of(own), _passes(own["passes"]), None if deck == cards_of(choices) else deck)

    def _deck_named(self, text: str) -> str | None:
        name = cards_option(PRINTED, self.decks).read(text)
        return None if name is None else str(name)

    def _check_deck(self, handicap: Values) -> None:
        if not self._deck_named(text := handicap.get("cards")):
            what = f"{handicap.name('cards')} must be {one_of([PRINTED, *self.decks])}, not {quoted(text)}."
            handicap.findings.refuse(handicap.entries["cards"].where, what)

    def describe_decks(self) -> list[str]:
        return [
            f"{name} deck: {', '.join(f'{pile} {len(words)}' for pile, words in deck.items())}"
            for name, deck in self.decks.items()
        ]


def _passes(value: Value) -> int | None:
    return None if value == UNLIMITED else int(value)


GAME = ArticulateGame
