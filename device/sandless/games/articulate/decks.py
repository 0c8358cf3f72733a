"""Matches decks to the board, which makes a pile for each of its categories."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Self

from sandless.files.mistakes import Mistake, nearest, one_of, quoted
from sandless.gamekit.cards import REGIONS, Deck, WrongGame, distinct
from sandless.gamekit.settings import SHIPPED_DECK, Values

from .dealing import ANY


class Board(NamedTuple):
    categories: Mapping[str, str]  # by colour. A colour that has none stands for itself
    usual: Mapping[str, str]  # the same, as shipped
    leave_out: str  # a region

    @classmethod
    def read(cls, values: Values) -> Self:
        named = values.section("categories")
        usual = {colour: entry.shipped for (colour,), entry in named.walk() if entry.shipped}
        categories = {colour: named.plain().get(colour, colour) for colour in values.get("colours")}
        for colour in named.entries:
            if colour not in categories and colour not in usual:
                named.warn(colour, f"{quoted(colour)} is not in {values.name('colours')}.")
        if all(file.name == SHIPPED_DECK for file in values.get("deck")):
            _warn_of_new_categories(values, categories, usual)
        return cls(categories, usual, values.get("leave_out").upper())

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


def _warn_of_new_categories(values: Values, categories: Mapping[str, str], usual: Mapping[str, str]) -> None:
    """It is no mistake, since an owner who plays with printed cards needs no deck to match the board."""
    for colour, name in categories.items():
        if name.casefold() not in map(str.casefold, usual.values()):
            near = nearest(name, usual if name == colour else usual.values())
            hint = f' Did you mean "{near}"?' if near else ""
            what = f"the shipped deck has no {quoted(name)}, so that space deals words of any kind.{hint}"
            values.warn("colours" if name == colour else "categories", what)


def _why_short(deck: Deck, empty: Iterable[str]) -> str:
    if not (deck.by_category or deck.own):
        return "has no words. Write one a line, or make a column for each category."
    cure = "Add some under that heading, or take its colour out of articulate.colours."
    if len(deck.by_category) == 1:
        cure += ' If this is a plain list for every colour, put "word" on its first line.'
    return f"has no words for {one_of(empty)}. {cure}"
