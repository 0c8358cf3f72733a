"""Which decks each game is offered, from a folder or shipped, and when each file is read."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sandless import assembly
from sandless.cli.printout import in_force
from sandless.decks import cache, own_csv
from sandless.web.messages import SaveRules
from tests.moves import choose
from tests.owner import CATEGORIES, HEADER, SUBJECTS, cards_of, decks_of, lines
from tests.scripted import open_box
from tests.web.direct import open_table

COLUMNS = HEADER + "Oak,Cup,Running,Peru,Nurse,Luck\n"
ROWS = 100


def offered(folder, settings=""):
    lobby = folder.load(settings).lobby
    return [
        [name for name in lobby.decks(lobby.games[game]) if name not in lobby.catalogue.shipped[game]]
        for game in ("articulate", "password")
    ]


def test_a_dropped_deck_is_chosen_from_the_menu_and_dealt(folder, start):
    folder.write("decks/Family.csv", COLUMNS)
    box = start(settings="")
    choose(box, "Articulate")
    choose(box, "Cards")
    assert "Family" in " ".join(box.play("pass; pass")["text"])
    box.play("correct")
    choose(box, "Start")
    assert box.play("correct")["word"] == "Oak"


def test_the_cards_flag_names_a_dropped_deck(folder, start):
    folder.write("decks/2020.txt", lines(*SUBJECTS))
    rows = start("--game password --cards 2020", settings="").play()["rows"]
    assert {row["subject"] for row in rows} <= set(SUBJECTS)


def test_each_game_offers_the_decks_that_suit_it(folder):
    folder.write("decks/columns.csv", COLUMNS)
    folder.write("decks/list.txt", lines(*SUBJECTS))
    folder.write("decks/short.txt", "Oak")
    folder.write("decks/subjects.csv", lines("subject", *SUBJECTS))
    assert offered(folder) == [["columns", "list", "short"], ["list", "short", "subjects"]]
    assert folder.warnings() == []


def test_the_boot_partition_is_one_of_the_folders(folder, monkeypatch):
    looked_in = []
    monkeypatch.setattr(os, "listdir", lambda path: looked_in.append(str(path)) or [])
    folder.load()
    assert looked_in == [str(assembly.SHIPPED / "cards"), str(folder.path / "decks"), "/boot/firmware/decks"]


def test_decks_with_the_same_name_are_told_apart(folder):
    for name in ("decks/Box.txt", "decks/a.csv", "decks/a.txt", "stick/a.txt"):
        folder.write(name, "Oak")
    assert offered(folder, "deck_folders: stick")[0] == ["Box.txt", "a", "a.txt", "a.txt (2)"]


def test_what_a_desktop_leaves_in_the_folder_is_ignored(folder):
    for name in ("._a.csv", ".DS_Store", "~$a.xlsx", "Thumbs.db", "desktop.ini", "README.txt", "old/a.csv"):
        folder.write(f"decks/{name}", b"\0\0\0\0")
    assert (offered(folder), folder.warnings()) == ([[], []], [])


def test_a_name_that_is_not_unicode_can_be_played_and_saved(folder, start):
    folder.write(os.fsdecode(b"decks/caf\xe9.txt"), "Oak")
    box = start("--game articulate --cards caf?", settings="", state=folder.path / "state")
    assert box.play("correct")["word"] == "Oak"


def test_a_folder_that_cannot_be_read_is_a_warning(folder):
    (folder.path / "decks").symlink_to("decks")
    (warning,) = folder.warnings()
    assert warning.startswith("decks: warning: cannot be read")


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (b"PK\x03\x04", "Save As"),
        ("", "has no words"),
    ],
)
def test_a_bad_deck_is_named_on_the_screen_and_skipped(folder, start, content, cure):
    folder.write("decks/bad.csv", content)
    folder.write("decks/good.csv", COLUMNS)
    assert offered(folder) == [["good"], []]
    (warning,) = folder.warnings()
    assert cure in warning
    shown = start(settings="").play()
    assert shown["screen"] == "menu"
    assert "bad.csv" in " ".join(shown["text"])


def test_a_named_pipe_among_the_decks_is_passed_over(folder):
    os.mkfifo(folder.write("decks/good.csv", COLUMNS).with_name("pipe.csv"))
    assert offered(folder) == [["good"], []]


def test_a_named_pipe_that_the_settings_name_is_refused(folder):
    os.mkfifo(folder.path / "pipe.csv")
    (mistake,) = folder.mistakes("articulate: {deck: pipe.csv}")
    assert "pipe.csv is a pipe or a device" in mistake


@pytest.fixture
def load(folder, monkeypatch):
    """Loads a box whose shipped files for Articulate are the test's own."""
    for name in ("", "-kids", "-hard"):
        rows = (",".join(f"{category}{name} {n}" for category in CATEGORIES) for n in range(ROWS))
        folder.write(f"cards/articulate{name}.csv", "Title\n" + HEADER + lines(*rows))
    folder.write("cards/articulate-food.csv", lines("# Title", "word", "Jam", "Toast [UK]"))
    monkeypatch.setattr(assembly, "SHIPPED", folder.path)
    return folder.load


