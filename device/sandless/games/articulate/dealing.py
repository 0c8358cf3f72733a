"""Which word is on each card. A word may be in several piles, but it comes only once in a game."""

from collections.abc import Mapping
from functools import lru_cache

from sandless.gamekit.piles import Pile

ANY = "any colour"  # the one pile of a deck that has no categories


def pile_name(category: str, own_deck: str | None) -> str:
    """A player who has a deck of their own has piles of their own."""
    return f"{own_deck}: {category}" if own_deck else category


def deepest(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    """The greater of two counts for each pile."""
    return {**one, **{name: max(count, one.get(name, 0)) for name, count in other.items()}}


def places(
    piles: Mapping[str, Pile], used: Mapping[str, int], name: str, cards: int, cuts: Mapping[int, int]
) -> list[int]:
    """Where in that pile the next cards lie, past any that another pile has dealt, until it runs out.

    A card whose number is in `cuts` lies no earlier than the place given there.
    """
    pile, place, found = piles[name], used.get(name, 0), list[int]()
    elsewhere = _dealt(tuple((piles[other], count) for other, count in used.items() if other != name))
    while len(found) < cards:
        place = max(place, cuts.get(len(found), 0))
        if place >= len(pile.cards) or pile.card(place).casefold() not in elsewhere:
            found.append(place)
        place += 1
    return found


@lru_cache(maxsize=4)
def _dealt(counts: tuple[tuple[Pile, int], ...]) -> frozenset[str]:
    return frozenset(pile.card(place).casefold() for pile, count in counts for place in range(count))
