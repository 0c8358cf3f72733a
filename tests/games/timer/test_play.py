import pytest

from tests.moves import TIMER, UNDO, expect


@pytest.fixture
def timer(start):
    """Ten and a half seconds into its 45."""
    box = start(f"{TIMER} --seconds 45")
    box.play("correct; wait 10")
    return box


def test_the_timer_goes_from_ready_to_turn_to_buzzer_to_ready(start):
    box = start(TIMER)
    expect(box.play("pass; dispute"), screen="ready", game="timer", sounds=[])
    expect(box.play("correct"), screen="turn", remaining=59.5, sounds=["start"])
    expect(box.play("wait 59.5"), screen="buzzer", sounds=["tick"] * 5 + ["timeout"])
    expect(box.play("wait 1.5"), screen="ready", result=None)


def test_correct_starts_a_running_timer_afresh(timer):
    expect(timer.play("correct"), screen="turn", remaining=44.5, sounds=["start"])


def test_pass_stops_it_with_no_timeout(timer):
    expect(timer.play("pass"), screen="ready", remaining=None)
    expect(timer.play("wait 60"), sounds=[])


def test_it_has_nothing_to_dispute(timer):
    expect(timer.play("dispute"), remaining=34, sounds=["refused"])


def test_mashing_at_the_buzzer_does_not_start_it_again(timer):
    expect(timer.play("wait 34.5;" + "correct;" * 8 + "wait 0.5"), screen="ready")


@pytest.mark.parametrize("slip", ["correct", "pass"])
def test_a_slip_can_be_undone(timer, slip):
    expect(timer.play(f"{slip};" + UNDO), remaining=34.5)


def test_undo_keeps_at_least_the_last_100_presses_and_does_not_grow_without_end(start):
    box = start(TIMER)
    box.play("correct;" * 450)
    match, steps = box.state.navigation.match, 0
    while match.past:
        match, steps = match.undo(), steps + 1
    assert 100 <= steps < 200
