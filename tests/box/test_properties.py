"""Whatever edges come, and whenever they come."""

from functools import cache
from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sandless.assembly import load_files
from sandless.backend import MILLISECOND, MINUTE, SECOND, Button, Edge, Key
from sandless.box.navigation import Navigation
from sandless.box.report import report
from sandless.box.timeline import REMEMBERED
from tests import moves
from tests.scripted import open_box

CORRECT, PASS, DISPUTE = Button.CORRECT, Button.PASS, Button.DISPUTE
TAP = 100 * MILLISECOND
KEYS = [Key(row, column) for row in range(4) for column in range(4)]

# Chance alone would seldom reach a game's end, so some openings begin near it.
OPENINGS = [
    ("", ""),
    (f"{moves.TIMER} --seconds 2", ""),
    (f"{moves.ARTICULATE} --players 2 --seconds 6 --passes unlimited", ""),
    (f"{moves.DEALT_ARTICULATE} --seconds 20", moves.TO_ROUND_3 + moves.turn(4) * 2),
    (f"{moves.PASSWORD} --level advanced --seconds 3", ""),
    (moves.PASSWORD, (moves.REVEAL + moves.DRY_UP + "correct;") * 3 + moves.REVEAL + moves.keys(*range(10))),
    (f"{moves.PRINTED_PASSWORD} --seconds 1", ""),
    (moves.PRINTED_PASSWORD, ("correct;" + moves.DRY_UP + "correct;" * 4) * 3),
]

# Each limit that the controls name, and a nanosecond to either side.
LIMITS = [ms * MILLISECOND + nudge for ms in (1, 20, 60, 350, 1000, 1500, 2000) for nudge in (-1, 0, 1)]
DURATIONS = [0, *LIMITS, 7 * SECOND, 31 * SECOND, 11 * MINUTE]

FOLLOWS = {
    "articulate": {
        "ready": {"turn"},
        "turn": {"buzzer"},
        "buzzer": {"verdict", "tally"},
        "verdict": {"tally"},
        "tally": {"ready", "round", "over"},
        "round": {"ready"},
        "over": set(),
    },
    "password": {
        "ready": {"reveal", "turn"},
        "reveal": {"turn"},
        "turn": {"buzzer"},
        "buzzer": {"turn", "place", "dry", "verdict", "tally", "round", "over"},
        "place": {"ready", "verdict", "round", "over"},
        "dry": {"turn", "verdict", "tally"},
        "verdict": {"tally", "round", "over"},
        "tally": {"round", "over"},
        "round": {"ready"},
        "over": set(),
    },
    "timer": {"ready": {"turn"}, "turn": {"ready", "buzzer"}, "buzzer": {"ready"}},
}


@pytest.fixture(scope="module", autouse=True)
def _cards_are_drawn_at_once():
    """These tests step a bare timeline, which has no daemon to deal for it. test_dealing.py has the wait."""
    begin, shelf = Navigation.begin, load_files(None).shelf

    def begin_and_deal(navigation, name, wanted):
        reaction = begin(navigation, name, wanted)
        if dealing := reaction.navigation.dealing:
            return navigation.start(dealing, dealing.deal(lambda source, _: shelf.deck(source), bool).play)
        return reaction

    with patch.object(Navigation, "begin", begin_and_deal):
        yield


@cache
def opened(flags, script):
    with open_box(flags) as box:
        box.play(script)
        return box.daemon.timeline


def party(seed, presses=100):
    """Mostly sensible presses, which carry a game a long way, with some that are anything but."""
    chance, gestures = Random(seed), []
    for _ in range(presses):
        control = chance.choices([CORRECT, PASS, DISPUTE, chance.choice(KEYS)], [5, 2, 2, 2])[0]
        gap, held = chance.choice([400, 700, 2500]) * MILLISECOND, TAP
        if chance.random() < 0.2:
            gap, held = chance.choice(DURATIONS), chance.choice(LIMITS)
        gestures.append((control, gap, held))
    return gestures


def edges_of(gestures, at):
    """Presses may overlap, even those of one button."""
    edges = []
    for control, gap, held in gestures:
        at += gap
        edges += [Edge(control, True, at), Edge(control, False, at + held)]
    return sorted(edges, key=lambda edge: edge.at)


