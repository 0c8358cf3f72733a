"""Which part of a deck holds each word, and a deck's outline."""

import json

import pytest

from sandless.decks.reading import BATCH
from tests.decks.reading import HEADINGS, WITH_FILMS, read
from tests.owner import lines


@pytest.mark.parametrize(
    "text",
    [
        "Nature:\nOak\nFILMS:\nJaws\nfilms:\nUp\n",
        "category,word\nNature,Oak\nFILMS,Jaws\nfilms,Up\n",
        json.dumps(
            [{"category": c, "word": w} for c, w in [("Nature", "Oak"), ("FILMS", "Jaws"), ("films", "Up")]]
        ),
    ],
)
def test_the_owners_categories_are_held_alike_whatever_the_settings(text):
    reading = read(text)
    assert (reading.deck.words, reading.deck.words) == ({"nature": ["Oak"]}, {"FILMS": ["Jaws", "Up"]})
    assert (reading.deck.words[""], reading.size) == ([], 3)
    assert read(text, headings=WITH_FILMS).deck == reading.deck


def test_a_column_under_an_unknown_heading_is_kept_but_not_counted():
    text = "Nature,Object,Films\nOak,Cup,Kes [UK]\nElm,,富士山\n,,kes\n"
    reading = read(text, headings=HEADINGS)
    assert (reading.deck.spare, reading.deck.regions) == ({"Films": ["Kes"]}, {"Kes": "UK"})
    assert (reading.size, reading.notes) == (3, ())
    (warning,) = reading.warnings
    assert 'the column "Films" is left out' in warning
    known = read(text, headings=WITH_FILMS)
    assert (known.deck, known.size) == (reading.deck._replace(own=reading.deck.spare, spare={}), 4)


def test_repeats_are_found_across_a_large_list():
    words = [f"Word {number}" for number in range(2 * BATCH)]
    reading = read(lines(*words, *map(str.upper, words[::100])))
    assert (reading.deck.words[""], reading.notes) == (words, ("200 repeats are passed over",))


def test_an_outline_has_the_first_entries_of_each_part_with_their_answers_and_marks():
    rows = (f"N{n},W{n} [UK],X{n},S{n}," + ",".join(f"A{a}" for a in range(30)) for n in range(30))
    deck = read(lines("Nature,word,notes,subject,answers", *rows)).deck
    outline = deck.outline()
    assert {len(part) for part in outline.parts()} == {24}
    assert (outline.plain, outline.spare) == (deck.words[""][:24], {"notes": deck.spare["notes"][:24]})
    assert (list(outline.answers), list(outline.regions)) == (outline.subjects, outline.plain)


def test_an_outline_is_small_under_thousands_of_headings():
    deck = read(lines(*(f"Part {number}:\nWord {number}" for number in range(3000)))).deck
    outline = deck._replace(spare=deck.own).outline()
    assert (len(deck.own), len(outline.own), len(outline.spare)) == (3000, 24, 24)
