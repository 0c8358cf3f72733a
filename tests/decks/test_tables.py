"""Tables with the owner's own headings, and with answers."""

import pytest

from sandless.decks.tables import ALL, Column, WhichColumn
from sandless.files.mistakes import Mistake
from tests.decks.reading import read

GUESSING = "no,guess,banned1,banned2\n1,Igloo,ice,word\n2,Safari,nature,world\n3,Comet,tail,sky\n"
COLOURED = "card,edge,space,text\n1,red,blue,Igloo\n1,red,orange,Safari\n2,yellow,green,Comet\n"
FRENCH = "Plante;Objet;Geste\nChêne;Louche;Rire\nIf;Clé;\nOrme;;\nPin;;\nHoux;;\nLierre;;\n"


@pytest.mark.parametrize(
    ("text", "headings", "pick", "words"),
    [
        (GUESSING, ["guess", "banned1", "banned2"], 2, ["Igloo", "Safari", "Comet"]),
        (COLOURED, ["edge", "space", "text"], 4, ["Igloo", "Safari", "Comet"]),
        (FRENCH, ["Plante", "Objet", "Geste"], 2, ["Louche", "Clé"]),
    ],
)
def test_where_words_could_be_in_several_columns_the_owner_says_which(text, headings, pick, words):
    with pytest.raises(WhichColumn, match='Head each column to be played "word"') as asked:
        read(text)
    assert [column.heading for column in asked.value.columns] == headings
    assert all(f'"{heading}"' in str(asked.value) for heading in headings)
    (column,) = (column for column in asked.value.columns if column.number == pick)
    assert list(column.first) == words
    assert read(text, pick).deck.words[""] == words
    assert read(text.replace(column.heading, "word", 1)).deck.words[""] == words


def test_the_columns_are_found_under_a_title():
    with pytest.raises(WhichColumn) as asked:
        read("Ours,\nPets,Tools\nCat,Saw\n")
    assert asked.value.columns == (Column(1, "Pets", ("Cat",)), Column(2, "Tools", ("Saw",)))


def test_every_column_may_be_picked_and_the_headings_are_named():
    reading = read("Pets,Tools\nCat,Saw\nDog,\n", ALL)
    assert reading.deck.words[""] == ["Cat", "Saw", "Dog"]
    (warning,) = reading.warnings
    assert '"Pets", "Tools" is left out, as a heading' in warning


@pytest.mark.parametrize("pick", [0, 1, 9])
def test_a_column_with_no_words_cannot_be_picked(pick):
    with pytest.raises(Mistake, match="has no words in that column"):
        read(GUESSING, pick)


def test_the_only_column_with_words_needs_no_asking():
    reading = read("id,text,points\n1,Igloo,3\n2,Comet,5\n")
    assert (reading.deck.words[""], reading.layout) == (["Igloo", "Comet"], "column 2 of a table")


def test_words_in_the_owners_own_categories_are_for_any_colour(folder):
    text = "word,category\nVole,Beasts\nStoat,Beasts\nTrifle,Puddings\nLadle,Kit\n"
    assert folder.deck(text) == {"any colour": ("Vole", "Stoat", "Trifle", "Ladle")}
    assert folder.warnings(folder.naming(text)) == []


def test_own_categories_may_stand_beside_the_boards(folder):
    deck = folder.deck("word,category\nVole,Beasts\nNurse,People\n")
    assert (deck["Person"], deck["Nature"]) == (("Nurse", "Vole"), ("Vole",))


@pytest.mark.parametrize(
    "text",
    [
        "subject,answers\nColours,red,green,,blue\nPets\nVeg,Aubergine [UK],Leek\n",
        'Subject,Answers\nColours,"red, green,blue"\nPets,\nVeg,Aubergine [UK]; Leek\n',
        "subject;answers;;\nColours;red, green, blue;;\nPets;;;\nVeg;Aubergine [UK];Leek;\n",
        "subject,answers\nColours,red\nPets\nVeg,Aubergine [UK],Leek\ncolours,green,RED,blue\n",
    ],
)
def test_subjects_may_carry_answers(text):
    reading = read(text)
    assert reading.deck.subjects == ["Colours", "Pets", "Veg"]
    assert reading.deck.answers == {"Colours": ["red", "green", "blue"], "Veg": ["Aubergine", "Leek"]}
    assert (reading.deck.regions, reading.warnings) == ({"Aubergine": "UK"}, ())


def test_a_column_after_the_answers_is_not_one_of_them():
    assert read("subject,answers,notes\nPets,Cat; Dog,easy\n").deck.answers == {"Pets": ["Cat", "Dog"]}


def test_bytes_past_the_limit_are_refused():
    with pytest.raises(Mistake, match="larger than the limit of 5 MB"):
        read(b"a" * (5 * 2**20 + 1))
