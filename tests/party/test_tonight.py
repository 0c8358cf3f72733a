"""Tonight, the dates, the best scores and the last result, through restarts and wrong clocks."""

from datetime import datetime

import pytest

from sandless.web import messages
from tests.party.evening import DAY, HOUR


def win(evening, words=1):
    """Gives what the OLED says."""
    if evening.play()["screen"] == "over":
        evening.play_again()
    else:
        evening.do("begin", game="articulate")
    return evening.finish(words)["text"]


def tonights_games(evening):
    return sum(chart["games"] for chart in evening.tables()["Tonight"]["charts"])


def date_of_last_game(evening):
    return datetime.fromisoformat(evening.history()[-1].date).timestamp()


@pytest.mark.parametrize(("gap", "wins"), [(60, 3), (11 * HOUR, 3), (12 * HOUR, 1)])
def test_tonight_survives_a_restart_and_ends_after_12_hours(evening, gap, wins):
    win(evening), win(evening)
    evening.restart(after=gap)
    assert f"Tonight: won {wins}, lost 0" in win(evening)
    assert tonights_games(evening) == wins


def test_a_new_word_keeps_tonight_going(evening):
    win(evening)
    evening.play(f"wait {11 * HOUR}")
    evening.open(do="add_word", word="Kettle")
    evening.play(f"wait {11 * HOUR}")
    assert (tonights_games(evening), evening.decks()) == (1, {"tonight": 1})
    evening.play(f"wait {HOUR}")
    assert (tonights_games(evening), evening.decks()) == (0, {})


def test_a_game_on_a_slow_box_is_tonights_once_the_host_tells_the_time(evening_with):
    evening = evening_with(slow_by=3 * DAY)
    win(evening)
    evening.tell_the_time()
    assert tonights_games(evening) == 1
    assert date_of_last_game(evening) == pytest.approx(evening.now, abs=10)


def test_a_slow_box_that_hears_a_host_and_then_gets_the_true_time_has_the_true_time(evening_with):
    evening = evening_with(slow_by=3 * DAY)
    guest = evening.open(do="add_word", word="Kettle")
    evening.tell_the_time()
    evening.set_system_clock()
    guest.send(do="add_word", word="Otter")
    win(evening)
    assert (evening.decks(), date_of_last_game(evening)) == (
        {"tonight": 2},
        pytest.approx(evening.now, abs=10),
    )


def test_last_months_words_go_without_trace_once_the_box_learns_the_date(evening):
    guest = evening.open(do="add_word", word="Kettle")
    evening.do("begin", game="articulate", cards="tonight")
    guest.send(do="add_word", word="Marmoset")
    evening.finish()
    evening.restart(after=30 * DAY, slow_by=30 * DAY)
    guest.send(do="add_word", word="Otter")
    evening.tell_the_time()
    assert (evening.decks(), tonights_games(evening)) == ({"tonight": 1}, 0)
    evening.restart()
    for file in evening.state.glob("*.*"):
        assert b"Kettle" not in file.read_bytes(), file
    evening.do("begin", game="articulate", cards="tonight")
    assert [evening.play("wait 0.5; correct")["word"] for _ in range(3)] == ["Otter"] * 3


def test_charts_are_in_the_order_played_whatever_the_zone_and_whenever_restored(evening_with):
    win(old := evening_with(slow_by=2 * DAY), words=3)
    backup = old.table.job(messages.MakeBackup())
    win(evening := evening_with(), words=1)
    evening.tell_the_time(zone=-8 * 60)
    win(evening, words=2)
    evening.table.job(messages.Restore(backup))
    assert evening.tables()["All time"]["charts"][0]["scores"] == [9, 3, 6]


@pytest.mark.parametrize(("words", "is_record"), [(2, False), (4, True)])
def test_a_restored_history_has_its_best_score(evening_with, words, is_record):
    win(old := evening_with(), words=3)
    backup = old.table.job(messages.MakeBackup())
    win(evening := evening_with(), words=1)
    evening.table.job(messages.Restore(backup))
    said = win(evening, words)
    assert ("* Highest score yet *" in said, "Tonight: won 3, lost 0" in said) == (is_record, True)


@pytest.mark.parametrize("then", [["play_again"], ["restart"], ["play_again", "restart"]])
def test_undo_brings_the_result_back_until_the_next_games_first_turn(evening, then):
    win(evening)
    for step in then:
        getattr(evening, step)()
    assert 'data-do="undo">' in evening.host.html
    evening.do("undo")
    assert (evening.play()["result"], len(evening.history())) == ("won", 1)
    evening.do("undo")
    assert (evening.play("dispute")["screen"], evening.history()) == ("tally", [])
    assert "Tonight: won 1, lost 0" in evening.finish()["text"]
    evening.play_again()
    evening.play("correct")
    for _ in range(3):
        evening.do("undo")
    assert (evening.play()["result"], len(evening.history())) == (None, 1)


def test_a_result_that_was_undone_and_then_restored_counts_as_a_best(evening):
    win(evening, words=3)
    backup = evening.table.job(messages.MakeBackup())
    evening.do("undo")
    evening.table.job(messages.Restore(backup))
    evening.do("quit")
    win(evening, words=1)
    assert "* Highest score yet *" not in win(evening, words=2)
