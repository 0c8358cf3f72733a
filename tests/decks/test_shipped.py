"""The decks that come with the box."""

import csv
from collections import Counter

import pytest

from sandless.assembly import load_settings
from sandless.screens.canvas import CARD
from sandless.screens.font import LARGE
from sandless.screens.typeset import fits
from sandless.settings.load import SHIPPED


def columns(name):
    """Read without the box's own reader, which would drop duplicates and so hide them."""
    with (SHIPPED / "cards" / name).open(encoding="utf-8", newline="") as file:
        _title, header, *rows = csv.reader(file)
    return {heading: tuple(row[n] for row in rows if row[n]) for n, heading in enumerate(header)}


WORDS, SUBJECTS = columns("articulate.csv"), columns("password.csv")["subject"]
ENTRIES = [word for words in WORDS.values() for word in words]


def test_each_of_the_six_categories_has_at_least_300_entries():
    assert list(WORDS) == ["Nature", "Object", "Action", "World", "Person", "Random"]
    assert min(map(len, WORDS.values())) >= 300


def test_there_are_at_least_150_subjects():
    assert len(SUBJECTS) >= 150


@pytest.mark.parametrize("entries", [ENTRIES, SUBJECTS], ids=["articulate", "password"])
def test_nothing_comes_twice_even_as_a_plural_or_spaced_another_way(entries):
    stems = Counter("".join(filter(str.isalnum, entry.lower())).removesuffix("s") for entry in entries)
    assert [stem for stem, count in stems.items() if count > 1] == []


def test_the_box_deals_every_entry_as_it_is_written():
    games = load_settings(None).games
    assert games["articulate"].decks["box"] == WORDS
    assert games["password"].decks["box"] == SUBJECTS


def test_every_entry_fits_the_card_in_large_type_with_no_word_split():
    large = LARGE[:2]
    assert [font.height for font in large] == [19, 15]

    def fits_in(font, entry):
        return fits(entry, CARD, (font,)) and all(font.width(word) <= CARD.width for word in entry.split())

    assert [entry for entry in ENTRIES if not any(fits_in(font, entry) for font in large)] == []


@pytest.mark.parametrize("name", ["articulate.csv", "password.csv"])
def test_each_deck_says_that_it_is_model_written(name):
    assert (SHIPPED / "cards" / name).read_text(encoding="utf-8").startswith("Model-written")
