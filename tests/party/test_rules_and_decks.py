"""A rule, a word or a deck that is accepted is in force, and disturbs nothing else."""

import stat
from unittest.mock import patch

import pytest

from sandless.files import state_files
from sandless.web import messages
from tests.party.evening import DAY

WORDS = "word\n" + "".join(f"Thing {number}\n" for number in range(20_000))


def turn_lasts(evening):
    return evening.play("wait 0.5; correct")["remaining"] + 0.5


def test_a_saved_rule_is_in_force_at_play_again(evening):
    evening.do("begin", game="articulate", seconds="30")
    evening.finish()
    evening.save_rules({"articulate.turn_seconds": "45"})
    evening.play_again()
    assert turn_lasts(evening) == 45


def test_a_choice_lasts_until_its_default_changes_and_does_not_come_back(evening):
    evening.do("begin", game="articulate", seconds="60")
    for rule, seconds in (None, 60), ("20", 20), ("30", 30):
        evening.finish()
        if rule:
            evening.save_rules({"articulate.turn_seconds": rule})
        evening.play_again()
        assert turn_lasts(evening) == seconds


@pytest.mark.parametrize("then", ["", "correct; pass"])
def test_a_word_a_name_or_a_rule_leaves_the_menu_where_it_is(evening, then):
    before = evening.play(f"correct; pass; pass; correct; pass; correct; {then}")
    evening.open(do="add_word", word="Kettle")
    evening.phones("Ann")
    evening.save_rules({"password.turn_seconds": "20"})
    assert evening.play()["selected"] == before["selected"] == "Level"
    assert ("difficult" if then else "harder") in evening.play()["text"]


def test_a_word_or_a_rule_reads_no_deck_and_a_game_holds_only_a_part_of_a_large_one(evening):
    evening.table.job(messages.SaveDeck("big", WORDS, ""))
    with patch("sandless.decks.cache.read_bytes", side_effect=AssertionError):
        evening.open(do="add_word", word="Kettle")
        assert (
            evening.save_rules({"articulate.turn_seconds": "45", "articulate.categories.red": "Films"}) == {}
        )
    with patch("sandless.decks.cache._read", side_effect=AssertionError):
        evening.restart()
        evening.do("begin", game="articulate", cards="box+big")
    assert max(len(pile.cards) for pile in evening.table.navigation.match.play.piles.values()) == 2000


@pytest.mark.parametrize("deck", ["tonight", "kids"])
def test_the_host_is_told_of_a_handicap_whose_deck_has_gone_and_can_still_save(evening, deck):
    evening.phones("Ann", "Ben")[0].send(do="add_word", word="Kettle")
    assert evening.save_rules({"articulate.handicaps.ann.cards": deck}) == {}
    if deck == "tonight":
        evening.restart(after=DAY)
    else:
        evening.table.job(messages.SaveDeck("Kids", "word\nBall\n", ""))
    form = evening.table.job(messages.ShowRules())
    texts = {field["name"]: field["text"] for field in form["fields"]} | {
        '["articulate", "turn_seconds"]': "45"
    }
    assert evening.table.job(messages.SaveRules(texts)) == {}
    told = f"Ann gets the table's cards: there is no deck {deck}"
    assert form["warnings"] == [f"{told}."]
    assert evening.do("begin", game="articulate", cards="box") == told
    assert turn_lasts(evening) == 45


@pytest.mark.parametrize("restarts", [False, True])
def test_a_damaged_rule_costs_only_itself_and_the_file_is_kept(evening, restarts):
    evening.save_rules(
        {"articulate.buzzer_seconds": "2", "articulate.turn_seconds": "45", "timer.turn_seconds": "9"}
    )
    path = evening.state / state_files.HOUSE_RULES
    path.write_text(damaged := path.read_text().replace("buzzer_seconds: '2'", "buzzer_seconds: ['2"))
    if restarts:
        evening.restart()
    assert evening.save_rules({"password.turn_seconds": "20"}) == {}
    (aside,) = evening.state.glob("house-rules.damaged-*")
    assert aside.read_text() == damaged
    assert "house-rules.yaml was damaged at line 3" in evening.host.html
    assert aside.name in evening.host.html
    evening.restart()
    evening.do("begin", game="articulate")
    assert (turn_lasts(evening), "damaged" in evening.host.html) == (45, False)


def test_a_damaged_entry_costs_only_itself_and_the_deck_is_kept(evening):
    evening.table.job(messages.SaveDeck("Pets", "word\nCat\nDog\nFish\n", ""))
    path = state_files.deck_path(evening.state, "Pets")
    path.write_bytes(damaged := path.read_bytes().replace(b"Dog", b"D\0\xff"))
    evening.restart()
    assert "The deck Pets was damaged at line 3" in evening.host.html
    text = evening.table.job(messages.ShowDeck("Pets"))
    assert text == "word\nCat\nFish\n"
    evening.table.job(messages.SaveDeck("Pets", text + "Newt\n", "Pets"))
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [damaged]
    assert (evening.decks(), "damaged" in evening.host.html) == ({"Pets": 3}, False)


def test_all_that_a_party_leaves_in_the_state_folder_is_private(evening):
    evening.save_rules({"articulate.turn_seconds": "45"})
    evening.table.job(messages.SaveDeck("big", WORDS, ""))
    evening.do("begin", game="articulate")
    evening.finish()
    modes = {
        (each.is_dir(), stat.S_IMODE(each.stat().st_mode))
        for each in (evening.state, *evening.state.rglob("*"))
    }
    assert modes == {(True, 0o700), (False, 0o600)}
