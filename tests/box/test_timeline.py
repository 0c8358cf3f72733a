"""Edges that reach the program late, or out of order."""

import pytest

from sandless.backend import MILLISECOND, SECOND, Button, Edge, Key, Notice, Signal
from sandless.box.report import report
from sandless.box.timeline import REMEMBERED
from sandless.gamekit.sounds import Sound
from tests.moves import ARTICULATE, PRINTED_PASSWORD, expect

DEADLINE = 30 * SECOND


def tap(control, at):
    return [Edge(control, True, at), Edge(control, False, at + 50 * MILLISECOND)]


def shown(timeline):
    return report(timeline.present.navigation)


@pytest.fixture
def turn(start):
    """An Articulate turn that began at 0."""
    return start(ARTICULATE).daemon.timeline.step(tap(Button.CORRECT, 0), SECOND)[0]


@pytest.fixture
def buzzing(turn):
    timeline, sounds = turn.step([], DEADLINE + 200 * MILLISECOND)
    assert sounds[-1] is Sound.TIMEOUT
    return timeline


@pytest.mark.parametrize("lateness", [SECOND // 2, 5 * SECOND, 3600 * SECOND])
@pytest.mark.parametrize(("stamp", "words"), [(DEADLINE - 1, 1), (DEADLINE, 0)])
def test_a_press_before_the_deadline_counts_however_late_it_arrives(turn, lateness, stamp, words):
    timeline, _ = turn.step([], DEADLINE + lateness)
    timeline, _ = timeline.step(tap(Button.CORRECT, stamp), DEADLINE + lateness)
    expect(shown(timeline), words=words)


def test_a_late_press_repeats_no_sound_and_does_not_cut_off_the_timeout(buzzing):
    _, sounds = buzzing.step(tap(Button.CORRECT, DEADLINE - 2500 * MILLISECOND), buzzing.now)
    assert sounds == []


def test_a_late_press_in_a_turn_sounds_once_and_repeats_no_tick(turn):
    timeline, _ = turn.step([], 25 * SECOND + 100 * MILLISECOND)
    timeline, sounds = timeline.step(tap(Button.CORRECT, 24 * SECOND), timeline.now)
    assert sounds == [Sound.CORRECT]
    assert timeline.step(tap(Button.PASS, 23 * SECOND), timeline.now)[1] == [Sound.PASS]


def test_edges_that_arrive_together_are_taken_in_the_order_of_their_timestamps(turn):
    edges = [*tap(Button.PASS, 3 * SECOND), *reversed(tap(Button.CORRECT, 2 * SECOND))]
    assert turn.step(edges, 4 * SECOND)[1] == [Sound.CORRECT, Sound.PASS]


@pytest.mark.parametrize("overtaker", [Button.PASS, Key(0, 0)])
def test_a_press_that_another_pins_edges_have_overtaken_still_counts(buzzing, overtaker):
    timeline, _ = buzzing.step(tap(overtaker, DEADLINE + 100 * MILLISECOND), buzzing.now)
    timeline, _ = timeline.step(tap(Button.CORRECT, DEADLINE - 100 * MILLISECOND), buzzing.now)
    expect(shown(timeline), screen="buzzer", words=1)


def test_a_late_press_is_credited_to_the_team_whose_turn_it_was(start):
    timeline, _ = start(PRINTED_PASSWORD).daemon.timeline.step(tap(Button.CORRECT, 0), 20 * SECOND)
    timeline, _ = timeline.step(tap(Button.CORRECT, 14 * SECOND), 60 * SECOND)
    timeline, _ = timeline.step(tap(Button.CORRECT, 60 * SECOND), 61 * SECOND)
    expect(shown(timeline), screen="tally", team="A", tally=1)


def test_a_release_that_arrives_late_turns_a_seeming_hold_back_into_a_dispute(turn):
    down, up = tap(Button.DISPUTE, 2 * SECOND)
    timeline, _ = turn.step([down], 4 * SECOND)
    expect(shown(timeline), screen="paused")
    timeline, sounds = timeline.step([up], 4 * SECOND)
    expect(shown(timeline), screen="turn", remaining=26)
    assert sounds == [Sound.DISPUTE]


def test_news_survives_an_edge_from_before_it(turn):
    notice = Notice("Something", "went wrong")
    timeline, _ = turn.step([notice, Signal.NOT_SAVING], 3 * SECOND)
    timeline, _ = timeline.step(tap(Button.CORRECT, 2 * SECOND), 3 * SECOND)
    assert (timeline.present.notices, timeline.present.saving) == ((notice,), False)


def test_time_never_runs_backwards(turn):
    expect(shown(turn.step([], 9 * SECOND)[0].step([], 2 * SECOND)[0]), remaining=21)


def test_only_recent_events_are_remembered_and_an_older_edge_is_dated_from_them(turn):
    for number in range(REMEMBERED):
        turn, _ = turn.step(tap(Button.CORRECT, 2 * SECOND + number * 100 * MILLISECOND), 0)
    assert len(turn.events) == REMEMBERED
    turn, _ = turn.step([Edge(Button.PASS, True, SECOND)], turn.now)
    assert turn.present.navigation.match.play.turn.skipped == 1
    expect(shown(turn), words=REMEMBERED)


def test_the_box_wakes_at_the_deadline_exactly(turn):
    assert turn.step([], DEADLINE - 1)[0].wake == DEADLINE


@pytest.mark.parametrize(("flags", "tonight_ends"), [("", []), (ARTICULATE, [12 * 3600])])
def test_an_idle_box_wakes_to_dim_to_blank_to_end_tonight_and_then_never(start, flags, tonight_ends):
    timeline, wakes = start(flags).daemon.timeline, []
    while (wake := timeline.wake) is not None:
        wakes.append(wake / SECOND)
        timeline, _ = timeline.step([], wake)
    assert wakes == [300, 600, *tonight_ends]
