"""Every screen that the OLED's gallery reaches, on each size of table and on a phone, either way up."""

from pathlib import Path

import pytest

from sandless.box.requests import Request, SetParty
from tests.moves import ARTICULATE, DEALT_ARTICULATE, PASSWORD, REVEAL, WIN
from tests.screens import gallery
from tests.screens.gallery import Scene, staged, times
from tests.web.browser.stage import Stage, party_of

FLAWS = Path(__file__).with_name("flaws.js").read_text("utf-8")
TABLES = [(1280, 720), (1920, 1080), (1024, 768), (768, 1024)]
PHONE, SIDEWAYS = (360, 640), (640, 360)

WITH_LONG_TEXT = ("long", "password-two-words")  # which has to shrink
EIGHT = tuple(f"Wilhelmina Montgomery {number}" for number in range(8))
TEN = (*EIGHT, "Ivy", "Jo")
LOST_DECK = Request(
    0, SetParty(playing=("Ada", "Ben"), handicaps=((("articulate", "ben", "cards"), "Pets"),))
)
SCENES = {name: scene for name, scene in gallery.SCENES.items() if scene.screen != "menu"} | {
    "lobby": Scene("menu", "", "", told=(party_of(("Ben", "Ada"), ("Ada",)),)),
    "long-lobby": Scene("menu", "", "", told=(party_of(EIGHT, EIGHT[4:]),)),
    "long-left-out": Scene("menu", "", "", told=(party_of(TEN),)),
    "lobby-warning": Scene("menu", "", "", told=(LOST_DECK,)),
    "lobby-undo": Scene("menu", ARTICULATE, WIN + "wait 3; dispute"),
    "long-teams": Scene("ready", "", "pass; correct; correct", told=(party_of(EIGHT, EIGHT[4:]),)),
    "password-advanced": Scene("ready", gallery.ADVANCED, ""),
    "long-recap": Scene("tally", DEALT_ARTICULATE, times(20, "correct; wait 0.5") + "wait 25", "timer: {}"),
    "long-timer": Scene("turn", "--game timer --seconds 3600", "correct"),
}


@pytest.fixture(scope="module")
def stages(browser):
    phones = [Stage(browser, "play", PHONE, seat) for seat in (0, 1)] + [Stage(browser, "play", SIDEWAYS)]
    return [*(Stage(browser, "table", size) for size in TABLES), *phones, Stage(browser, "host", PHONE)]


def test_nothing_scrolls_clips_overlaps_or_is_small(stages):
    flaws = []
    for name, scene in SCENES.items():
        with staged(scene) as box:
            assert box.play()["screen"] == scene.screen
            for stage in stages:
                stage.show(box)
                is_held_to_size = stage.kind == "table" and not name.startswith(WITH_LONG_TEXT)
                found = stage.page.evaluate(FLAWS, 0.04 * stage.size[1] if is_held_to_size else 6)
                flaws += [f"{name}, {stage.kind} {stage.size}: {flaw}" for flaw in found + stage.errors]
    assert not flaws, "\n".join(flaws)


def test_no_cell_or_button_moves_while_a_round_of_password_is_played(stages):
    places = """() => [...document.querySelectorAll(".cell, .buttons, [data-press=pause]")]
        .map((each) => each.getBoundingClientRect().toJSON())"""
    settings = gallery.teams("Al", "Wandering Woolly Mammoth")
    with staged(Scene("turn", PASSWORD, REVEAL, settings)) as box:
        seen = []
        for step in ("", "key 1 1", "dispute", "pass", "wait 1.5", "key 2 2"):
            box.play(step)
            for stage in stages:
                stage.show(box)
            seen.append([stage.page.evaluate(places) for stage in stages])
    assert all(len(each) == 18 for each in seen[0])
    assert seen == [seen[0]] * len(seen)


def test_a_full_board_of_tokens_to_lift_fits(stages):
    keys = "".join(f"key {row} {column};" for row in (1, 2, 3) for column in (1, 2, 3))
    with staged(Scene("turn", PASSWORD, REVEAL + keys)) as box:
        for stage in stages[:-1]:
            stage.show(box)
            stage.page.click(".fixes summary")
            stage.show(box)
            assert stage.page.locator(".fixes .answers button:visible").count() == 10
            assert stage.page.evaluate(FLAWS, 12) == []
            stage.page.click(".fixes .back")
            assert stage.page.is_hidden(".fixes .back")
