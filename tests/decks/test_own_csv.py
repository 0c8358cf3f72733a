"""The box's own CSV: a deck that is written out reads back the same, and damage costs little."""

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.decks.own_csv import as_csv, read_own
from sandless.files.mistakes import Mistake, Where
from sandless.files.text import tidy
from sandless.gamekit.cards import REGIONS, Deck, split_mark
from sandless.settings.load import SHIPPED
from tests.decks.reading import HEADINGS, WITH_FILMS, read

KNOWN = [
    "word",
    "Words",
    "subject",
    "answers",
    "category",
    "hint",
    "Notes",
    "Nature",
    "Objects",
    "red",
    "Films",
]
MARKS = [
    "# ",
    "- ",
    "1. ",
    "• ",
    "=",
    " [UK]",
    "**",
    "<b>",
    "&amp;",
    "---",
    "```",
    ": ",
    " - ",
    "#html:",
    "sep=",
]
PIECES = st.sampled_from([*KNOWN, *MARKS, "Oak", "7", "🍕", "👩\u200d🔧", *"é猫 ,;:|_'\"[{<"])
TEXTS = st.lists(PIECES, min_size=1, max_size=3).map("".join).map(tidy).filter(bool)
ENTRIES = TEXTS.filter(lambda text: not split_mark(text)[1])
PARTS = st.lists(ENTRIES, max_size=4, unique_by=str.casefold)


@st.composite
def decks(draw):
    headings = draw(st.lists(st.sampled_from(["", *KNOWN[-4:]]) | TEXTS, max_size=4, unique_by=str.casefold))
    words = {heading: part for heading in headings if (part := draw(PARTS)) or heading}
    subjects = draw(st.just([]) | PARTS)
    answers = {subject: part for subject in subjects if (part := draw(PARTS))}
    deck = Deck(Where("deck"), words, subjects, answers, {}, {}, HEADINGS.count_shipped(words))
    entries = [entry for part in (*words.values(), subjects) for entry in part]
    if entries:
        deck.hints.update(draw(st.dictionaries(st.sampled_from(entries), TEXTS, max_size=2)))
        marked = st.sampled_from([entry for part in deck.parts() for entry in part])
        deck.regions.update(draw(st.dictionaries(marked, st.sampled_from(REGIONS), max_size=2)))
    return deck


def own(content, headings=HEADINGS):
    return read_own(content if isinstance(content, bytes) else content.encode(), "deck", headings)


@settings(max_examples=600, derandomize=True, database=None, deadline=None)
@given(decks().filter(lambda deck: any(deck.parts())), st.sampled_from([HEADINGS, WITH_FILMS]))
def test_save_download_and_upload_give_the_same_deck_back(deck, headings):
    saved = own(as_csv(deck), headings)
    uploaded = read(as_csv(saved.deck).encode("utf-8-sig"), headings=headings)
    for again in saved.deck, uploaded.deck:
        assert (again[1:], list(again.words)) == (deck[1:], list(deck.words))
    assert (saved.damaged, uploaded.is_unsure) == ((), False)


@settings(max_examples=400, derandomize=True, database=None, deadline=None)
@given(st.lists(PIECES | st.sampled_from(["\n", "\n", "\t", "\a", "a" * 250]), max_size=25).map("".join))
def test_whatever_is_read_from_any_text_can_be_kept(text):
    try:
        deck = read(text).deck
    except Mistake:
        return
    kept = own(as_csv(deck))
    assert (kept.deck[1:], kept.damaged) == (deck[1:], ())


def test_the_text_is_plain_enough_to_edit():
    assert as_csv(read("• Oak\n• Wellies [UK]\n").deck) == "word\nOak\nWellies [UK]\n"
    assert as_csv(read("Nature:\nOak\nElm\nObject:\nCup").deck) == "Nature,Object\nOak,Cup\nElm,\n"
    assert as_csv(read("subject;answers\nPets;Cat, Dog").deck) == "subject,answers\nPets,Cat,Dog\n"


def test_no_cell_is_a_formula_to_a_spreadsheet():
    text = as_csv(read('["=SUM(A1)", "+44", "-ish", "@home"]').deck)
    assert [cell for (cell,) in csv.reader(text.splitlines())][1:] == ["'=SUM(A1)", "'+44", "'-ish", "'@home"]


def test_each_heading_has_a_column_wherever_that_reads_back_surely():
    assert as_csv(read("Films:\nJaws\nUp\nSongs:\nHelp").deck) == "Films,Songs,word\nJaws,Help,\nUp,,\n"
    assert as_csv(read("Oak\nFilms:\nJaws").deck) == "category,word\n,Oak\nFilms,Jaws\n"
    assert as_csv(read(json.dumps({"kiln": "an oven"})).deck) == "word,hint\nkiln,an oven\n"


@pytest.mark.parametrize("headings", [HEADINGS, WITH_FILMS])
def test_what_earlier_releases_kept_opens_whole(headings):
    deck = own("\ufeffNature,Films,Words,word\r\nOak,Jaws,Verb,Gran\r\n,Up,,\r\n", headings).deck
    assert deck.words == {"Nature": ["Oak"], "Films": ["Jaws", "Up"], "Words": ["Verb"], "": ["Gran"]}
    text = "category,word,subject,answers\nWorld,,Pets,Cat,Dog [UK]\nFilms,1. Go,'=x\n,<b>,\n"
    deck = own(text, headings).deck
    assert (deck.words, deck.subjects) == ({"World": [], "Films": ["1. Go"], "": ["<b>"]}, ["Pets", "=x"])
    assert (deck.answers, deck.regions) == ({"Pets": ["Cat", "Dog"]}, {"Dog": "UK"})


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
