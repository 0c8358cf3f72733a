from itertools import combinations
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from sandless.box.match import Match
from sandless.box.navigation import View
from sandless.box.state import SHUFFLING
from sandless.gamekit.phases import Phase
from sandless.screens.canvas import LABELS, block, strip
from tests.screens import gallery, self_test
from tests.screens.gallery import GOLDEN, MANUAL, SCENES, STRIPS, Scene, staged

REDRAW = "If the change is meant, run `python -m tests.screens.gallery` and look at the pictures."
TOP_BAND = block(strip(0, 16))
every_scene = pytest.mark.parametrize("name", SCENES)


def canvas_of(box):
    return box.daemon.painter.canvas(box.state)


def assert_tidy(canvas):
    for words in canvas.words:
        assert words.ink, f"{words.text!r} has no room at all"
        assert words.ink & TOP_BAND in (0, words.ink), f"{words.text!r} crosses row 16"
    for one, other in combinations(canvas.words, 2):
        left, right = other.ink >> 64, other.ink << 64
        assert not one.ink & (other.ink | left | right), f"{one.text!r} runs into {other.text!r}"


@every_scene
def test_a_screen_matches_its_golden_picture(name):
    with staged(SCENES[name]) as box:
        assert box.play()["screen"] == SCENES[name].screen
        assert box.player.picture().tobytes() == Image.open(GOLDEN / f"{name}.png").tobytes(), REDRAW


@every_scene
def test_no_text_overlaps_or_crosses_a_two_colour_panels_band(name):
    with staged(SCENES[name]) as box:
        assert_tidy(canvas_of(box))


@pytest.mark.parametrize("name", [name for name in SCENES if not name.startswith("long")])
def test_nothing_usual_is_cut_short(name):
    with staged(SCENES[name]) as box:
        assert [text for text in box.play()["text"] if "..." in text and text != SHUFFLING.headline] == []


@pytest.mark.parametrize("name", sorted(SCENES.keys() - {"menu-goodbye"}))
def test_a_screen_that_waits_for_a_press_labels_the_buttons(name):
    with staged(SCENES[name]) as box:
        labelled = any(words.ink & block(LABELS) for words in canvas_of(box).words)
        assert labelled or box.state.time_left is not None


@pytest.mark.parametrize("name", self_test.CANVASES)
def test_a_screen_of_the_self_test_is_tidy_and_matches_its_golden_picture(name):
    assert_tidy(canvas := self_test.CANVASES[name])
    assert self_test.picture(canvas).tobytes() == Image.open(GOLDEN / f"{name}.png").tobytes(), REDRAW


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_the_gallery_has_every_screen_of_every_game_and_menu():
    shown = set()
    for scene in SCENES.values():
        with staged(scene) as box:
            view = box.state.navigation.view
        shown.add(type(view.play.phase) if isinstance(view, Match) else type(view))
    phases = {phase for phase in descendants(Phase) if hasattr(phase, "screen")}
    assert shown == {*phases, *get_args(View)} - {Match}


def test_the_gallery_has_every_page_of_how_to_play(start):
    games = start().state.navigation.games.values()
    assert {f"lesson-{game.name}-{len(game.lesson)}" for game in games} <= SCENES.keys()


@pytest.mark.parametrize("name", STRIPS)
def test_the_manuals_pictures_are_the_golden_ones(name):
    assert Image.open(MANUAL / f"{name}.png").tobytes() == gallery.strip(STRIPS[name]).tobytes(), REDRAW


LINES = ["correct"] * 4 + ["pass", "dispute", "hold dispute", "key 1 1", "key 3 4", "wait 2", "wait 3596"]


@settings(max_examples=40)
@given(
    flags=st.sampled_from([gallery.ARTICULATE, gallery.DEALT, gallery.ADVANCED, gallery.PRINTED, ""]),
    state=st.sampled_from([None, "words.txt/cannot-be-made"]),
    script=st.lists(st.sampled_from(LINES), min_size=40, max_size=80),
)
def test_the_longest_names_and_words_are_tidy_wherever_play_goes(flags, state, script):
    with staged(Scene("", flags, "", gallery.EXTREME, gallery.LONG_DECKS, state)) as box:
        for line in script:
            box.play(line)
            assert_tidy(canvas_of(box))


def test_pausing_hides_the_word_and_the_board():
    for name, secret in ("articulate-turn-box", "Sneezing"), ("password-turn", "Music"):
        with staged(SCENES[name]) as box:
            assert secret in box.play()["text"]
            assert secret not in box.play("hold dispute")["text"]


@pytest.mark.parametrize("flags", [gallery.ARTICULATE, gallery.DEALT, gallery.PASSWORD, gallery.PRINTED])
def test_the_last_five_seconds_look_different_from_across_a_table(start, flags):
    box = start(flags)
    box.play(f"wait {box.play('correct; wait 6')['remaining'] - 6.5}")
    lit = [canvas_of(box).ink.bit_count() for _ in range(3) if box.play("wait 1")]  # 6, 5 and 4 are shown
    assert lit[1] - lit[0] > 200 > abs(lit[2] - lit[1])
