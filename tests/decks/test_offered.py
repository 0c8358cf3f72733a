"""What a game is offered, and when each file is read."""

import subprocess
import sys

import pytest

from sandless.decks import library, offered
from sandless.decks.library import Library
from sandless.files.mistakes import Findings
from sandless.games import GAMES
from tests.owner import CATEGORIES, HEADER, SUBJECTS, lines

ROWS = 100


@pytest.fixture
def box(folder):
    """Gives Articulate's decks, and their library, in a box with shipped files of the test's own."""
    for name in ("", "-kids", "-hard"):
        rows = (",".join(f"{category}{name} {n}" for category in CATEGORIES) for n in range(ROWS))
        folder.write(f"cards/articulate{name}.csv", "Title\n" + HEADER + lines(*rows))

    def load(settings=""):
        files = Library(folder.path / "cards", [folder.path / "decks"], {}, [], Findings())
        values = folder.load(settings).values.section("articulate")
        return GAMES["articulate"]("articulate", values, files).decks, files

    return load


def test_the_extra_shipped_decks_come_after_the_owners(folder, box):
    folder.write("decks/zoo.txt", "Vole")
    decks, _ = box()
    assert list(decks) == ["box", "zoo", "kids", "hard"]
    assert decks["kids"]["Nature"][-1] == "Nature-kids 99"


def test_an_owners_deck_wins_a_shipped_ones_name(folder, box):
    folder.write("decks/kids.txt", "Vole")
    decks, _ = box()
    assert (list(decks), decks["kids"]) == (["box", "kids", "hard"], {"any colour": ("Vole",)})


def test_decks_are_mixed_by_joining_their_names(folder, box):
    folder.write("decks/zoo.txt", "Vole")
    decks, _ = box()
    assert decks["box+kids+zoo+box"]["World"] == (*decks["box"]["World"], *decks["kids"]["World"], "Vole")
    assert [name in decks for name in ("hard+zoo", "box+gone", "box+", "printed")] == [True, *[False] * 3]
    assert decks.get("box+gone") is None


def test_a_decks_own_name_may_have_a_plus(folder, box):
    folder.write("decks/box+kids.txt", "Vole")
    assert box()[0]["box+kids"] == {"any colour": ("Vole",)}


def test_an_owners_list_joins_the_shipped_words_on_every_colour(folder, box):
    folder.write("ours.txt", "Our van\nOur shed\n")
    decks, _ = box("articulate: {deck: [shipped, ours.txt]}")
    assert {(len(pile), *pile[-2:]) for pile in decks["box"].values()} == {(ROWS + 2, "Our van", "Our shed")}


def test_only_the_first_rows_of_a_shipped_deck_are_read_at_launch(folder, box, monkeypatch):
    whole, read_shipped = [], offered.read_shipped

    def watched(path, most_rows):
        whole.extend([] if most_rows else [path.name])
        return read_shipped(path, most_rows)

    monkeypatch.setattr(offered, "read_shipped", watched)
    decks, _ = box()
    assert ("box+hard" in decks, len(decks), whole) == (True, 3, [])
    assert (len(decks["hard"]["Nature"]), whole) == (ROWS, ["articulate-hard.csv"])


def test_a_file_is_read_once_for_all_the_games(folder, monkeypatch):
    opened, read_bytes = [], library.read_bytes
    monkeypatch.setattr(library, "read_bytes", lambda *given: opened.append(given) or read_bytes(*given))
    folder.write("decks/both.txt", lines(*SUBJECTS))
    games = folder.load("password: {deck: decks/both.txt}").games
    assert ("both" in games["articulate"].decks, "both" in games["password"].decks) == (True, True)
    assert len(opened) == 1


def test_a_box_with_no_files_of_its_owners_imports_no_reader():
    launch = "import sys, sandless.assembly as it; it.load_settings(None); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", launch], capture_output=True, text=True).stdout.split()
    assert "sandless.decks.library" in modules
    assert not {"charset_normalizer", "python_calamine", "sandless.decks.reader"} & set(modules)


def test_the_library_says_how_each_file_was_read(folder, box):
    folder.write("decks/trees.csv", "Nature\nFir\nYew\n")
    heading, layout, entries, refusal = box()[1].describe()
    assert (heading, layout) == (str(folder.path / "decks/trees.csv"), "  read as a list under headings")
    assert entries == '  2 entries: "Fir", "Yew"'
    assert "it has no words for Object" in refusal
