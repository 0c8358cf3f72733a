"""Articulate's decks: a pile for each category on the board."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain

from sandless.files.mistakes import Mistake, nearest, one_of, quoted
from sandless.gamekit.cards import Deck, DeckLibrary, WrongGame, distinct
from sandless.gamekit.settings import Values

from .dealing import ANY

Words = Mapping[str, tuple[str, ...]]  # by category, or all under ANY


def read_decks(values: Values, library: DeckLibrary) -> Mapping[str, Words]:
    named = values.section("categories")
    categories = named.plain()
    usual = {key.removeprefix(named.prefix): entry.shipped for key, entry in named.walk() if entry.shipped}
    piles = {colour: categories.get(colour, colour) for colour in values.get("colours")}
    for colour in categories:
        if colour not in piles and colour not in usual:
            named.warn(colour, f"{quoted(colour)} is not in {values.name('colours')}.")

    # A deck may have the usual columns even if this board has no space for some of them.
    known = distinct((*piles.values(), *usual.values()))
    return library.decks(
        values, "articulate.csv", partial(_stack, values, piles, usual), known, usual | piles
    )


def _stack(
    values: Values, piles: Mapping[str, str], usual: Mapping[str, str], decks: Sequence[Deck]
) -> Words:
    """A pile for each category on the board. `piles` and `usual` name categories by their colours."""
    decks = [deck._replace(plain=[*deck.plain, *chain(*deck.own.values())]) for deck in decks]
    for deck in decks:
        if deck.subjects and not deck.by_category and not deck.plain:
            raise WrongGame(deck.where, "holds subjects, and not words to describe.")
    decks = [_without(values.get("leave_out").upper(), deck) for deck in decks]
    plain = [word for deck in decks for word in deck.plain]
    if plain and not any(deck.by_category for deck in decks):
        return {ANY: distinct(plain)}
    words = {
        pile: distinct(chain(*(deck.words(pile) for deck in decks), plain))
        for pile in dict.fromkeys(piles.values())
    }
    empty = {colour: pile for colour, pile in piles.items() if not words[pile]}
    if empty and (own := next((deck for deck in decks if not deck.shipped), None)):
        raise Mistake(own.where, _why_short(own, dict.fromkeys(empty.values())))

    # An owner who plays with printed cards has no need of a deck to match the board.
    for colour, pile in empty.items():
        words[pile] = distinct(word for deck in decks for each in deck.by_category.values() for word in each)
        near = nearest(pile, usual if pile == colour else usual.values())
        hint = f' Did you mean "{near}"?' if near else ""
        what = f"the shipped deck has no {quoted(pile)}, so that space deals words of any kind.{hint}"
        values.warn("colours" if pile == colour else "categories", what)
    return words


def _without(region: str, deck: Deck) -> Deck:
    """A column that has nothing else keeps them."""

    def kept(words: list[str]) -> list[str]:
        return [word for word in words if deck.regions.get(word) != region] or words

    by_category = {name: kept(words) for name, words in deck.by_category.items()}
    return deck._replace(by_category=by_category, plain=kept(deck.plain))


def _why_short(deck: Deck, empty: Iterable[str]) -> str:
    if not deck.by_category:
        return "has no words. Write one a line, or make a column for each category."
    cure = "Add some under that heading, or take its colour out of articulate.colours."
    if len(deck.by_category) == 1:
        cure += ' If this is a plain list for every colour, put "word" on its first line.'
    return f"has no words for {one_of(empty)}. {cure}"
