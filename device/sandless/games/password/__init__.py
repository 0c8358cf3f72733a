"""Password Express: two teams cover a board with words that have a letter in the right place."""

from collections.abc import Iterable, Sequence
from random import Random

from sandless.gamekit.cards import Deck
from sandless.gamekit.game import Column, Game, Needs, Table
from sandless.gamekit.mixing import Mix
from sandless.gamekit.options import PRINTED, Option, cards_of, seconds_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.piles import PHONE_ONLY, Pile
from sandless.gamekit.settings import Values

from . import corrections, decks, screens
from .dealing import Deal, by_luck, fairly
from .decks import subjects
from .play import BY_CARDS, SUBJECTS, Password, Setup
from .rules import CARDS_PER_GAME, Round, Rules, Standings, Team, deal
from .saved import SAVE_FORMAT
from .settings import FLAGS, SETTINGS, options


class PasswordGame(Game):
    rank = 2
    needs = Needs(teams=len(Team), guests_words=True, decks=True, shipped_deck="password")
    columns = (Column("Team points", "points"),)
    settings, flags, save_format = SETTINGS, FLAGS, SAVE_FORMAT
    apply, look_up = staticmethod(corrections.apply), staticmethod(corrections.look_up)
    corrections, check_decks = staticmethod(corrections.offered), staticmethod(decks.check)
    draw, score = staticmethod(screens.draw), staticmethod(screens.score)

    def __init__(self, name: str, values: Values) -> None:
        super().__init__(name, values)
        self.lesson = screens.lesson(values.get("stars"))

    def options(self, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
        return options(self.values, decks)

    def begin(self, table: Table, chance: Random) -> Password:
        choices, setting = table.choices, self.values.get
        level, scoring = str(choices["level"]), str(choices["scoring"])
        cards, zeros = PRINTED if scoring == BY_CARDS else cards_of(choices), int(choices["zeros"])
        rules = Rules(setting("tokens_per_team"), setting("blank_turns"), setting("stars"))
        dealt, piles = Deal(), dict[str, Pile]()
        if cards != PRINTED:
            known = subjects(table.decks[cards])
            piles = self._piles(table, table.decks[cards], list(known), chance)
            pile, letters = piles[SUBJECTS], Pile.shuffled(setting("letters"), {}, chance)
            rows = deal(pile, letters, zeros if level == "advanced" else 0, chance)
            dealt = by_luck(rows, pile, known, setting("letters"))
            if setting("deal") == "fair":
                own = subjects([deck for deck in table.decks[cards] if not deck.shipped])
                dealt = fairly(dealt, pile, known, set(map(str.casefold, own)), chance)
        setup = Setup(
            level=level,
            cards=cards,
            seconds=seconds_of(choices),
            zeros=zeros,
            scoring=scoring,
            reveal_seconds=setting("reveal_seconds"),
            buzzer_seconds=setting("buzzer_seconds"),
            rules=rules,
            colours=setting("colours"),
            deal=dealt,
            piles=piles,
        )
        return Password(Ready(), setup, Standings(Round(rules, Team.A)), cast=table.cast)

    def _piles(
        self, table: Table, decks: Sequence[Deck], names: list[str], chance: Random
    ) -> dict[str, Pile]:
        """With no page open, subjects that the OLED cannot draw are set aside, if that leaves enough."""
        drawable, aside = [name for name in names if name not in table.undrawable], {}
        if not table.has_pages and CARDS_PER_GAME <= len(drawable) < len(names):
            undrawable = [name for name in names if name in table.undrawable]
            names, aside = drawable, {SUBJECTS + PHONE_ONLY: Pile.shuffled(undrawable, {}, chance)}
        return {SUBJECTS: Mix.of(decks, self.cards_in).pile(names, table.seen, chance), **aside}

    def cards_in(self, deck: Deck) -> Iterable[str]:
        return subjects([deck])

    def describe_decks(self, decks: Sequence[Deck]) -> str:
        return f"{len(subjects(decks))} subjects"


GAME = PasswordGame
