"""Tables with the owner's own headings or with none, and what the grid shows of them."""

import pytest

from sandless.decks.formats import open_file
from sandless.decks.guess import Guesser
from sandless.decks.layout import Layout, Split, Table, Use
from sandless.decks.reader import read_as
from sandless.files.mistakes import Mistake
from tests.decks.reading import HEADINGS, WITH_FILMS, read
from tests.owner import HEADER, cards_of, lines


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("no,guess,banned\n1,Igloo,ice\n2,Safari,nature\n", {"": ["Igloo", "Safari"]}),
        ("Lost keys,Mum\nBurnt toast,Jo\nFlat tyre,Al\n", {"": ["Lost keys", "Burnt toast", "Flat tyre"]}),
        ("Plante;Objet\nChêne;Louche\nIf;\n", {"Plante": ["Chêne", "If"], "Objet": ["Louche"]}),
        ("Ours,\nPets,Tools\nCat,Saw\n", {"Pets": ["Cat"], "Tools": ["Saw"]}),
        ("Person,Motto\nJo,Onward\nAl,Later\n", {"Person": ["Jo", "Al"], "Motto": ["Onward", "Later"]}),
        ("oak,mop,nurse\nelm,urn\n", {"": ["oak", "mop", "nurse", "elm", "urn"]}),
        ("Jaws,Spielberg,1975\nUp,Docter,2009\n", {"": ["Jaws", "Up"]}),
        ("Pets,Cat\nPets,Dog\nKit,Mop\nKit,Urn\n", {"Pets": ["Cat", "Dog"], "Kit": ["Mop", "Urn"]}),
        ('"Paris, France",Mum\nPeru,Jo\n', {"": ["Paris, France", "Peru"]}),
        ("Timestamp,Who,Word 1,Word 2\n1/1/26,Jo,Fern,Mop\n", {"": ["Fern", "Mop"]}),
    ],
)
def test_an_unclear_table_is_played_as_guessed_and_the_doubt_has_its_line_and_cure(text, words):
    reading = read(text)
    assert (reading.deck.words, reading.is_unsure) == (words, True)
    (warning,) = reading.warnings
    assert warning.startswith(("deck:1: ", "deck:2: "))
    assert 'Head each column to be played "word"' in warning


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#,Title\n1,Igloo\n2,Comet\n", {"": ["Igloo", "Comet"]}),
        ("Wort;Kategorie\nHund;Tiere\n", {"Tiere": ["Hund"]}),
        ("Fern,Nature\nMop,Object\n", {"Nature": ["Fern"], "Object": ["Mop"]}),
        ("Object,Points\nObject,Mop\nObject,Urn\n", {"Object": ["Points", "Mop", "Urn"]}),
        (
            "Ours\nyellow;green\nNurse;Fern\nPilot;\nVet;\n",
            {"yellow": ["Nurse", "Pilot", "Vet"], "green": ["Fern"]},
        ),
        ("Green, Cyan, Blue\nFern, Mop, Peru\n", {"Green": ["Fern"], "Cyan": ["Mop"], "Blue": ["Peru"]}),
        ("Name,Description\nKiln,An oven\n", {"": ["Kiln"]}),
        ("Question,Answer\nWhere is Lima?,Peru\n", {"": ["Peru"]}),
        ("word,notes\nIgloo,easy\n", {"": ["Igloo"]}),
        ("Nature,Fern,Vole\nObject,Mop,Urn\n", {"Nature": ["Fern", "Vole"], "Object": ["Mop", "Urn"]}),
        ("category,word\nFILMS,Jaws\nfilms,Up\n", {"FILMS": ["Jaws", "Up"]}),
        ("Objects,Films,green,Notes\nMop,Kes,,x\n", {"Objects": ["Mop"], "Films": ["Kes"], "green": []}),
    ],
)
@pytest.mark.parametrize("headings", [HEADINGS, WITH_FILMS], ids=["as shipped", "with films"])
def test_a_clear_table_keeps_its_headings_whatever_the_rules(text, words, headings):
    reading = read(text, headings=headings)
    assert (list(reading.deck.words.items()), reading.warnings) == (list(words.items()), ())


