"""A pile of cards, which deals none again until all have been seen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Self

MOST_CARDS = 2000  # in one game's pile, the unseen first, so that a large deck makes no large state

# The cards that have been dealt, from any pile, each casefolded. A card with a higher number came later.
Seen = Mapping[str, int]

# A pile's name with one of these endings names a side pile, whose cards are dealt among that pile's.
FAVOURED, PHONE_ONLY = "\tfavoured", "\tphone only"


@dataclass(frozen=True, eq=False)
class Pile:
    """The first `unseen` cards are new to the table. The rest follow, those seen longest ago first."""

    cards: tuple[str, ...]
    unseen: int
    seed: int

    @classmethod
    def shuffled(cls, cards: Sequence[str], seen: Seen, chance: Random) -> Self:
        spent = [card for card in cards if card.casefold() in seen]
        fresh = [card for card in cards if card.casefold() not in seen]
        chance.shuffle(fresh)
        Random(seed := chance.getrandbits(32)).shuffle(spent)
        spent.sort(key=lambda card: seen[card.casefold()])
        return cls((*fresh, *spent)[:MOST_CARDS], min(len(fresh), MOST_CARDS), seed)

    def with_unseen(self, fresh: Iterable[str]) -> "Pile":
        """The pile with these, in this order, in place of its unseen cards."""
        first = tuple(fresh)[:MOST_CARDS]
        return Pile((*first, *self.cards[self.unseen :])[:MOST_CARDS], len(first), self.seed)

    def card(self, number: int) -> str:
        """The card that is dealt after `number` others."""
        lap, place = divmod(number, len(self.cards))
        return (_reshuffled(self, lap) if lap else self.cards)[place]

    def staleness(self, number: int) -> int:
        """0 if that card is unseen, 1 if an earlier game dealt it, and more each time this one has."""
        return 0 if number < self.unseen else 1 + number // len(self.cards)

    def dealt(self, count: int) -> Iterator[tuple[str, int]]:
        """The first so many cards that it deals, each with its staleness."""
        return ((self.card(number), self.staleness(number)) for number in range(count))


@lru_cache(maxsize=8)
def _reshuffled(pile: Pile, lap: int) -> tuple[str, ...]:
    """A pile is reshuffled in two halves, so that the cards just seen do not come straight back."""
    half = len(pile.cards) // 2
    older, newer = pile.cards[:half], pile.cards[half:]
    chance = Random(pile.seed + lap)
    return (*chance.sample(older, len(older)), *chance.sample(newer, len(newer)))
