"""Decks dropped in a folder, for an owner with no terminal."""

import os

import pytest

from sandless.decks.shipped import EXTRAS
from tests.moves import choose
from tests.owner import HEADER, SUBJECTS, lines

COLUMNS = HEADER + "Oak,Cup,Running,Peru,Nurse,Luck\n"


def offered(folder, settings=""):
    games = folder.load(settings).games
    return [
        [name for name in games[game].decks if name not in ("box", *EXTRAS)]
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
    assert offered(folder) == [["columns", "list", "short"], ["list", "subjects"]]
    assert folder.warnings() == []


def test_the_boot_partition_is_one_of_the_folders(folder, monkeypatch):
    looked_in = []
    monkeypatch.setattr(os, "listdir", lambda path: looked_in.append(str(path)) or [])
    folder.load()
    assert looked_in == [str(folder.path / "decks"), "/boot/firmware/decks"]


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
        (lines("Nature, Object", *(f"{subject}, Cup" for subject in SUBJECTS)), "no words for Action"),
        (lines("subject", "Kitchen"), "a game needs 16"),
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
