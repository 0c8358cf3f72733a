"""A tap means what its screen showed, and one that did nothing says why."""

import pytest

from tests import moves


def test_in_a_turn_taps_count_at_any_pace_that_a_person_can_guess_at(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    tv, host = table.open("table"), table.open("host", as_host=True)
    table.play("correct; wait 0.5")
    for _ in range(5):
        assert tv.tap("Correct") == 200
        table.play("wait 0.1")
        assert host.tap("Correct") == 409
        table.play("wait 0.3")
    assert table.play()["words"] == 5


def test_tapping_on_through_the_buzzer_holds_it_as_on_the_box(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    tv = table.open("table")
    table.play("correct; dispute; wait 29")
    for _ in range(12):
        assert (tv.tap("Correct"), tv.answer) == (409, "Too late: the turn is over.")
        assert table.play("wait 0.4")["screen"] == "buzzer"
    assert table.play("wait 1")["screen"] == "verdict"


def test_a_late_shout_needs_no_time_to_read_the_buzzers_screen(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    tv = table.open("table")
    assert table.play("correct; wait 29.6")["screen"] == "buzzer"
    assert tv.tap("Dispute the last card") == 200


def test_a_second_accept_does_not_start_the_next_turn(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    shared = table.open(do="seat", value="*")
    table.play("correct; wait 33")
    assert shared.tap("Accept") == 200
    table.play("wait 0.45")
    assert shared.tap("Start") == 409
    assert "only just changed" in shared.answer
    assert table.play("wait 0.4")["screen"] == "ready"
    assert shared.tap("Start") == 200


def test_two_hosts_who_tap_undo_together_take_back_one_step(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    first, second = (table.open("host", as_host=True) for _ in range(2))
    table.play("correct; correct; correct; hold dispute; wait 1")
    tap = second.buttons()["Undo Correct"].fields | {"moment": second.moment}
    assert first.tap("Undo Correct") == 200
    table.play("wait 2")
    assert second.send(**tap) == 409
    assert table.play()["words"] == 1


def test_a_do_with_no_moment_is_never_dropped_for_its_timing(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    host = table.open("host", as_host=True)
    table.play("correct; correct; correct; correct")
    assert [host.send(do="undo") for _ in range(3)] == [200] * 3
    assert table.play()["words"] == 0


def test_a_change_to_the_party_is_not_held_to_the_games_moment(table_with):
    table = table_with(moves.DEALT_ARTICULATE)
    assert table.open().send(do="name", name="Ada", moment="long ago") == 200


@pytest.mark.parametrize("verb", ["go_earlier", "change_team"])
def test_two_hosts_who_move_one_player_move_them_once(table_with, verb):
    host = table_with().open("host", as_host=True)
    for name in "Ada", "Ben", "Cy":
        host.send(do="join", name=name)
    fields = {"do": verb, "name": "Cy", "place": "3", "team": "B"}
    assert [host.send(**fields) for _ in range(2)] == [200, 409]


@pytest.fixture
def password(table_with):
    table = table_with(moves.PASSWORD)
    table.play(moves.REVEAL + "wait 0.5")
    return table


def test_a_tap_just_after_the_turn_has_changed_does_not_end_the_new_one(password):
    second = password.open(do="seat", value="B")
    password.play("key 1 1;" + moves.END_TURN + "wait 0.2")
    assert second.tap("End turn") == 409
    moves.expect(password.play(), screen="turn", team="B")


def test_a_cell_that_is_tapped_on_after_the_buzzer_lays_nothing(password):
    tablet = password.open("table")
    password.play("pass")
    for _ in range(8):
        assert tablet.send(press="key 2 2", moment=tablet.moment) == 409
        assert tablet.answer.startswith("Too late")
        password.play("wait 0.4")
    moves.expect(password.play("wait 1"), team="B", board=".... .... .... ....")


def test_a_token_that_cannot_be_laid_or_disputed_says_why(password):
    first, second = (password.open(do="seat", value=team) for team in "AB")
    assert "12 tokens left" in first.html
    for number in range(13):
        first.send(press=f"key {number // 4 + 1} {number % 4 + 1}")
    assert first.answer == "Team A has no token left in this round."
    assert second.send(press="key 1 1") == 409
    assert "only just been laid" in second.answer


def test_with_no_tv_or_buzzer_the_phones_sound_only_the_end_of_a_turn(table_with):
    table = table_with("--game timer --seconds 2")
    phone, tune = table.open(), [[440, 100]]
    for script in "correct", "wait 2":
        table.play(script)
        table.run(lambda: table.hub.refresh(tune))
    assert phone.tunes == [tune]
    tv = table.open("table")
    table.run(lambda: table.hub.refresh(tune))
    assert phone.tunes == tv.tunes == [tune]
