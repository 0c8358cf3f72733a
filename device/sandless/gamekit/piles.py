"""A pile of cards, which deals none again until all have been seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Self

MOST_CARDS = 2000  # in one game's pile, the unseen first, so that a large deck makes no large state


@dataclass(frozen=True, eq=False)
class Pile:
    """The first `spent` cards were seen in earlier games, so dealing begins after them."""

    cards: tuple[str, ...]
    spent: int
    seed: int

    @classmethod
    def shuffled(cls, cards: Sequence[str], seen: frozenset[str], chance: Random) -> Self:
        spent = [card for card in cards if card in seen]
        fresh = [card for card in cards if card not in seen]
        chance.shuffle(fresh)
        del fresh[MOST_CARDS:], spent[MOST_CARDS - len(fresh) :]
        return cls((*spent, *fresh), len(spent), chance.getrandbits(32))

    def card(self, number: int) -> str:
        """The card that is dealt after `number` others."""
        lap, place = divmod(self.spent + number, len(self.cards))
        return _order(self, lap)[place]

    def seen(self, dealt: int) -> tuple[str, ...]:
        """The cards seen since the pile was last used up, once `dealt` have been dealt."""
        lap, place = divmod(self.spent + dealt, len(self.cards))
        return _order(self, lap)[:place]


@lru_cache(maxsize=8)
def _order(pile: Pile, lap: int) -> tuple[str, ...]:
    """A pile is reshuffled in two parts, so that the cards just seen do not come straight back."""
    if lap == 0:
        return pile.cards
    cut = pile.spent or len(pile.cards) // 2
    older, newer = pile.cards[:cut], pile.cards[cut:]
    chance = Random(pile.seed + lap)
    return (*chance.sample(older, len(older)), *chance.sample(newer, len(newer)))
