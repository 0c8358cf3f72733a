"""The box's own CSV: a deck that is written out reads back the same, and damage costs little."""

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.decks.own_csv import as_csv, read_own
from sandless.files.mistakes import Mistake
from sandless.settings.load import SHIPPED
from tests.decks.reading import HEADINGS, WITH_FILMS, read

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
OWN = st.fixed_dictionaries(
    {"word": ENTRIES, "category": ENTRIES | st.sampled_from(["Films", "\a\ud800" * 200])}
)


def own(content, headings=HEADINGS):
    return read_own(content if isinstance(content, bytes) else content.encode(), "deck", headings)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(ENTRIES) | st.lists(WORDS) | st.lists(SUBJECTS) | st.lists(WORDS | SUBJECTS))
def test_any_deck_reads_back_the_same(items):
    deck = read(json.dumps(items)).deck
    again = read(as_csv(deck))
    assert (again.deck[1:], again.warnings) == (deck[1:], ())
    assert own(as_csv(deck)).deck[1:] == deck[1:]


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(OWN) | st.lists(OWN | WORDS | SUBJECTS))
def test_a_deck_with_categories_of_its_own_reads_back_the_same_by_either_reader(items):
    reading = read(json.dumps(items))
    again = own(as_csv(reading.deck))
    assert (again.deck[1:], again.size, again.damaged) == (reading.deck[1:], reading.size, ())
    uploaded = read(as_csv(reading.deck)).deck
    assert uploaded[2:] == reading.deck[2:]
    assert all(
        uploaded.by_category.get(name, []) == words for name, words in reading.deck.words.items()
    )


def test_a_row_of_entries_that_are_headings_does_not_become_the_header():
    for first, second in (("Nature", "World"), ("word", "category")):
        deck = read(json.dumps([{"word": first, "category": "red"}, second])).deck
        assert read(as_csv(deck)).deck[1:3] == ({"random": [first]}, [])
        assert read(as_csv(deck)).deck.words[""] == [second]


def test_the_text_is_plain_enough_to_edit():
    assert as_csv(read("• Oak\n• Wellies [UK]\n").deck) == "word\nOak\nWellies [UK]\n"
    assert as_csv(read("Nature:\nOak\nElm\nObject:\nCup").deck) == "Nature,Object\nOak,Cup\nElm,\n"
    assert as_csv(read("subject;answers\nPets;Cat, Dog").deck) == "subject,answers\nPets,Cat,Dog\n"


def test_no_cell_is_a_formula_to_a_spreadsheet():
    text = as_csv(read('["=SUM(A1)", "+44", "-ish", "@home"]').deck)
    assert [cell for (cell,) in csv.reader(text.splitlines())][1:] == ["'=SUM(A1)", "'+44", "'-ish", "'@home"]


def test_own_categories_are_written_on_each_row_and_spare_columns_are_not_written():
    assert as_csv(read("Oak\nFilms:\nJaws\nUp").deck) == "category,word\nFilms,Jaws\nFilms,Up\n,Oak\n"
    assert as_csv(read("word,notes\nOak,easy\n").deck) == "word\nOak\n"


@pytest.mark.parametrize("headings", [HEADINGS, WITH_FILMS])
def test_any_other_heading_is_the_owners_whatever_the_settings(headings):
    deck = own("\ufeffNature,Films,Words,word\r\nOak,Jaws,Verb,Gran\r\n,Up,,\r\n", headings).deck
    assert (deck.words, deck.words[""]) == ({"nature": ["Oak"]}, ["Gran"])
    assert (deck.own, deck.spare) == ({"Films": ["Jaws", "Up"], "Words": ["Verb"]}, {})


@pytest.mark.parametrize("path", sorted((SHIPPED / "cards").iterdir()), ids=lambda path: path.name)
def test_a_shipped_deck_is_read_as_the_careful_reader_reads_it(path):
    quick, careful = own(path.read_bytes()), read(path.read_bytes())
    assert quick == careful._replace(layout=quick.layout, notes=())


@pytest.mark.parametrize(
    "line", [b"El\xffm", b"\0\0\0", b"El\x1bm", b"E\rlm", b'"Elm', b"m" * 200_000, b"a,b"], ids=range(7)
)
def test_a_damaged_line_costs_only_itself(line):
    reading = own(b"word\nOak\n" + line + b'\n"Paris, France"\n')
    assert (reading.deck.words[""], reading.damaged) == (["Oak", "Paris, France"], (3,))
    assert reading.warnings == ("deck:3: warning: this line is damaged, and left out.",)


def test_a_damaged_title_costs_nothing():
    reading = own(b"Ti\xfftle\nsubject,answers\nPets,Cat\n")
    assert (reading.deck.answers, reading.damaged) == ({"Pets": ["Cat"]}, (1,))


def test_only_the_first_damaged_lines_are_listed():
    assert own(b"word\nOak\n" + b"\xff\n" * 1000).damaged == tuple(range(3, 203))


@pytest.mark.parametrize(
    "data", [b"", b"\0" * 99, b"wo\xffrd\nOak\n", b'"Nature,Object\nOak,Cup\n', b"word\n\xff"]
)
def test_a_damaged_header_or_nothing_readable_is_refused(data):
    with pytest.raises(Mistake, match=r"deck:\d: .*damaged"):
        own(data)