@pytest.mark.parametrize(
    ("table", "words", "hints"),
    [
        ({"header": 1, "uses": (Use.HINTS, Use.WORDS)}, {"": ["Onward"]}, {"Onward": "Jo"}),
        ({"uses": (Use.CATEGORIES, Use.WORDS)}, {"Person": ["Motto"], "Jo": ["Onward"]}, {}),
        ({"across": True, "header": 1, "uses": (Use.NOTHING, Use.HEADED)}, {"Jo": ["Onward"]}, {}),
    ],
)
def test_the_hosts_layout_is_followed_without_a_doubt(table, words, hints):
    layout = Layout("", (Table(0, Split.COMMA, **table),))
    reading = read("Person,Motto\nJo,Onward\n", Layout.from_text(layout.as_text()))
    assert (reading.deck.words, reading.deck.hints, reading.is_unsure) == (words, hints, False)


def test_the_grid_shows_every_row_that_is_dropped_and_why():
    filler = [f"Tree {n},Pot {n}" for n in range(100)]
    text = lines(
        "Ours", "Nature,Object", *filler, "# later", "TREE 7,Mop", "Nature,Object", "---,Urn", "a,b,c"
    )
    contents = open_file(text.encode(), "deck")
    _, (grid,) = read_as(contents, "deck", HEADINGS, Guesser(contents, "deck", HEADINGS).layout())
    remarks = {row.line: " ".join(row.remarks) for row in grid.rows if row.remarks}
    whys = {
        1: "title",
        103: "comment",
        104: "repeats row 10",
        105: "headings",
        106: "no letters",
        107: "no heading",
    }
    assert (list(remarks), len(grid.rows), grid.count) == (list(whys), 35, 106)
    assert all(why in remarks[line] for line, why in whys.items())


def test_any_deck_of_words_is_played_whatever_the_board(folder):
    two = folder.deck("Nature,Object\nOak,Cup\n")
    assert (two["Nature"], two["World"]) == (("Oak",), ("Oak", "Cup"))
    folder.write("decks/six.csv", HEADER + "a,b,c,d,e,f\n")
    folder.write("decks/colours.csv", "Green (Nature),Red,Films\na,f,g\n")
    files = folder.load("articulate: {categories: {red: Films}}")
    six, colours = (cards_of(files, "articulate", name) for name in ("six", "colours"))
    assert (six["Nature"], six["Films"]) == (("a", "f"), ("f",))
    assert (colours["Nature"], colours["Films"]) == (("a",), ("f", "g"))


def test_an_outline_has_the_first_entries_of_the_first_parts():
    deck = read(lines(*(f"Part {n // 30}:\nWord {n} [UK]" for n in range(3000)))).deck
    outline = deck.outline()
    assert (len(deck.words), [len(part) for part in outline.words.values()]) == (100, [24] * 24)
    assert len(outline.regions) == 24 * 24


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
        'subject,answers\nColours,"**red,&nbsp;green, blue**"\nPets\nVeg,Aubergine [UK]; Leek\n',
        "subject;answers;;\nColours;red, green, blue;;\nPets;;;\nVeg;Aubergine [UK];Leek;\n",
        "Subject,Answer 1,Answer 2,Answer 3\nColours,red,green,blue\nPets\nVeg,Aubergine [UK],Leek\n",
        "subject,answer\nColours,red\nColours,green\n,blue\nPets\nVeg,Aubergine [UK]\nVeg,Leek\n",
        "subject,answers\nColours,red\nPets\nVeg,Aubergine [UK],Leek\ncolours,green,RED,blue\n",
    ],
)
def test_subjects_may_carry_answers(text):
    reading = read(text)
    assert reading.deck.subjects == ["Colours", "Pets", "Veg"]
    assert reading.deck.answers == {"Colours": ["red", "green", "blue"], "Veg": ["Aubergine", "Leek"]}
    assert (reading.deck.regions, reading.warnings) == ({"Aubergine": "UK"}, ())


@pytest.mark.parametrize("header", ["", "topic,answers\n"])
def test_subjects_may_have_another_heading_or_none(header):
    reading = read(header + "Pets,cat,dog\nTools,saw,axe\n")
    assert (reading.deck.answers, reading.is_unsure) == (
        {"Pets": ["cat", "dog"], "Tools": ["saw", "axe"]},
        True,
    )


def test_a_numbered_row_under_a_title_is_no_header():
    reading = read("Our words\n1,Elm\n2,Mop\n")
    assert reading.deck.words == {"": ["Elm", "Mop"]}
    assert '"Our words" is left out' in reading.warnings[0]


def test_a_column_after_the_answers_is_not_one_of_them():
    assert read("subject,answers,notes\nPets,Cat; Dog,easy\n").deck.answers == {"Pets": ["Cat", "Dog"]}


def test_bytes_past_the_limit_are_refused():
    with pytest.raises(Mistake, match="larger than the limit of 5 MB"):
        read(b"a" * (5 * 2**20 + 1))