def evening_of(opening, gestures):
    """A box, the edges that come to it, and a moment when they are over."""
    timeline = opened(*opening)
    edges = edges_of(gestures, timeline.now)
    return timeline, edges, max([timeline.now, *(edge.at for edge in edges)]) + 3 * SECOND


controls = st.sampled_from(Button) | st.sampled_from(KEYS)
durations = st.sampled_from(DURATIONS) | st.integers(0, 3 * SECOND)
scuffles = st.lists(st.tuples(controls, durations, durations), max_size=40)
evenings = st.builds(evening_of, st.sampled_from(OPENINGS), st.builds(party, st.integers()) | scuffles)


def live(timeline, edges, end):
    """Steps as the daemon does: at every edge and every wake-up."""
    for due, at in [*(([edge], edge.at) for edge in edges), ([], end)]:
        while (wake := timeline.wake) is not None and wake < at:
            assert wake > timeline.now, "the loop would spin"
            timeline, sounds = timeline.step([], wake)
            yield timeline, sounds
        timeline, sounds = timeline.step(due, at)
        yield timeline, sounds


def shown(timeline):
    return report(timeline.present.navigation)


def match_of(timeline):
    return timeline.present.navigation.match


def steps(timeline):
    match = match_of(timeline)
    return match.past.number if match and match.past else 0


def everything(timeline):
    state, match = timeline.present, match_of(timeline)
    game = match and (match.clock, match.play.phase, match.dealt, steps(timeline))
    return shown(timeline), game, state.navigation.records, state._replace(navigation=None)


def tap(timeline, control, held=TAP, then=400 * MILLISECOND):
    now = timeline.now
    return timeline.step([Edge(control, True, now), Edge(control, False, now + held)], now + held + then)[0]


def open_undo(timeline):
    return tap(tap(timeline, DISPUTE, held=SECOND), PASS)


def check_articulate(before, after, turn, rules):
    assert after["round"] in (1, 2, 3)
    assert after["colour"] == ("green", "cyan", "orange", "blue", "yellow", "red")[after["space"] % 6]
    assert rules.passes_per_turn is None or turn.skipped <= rules.passes_per_turn
    if before["screen"] == "tally" and after["screen"] != "tally":
        assert after["space"] == before["space"] + before["tally"]
    elif before["screen"] != "round":
        assert after["space"] == before["space"]
    if after["words"] > before["words"]:
        assert before["screen"] == "turn"
    if after["result"]:
        assert (after["round"], after["result"] == "won") == (3, after["space"] >= after["target"])


def check_password(before, after, round):
    teams = [token.team for token in round.tokens] + [round.team] * len(round.claims)
    places = [each.place for each in (*round.tokens, *round.claims) if each.place]
    assert len(teams) <= 16
    assert all(teams.count(team) <= 12 for team in teams)
    assert len(set(places)) == len(places)
    if after["cursor"]:
        assert after["rows"][after["cursor"][0] - 1]["tokens"][after["cursor"][1] - 1] is None
    if after["scores"] != before["scores"]:
        assert before["screen"] in ("verdict", "tally") or after["screen"] in ("round", "over")
    if (before["screen"], after["screen"]) == ("buzzer", "turn"):
        assert after["team"] != before["team"]
    if after["result"]:
        a, b = after["scores"].values()
        assert (after["round"], after["result"]) == (4, "A" if a > b else "B" if b > a else "draw")


def test_the_openings_and_parties_between_them_reach_every_screen():
    reached = set()
    for seed, opening in enumerate(OPENINGS * 2):
        timeline = opened(*opening)
        edges = edges_of(party(seed), timeline.now)
        reached |= {shown(each)["screen"] for each, _ in live(timeline, edges, edges[-1].at)}
    assert reached == {"menu", "paused", *FOLLOWS["password"]}


@given(evenings)
def test_no_rule_is_ever_broken(evening):
    timeline, edges, end = evening
    for (earlier, _), (later, _) in pairwise(live(timeline, edges, end)):
        was, match = earlier.present.navigation.playing, later.present.navigation.playing
        if not (was and match and was.id == match.id) or len(earlier.present.debouncer.waiting) > 1:
            continue  # a new game, or presses so close that one step may take both
        before, after = shown(earlier), shown(later)
        assert after["screen"] in {before["screen"], *FOLLOWS[match.game][before["screen"]]}
        assert (after["remaining"] is not None) == (after["screen"] == "turn")
        assert after["remaining"] is None or 0 <= after["remaining"] <= match.play.choices["seconds"]
        assert (after["tally"] or 0) >= 0
        if match.game == "articulate":
            check_articulate(before, after, match.play.turn, match.play.progress.rules)
        elif match.game == "password":
            check_password(before, after, match.play.round)


