"""Decks from the host's phone, and the guests' words for tonight."""

import os
import re
import time

import pytest

from sandless.files import state_files
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.games.articulate.decks import Board
from sandless.web.jobs import decks
from sandless.web.messages import (
    DeleteDeck,
    ListDecks,
    MakeBackup,
    SaveDeck,
    SaveRules,
    ShowDeck,
    ShowRules,
    TryDeck,
)
from tests.owner import SUBJECTS, lines

PETS = "word\nCat\nDog\n"


def save(table, name, text=PETS, replaces=""):
    table.job(SaveDeck(name, text, replaces))


def words(table, name):
    """What Articulate would deal from that deck, if it is offered."""
    game = table.navigation.games["articulate"]
    if not (sources := table.navigation.lobby.decks(game).get(name)):
        return None
    piles = Board.read(game.values).piles([table.resources.shelf.deck(source) for source in sources])
    return [word for pile in piles.values() for word in pile]


def is_the_boxs_own(path):
    """The store, its lock, or what has been read of a deck, under that deck's hash."""
    return "sandless." in path.name or (re.fullmatch(r"[0-9a-f]{16,}.*", path.name) and path.suffix != ".csv")


def add_word(table, word):
    """Gives the page of the guest who added it."""
    return table.open(do="add_word", word=word)


def set_date(table, hours_ahead):
    table.open(
        "host", as_host=True, do="clock", value=f"{round((time.time() + 3600 * hours_ahead) * 1000)} 0"
    )


def test_a_deck_is_playable_at_once_and_can_be_edited_renamed_and_deleted(table_of):
    table = table_of()
    save(table, "Pets")
    assert (words(table, "Pets"), table.job(ShowDeck("Pets"))) == (["Cat", "Dog"], PETS)
    with pytest.raises(Refusal, match="already"):
        save(table, "pets")
    save(table, "Pets", PETS + "Fish\n", replaces="Pets")
    save(table, "Beasts", table.job(ShowDeck("Pets")), replaces="Pets")
    table = table_of()
    assert (words(table, "Pets"), words(table, "Beasts")) == (None, ["Cat", "Dog", "Fish"])
    table.job(DeleteDeck("Beasts"))
    assert words(table, "Beasts") is None
    assert os.listdir(table.folder / state_files.DECKS) == []


@pytest.mark.parametrize("name", ["../../box.yaml", "/etc/x", "C:\\x", "..", "NUL", "Я" * 24])
def test_a_name_never_becomes_a_path(table_of, tmp_path, name):
    table = table_of("a/b/state")
    save(table, name)
    files = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert all(path.is_relative_to(table.folder) for path in files)
    assert [path for path in files if not is_the_boxs_own(path)] == [
        table.folder / state_files.DECKS / f"{name.encode().hex()}.csv"
    ]
    assert words(table, name) == ["Cat", "Dog"]


@pytest.mark.parametrize("name", ["", "Box", "printed", "Tonight", "a+b", "a" * 25, "a\0"])
def test_a_name_that_would_not_work_is_refused(table_of, name):
    with pytest.raises(Refusal) as refused:
        save(table_of(), name)
    assert refused.value.status == MALFORMED


def test_a_deck_that_no_game_can_play_leaves_the_old_one(table_of):
    save(table := table_of(), "Pets")
    with pytest.raises(Refusal, match="No game can play"):
        save(table, "Pets", "Nature,Object\n", replaces="Pets")
    assert table.job(ShowDeck("Pets")) == PETS
    assert len(os.listdir(table.folder / state_files.DECKS)) == 1


def test_a_full_box_takes_no_more_decks_but_one_can_be_renamed(table_of, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 1)
    save(table := table_of(), "Pets")
    with pytest.raises(Refusal, match="at most 1"):
        save(table, "More")
    save(table, "Beasts", replaces="Pets")


def test_a_deck_that_a_handicap_names_cannot_go_and_takes_it_along_when_renamed(table_of):
    save(table := table_of(), "Pets")
    assert table.job(SaveRules({'["articulate", "handicaps", "ben", "cards"]': "Pets"})) == {}
    with pytest.raises(Refusal, match="A house rule names"):
        table.job(DeleteDeck("Pets"))
    save(table, "Beasts", replaces="Pets")
    assert table.navigation.party.handicaps == {("articulate", "ben", "cards"): "Beasts"}


def test_a_deck_with_a_themes_name_still_wins_after_a_restore(table_of):
    old = table_of("old")
    save(old, "animals")
    assert old.job(SaveRules({'["articulate", "handicaps", "ben", "cards"]': "animals"})) == {}
    backup, new = old.download(), table_of("new")
    assert new.upload(backup)["decks"] == [["animals", "animals"]]
    assert words(new, "animals") == ["Cat", "Dog"]
    assert new.navigation.party.handicaps == {("articulate", "ben", "cards"): "animals"}


def test_subjects_with_a_themes_name_neither_hide_it_nor_are_taken_for_it(table_of):
    table, subjects = table_of(), lines("subject", *SUBJECTS)
    assert table.job(TryDeck("food", subjects, ""))["outcome"] == ""
    save(table, "food", subjects)
    assert [deck["games"] for deck in table.job(ListDecks())["decks"]] == [["Password"]]
    assert "Spaghetti" in words(table, "food")


def test_tonights_words_are_dealt_as_typed_and_shown_on_no_other_page(table_of):
    table = table_of()
    typed = ["Zebu, the ox", "Word", "Nature", "# 1", "=A1", 'Say "hi"', "a; b", "Subject", "<b>", "1. Go"]
    pages = [add_word(table, word) for word in (*typed, "zebu, the OX")]
    assert len({page.answer for page in pages}) == 1
    assert words(table, TONIGHT) == typed
    assert "Zebu" not in str([table.job(job) for job in (ListDecks(), MakeBackup(), ShowRules())])
    assert not any(
        "Zebu" in page.html for page in (*pages[1:-1], table.open("host", as_host=True), table.open("table"))
    )
    with pytest.raises(Refusal):
        table.job(ShowDeck(TONIGHT))


@pytest.mark.parametrize("word", ["", " ", "?!", "a" * 61, "a\x07b"])
def test_a_word_that_cannot_be_dealt_is_refused(table_of, word):
    assert table_of().open().send(do="add_word", word=word) == MALFORMED


@pytest.mark.parametrize(("hours", "left"), [(11, ["Zebu"]), (13, None)])
def test_tonights_words_last_one_night(table_of, monkeypatch, hours, left):
    add_word(table_of(), "Zebu")
    monkeypatch.setattr("time.time", lambda now=time.time: now() + 3600 * hours)
    table = table_of()
    assert words(table, TONIGHT) == left
    add_word(table, "Yak")
    assert words(table, TONIGHT) == [*(left or []), "Yak"]


def test_a_box_whose_clock_stands_still_goes_by_the_hosts(table_of):
    add_word(table := table_of(), "Zebu")
    set_date(table, hours_ahead=1000)
    set_date(table := table_of(), hours_ahead=1001)
    assert words(table, TONIGHT) == ["Zebu"]
    set_date(table, hours_ahead=1024)
    assert words(table, TONIGHT) is None