@pytest.fixture
def parsed(monkeypatch):
    """The bytes of each of the owner's decks that a reader is given."""
    given, read = [], cache._read
    monkeypatch.setattr(cache, "_read", lambda data, *how: given.append(data) or read(data, *how))
    return given


def test_the_other_shipped_decks_come_after_the_owners_and_the_themes_last(folder, load):
    folder.write("decks/zoo.txt", "Vole")
    decks = decks_of(load(), "articulate")
    assert list(decks) == ["box", "zoo", "kids", "hard", "food"]
    assert decks["food"] == {"any colour": ("Jam", "Toast")}
    assert decks["kids"]["Nature"][-1] == "Nature-kids 99"


@pytest.mark.parametrize(
    ("name", "others"), [("kids", ["hard", "food"]), ("food", ["kids", "hard"]), ("Food", ["kids", "hard"])]
)
def test_an_owners_deck_wins_a_shipped_ones_name(folder, load, name, others):
    folder.write(f"decks/{name}.txt", "Vole")
    decks = decks_of(load(), "articulate")
    assert (list(decks), decks[name]) == (["box", name, *others], {"any colour": ("Vole",)})


def test_an_owners_deck_with_a_themes_name_is_the_one_that_the_settings_mean(folder, start):
    folder.write("decks/christmas.txt", "Vole")
    settings = "articulate: {names: [Ada, Ben], handicaps: {Ada: {cards: christmas}}}"
    assert start("--game articulate --cards box", settings).play("correct")["word"] == "Vole"


def sources_for(lobby, cards):
    return lobby.order(lobby.games["articulate"], {"cards": cards}, "id", "seed").sources


def test_decks_are_mixed_by_joining_their_names(folder, load):
    folder.write("decks/zoo.txt", "Vole")
    files = load()
    lobby, decks = files.lobby, decks_of(files, "articulate")
    (mixed,) = sources_for(lobby, "box+kids+zoo+box").values()
    assert [Path(source.path).stem for source in mixed] == ["articulate", "articulate-kids", "zoo"]
    world = cards_of(files, "articulate", "box+kids+zoo+box")["World"]
    assert world == (*decks["box"]["World"], *decks["kids"]["World"], "Vole")
    named = [lobby.deck_named(lobby.games["articulate"], name) for name in ("hard+zoo", "box+gone", "box+")]
    assert named == ["hard+zoo", None, None]
    assert sources_for(lobby, "printed") == {}


def test_a_decks_own_name_may_have_a_plus(folder, load, start):
    folder.write("decks/box+kids.txt", "Vole")
    assert decks_of(load(), "articulate")["box+kids"] == {"any colour": ("Vole",)}
    box = start("--game articulate --cards box+kids", settings="")
    assert [box.play("correct")["word"] for _ in range(3)] == ["Vole"] * 3


def test_an_owners_list_joins_the_shipped_words_on_every_colour(folder, load):
    folder.write("ours.txt", "Our van\nOur shed\n")
    piles = cards_of(load("articulate: {deck: [shipped, ours.txt]}"), "articulate", "box")
    assert {(len(pile), *pile[-2:]) for pile in piles.values()} == {(ROWS + 2, "Our van", "Our shed")}


def test_a_shipped_deck_is_read_once_and_not_at_launch(load, monkeypatch):
    names, read = [], own_csv.read_own

    def watched(data, name, headings):
        names.append(Path(name).name)
        return read(data, name, headings)

    monkeypatch.setattr(own_csv, "read_own", watched)
    files = load()
    lobby, game = files.lobby, files.settings.games["articulate"]
    assert (lobby.deck_named(game, "box+hard"), len(lobby.decks(game)), names) == ("box+hard", 4, [])
    for _ in range(2):
        assert (len(cards_of(files, "articulate", "hard")["Nature"]), names) == (
            ROWS,
            ["articulate-hard.csv"],
        )


