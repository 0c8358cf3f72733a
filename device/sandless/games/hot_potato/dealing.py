"""Which word is in play. Words that the OLED cannot draw have a side pile, for when a phone is the potato."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, Self

from sandless.gamekit.game import Game, Table
from sandless.gamekit.mixing import Mix
from sandless.gamekit.options import cards_of
from sandless.gamekit.piles import PHONE_ONLY, Pile
from sandless.gamekit.word_decks import words_in

WORDS = "the words"
FOR_PHONES = WORDS + PHONE_ONLY


def make_piles(game: Game, table: Table, chance: Random) -> dict[str, Pile]:
    """By name. Neither is empty."""
    decks = table.decks[cards_of(table.choices)]
    words, mix = words_in(decks, game.values), Mix.of(decks, game.cards_in)
    parts = {
        WORDS: [word for word in words if word not in table.undrawable],
        FOR_PHONES: [word for word in words if word in table.undrawable],
    }
    return {name: mix.pile(part, table.seen, chance) for name, part in parts.items() if part}


class Card(NamedTuple):
    pile: str
    place: int

    @classmethod
    def next(cls, piles: Mapping[str, Pile], dealt: Mapping[str, int], on_oled: bool) -> Self:
        """The least stale one that the screen can show. While they are level, the piles take turns."""
        tops = [cls(name, dealt.get(name, 0)) for name in ([WORDS] if on_oled and WORDS in piles else piles)]
        return min(tops, key=lambda card: (piles[card.pile].staleness(card.place), card.place))

    def is_among(self, counts: Mapping[str, int]) -> bool:
        """Whether it is one of the first so many of its pile."""
        return self.place < counts.get(self.pile, 0)
