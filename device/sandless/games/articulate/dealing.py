"""Which word is on each card. A word may be in several piles, but it comes only once in a game.

A turn is dealt from its category's pile and up to two side piles: the cards that a mix favours, and those
that only a phone can show. Each card comes from whichever has the least stale one on top.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from sandless.gamekit.mixing import SHARE, Mix, lot
from sandless.gamekit.piles import FAVOURED, PHONE_ONLY, Pile, Seen

ANY = "any colour"  # the one pile of a deck that has no categories
ENDINGS = ("", FAVOURED, PHONE_ONLY)  # of the names of a turn's piles
MAIN, FOR_PHONES = ENDINGS.index(""), ENDINGS.index(PHONE_ONLY)

Places = tuple[int, ...]  # one in each of a turn's piles


class Hand(NamedTuple):
    """The cards of a turn so far."""

    words: tuple[str, ...]
    source: int  # which of the turn's piles the last one came from
    places: Places  # where each pile goes on


def pile_name(category: str, own_deck: str | None) -> str:
    """A player who has a deck of their own has piles of their own."""
    return f"{own_deck}: {category}" if own_deck else category


def make_piles(
    name: str, words: Sequence[str], mix: Mix, undrawable: Collection[str], seen: Seen, chance: Random
) -> dict[str, Pile]:
    """A category's pile and its side piles, by name. None of them is empty."""
    favoured, main = mix.split([word for word in words if word not in undrawable], seen, chance)
    piles = {name: main, name + FAVOURED: Pile((), 0, main.seed).with_unseen(favoured)}
    if for_phones := [word for word in words if word in undrawable]:
        first, rest = mix.split(for_phones, seen, chance)
        piles[name + PHONE_ONLY] = rest.with_unseen((*first, *rest.cards[: rest.unseen]))
    return {name: pile for name, pile in piles.items() if pile.cards}


def deepest(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    """The greater of two counts for each pile."""
    return {**one, **{name: max(count, one.get(name, 0)) for name, count in other.items()}}


def places_in(counts: Mapping[str, int], name: str) -> Places:
    return tuple(counts.get(name + ending, 0) for ending in ENDINGS)


def hand(
    piles: Mapping[str, Pile],
    used: Mapping[str, int],
    name: str,
    cards: int,
    cuts: Mapping[int, Places],
    on_oled: Mapping[int, bool],
) -> Hand:
    """A turn's first cards, passing over any that another pile has dealt, until its own runs out.

    A card whose number is in `cuts` lies no earlier than the places given there. `on_oled` says where the
    cards are shown, from each of its numbers on.
    """
    return _hand(
        tuple(piles.get(name + ending) for ending in ENDINGS),
        places_in(used, name),
        tuple((piles[each], count) for each, count in used.items()),
        cards,
        tuple(cuts.items()),
        tuple(on_oled.items()),
    )


@lru_cache(maxsize=4)
def _hand(
    piles: tuple[Pile | None, ...],
    starts: Places,
    used: tuple[tuple[Pile, int], ...],
    cards: int,
    cuts: tuple[tuple[int, Places], ...],
    on_oled: tuple[tuple[int, bool], ...],
) -> Hand:
    """One press asks for the same hand many times."""
    places, earlier, floors, screens = list(starts), _dealt(used), dict(cuts), dict(on_oled)
    every = {source: pile for source, pile in enumerate(piles) if pile}
    drawable = {source: pile for source, pile in every.items() if source != FOR_PHONES} or every
    seed = next(iter(every.values())).seed + sum(count for _, count in used)
    words, source, usable = [], MAIN, every
    for number in range(cards):
        if number in floors:
            places = list(map(max, places, floors[number]))
        if number in screens:
            usable = drawable if screens[number] else every
        for source, pile in usable.items():
            while places[source] < len(pile.cards) and pile.card(places[source]).casefold() in earlier:
                places[source] += 1
        if len(usable) > 1:
            source = _choose(usable, places, lot(seed, number))
        words.append(usable[source].card(places[source]))
        places[source] += 1
    return Hand(tuple(words), source, tuple(places))


def _choose(piles: Mapping[int, Pile], places: Sequence[int], lot: float) -> int:
    """While their cards are unseen the side piles have a fixed share. After that, piles count by size."""
    staleness = {source: pile.staleness(places[source]) for source, pile in piles.items()}
    least = min(staleness.values())
    weights = {source: float(len(piles[source].cards)) for source in piles if staleness[source] == least}
    if least == 0:
        sides = len(weights.keys() - {MAIN})
        weights = {source: 1 - SHARE if source == MAIN else SHARE / sides for source in weights}
    left = lot * sum(weights.values())
    for source, weight in weights.items():
        if (left := left - weight) < 0:
            return source
    return max(weights)


@lru_cache(maxsize=4)
def _dealt(counts: tuple[tuple[Pile, int], ...]) -> frozenset[str]:
    return frozenset(pile.card(place).casefold() for pile, count in counts for place in range(count))
