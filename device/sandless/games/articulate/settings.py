"""Articulate Express's section of the settings."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from math import inf

from sandless.decks.header import Headings
from sandless.decks.library import Library
from sandless.decks.reader import Deck, WrongGame, distinct
from sandless.files.mistakes import Mistake, nearest, one_of, quoted
from sandless.gamekit.options import TURN_SECONDS
from sandless.settings.schema import COLOUR, TEXT, number, several, whole
from sandless.settings.section import Section

from . import play as articulate
from .play import ANY, MOST_PASSES, UNLIMITED, ArticulateOffer
from .rules import LEVELS, PLAYERS, ROUNDS, Targets

MOST_COLOURS = 32  # each needs a pile of its own
TARGETS = several(whole(1, 999), ROUNDS, ROUNDS, "three targets").such_that(
    lambda targets: targets[0] < targets[1] < targets[2], "three targets that rise"
)


def read(section: Section, library: Library) -> ArticulateOffer:
    board = several(section.shown(COLOUR, 20), 1, inf, "colours").such_that(
        lambda colours: len(set(colours)) <= MOST_COLOURS, f"at most {MOST_COLOURS} different colours"
    )
    colours = section.get("colours", board)
    named = section.section("categories")
    categories, usual = named.everything(named.shown(TEXT, 24)), named.shipped(TEXT)
    piles = {colour: categories.get(colour, colour) for colour in colours}
    for colour in categories:
        if colour not in piles and colour not in usual:
            named.findings.warn(named.where(colour), f"{quoted(colour)} is not in {section.name('colours')}.")

    # A deck may have the usual columns even if this board has no space for some of them.
    known = distinct((*piles.values(), *usual.values()))
    headings = Headings({name.casefold(): name for name in known}, usual | piles)
    stack = partial(_stack, section, piles, usual)
    targets = section.section("targets")
    return ArticulateOffer(
        seconds=section.get("turn_seconds", number(TURN_SECONDS)),
        passes=section.get("passes_per_turn", whole(0, MOST_PASSES).or_word({UNLIMITED: UNLIMITED})),
        colours=colours,
        categories={colour: name for colour, name in categories.items() if colour in piles},
        targets={level: _targets(targets.section(level)) for level in LEVELS},
        names=section.get("names", several(section.shown(TEXT, 24), 0, PLAYERS[-1], "up to eight names")),
        decks=library.decks(section, "articulate.csv", headings, stack),
    )


def _targets(level: Section) -> Targets:
    return {players: level.get(str(players), TARGETS) for players in PLAYERS if players >= 4}


def _stack(
    section: Section, piles: Mapping[str, str], usual: Mapping[str, str], decks: Sequence[Deck]
) -> articulate.Deck:
    """A pile for each category on the board. `piles` and `usual` name categories by their colours."""
    for deck in decks:
        if deck.subjects and not deck.by_category:
            raise WrongGame(deck.where, "holds Password subjects. Name it under password.deck instead.")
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
        words[pile] = distinct(chain(*decks[0].by_category.values()))
        near = nearest(pile, usual if pile == colour else usual.values())
        hint = f' Did you mean "{near}"?' if near else ""
        what = f"the shipped deck has no {quoted(pile)}, so that space deals words of any kind.{hint}"
        section.findings.warn(section.where("colours" if pile == colour else "categories"), what)
    return words


def _why_short(deck: Deck, empty: Iterable[str]) -> str:
    if not deck.by_category:
        return "has no words. Write one a line, or make a column for each category."
    cure = "Add some under that heading, or take its colour out of articulate.colours."
    if len(deck.by_category) == 1:
        cure += ' If this is a plain list for every colour, put "word" on its first line.'
    return f"has no words for {one_of(empty)}. {cure}"
