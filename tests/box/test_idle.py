import pytest

from tests.moves import ARTICULATE, PAUSE, TIMER, expect


@pytest.mark.parametrize("flags", ["", ARTICULATE])
def test_the_screen_dims_after_5_idle_minutes_and_blanks_after_10(start, flags):
    box = start(flags)
    waits = ["pass; wait 299.499", "wait 0.001", "wait 299.999", "wait 0.001"]
    assert [box.play(wait)["brightness"] for wait in waits] == ["full", "dim", "dim", "blank"]
    expect(box.play(), text=[], led=[0, 0, 0])


def test_the_idle_minutes_are_settings(start):
    box = start("", "idle: {dim_minutes: 1, blank_minutes: 2}")
    assert [box.play("wait 60")["brightness"] for _ in range(2)] == ["dim", "blank"]


def test_the_screen_never_dims_in_a_turn_and_counts_from_its_end(start):
    box = start(f"{TIMER} --seconds 1000")
    expect(box.play("correct; wait 999"), screen="turn", brightness="full")
    expect(box.play("wait 301"), screen="ready", brightness="full")
    expect(box.play("wait 1"), brightness="dim")


@pytest.mark.parametrize("press", ["correct", "pass", "dispute", "key 1 1"])
def test_the_press_that_wakes_a_blank_screen_does_nothing_else(start, press):
    box = start(ARTICULATE)
    before = box.play("correct;" + PAUSE)
    assert box.play(f"wait 600; {press}") == before | {"sounds": []}
    expect(box.play("correct"), screen="turn")


def test_a_press_on_a_dim_screen_acts_since_it_can_still_be_read(start):
    expect(start(ARTICULATE).play("wait 300; correct"), screen="turn", brightness="full")


def test_a_hold_pauses_even_on_a_blank_screen(start):
    expect(start(ARTICULATE).play("wait 600;" + PAUSE), screen="paused", brightness="full")
