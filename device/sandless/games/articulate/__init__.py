"""Articulate Express: one team describes words against the clock."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from sandless.backend import Notice
from sandless.gamekit import word_decks
from sandless.gamekit.cards import Deck
from sandless.gamekit.game import Column, Game, Needs, Table
from sandless.gamekit.mixing import Mix
from sandless.gamekit.options import Choices, Option, cards_of, seconds_of
from sandless.gamekit.passes import passes_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.piles import Pile
from sandless.gamekit.settings import Values

from . import corrections, crowd, pace, screens
from .dealing import make_piles, pile_name
from .decks import Board
from .play import Articulate, Setup
from .players import Allowance
from .rules import BY_HISTORY, MATCHED, PLAYERS, TURNS, Progress, Rules, Targets, matched_targets
from .saved import SAVE_FORMAT
from .settings import FLAGS, SETTINGS, options


class ArticulateGame(Game):
    rank = 1
    needs = Needs(
        players=PLAYERS, guests_words=True, suggests_words=True, decks=True, shipped_deck="articulate"
    )
    columns = (Column("Words a turn", "words", per="turns"),)
    settings, flags, save_format = SETTINGS, FLAGS, SAVE_FORMAT
    corrections, apply = staticmethod(corrections.offered), staticmethod(corrections.apply)
    draw, score = staticmethod(screens.draw), staticmethod(screens.score)
    draw_without_card = staticmethod(screens.draw_without_card)
    check_decks = staticmethod(word_decks.check)
    lesson = screens.LESSON

    def __init__(self, name: str, values: Values) -> None:
        super().__init__(name, values)
        self._board = Board.read(values)
        self.categories, self.usual_categories = self._board.categories, self._board.usual

    def options(self, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
        return options(self.values, playing, decks)

    def warnings(self, table: Table) -> list[Notice]:
        if (extra := len(table.cast.players) - crowd.TURNS_IN_A_GAME) <= 0:
            return []
        return [Notice(f"A game is {crowd.TURNS_IN_A_GAME} turns, so {extra}", "of you may not get one")]

    def reads_history(self, table: Table) -> bool:
        return table.choices["level"] == MATCHED or len(table.cast.players) > TURNS[-1]

    def begin(self, table: Table, chance: Random) -> Articulate:
        choices, setting = table.choices, self.values.get
        level, cards, colours = str(choices["level"]), cards_of(choices), setting("colours")
        piles: dict[str, Pile] = {}
        for name, decks in table.decks.items():
            mix = Mix.of(decks, self.cards_in)
            for category, words in self._board.piles(decks).items():
                pile = pile_name(category, None if name == cards else name)
                piles |= make_piles(pile, words, mix, table.undrawable, table.seen, chance)
        handicaps = {name: _allowance(choices, own) for name, own in table.handicaps.items()}
        if level == MATCHED:
            luck = chance.random()
            targets = _matched(table, handicaps, luck)
        else:
            luck, targets = 0, {int(turns): each for turns, each in setting("targets")[level].items()}
        rules = Rules(targets, colours, passes_of(choices["passes"]), luck)
        in_play = [deck for decks in table.decks.values() for deck in decks]
        named = {} if cards in table.decks and _is_themed(in_play) else setting("categories")
        setup = Setup(
            level=level,
            cards=cards,
            seconds=seconds_of(choices),
            buzzer_seconds=setting("buzzer_seconds"),
            rules=rules,
            categories={colour: name for colour, name in named.items() if colour in colours},
            handicaps=handicaps,
            piles=piles,
            hints=_hints(in_play, piles.values()),
            first=crowd.line_after(table.cast, table.history),
        )
        order = tuple(table.cast.players)
        return Articulate(Ready(), setup, Progress(rules, len(order)), order, cast=table.cast)

    def describe_decks(self, decks: Sequence[Deck]) -> str:
        return ", ".join(f"{pile} {len(words)}" for pile, words in self._board.piles(decks).items())


def _matched(table: Table, handicaps: Mapping[str, Allowance], luck: float) -> Targets:
    """For a round of each length, since players may come and go. None if the history cannot say."""
    usual = Allowance(seconds_of(table.choices), None)
    seconds = {each: handicaps.get(each.name.lower(), usual).seconds for each in table.cast.players.values()}
    if (words := pace.from_history(seconds, table.history)) is None:
        return {}
    return {turns: matched_targets(words * turns, BY_HISTORY, luck) for turns in TURNS}


def _is_themed(decks: Sequence[Deck]) -> bool:
    """Whether one is a theme and none has headings. Then "Nature" over a card would be a false clue."""
    return any(deck.shipped for deck in decks) and all(list(deck.words) == [""] for deck in decks)


def _hints(decks: Sequence[Deck], piles: Iterable[Pile]) -> dict[str, str]:
    """For the cards of these piles. A card that is in several decks may have its hint from any of them."""
    cards = {card.casefold() for pile in piles for card in pile.cards}
    given = (each for deck in reversed(decks) for each in deck.hints.items())
    return {entry.casefold(): hint for entry, hint in given if entry.casefold() in cards}


def _allowance(choices: Choices, handicap: Choices) -> Allowance:
    own, cards = {**choices, **handicap}, cards_of(choices)
    deck = str(handicap.get("cards", cards))
    return Allowance(seconds_of(own), passes_of(own["passes"]), None if deck == cards else deck)


GAME = ArticulateGame
