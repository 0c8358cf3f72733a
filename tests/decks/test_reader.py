"""Decks as people make them, in a spreadsheet or in Notepad."""

import pytest

from tests.owner import HEADER, SUBJECTS, cards_of, lines

WORDS = {
    "Nature": ("Oak", "Orange"),
    "Object": ("Café table",),
    "Action": ("Running",),
    "World": ("Paris, France", "World"),
    "Person": ("Zoë",),
    "Random": ("No", "1984", "Subject"),
}
COLUMNS = HEADER + 'Oak,Café table,Running,"Paris, France",Zoë,No\nOrange,,,World,,1984\n,,,,,Subject\n'
BODY = COLUMNS.removeprefix(HEADER)
PAIRS = lines(*(f'{category},"{word}"' for category, words in WORDS.items() for word in words))

LAYOUTS = {
    "columns": COLUMNS,
    "colours": "green,CYAN,Orange,blue,yellow,red\n" + BODY,
    "plurals and both names": "Green (Nature),Objects,Actions,World:,People,Red - Random\n" + BODY,
    "colours over categories": "Green,Cyan,Orange,Blue,Yellow,Red\n" + COLUMNS,
    "another order": "random,person,world,action,object,nature\n"
    'No,Zoë,"Paris, France",Running,Café table,Oak\n1984,,World,,,Orange\nSubject',
    "a title": "Our words; for Christmas, 2020,,,,,\n,,,,,\nNature and World,,,,,\n" + COLUMNS,
    "a hint for Excel": "sep=,\n" + COLUMNS,
    "a margin": "\n" + lines(*(f",{line},," for line in COLUMNS.splitlines())),
    "stray spaces": COLUMNS.replace(",", " ,\u00a0").replace("Paris ,", "Paris,"),
    "empty rows": COLUMNS.replace("\n", "\n\n,,,,,\n  \n"),
    "comments": "# Nature, Object\n" + COLUMNS + "# Elm, later\n",
    "duplicates": COLUMNS + "OAK, café  table,running\n",
    "two files joined": COLUMNS + "\ufeff" + COLUMNS,
    "a line break in a cell": COLUMNS.replace("Café table", '"Café\ntable"'),
    "accents apart from letters": COLUMNS.replace("é", "e\u0301"),
    "pairs": "category,word\n" + PAIRS,
    "pairs under a title": "My deck\n\nCATEGORY , Word\n" + PAIRS,
    "pairs with no header": PAIRS,
    "pairs by colour": "Colour,Word\n" + PAIRS.replace("Nature,", "green,"),
    "pairs reversed, with notes": "word,notes,category\n"
    + lines(*(f'"{word}",easy,{category}' for category, words in WORDS.items() for word in words)),
}


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same(folder, layout, delimiter):
    text = LAYOUTS[layout].replace(",", delimiter).replace(f"Paris{delimiter}", "Paris,")
    files = folder.load(folder.naming(text))
    assert (cards_of(files, "articulate", "box"), files.warnings) == (WORDS, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_line_end_reads_the_same(folder, encoding, end):
    assert folder.deck(COLUMNS.replace("\n", end).encode(encoding)) == WORDS


def test_a_deck_that_is_not_unicode_is_read_with_a_warning(folder):
    (warning,) = folder.warnings(folder.naming("Москва\nКиев\nСамовар\n".encode("cp1251")))
    assert warning.startswith("deck.csv:1: warning: is not Unicode")


@pytest.mark.parametrize(
    "entries",
    [
        ("No", "1984", "null", "007", "#1 fan"),
        ("Paris, France", "Rome, Italy"),
        ("Orange", "Apple"),
        ("Red, white, blue", "Oak"),
        ("Oak", "Subject", "Word", "Nature"),
        ('"Weird" Al', '12" single', '"Open'),
        ("Łódź", "Ελλάδα", "Москва", "It’s"),
        ("The Curious Incident of the Dog in the Night-Time",),
    ],
)
def test_each_line_of_a_list_is_an_entry(folder, entries):
    assert [*folder.deck(lines(*entries)).values()] == [entries]


@pytest.mark.parametrize(
    "text",
    [
        '"Cats, big",,\n,,\nOak,,\n',
        ',"Cats, big"\n,Oak\n',
        "Word\nCats, big\nOak",
        'My list\nwords\n"Cats,\nbig"\nOak',
        "Cats, big\u2028Oak",
    ],
)
def test_a_list_may_come_from_a_spreadsheet(folder, text):
    assert [*folder.deck(text).values()] == [("Cats, big", "Oak")]


def test_a_stray_quote_does_not_swallow_the_rows_below(folder):
    deck = folder.deck(HEADER + '"Oak,b,c,d,e,f\nElm,b,c,"Paris, France",e,f\n')
    assert (deck["Nature"], deck["World"]) == (('"Oak', "Elm"), ("d", "Paris, France"))


def test_typed_quotes_and_a_spreadsheets_may_share_a_row(folder):
    deck = folder.deck(HEADER + '"Weird" Al,b,c,"Paris, France",12" single,"Open\n')
    assert [word for (word,) in deck.values()] == [
        '"Weird" Al',
        "b",
        "c",
        "Paris, France",
        '12" single',
        '"Open',
    ]


@pytest.mark.parametrize(
    "text",
    [
        lines(*SUBJECTS),
        lines("subject", *SUBJECTS, *SUBJECTS),
        lines("Subjects", "", "SUBJECT", *SUBJECTS),
        lines("id;Subject;notes", *(f"1;{subject};easy" for subject in SUBJECTS)),
    ],
)
def test_a_password_deck_is_a_list_or_has_a_subject_column(folder, text):
    assert folder.deck(text, "password") == SUBJECTS


def test_a_subject_may_look_like_a_heading(folder):
    subjects = ("Colours", "Subjects", "Nature", "Words", *SUBJECTS)
    assert folder.deck(lines(*subjects), "password") == subjects
    assert folder.deck(lines("subject", *subjects), "password") == subjects


def test_several_files_make_one_deck(folder):
    folder.write("trees.csv", "Nature\nOak\nGreen\nZelkova\n")
    folder.write("all.txt", "Grandma\n")
    deck = cards_of(folder.load("articulate: {deck: [shipped, trees.csv, all.txt]}"), "articulate", "box")
    shipped = cards_of(folder.load(), "articulate", "box")
    assert deck["Nature"] == (*shipped["Nature"], "Green", "Zelkova", "Grandma")
    assert deck["World"] == (*shipped["World"], "Grandma")


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("be\all", "U+0007"),
        ("long " * 41, "too long"),
        ("-----", "no letters"),
        (",,,,,,France", "Put quotes round"),
    ],
)
def test_an_entry_that_is_left_out_is_reported_with_its_line(folder, row, why):
    text = HEADER + '\n"Two\nlines",b,c,d,e,f\n' + row
    (warning,) = folder.warnings(folder.naming(text))
    assert warning.startswith("deck.csv:5: warning: ")
    assert why in warning
    assert folder.deck(text)["Nature"] == ("Two lines",)


