"""Decks with hints, or with entries that no file need hold, for tests of play."""

from copy import deepcopy
from unittest.mock import patch

from sandless.decks.shelf import Shelf


def with_changes(entries=None, hints=None):
    """While it is in force, the table's own decks are drawn with these entries replaced, and these hints."""
    read = Shelf.deck

    def deck(shelf, source):
        if (deck := read(shelf, source)).shipped:
            return deck
        deck = deepcopy(deck)
        for part in deck.parts():
            part[:] = [(entries or {}).get(entry, entry) for entry in part]
        return deck._replace(hints=hints or {})

    return patch.object(Shelf, "deck", deck)
