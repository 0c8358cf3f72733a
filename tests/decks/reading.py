"""Bytes read as a deck, with the usual board's headings."""

from sandless.decks.headings import Headings
from sandless.decks.reader import read_deck
from tests.owner import CATEGORIES

COLOURS = dict(zip(["green", "cyan", "orange", "blue", "yellow", "red"], CATEGORIES, strict=True))
HEADINGS = Headings({name.lower(): name for name in CATEGORIES}, COLOURS)
WITH_FILMS = Headings({**HEADINGS.categories, "films": "Films"}, COLOURS, {"films"})


def read(content, layout=None, headings=HEADINGS):
    return read_deck(content if isinstance(content, bytes) else content.encode(), "deck", headings, layout)