@settings(max_examples=60)
@given(evenings)
def test_stepping_at_every_wake_up_equals_stepping_once(evening):
    timeline, edges, end = evening
    once, sounds = timeline.step(edges, end)
    lived = list(live(timeline, edges, end))
    assert everything(lived[-1][0]) == everything(once)
    assert [sound for _, begun in lived for sound in begun] == sounds


@settings(max_examples=50)
@given(evenings, st.integers())
def test_it_makes_no_difference_how_late_each_pins_edges_arrive(evening, seed):
    timeline, edges, end = evening
    # Edges with one stamp are taken as they come, so none share one here.
    edges = [edge._replace(at=edge.at + number) for number, edge in enumerate(edges[:REMEMBERED])]
    chance, late = Random(seed), timeline
    delay = {control: chance.choice(DURATIONS[:-1]) for control in (*Button, *KEYS)}
    for edge in sorted(edges, key=lambda edge: edge.at + delay[edge.control]):
        late, _ = late.step([], edge.at + delay[edge.control])
        late, _ = late.step([edge], late.now)
    end = max(end, late.now)
    assert everything(late.step([], end)[0]) == everything(timeline.step(edges, end)[0])


@settings(max_examples=40)
@given(evenings)
def test_the_box_is_never_stranded_since_a_game_can_always_be_played_to_its_end(evening):
    timeline, edges, end = evening
    timeline, _ = timeline.step(edges, end)
    for _ in range(600):
        now = shown(timeline)
        if now["screen"] == "over" or (now["game"], now["screen"]) == ("timer", "turn"):
            return
        if now["screen"] == "menu":  # all the way back, and then Password
            for button in [DISPUTE] * 20 + [PASS, CORRECT, CORRECT]:
                timeline = tap(timeline, button)
        elif now["screen"] == "paused":
            timeline = tap(timeline, DISPUTE)
        elif (left := timeline.present.time_left) is None:
            timeline = tap(timeline, CORRECT)
        elif now["screen"] == "turn" and now["game"] == "password":
            timeline = tap(timeline, PASS)
        elif now["screen"] == "turn" and now["words"] < 6:  # enough for any target
            timeline = tap(timeline, CORRECT)
        else:
            timeline, _ = timeline.step([], timeline.now + left)
    raise AssertionError(f"stuck at {shown(timeline)}")


@settings(max_examples=50)
@given(evenings, st.lists(controls, min_size=10, max_size=10))
def test_undo_restores_the_instant_before_each_press_that_changed_the_game(evening, presses):
    timeline, edges, end = evening
    timeline, _ = timeline.step(edges, end)
    for control in presses:
        pressed = tap(timeline, control)
        acts_at = timeline.now + (TAP if control is DISPUTE else 0)
        before = match_of(timeline.step([], acts_at)[0])
        if timeline.present.navigation.playing and steps(pressed) == steps(timeline) + 1:
            undone = match_of(tap(open_undo(pressed), CORRECT))
            assert (undone.clock, undone.past) == (before.clock, before.past)
            if before.play.phase.screen == "buzzer":  # which the press made longer as it went down
                undone = undone._replace(play=undone.play.at(before.play.phase))
            assert undone.play == before.play.rewound_from(match_of(open_undo(pressed)).play, undone.clock)
        timeline = pressed


@settings(max_examples=40)
@given(evenings)
def test_undo_always_leads_back_to_the_games_first_ready(evening):
    first, edges, end = evening
    timeline, _ = first.step(edges, end)
    assume(timeline.present.navigation.playing)
    timeline = open_undo(timeline)
    for _ in range(steps(timeline)):
        timeline = tap(timeline, CORRECT)
    back = shown(tap(timeline, DISPUTE))
    assert (back["screen"], back["round"], match_of(timeline).clock) == ("ready", 1, 0)
    assert (back.get("space", 0), back.get("scores", {"A": 0, "B": 0})) == (0, {"A": 0, "B": 0})
