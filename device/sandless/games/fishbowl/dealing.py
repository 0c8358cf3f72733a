"""Fills the bowl as a game begins."""

from collections.abc import Sequence
from random import Random

from sandless.files.mistakes import Mistake
from sandless.gamekit.cards import distinct
from sandless.gamekit.game import Game, Table
from sandless.gamekit.mixing import Mix
from sandless.gamekit.options import cards_of, seconds_of
from sandless.gamekit.passes import passes_of
from sandless.gamekit.phases import Ready
from sandless.gamekit.piles import MOST_CARDS, PHONE_ONLY, Pile
from sandless.gamekit.word_decks import words_in

from .play import PILE, Author, Fishbowl, Setup
from .rules import Bowl

NAMELESS = "A guest"


def begin(game: Game, table: Table, chance: Random) -> Fishbowl:
    """Raises a Mistake if that would leave the bowl empty."""
    choices, decks = table.choices, table.decks[cards_of(table.choices)]
    left_out = table.undrawable if table.has_box else frozenset()
    guests, from_decks = table.unplayed, words_in(decks, game.values)
    own = [word for word in guests if word not in left_out]
    taken = set(map(str.casefold, own))
    others = [word for word in from_decks if word not in left_out and word.casefold() not in taken]
    deck = Mix.of(decks, game.cards_in).pile(others, table.seen, chance)

    top_up = max(0, int(choices["words"]) - len(own))
    bowl = [*own, *deck.cards[:top_up]]
    if not bowl:
        raise Mistake(decks[0].where, "has no word that the box's screen can draw.")
    chance.shuffle(bowl)
    cards = (*bowl, *deck.cards[top_up:])[
        :MOST_CARDS
    ]  # with the rest, so that the box knows when it is used up
    piles = {PILE: Pile(cards, min(len(own) + deck.unseen, MOST_CARDS), deck.seed)}
    if undrawable := distinct(word for word in (*guests, *from_decks) if word in left_out):
        piles[PILE + PHONE_ONLY] = Pile.shuffled(undrawable, {}, chance)

    setup = Setup(
        cards=cards_of(choices),
        words=int(choices["words"]),
        seconds=seconds_of(choices),
        passes=passes_of(choices["passes"]),
        rounds=game.values.get("rounds"),
        piles=piles,
        authors=_authors(table, bowl),
    )
    teams, seed = len(table.cast.teams), chance.getrandbits(32)
    return Fishbowl(Ready(), setup, Bowl(len(bowl), seed), ((0,) * teams,), (None,) * teams, cast=table.cast)


def _authors(table: Table, bowl: Sequence[str]) -> tuple[tuple[Author, ...], ...]:
    """Ruling 1: a word that several guests wrote is in the bowl once, as all of theirs."""
    found: dict[str, dict[Author, None]] = {}
    for word in table.words:
        author = Author(word.author, table.names.get(word.author or 0, NAMELESS))
        found.setdefault(word.text.casefold(), {})[author] = None
    return tuple(tuple(found.get(word.casefold(), ())) for word in bowl)
