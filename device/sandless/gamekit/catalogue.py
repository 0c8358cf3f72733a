"""The decks by name. It holds only the first few entries of each, so a state is small whatever the deck."""

from collections.abc import Mapping
from typing import NamedTuple

from sandless.gamekit.cards import Deck

TONIGHT = "tonight"  # the deck of the guests' words


class Source(NamedTuple):
    """One file of cards."""

    path: str
    outline: Deck | None = None  # None for a shipped one, which any game that names it can play


Sources = tuple[Source, ...]


class Catalogue(NamedTuple):
    decks: Mapping[str, Source] = {}  # the owner's, from a folder or a phone
    shipped: Mapping[str, Mapping[str, Sources]] = {}  # by game: `box`, as the settings make it, and the rest
    damage: tuple[str, ...] = ()  # sentences for the host
