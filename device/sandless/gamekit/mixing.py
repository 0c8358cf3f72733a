"""How the table's own cards and the themes keep their share of a mix, however many others there are."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, zip_longest
from random import Random
from typing import NamedTuple, Self

from sandless.gamekit.cards import Deck, distinct
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.piles import Pile, Seen

SHARE = 1 / 3  # of the cards dealt, for as long as there are favoured ones
GOLDEN_RATIO = (5**0.5 - 1) / 2


class Mix(NamedTuple):
    """The decks that a mix favours, each as its cards, casefolded."""

    guests: frozenset[str] = frozenset()
    others: tuple[frozenset[str], ...] = ()

    @classmethod
    def of(cls, decks: Sequence[Deck], cards_in: Callable[[Deck], Iterable[str]]) -> Self:
        """A theme beside a general deck, the table's own beside either, and the guests' beside any."""
        has_shipped = any(deck.shipped for deck in decks)
        has_general = any(deck.is_general for deck in decks)
        guests, others = frozenset[str](), []
        for deck in decks:
            if deck.where.file == TONIGHT and len(decks) > 1:
                guests = frozenset(map(str.casefold, cards_in(deck)))
            elif (has_shipped and not deck.shipped) or (has_general and not deck.is_general):
                others.append(frozenset(map(str.casefold, cards_in(deck))))
        return cls(guests, tuple(others))

    def split(self, cards: Sequence[str], seen: Seen, chance: Random) -> tuple[list[str], Pile]:
        """The favoured cards that are unseen, in dealing order, and a pile of all the rest.

        The guests' words come first, since they last only a night. The other decks take turns, so that a
        large one cannot crowd out a small one.
        """

        def unseen_of(deck: frozenset[str]) -> list[str]:
            found = [card for card in cards if (key := card.casefold()) in deck and key not in seen]
            return chance.sample(found, len(found))

        in_turn = chain.from_iterable(zip_longest(*map(unseen_of, self.others)))
        favoured = list(distinct(chain(unseen_of(self.guests), filter(None, in_turn))))
        taken = set(favoured)
        return favoured, Pile.shuffled([card for card in cards if card not in taken], seen, chance)

    def pile(self, cards: Sequence[str], seen: Seen, chance: Random) -> Pile:
        """One pile, with the favoured cards spread through its top."""
        favoured, rest = self.split(cards, seen, chance)
        return rest.with_unseen(_spread(deque(favoured), deque(rest.cards[: rest.unseen]), rest.seed))


def lot(seed: int, number: int) -> float:
    """A number from 0 to 1 for each card of a game. Any few in a row are evenly spread, unlike dice."""
    return (seed + number) * GOLDEN_RATIO % 1


def _spread(favoured: deque[str], others: deque[str], seed: int) -> Iterator[str]:
    numbers = count()
    while favoured and others:
        yield (favoured if lot(seed, next(numbers)) < SHARE else others).popleft()
    yield from favoured or others
