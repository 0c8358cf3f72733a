"""A deck that is written out reads back the same."""

import csv
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.decks.writer import as_csv
from tests.decks.reading import read

AWKWARD = [
    "word",
    "Subject",
    "answers",
    "category",
    "Nature",
    "World",
    "# ",
    "- ",
    "1. ",
    "=",
    " [UK]",
    "Oak",
]
ENTRIES = st.lists(st.sampled_from([*AWKWARD, *"é ,;:'\"[{"]), min_size=1, max_size=3).map("".join)
WORDS = st.fixed_dictionaries({"word": ENTRIES}, optional={"category": st.sampled_from(["Nature", "red"])})
SUBJECTS = st.fixed_dictionaries({"subject": ENTRIES}, optional={"answers": st.lists(ENTRIES, max_size=3)})


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(ENTRIES) | st.lists(WORDS) | st.lists(SUBJECTS) | st.lists(WORDS | SUBJECTS))
def test_any_deck_reads_back_the_same(items):
    deck = read(json.dumps(items)).deck
    again = read(as_csv(deck))
    assert (again.deck[1:], again.warnings) == (deck[1:], ())


def test_a_row_of_entries_that_are_headings_does_not_become_the_header():
    for first, second in (("Nature", "World"), ("word", "category")):
        deck = read(json.dumps([{"word": first, "category": "red"}, second])).deck
        assert read(as_csv(deck)).deck[1:3] == ({"random": [first]}, [])
        assert read(as_csv(deck)).deck.plain == [second]


def test_the_text_is_plain_enough_to_edit():
    assert as_csv(read("• Oak\n• Wellies [UK]\n").deck) == "word\nOak\nWellies [UK]\n"
    assert as_csv(read("Nature:\nOak\nElm\nObject:\nCup").deck) == "Nature,Object\nOak,Cup\nElm,\n"
    assert as_csv(read("subject;answers\nPets;Cat, Dog").deck) == "subject,answers\nPets,Cat,Dog\n"


def test_no_cell_is_a_formula_to_a_spreadsheet():
    text = as_csv(read('["=SUM(A1)", "+44", "-ish", "@home"]').deck)
    assert [cell for (cell,) in csv.reader(text.splitlines())][1:] == ["'=SUM(A1)", "'+44", "'-ish", "'@home"]
