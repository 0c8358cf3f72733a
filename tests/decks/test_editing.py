"""Adding to, mending and deleting a deck's entries."""

import pytest

from sandless.decks.editing import Editor, Line, Unfit, lines
from sandless.files.mistakes import Where
from sandless.gamekit.cards import Deck


@pytest.fixture
def editor():
    words = {"Films": ["Jaws", "Up"], "": ["Wellies"]}
    return Editor(
        Deck(Where(""), words, ["Birds"], {"Birds": ["Robin"]}, {"Up": "balloons"}, {"Wellies": "UK"})
    )


def test_every_entry_is_listed_under_its_heading_with_its_mark_and_note(editor):
    assert list(lines(editor.deck)) == [
        ("Films", "Jaws", ""),
        ("Films", "Up", "balloons"),
        ("", "Wellies [UK]", ""),
        (None, "Birds", "Robin"),
    ]
    assert [line.entry for line in lines(editor.deck, " JA")] == ["Jaws"]


def test_a_line_is_kept_as_typed_less_its_bullet(editor):
    typed = ["Paris, France", "Salt, pepper and spices", "Tea 🍵 time", "Dear Santa:", "word", "Nature"]
    editor.add("films", ["• Joke", "", "jaws", *typed])
    assert editor.deck.words["Films"] == ["Jaws", "Up", "Joke", *typed]
    assert (editor.added, editor.repeats) == (7, 1)


def test_a_mended_entry_keeps_its_place_and_its_hint_or_answers(editor):
    editor.mend(Line("Films", "Up", "balloons"), "Up!", "balloons")
    editor.mend(Line(None, "Birds", "Robin"), "Garden birds", "Robin")
    editor.mend(Line("", "Wellies [UK]"), "Boots", "for puddles")
    assert list(lines(editor.deck))[1:] == [
        ("Films", "Up!", "balloons"),
        ("", "Boots", "for puddles"),
        (None, "Garden birds", "Robin"),
    ]


def test_answers_are_divided_by_semicolons_or_else_commas(editor):
    for typed, answers in ("Wren, Tit", ["Wren", "Tit"]), ("Owl, barn; Jay", ["Owl, barn", "Jay"]):
        editor.mend(Line(None, "Birds", "Robin"), "Birds", typed)
        assert editor.deck.answers["Birds"] == answers


def test_a_change_to_an_entry_that_has_gone_loses_nothing_and_deletes_no_other(editor):
    editor.delete(Line("Films", "Shrek"))
    editor.mend(Line("Films", "Frozn"), "Frozen", "")
    editor.mend(Line("Films", "Gone"), "Gone", "")
    assert editor.deck.words["Films"] == ["Jaws", "Up", "Frozen"]


def test_a_change_finds_its_entry_under_a_heading_that_has_been_renamed(editor):
    editor.rename("Films", "Cinema")
    editor.delete(Line("Films", "Jaws"))
    editor.mend(Line("Films", "Up", "balloons"), "Up!", "balloons")
    assert editor.deck.words == {"Cinema": ["Up!"], "": ["Wellies"]}


def test_a_heading_is_renamed_in_its_place_or_joins_another(editor):
    editor.rename("Films", "Cinema")
    assert list(editor.deck.words) == ["Cinema", ""]
    editor.rename("", "Cinema")
    assert editor.deck.words == {"Cinema": ["Jaws", "Up", "Wellies"]}


@pytest.mark.parametrize("typed", ["x" * 201, "Bell\x07"])
def test_what_cannot_be_kept_is_named(editor, typed):
    with pytest.raises(Unfit, match=typed[:4]):
        editor.add("Films", [typed])
