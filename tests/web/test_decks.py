"""Decks from the host's phone, and the guests' words for tonight."""

import os
import time

import pytest

from sandless.box.remote import Refusal
from sandless.files import state_files
from sandless.web.link.requests import Malformed
from sandless.web.services import decks

PETS = "word\nCat\nDog\n"


def save(services, name, text=PETS, replaces=""):
    services.ask("save_deck", name=name, text=text, replaces=replaces)


def words(services, name):
    offered = services.games["articulate"].decks
    return [word for pile in offered[name].values() for word in pile] if name in offered else None


def set_date(services, hours_ahead):
    services.ask("clock", text=f"{round((time.time() + 3600 * hours_ahead) * 1000)} 0")


def test_a_deck_is_playable_at_once_and_can_be_edited_renamed_and_deleted(services_of):
    services = services_of()
    save(services, "Pets")
    assert (words(services, "Pets"), services.ask("deck", name="Pets")) == (["Cat", "Dog"], PETS)
    with pytest.raises(Refusal, match="already"):
        save(services, "pets")
    save(services, "Pets", PETS + "Fish\n", replaces="Pets")
    save(services, "Beasts", services.ask("deck", name="Pets"), replaces="Pets")
    services = services_of()
    assert (words(services, "Pets"), words(services, "Beasts")) == (None, ["Cat", "Dog", "Fish"])
    services.ask("delete_deck", name="Beasts")
    assert words(services, "Beasts") is None
    assert os.listdir(services.folder / state_files.DECKS) == []


@pytest.mark.parametrize("name", ["../../box.yaml", "/etc/x", "C:\\x", "..", "NUL", "Я" * 24])
def test_a_name_never_becomes_a_path(services_of, tmp_path, name):
    services = services_of("a/b/state")
    save(services, name)
    files = [path for path in tmp_path.rglob("*") if path.is_file() and "sandless." not in path.name]
    assert files == [services.folder / state_files.DECKS / f"{name.encode().hex()}.csv"]
    assert words(services, name) == ["Cat", "Dog"]


@pytest.mark.parametrize("name", ["", "Box", "printed", "Tonight", "a+b", "a" * 25, "a\0"])
def test_a_name_that_would_not_work_is_refused(services_of, name):
    with pytest.raises(Malformed):
        save(services_of(), name)


def test_a_deck_that_no_game_can_play_leaves_the_old_one(services_of):
    save(services := services_of(), "Pets")
    with pytest.raises(Refusal, match="No game can play"):
        save(services, "Pets", "Nature,Object\nCat,Cup\n", replaces="Pets")
    assert services.ask("deck", name="Pets") == PETS
    assert len(os.listdir(services.folder / state_files.DECKS)) == 1


def test_a_full_box_takes_no_more_decks_but_one_can_be_renamed(services_of, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 1)
    save(services := services_of(), "Pets")
    with pytest.raises(Refusal, match="at most 1"):
        save(services, "More")
    save(services, "Beasts", replaces="Pets")


def test_a_deck_that_a_handicap_names_cannot_go(services_of):
    save(services := services_of(), "Pets")
    assert services.ask("set_rules", texts={'["articulate", "handicaps", "ben", "cards"]': "Pets"}) == {}
    with pytest.raises(Refusal, match="A house rule names"):
        services.ask("delete_deck", name="Pets")
    with pytest.raises(Refusal, match="A house rule names"):
        save(services, "Beasts", replaces="Pets")


def test_tonights_words_are_dealt_as_typed_and_shown_on_no_page(services_of):
    services = services_of()
    typed = ["Zebu, the ox", "Word", "Nature", "# 1", "=A1", 'Say "hi"', "a; b", "Subject", "<b>", "1. Go"]
    said = {services.ask("add_word", word=word) for word in (*typed, "zebu, the OX")}
    assert len(said) == 1
    assert words(services, state_files.TONIGHT) == typed
    assert "Zebu" not in str([services.ask(each) for each in ("decks", "backup", "rules")])
    with pytest.raises(Refusal):
        services.ask("deck", name=state_files.TONIGHT)


@pytest.mark.parametrize("word", ["", " ", "?!", "a" * 61, "猫"])
def test_a_word_that_cannot_be_dealt_is_refused(services_of, word):
    with pytest.raises(Malformed):
        services_of().ask("add_word", word=word)


@pytest.mark.parametrize(("hours", "left"), [(11, ["Zebu"]), (13, None)])
def test_tonights_words_last_one_night(services_of, hours, left):
    (services := services_of()).ask("add_word", word="Zebu")
    then = time.time() - 3600 * hours
    os.utime(state_files.deck_path(services.folder, state_files.TONIGHT), (then, then))
    services = services_of()
    assert words(services, state_files.TONIGHT) == left
    services.ask("add_word", word="Yak")
    assert words(services, state_files.TONIGHT) == [*(left or []), "Yak"]


def test_a_box_whose_clock_stands_still_goes_by_the_hosts(services_of):
    (services := services_of()).ask("add_word", word="Zebu")
    set_date(services, hours_ahead=1000)
    set_date(services := services_of(), hours_ahead=1001)
    assert words(services, state_files.TONIGHT) == ["Zebu"]
    set_date(services, hours_ahead=1024)
    assert words(services, state_files.TONIGHT) is None