def test_a_file_is_read_once_for_all_the_games(folder, parsed):
    folder.write("decks/both.txt", lines(*SUBJECTS))
    assert offered(folder, "password: {deck: decks/both.txt}") == [["both"], ["both"]]
    assert len(parsed) == 1


def test_a_second_launch_and_its_game_read_no_deck(folder, parsed):
    folder.write("decks/Family.csv", COLUMNS)
    folder.write("decks/bad.csv", "")
    config = folder.write("box.yaml", folder.naming(lines(*SUBJECTS), "password"))
    for _ in range(2):
        with open_box("--game articulate --cards Family", config, folder.path / "state") as box:
            assert (box.play("correct")["word"], len(parsed)) == ("Oak", 3)


def test_a_saved_rule_reads_no_deck(folder, monkeypatch):
    folder.write("decks/Family.csv", COLUMNS)
    config = folder.write("box.yaml", folder.naming(COLUMNS))
    with open_table(config=config, state=folder.path / "state") as table:
        catalogue = table.navigation.catalogue
        monkeypatch.setattr(cache, "read_bytes", None)
        monkeypatch.setattr(own_csv, "read_own", None)
        assert table.job(SaveRules({'["articulate", "turn_seconds"]': "45"})) == {}
        assert table.navigation.games["articulate"].values.get("turn_seconds") == 45
        assert table.navigation.catalogue is catalogue


def test_a_deck_that_has_been_edited_by_begin_is_dealt_as_it_is_now(folder):
    folder.write("decks/Family.csv", COLUMNS)
    with open_table(config=folder.write("box.yaml", ""), state=folder.path / "state") as table:
        folder.write("decks/Family.csv", COLUMNS.replace("Oak", "Willow"))
        table.open("host", as_host=True, do="begin", game="articulate", cards="Family")
        assert table.play("wait 1; correct")["word"] == "Willow"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "No such file"),
        ("", "has no words"),
        ("subject\nBirds\n", "holds subjects"),
    ],
    ids=["gone", "emptied", "no longer suits"],
)
def test_a_deck_that_has_gone_or_been_spoilt_by_begin_is_refused_by_name(folder, content, why):
    path = folder.write("decks/Family.csv", COLUMNS)
    with open_table(config=folder.write("box.yaml", ""), state=folder.path / "state") as table:
        host = table.open("host", as_host=True)
        path.unlink() if content is None else path.write_text(content)
        assert host.send(do="begin", game="articulate", cards="Family") == 409
        assert host.answer.startswith("Family.csv ")
        assert why in host.answer
        assert (table.play()["screen"], table.navigation.dealing) == ("menu", None)
        assert "Family" not in table.navigation.lobby.decks(table.navigation.games["articulate"])


def test_a_deck_that_has_gone_by_start_is_named_on_the_screen(folder, start):
    path = folder.write("decks/Family.csv", COLUMNS)
    box = start(settings="")
    choose(box, "Articulate")
    choose(box, "Cards")
    box.play("pass; pass; correct")
    path.unlink()
    choose(box, "Start")
    shown = box.play()
    assert (shown["screen"], "Family.csv" in " ".join(shown["text"])) == ("menu", True)


def test_a_box_with_no_files_of_its_owners_imports_no_reader():
    launch = "import sys, sandless.assembly as it; it.load_files(None); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", launch], capture_output=True, text=True).stdout.split()
    assert "sandless.decks.shelf" in modules
    assert not {"charset_normalizer", "openpyxl", "sandless.decks.reader"} & set(modules)


def test_check_says_how_each_file_was_read(folder):
    folder.write("decks/trees.csv", "Nature\nFir\nYew\n")
    section = in_force(folder.load()).partition("your decks:\n")[2].partition("\n\n")[0]
    heading, layout, entries, passwords = (line.removeprefix("  ") for line in section.splitlines())
    assert (heading, layout) == (
        str(folder.path / "decks/trees.csv"),
        "  read as a list of words and categories",
    )
    assert entries == '  2 entries: "Fir", "Yew"'
    assert passwords.startswith("  Password can play it only in a mix: it has 3 different subjects")


def test_too_few_subjects_are_refused_alone_and_played_in_a_mix(folder):
    folder.write("decks/few.csv", lines("subject", "Sheds", "Hats"))
    with open_table(config=folder.write("box.yaml", ""), state=folder.path / "state") as table:
        host = table.open("host", as_host=True)
        assert host.send(do="begin", game="password", cards="few") == 409
        assert host.answer.startswith("The deck few has 2 different subjects, and a game needs 16.")
        assert host.send(do="begin", game="password", cards="few", mix_with="box") == 200
