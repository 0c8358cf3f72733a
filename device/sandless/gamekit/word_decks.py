"""Decks of words to describe, for any game that plays them."""

from collections.abc import Sequence

from sandless.files.mistakes import Mistake
from sandless.gamekit.cards import REGIONS, Deck, Part, WrongGame, distinct
from sandless.gamekit.settings import Choice, Setting, Values

LEAVE_OUT = Setting(
    "leave_out", Choice(("none", "uk", "us")), "Words that only this country would know are not dealt"
)


def check(decks: Sequence[Deck]) -> None:
    """Any deck that has a word will do, whatever its headings."""
    for deck in decks:
        if deck.subjects and not any(deck.words.values()):
            raise WrongGame(deck.where, "holds subjects, and not words to describe.")
    if decks and not any(words for deck in decks for words in deck.words.values()):
        raise Mistake(decks[0].where, "has no words. Write one a line, or make a column for each category.")


def without_region(region: str, words: Part, deck: Deck) -> Part:
    """These words of the deck, less those that only that region knows, unless there are no others."""
    if region.upper() not in REGIONS:
        return words
    return [word for word in words if deck.regions.get(word) != region.upper()] or words


def words_in(decks: Sequence[Deck], values: Values) -> tuple[str, ...]:
    """Each word once, whatever its category, for a game that has the setting LEAVE_OUT."""
    region = values.get(LEAVE_OUT.key)
    parts = (without_region(region, words, deck) for deck in decks for words in deck.words.values())
    return distinct(word for words in parts for word in words)
