"""Saving and loading, at any point of any game, changes nothing."""

import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.box.match import Match
from sandless.games import GAMES
from tests.store.party import KINDS, as_reopened, box_on, load, plain, play_at_random, random_lines

SCREENS = {
    KINDS[0]: "ready turn buzzer verdict tally round over",
    KINDS[1]: "ready turn buzzer verdict tally round over",
    KINDS[2]: "ready reveal turn buzzer place verdict round over",
    KINDS[3]: "ready turn buzzer dry verdict tally round over",
    KINDS[4]: "ready turn buzzer",
    KINDS[5]: "ready turn buzzer verdict over",
    KINDS[6]: "ready turn buzzer verdict round over",
}


def through_json(saved):
    return json.loads(json.dumps(saved))


def test_every_game_is_among_the_kinds_that_are_tried():
    assert {kind.split()[1] for kind in KINDS} == set(GAMES)


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_on_every_screen_comes_back_from_its_form(kind):
    chance, screens = Random(1), set()
    with box_on(None, kind) as box:
        match = box.state.navigation.match
        form = GAMES[match.game].save_format
        read = form.reader(through_json(form.write_setup(match.play)), form.version)
        for _ in range(500):
            play_at_random(box, chance, 1)
            play = box.state.navigation.match.play
            assert plain(read(through_json(form.write(play)))) == plain(play)
            screens.add(play.phase.screen)
    assert screens == set(SCREENS[kind].split())


@settings(max_examples=20)
@given(kind=st.sampled_from(KINDS), seed=st.integers(0, 10**6), before=st.integers(0, 250))
def test_saving_and_loading_at_any_point_changes_nothing_that_follows(kind, seed, before):
    chance = Random(seed)
    with TemporaryDirectory() as name, box_on(Path(name), kind) as original, box_on(None) as twin:
        for _ in range(5):  # several writes, since each one changes only what differs
            play_at_random(original, chance, before // 5)
            shown = original.play()
        original.play()  # which saves any recount that the last write brought about
        records, match, previous, _ = load(Path(name))
        navigation = original.state.navigation
        assert records == as_reopened(navigation)
        assert plain(match) == plain(navigation.match)
        assert plain(previous) == plain(navigation.previous)

        view = match if isinstance(navigation.view, Match) else navigation.view._replace(match=match)
        state = original.state._replace(
            navigation=navigation._replace(records=records, view=view, previous=previous)
        )
        twin.player.wait(state.now)
        for box, its_state in (original, original.state), (twin, state):
            box.daemon.timeline = box.daemon.timeline.begin(its_state)
        for _ in range(40):
            script = random_lines(shown, chance)
            shown = original.play(script)
            assert twin.play(script) == shown
