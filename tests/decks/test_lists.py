"""Lists as people have them: pasted, exported, under headings or on one line."""

import json

import pytest

from sandless.files.mistakes import Mistake
from tests.decks.reading import read
from tests.owner import SUBJECTS, lines

BIRDS = ["Puffin", "Wren", "Barn owl", "Heron", "Swift", "Rook"]


@pytest.mark.parametrize("separator", [", ", ",", "; ", "\t"])
def test_entries_may_be_on_one_line(separator):
    reading = read(f"# Birds\n{separator.join(BIRDS)}\n")
    assert (reading.deck.words[""], reading.layout, reading.warnings) == (BIRDS, "one line of entries", ())


def test_one_line_may_hold_words_that_are_also_headings():
    assert read("oak, word, nature, world").deck.words[""] == ["oak", "word", "nature", "world"]


def test_one_line_with_one_typed_comma_is_one_entry():
    assert read("Paris, France").deck.words[""] == ["Paris, France"]


@pytest.mark.parametrize(
    "bullet", ["• ", "•", "- ", "* ", "- [ ] ", "{}. ", "{}.", "({}) ", "{}\ufe0f\u20e3 "]
)
def test_a_pasted_list_loses_its_bullets_and_numbers(bullet):
    reading = read(lines(*(bullet.format(number) + bird for number, bird in enumerate(BIRDS, 1))))
    assert reading.deck.words[""] == BIRDS
    assert reading.notes == ("its bullets and numbers are passed over",)


@pytest.mark.parametrize("bullet", ["•\t", "{}.\t", "{},"])
def test_bullets_and_numbers_may_be_in_a_column_of_their_own(bullet):
    reading = read(lines(*(bullet.format(number) + bird for number, bird in enumerate(BIRDS, 1))))
    assert (reading.deck.words[""], reading.warnings) == (BIRDS, ())


def test_a_pasted_list_may_mix_its_bullets_and_have_emoji():
    reading = read(lines("• Jam tart", "* The blue bus", "- 🐈 Our cat", "1. Aunt Jo 👩‍🔧", "2) Bath night"))
    assert reading.deck.words[""] == ["Jam tart", "The blue bus", "Our cat", "Aunt Jo", "Bath night"]
    (warning,) = reading.warnings
    assert warning.startswith('deck:3: warning: the screen cannot draw emoji, so "Our cat"')


@pytest.mark.parametrize("header", ["", "word\n"])
def test_a_number_that_few_entries_have_is_meant(header):
    entries = ["1. FC Köln", "Ajax", "1.5 litres", "Real Madrid"]
    assert read(header + lines(*entries)).deck.words[""] == entries


def test_under_a_header_each_line_is_as_it_is_written():
    entries = ["1. FC Köln", "1. FC Union", "Dear Sir:"]
    assert read(lines("word", *entries)).deck.words[""] == entries


@pytest.mark.parametrize("heading", ["{}:", "{}", "[{}]", "## {}", "**{}**"])
def test_a_list_may_be_under_headings(heading):
    parts = {"Nature": ["Fern", "Vole"], "Object": ["Ladle"], "World": ["Chile", "Orange"]}
    reading = read("\n".join(lines(heading.format(name), *words) for name, words in parts.items()))
    assert reading.deck.words == {name: words for name, words in parts.items()}
    assert (reading.layout, reading.size, reading.warnings) == ("a list under headings", 5, ())


def test_a_heading_may_share_its_line_with_its_entries():
    deck = read("Nature: Fern, Vole, Moss, Ivy\nObject: Ladle, Peg, Mop, Urn\n").deck
    assert deck.words == {
        "nature": ["Fern", "Vole", "Moss", "Ivy"],
        "object": ["Ladle", "Peg", "Mop", "Urn"],
    }


def test_words_under_the_owners_own_headings_are_for_any_colour():
    reading = read("Pets:\n- Cat\n- Dog\nPuddings:\n- Trifle\n")
    assert reading.deck.words == {"Pets": ["Cat", "Dog"], "Puddings": ["Trifle"]}
    assert (reading.size, reading.warnings) == (3, ())
    assert reading.notes[-1].endswith('for any colour: "Pets", "Puddings"')