def test_a_misspelt_category_is_reported_with_the_nearest(folder):
    (warning,) = folder.warnings(folder.naming("category,word\nNatrue,Elm\n" + PAIRS))
    assert warning.startswith('deck.csv:2: warning: "Natrue" is not a category on the board')
    assert warning.endswith('Did you mean "Nature"?')


def test_warnings_stop_after_two_hundred(folder):
    warnings = folder.warnings(folder.naming("Oak\n" + "---\n" * 1000))
    assert len(warnings) == 201
    assert "not listed" in warnings[-1]


@pytest.mark.parametrize(
    ("game", "content", "cure"),
    [
        ("articulate", "Title\n" + HEADER, "deck.csv:2: has no words."),
        ("articulate", "", "Write one a line"),
        ("articulate", "<!DOCTYPE html>\n<ul><li>Oak</li></ul>", "is a web page"),
        ("articulate", "<trees>\n<tree>Oak</tree>\n</trees>\n", "is XML"),
        ("articulate", '{"format":"sandless backup","version":1}', "host's Backup page"),
        ("articulate", '{\n "content": {},\n "format": "sandless backup"\n}', "host's Backup page"),
        ("password", lines(*SUBJECTS[:3]), "list it with `shipped` under password.deck"),
        ("articulate", lines("subject", *SUBJECTS), "Name it under password.deck"),
        ("articulate", b"PK\x03\x04\x14\x00", "workbook"),
        ("articulate", b"\xd0\xcf\x11\xe0\xa1\xb1", "Save As"),
        ("articulate", b"Oak\n\x00\x00\x00\x00", "is not a text file"),
        ("password", lines(*SUBJECTS[:15], SUBJECTS[0]), "has 15 different subjects, and a game needs 16."),
        ("password", HEADER + "a,b,c,d,e,f\n" * 16, "no column headed subject."),
        ("password", "category,word\n" + PAIRS, "Name it under articulate.deck"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_what_to_do(folder, game, content, cure):
    (mistake,) = folder.mistakes(folder.naming(content, game))
    assert "deck.csv" in mistake
    assert cure in mistake
