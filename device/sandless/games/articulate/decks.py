"""Matches decks to the board, which makes a pile for each of its categories."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from sandless.decks.headings import Headings
from sandless.files.mistakes import quoted
from sandless.gamekit.cards import Deck, distinct
from sandless.gamekit.settings import (
    SHIPPED_DECK,
    Doubt,
    Given,
    Values,
    colour_hint,
    did_you_mean,
    doubt_colour,
)
from sandless.gamekit.word_decks import without_region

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
        return cls(categories, _usual(named), values.get("leave_out"))

    def piles(self, decks: Sequence[Deck]) -> dict[str, tuple[str, ...]]:
        """By category, or all under ANY. A category that has no words deals from all of the decks'."""
        under: dict[str, list[str]] = {name: [] for name in self.categories.values()}
        plain, of_any_kind = list[str](), list[str]()
        for deck in decks:
            for category, words in self._matched(deck).items():
                of_any_kind += words
                if category:
                    under[category] += words
                elif not deck.is_general:  # whose Random would swamp a board that has done away with it
                    plain += words
        has_general = any(deck.is_general for deck in decks)
        if plain and not any(under.values()) and not has_general:
            return {ANY: distinct(plain)}
        spare = plain if plain and not has_general else of_any_kind
        spelled = {name: under[self._category(name) or name] for name in under}
        return {name: distinct(words + plain if words else spare) for name, words in spelled.items()}

    def _matched(self, deck: Deck) -> dict[str | None, Sequence[str]]:
        """The deck's words by the board's categories, and under None those that belong to none."""
        matched: dict[str | None, list[str]] = {}
        for heading, words in deck.words.items():
            matched.setdefault(self._category(heading), []).extend(words)
        return {category: without_region(self.leave_out, words, deck) for category, words in matched.items()}

    def _category(self, heading: str) -> str | None:
        """In "Green (Nature)" the name counts, even on a board where green is something else."""
        names = {name.casefold(): name for name in self.categories.values()}
        found = Headings(names, self.categories).category(heading)
        if not found and heading.casefold() not in self.usual:
            found = Headings(names, self.usual).category(heading)
        return names.get(found.casefold()) if found else None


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
