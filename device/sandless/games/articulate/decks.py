"""Matches decks to the board, which makes a pile for each of its categories."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Self

from sandless.files.mistakes import Mistake, one_of, quoted
from sandless.gamekit.cards import REGIONS, Deck, WrongGame, distinct
from sandless.gamekit.settings import (
    SHIPPED_DECK,
    Doubt,
    Given,
    Values,
    colour_hint,
    did_you_mean,
    doubt_colour,
)

from .dealing import ANY

ANY_KIND = "so that space deals words of any kind."


class Board(NamedTuple):
    categories: Mapping[str, str]  # by colour. A colour that has none stands for itself
    usual: Mapping[str, str]  # the same, as shipped
    leave_out: str  # a region

    @classmethod
    def read(cls, values: Values) -> Self:
        named = values.section("categories")
        categories = {colour: named.plain().get(colour, colour) for colour in values.get("colours")}
        return cls(categories, _usual(named), values.get("leave_out").upper())

    def check(self, decks: Sequence[Deck]) -> None:
        for deck in decks:
            if deck.subjects and not (deck.by_category or deck.own or deck.plain):
                raise WrongGame(deck.where, "holds subjects, and not words to describe.")
        own = next((deck for deck in decks if not deck.shipped), None)
        if own and not any(map(self._for_any_colour, decks)):
            names = dict.fromkeys(self.categories.values())
            if empty := [name for name in names if not any(self._under(name, deck) for deck in decks)]:
                raise Mistake(own.where, _why_short(own, empty))

    def piles(self, decks: Sequence[Deck]) -> dict[str, tuple[str, ...]]:
        """By category, or all under ANY. A category that the shipped deck lacks deals words of any kind."""
        names = dict.fromkeys(self.categories.values())
        plain = [word for deck in decks for word in self._for_any_colour(deck)]
        own = {name: [word for deck in decks for word in self._under(name, deck)] for name in names}
        if plain and not any(own.values()) and not any(deck.by_category for deck in decks):
            return {ANY: distinct(plain)}
        return {name: distinct(words + plain) or self._of_any_kind(decks) for name, words in own.items()}

    def _of_any_kind(self, decks: Sequence[Deck]) -> tuple[str, ...]:
        return distinct(
            chain(*(self._kept(words, deck) for deck in decks for words in deck.by_category.values()))
        )

    def _under(self, category: str, deck: Deck) -> list[str]:
        parts = (*deck.by_category.items(), *deck.own.items(), *deck.spare.items())
        return self._kept(
            [word for name, words in parts if self._means(name, category) for word in words], deck
        )

    def _for_any_colour(self, deck: Deck) -> list[str]:
        """The words with no category, and those under one of the owner's that the board lacks."""
        names = set(self.categories.values())
        others = (
            words for name, words in deck.own.items() if not any(self._means(name, each) for each in names)
        )
        return self._kept([*deck.plain, *chain(*others)], deck)

    def _means(self, heading: str, category: str) -> bool:
        return category.casefold() in (
            heading.casefold(),
            self.categories.get(heading.lower(), "").casefold(),
        )

    def _kept(self, words: list[str], deck: Deck) -> list[str]:
        """Without those of the region that is left out, unless there are no others."""
        if self.leave_out not in REGIONS:
            return words
        return [word for word in words if deck.regions.get(word) != self.leave_out] or words


def doubt_colours(given: Given) -> Iterator[Doubt]:
    """Doubts each colour that has no words of its own, or that cannot be shown."""
    named = given.game.section("categories")
    shipped = _usual(named).values()
    for colour in dict.fromkeys(given.value):
        if colour not in named.entries and _is_among(colour, shipped):
            continue  # it stands for the category of that name
        if colour in named.entries or not _plays_shipped_deck(given.game):
            yield from doubt_colour(colour, given.lights)
        else:
            hint = colour_hint(colour, given.lights) or " Give it one under categories."
            yield Doubt(f"{quoted(colour)} has no category, {ANY_KIND}{hint}")


def doubt_category(given: Given) -> Iterator[Doubt]:
    """One that the deck lacks is no mistake, since printed cards need no deck to match the board."""
    colour, name, named = given.key, given.value, given.game.section("categories")
    if colour not in given.game.get("colours"):
        if not getattr(named.entries[colour], "shipped", None):
            yield Doubt(f"{quoted(colour)} has a category, but is not one of the board's colours.")
    elif _plays_shipped_deck(given.game) and not _is_among(name, shipped := _usual(named).values()):
        hint = did_you_mean(name, shipped)
        yield Doubt(f"{quoted(name)} is not a category of the box's own cards, {ANY_KIND}{hint}")


def _usual(categories: Values) -> dict[str, str]:
    return {colour: entry.shipped for (colour,), entry in categories.walk() if entry.shipped}


def _plays_shipped_deck(values: Values) -> bool:
    return all(file.name == SHIPPED_DECK for file in values.get("deck"))


def _is_among(category: str, categories: Iterable[str]) -> bool:
    return category.casefold() in map(str.casefold, categories)


def _why_short(deck: Deck, empty: Iterable[str]) -> str:
    if not (deck.by_category or deck.own):
        return "has no words. Write one a line, or make a column for each category."
    cure = "Add some under that heading, or take its colour out of the board's colours."
    if len(deck.by_category) == 1:
        cure += ' If this is a plain list for every colour, put "word" on its first line.'
    return f"has no words for {one_of(empty)}. {cure}"