@pytest.mark.parametrize("title", [["Sheet1"], ["Hot dog", "Eiffel Tower"]])
def test_what_is_taken_for_a_title_and_a_header_is_named(title):
    reading = read(lines(*title, "Entry", "Fern", "Ladle"))
    assert reading.deck.words[""] == ["Fern", "Ladle"]
    (warning,) = reading.warnings
    assert all(f'"{text}"' in warning for text in (*title, "Entry"))
    assert 'put "word" on the first line' in warning
    assert read(lines("word", *title, "Entry", "Fern")).deck.words[""] == [*title, "Entry", "Fern"]


def test_a_header_that_the_box_does_not_know_shows_as_the_first_entry():
    assert read(lines("prompt", *BIRDS, "WREN")).describe() == [
        "read as a list, one entry a line",
        '7 entries: "prompt", "Puffin", "Wren", ...',
        "1 repeat is passed over",
    ]


@pytest.mark.parametrize("first", ["Nature", "World"])
def test_a_category_at_the_top_is_still_a_subject(folder, first):
    assert folder.deck(lines(first, *SUBJECTS), "password") == (first, *SUBJECTS)


def test_subjects_may_have_a_title_of_one_word(folder):
    assert folder.deck(lines("Ours", "subject", *SUBJECTS), "password") == SUBJECTS


def test_long_subjects_that_differ_by_a_word_are_kept_whole(folder):
    subjects = tuple(f"Things you see on day {day} of a long holiday" for day in range(16))
    assert folder.deck(lines(*subjects), "password") == subjects


def test_another_code_page_is_shown_as_it_was_read():
    (warning,) = read("Dom\nZłoty pociąg\n".encode("cp1250")).warnings
    assert warning.startswith("deck:2: warning: is not Unicode, so it was read as Windows-1252")
    assert warning.endswith('"Z³oty poci¹g". If that is wrong, save it as UTF-8.')


def test_another_alphabet_gives_one_message(folder):
    settings = folder.naming("כלב\nחתול\nבית\n")
    assert folder.read(settings).warnings == []
    (mistake,) = folder.mistakes(settings)
    assert mistake.startswith("deck.csv:1: the screen cannot draw this alphabet")
    (warning,) = folder.warnings("articulate: {deck: [shipped, deck.csv]}")
    assert "cannot draw this alphabet" in warning


def test_a_mark_is_recorded_and_is_no_part_of_its_entry():
    deck = read(lines("Wellies [UK]", "Sidewalk [us]", "Oak", "Bonjour [FR]")).deck
    assert deck.words[""] == ["Wellies", "Sidewalk", "Oak", "Bonjour [FR]"]
    assert deck.regions == {"Wellies": "UK", "Sidewalk": "US"}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("item", [str, lambda word: {"Word": word, "banned": ["Beak", "Nest"]}])
def test_json_may_list_words_or_objects_with_a_word(item, indent):
    reading = read(json.dumps(list(map(item, BIRDS)), indent=indent))
    assert (reading.deck.words[""], reading.layout, reading.warnings) == (BIRDS, "a JSON list", ())


def test_json_may_have_numbers_categories_and_answers():
    deck = read('[1984, {"word": "Fern", "category": "green"}, {"subject": "Pets", "answers": ["Cat"]}]').deck
    assert (deck.words[""], deck.words, deck.answers) == (["1984"], {"nature": ["Fern"]}, {"Pets": ["Cat"]})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{"words": ["Oak"]}', "deck:1: is JSON, but is not a list."),
        ('["Oak", {"name": "Elm"}]', "has no word in item 2."),
        ('[["Oak"]]', "has no word in item 1."),
        ('["Oak",\n"Elm"\n"Ash"]', "deck:3: is not sound JSON"),
        ('// exported\n["Oak"]', "deck:1: is not sound JSON"),
        ('```json\n["Oak"]\n```', "deck:1: is not sound JSON"),
        ("[" * 100_000, "is JSON, but"),
    ],
    ids=["an object", "no word", "a list of lists", "no comma", "a comment", "a fence", "deep"],
)
def test_other_json_is_refused_with_the_shapes_that_are_read(text, fault):
    with pytest.raises(Mistake, match=r"a list of words, as .* or of objects with a word") as refusal:
        read(text)
    assert fault in str(refusal.value)
