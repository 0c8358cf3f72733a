"""An owner's own words, names, colours and sounds reach play. tests/box has the rules' numbers."""

import pytest

from tests.moves import DEALT_ARTICULATE, PASSWORD, expect, turn
from tests.owner import SUBJECTS, cards_of, lines


def test_own_colours_and_categories_choose_the_words(folder, start):
    folder.write("own.csv", "Films,GREY\nJaws,Emma\n")
    board = "colours: [pink, pink, Grey], categories: {pink: Films, grey: Books}"
    box = start(DEALT_ARTICULATE, f"articulate: {{{board}, deck: own.csv}}")
    dealt = []
    for _ in range(4):
        shown = box.play("correct")
        dealt.append((shown["colour"], shown["word"]))
        box.play("correct; wait 32; correct")
    assert dealt == [("pink", "Jaws"), ("pink", "Jaws"), ("grey", "Emma"), ("pink", "Jaws")]


def test_a_colour_with_no_category_deals_shipped_words_of_any_kind(folder, start):
    shipped = cards_of(folder.load(), "articulate", "box")
    box = start(DEALT_ARTICULATE, "articulate: {colours: [purple]}")
    words = {box.play("correct")["word"] for _ in range(40)}
    assert sum(bool(words & set(pile)) for pile in shipped.values()) > 1


def test_a_mix_still_deals_shipped_words_for_a_category_that_no_deck_has(folder, start):
    folder.write("decks/ours.txt", lines(*(ours := ["Nana", "Rex's lead", "The blue van"])))
    box = start("--game articulate --cards box+ours", "articulate: {categories: {green: Animals}}")
    words = [box.play("correct")["word"] for _ in range(30)]
    assert (len(set(words)), set(ours) <= set(words)) == (30, True)


def test_a_list_serves_every_colour_and_is_reshuffled_when_it_runs_out(folder, start):
    box = start(DEALT_ARTICULATE, folder.naming(lines("Oak", "Cup", "Peru")))
    words = [box.play("correct")["word"] for _ in range(6)]
    assert sorted(words[:3]) == sorted(words[3:]) == ["Cup", "Oak", "Peru"]
    shown = box.play("wait 32; correct; correct")
    assert (shown["colour"], shown["word"] in words) == ("red", True)


def test_players_are_called_by_name_and_the_names_count_them(start):
    box = start(DEALT_ARTICULATE, "articulate: {names: [Zoë, Иван]}")
    assert "Zoë" in " ".join(box.play()["text"])
    assert "Иван" in " ".join(box.play(turn(0))["text"])
    assert box.play(turn(0))["describer"] == 1


def test_teams_are_called_by_name_and_lit_in_their_colours(start):
    settings = "lights: {teal: [0, 99, 99]}\npassword: {names: [Owls, Cats], colours: [teal, red]}"
    shown = start(PASSWORD, settings).play()
    assert "Owls" in " ".join(shown["text"])
    expect(shown, team="A", scores={"A": 0, "B": 0}, led=[0, 99, 99])


def test_letters_may_be_another_language_s(start):
    rows = start(PASSWORD, "password: {letters: [ñ, ж, ß, x/y/z], deal: random}").play()["rows"]
    assert {row["letter"] for row in rows} == {"Ñ", "Ж", "ß", "X/Y/Z"}


def test_own_subjects_are_dealt(folder, start):
    rows = start(PASSWORD, folder.naming(lines(*SUBJECTS), "password")).play()["rows"]
    assert len({row["subject"] for row in rows} & set(SUBJECTS)) == 4


@pytest.mark.parametrize(("sound", "heard"), [("timeout", ["timeout"]), ("off", [])])
def test_sound_can_be_the_timeout_only_or_off(start, sound, heard):
    assert start("--game timer", f"sound: {sound}").play("correct; wait 61")["sounds"] == heard


@pytest.mark.parametrize(("name", "drawn"), [("Thảo", "Thao"), ("Mia 🎉", "Mia"), ("小明", "??")])
def test_a_name_is_kept_as_given_and_drawn_as_nearly_as_the_fonts_allow(start, name, drawn):
    shown = start(DEALT_ARTICULATE, f"articulate: {{names: [{name}, Ben]}}").play()
    expect(shown, players=[name, "Ben"])
    assert drawn in " ".join(shown["text"])
    box = start(PASSWORD, f"password: {{names: [{name}, Cats]}}")
    assert box.state.navigation.match.play.cast.teams == (name, "Cats")
    assert drawn in " ".join(box.play()["text"])
