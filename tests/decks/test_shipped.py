"""The decks that come with the box, which it reads with no checks."""

import csv
import re
from collections import Counter

import pytest

from sandless.assembly import load_files
from sandless.gamekit.catalogue import Source
from sandless.games.articulate.dealing import ANY
from sandless.screens.canvas import CARD
from sandless.screens.font import LARGE
from sandless.screens.typeset import fits
from sandless.settings.load import SHIPPED
from tests.decks.reading import read
from tests.owner import CATEGORIES, cards_of, decks_of

CARDS = SHIPPED / "cards"
FILES = sorted(path.name for path in CARDS.iterdir())
WORD_FILES = [name for name in FILES if name.startswith("articulate")]
MARK = re.compile(r" \[U[KS]\]$")
GENERAL = ["articulate.csv", "articulate-kids.csv", "articulate-hard.csv"]
THEMES = [name for name in WORD_FILES if name not in GENERAL]


def columns(name):
    """Read without the box's own reader, which would drop duplicates and so hide them."""
    with (CARDS / name).open(encoding="utf-8", newline="") as file:
        _title, header, *rows = csv.reader(file)
    return {
        heading: tuple(MARK.sub("", row[n]) for row in rows if row[n])
        for n, heading in enumerate(header)
        if heading != "answers"
    }


def entries(name):
    return [entry for column in columns(name).values() for entry in column]


@pytest.mark.parametrize("name", GENERAL)
def test_each_of_the_six_categories_is_well_filled(name):
    words = columns(name)
    assert list(words) == CATEGORIES
    assert min(map(len, words.values())) >= (800 if name == "articulate.csv" else 200)


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_is_one_list_of_at_least_300(name):
    assert list(columns(name)) == ["word"]
    assert len(entries(name)) >= 300


def test_there_are_at_least_300_subjects():
    assert len(entries("password.csv")) >= 300


@pytest.mark.parametrize("name", FILES)
def test_the_quick_path_gives_what_the_careful_one_does(name):
    reading = read((CARDS / name).read_bytes())
    assert reading.warnings == ()
    assert (
        load_files(None).shelf.deck(Source(str(CARDS / name)))[1:] == reading.deck._replace(shipped=True)[1:]
    )


@pytest.mark.parametrize("name", FILES)
def test_nothing_comes_twice_even_as_a_plural_or_spaced_another_way(name):
    stems = Counter("".join(filter(str.isalnum, entry.lower())).removesuffix("s") for entry in entries(name))
    assert [stem for stem, count in stems.items() if count > 1] == []


def test_the_themes_agree_on_each_entrys_mark():
    lines = {line for name in THEMES for line in (CARDS / name).read_text(encoding="utf-8").splitlines()}
    unmarked = Counter(MARK.sub("", line) for line in lines)
    assert [entry for entry, count in unmarked.items() if count > 1] == []


def test_every_file_is_offered_with_its_entries_as_they_are_written():
    loaded = load_files(None)
    offered = decks_of(loaded, "articulate")
    files = {f"articulate-{name}.csv".replace("-box", ""): deck for name, deck in offered.items()}
    themes = {name: {ANY: columns(name)["word"]} for name in THEMES}
    assert files == {name: columns(name) for name in GENERAL} | themes
    assert tuple(cards_of(loaded, "password", "box")) == columns("password.csv")["subject"]


@pytest.mark.parametrize("name", WORD_FILES)
def test_every_entry_fits_the_card_in_large_type_with_no_word_split(name):
    large = LARGE[:2]
    assert [font.height for font in large] == [19, 15]

    def fits_in(font, entry):
        return fits(entry, CARD, (font,)) and all(font.width(word) <= CARD.width for word in entry.split())

    assert [entry for entry in entries(name) if not any(fits_in(font, entry) for font in large)] == []


@pytest.mark.parametrize("name", FILES)
def test_each_deck_says_that_it_is_model_written(name):
    assert (CARDS / name).read_text(encoding="utf-8").removeprefix("# ").startswith("Model-written")
