"""Nothing that the room sees or hears gives the end of a round away."""

from itertools import pairwise

import pytest

from sandless.backend import SECOND
from sandless.box import views
from sandless.box.state import advance, next_change
from sandless.gamekit.sounds import Sound
from sandless.games.hot_potato.fuse import Fuse

POTATO = "--game hot_potato"


def seconds(box):
    return box.state.navigation.match.play.phase.lasts / SECOND


def test_a_round_lasts_from_45_to_75_seconds_by_the_seed(start):
    box = start(POTATO)
    box.play("correct")
    fuse = box.state.navigation.match.play.setup.fuse
    lengths = sorted(fuse.length(draw) / SECOND for draw in range(300))
    assert (round(lengths[0]), round(lengths[150] / 5), round(lengths[-1])) == (45, 12, 75)

    same, other = start(POTATO), start(f"{POTATO} --seed 2")
    same.play("correct")
    other.play("correct")
    assert seconds(same) == seconds(box) != seconds(other)
    assert box.play(f"wait {seconds(box) - 0.51:.3f}")["screen"] == "turn"
    shown = box.play("wait 0.02")
    assert (shown["screen"], shown["sounds"][-1]) == ("buzzer", "timeout")


def until_the_buzzer(box):
    """Each time that the box wakes by itself in a round: when, and what it sounds, shows and sends."""
    state, seen = box.state, []
    while state.navigation.turn_runs:
        outputs, now = [], next_change(state)
        state = advance(state, now, outputs)
        frame, paused = box.daemon.painter.frame(state), state._replace(navigation=state.navigation.pause())
        pause = paused.navigation.match.turn_left and len(seen) % 50 == 0 and views.views(paused, frame)
        sent = views.views(state, frame), views.clock(state, now), views.clock(paused, now), pause
        seen.append((now, outputs, frame, box.daemon.painter.frame(paused), sent))
    return seen[:-1]


def test_two_rounds_that_differ_in_their_ends_look_and_sound_the_same_until_the_first_ends(
    start, monkeypatch
):
    def round_of(length):
        monkeypatch.setattr(Fuse, "length", lambda *_, **__: round(length * SECOND))
        monkeypatch.setattr("os.urandom", bytes)  # or the games' ids would differ
        box = start(POTATO)
        box.play("correct; correct")
        return until_the_buzzer(box)

    short, long = round_of(45.123), round_of(74.9)
    assert len(short) > 100
    assert short == long[: len(short)]


def test_each_tick_is_sounded_at_its_moment_and_they_come_ever_faster(start):
    box = start(POTATO)
    box.play("correct")
    cues = [(now, cue) for now, outputs, *_ in until_the_buzzer(box) for cue in outputs]
    assert {(cue.at - now, cue.sound) for now, cue in cues} == {(0, Sound.TICK)}
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(cues)]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > 2.5 * gaps[-1]


def test_show_never_has_the_time_left(start):
    box = start(POTATO)
    assert [box.play(line)["remaining"] for line in ("correct", "wait 40", "hold dispute")] == [None] * 3


def test_a_pause_and_an_undo_within_the_round_keep_the_secret_time(start):
    box = start(POTATO)
    box.play("correct; correct; wait 5; pass")
    before = seconds(box)
    box.play("hold dispute; wait 100; pass; correct; correct; dispute")
    assert (box.play()["team"], seconds(box)) == ("A", before)


@pytest.mark.parametrize("ending", ["wait 80", "wait 80; correct", "dispute; wait 2"])
def test_each_undo_past_the_buzzer_draws_a_new_time(start, ending):
    box, lengths = start(POTATO), []
    box.play("correct; wait 10; pass; pass; pass")
    lengths.append(seconds(box))
    box.play(f"{ending}; hold dispute; pass")
    while box.play("correct") and (match := box.state.navigation.match).past:
        lengths += [seconds(box)] if match.turn_left else []
    box.play("dispute; correct")
    lengths.append(seconds(box))
    assert len(set(lengths)) == len(lengths) >= 5
    assert all(45 <= length <= 75 for length in lengths)


def test_a_new_time_is_never_one_that_has_passed():
    lengths = {Fuse(45, 75, seed=1).length(draw, burnt=74 * SECOND) for draw in range(100)}
    assert 74 * SECOND < min(lengths) < max(lengths) <= 75 * SECOND
