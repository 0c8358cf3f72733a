"""Every screen of every game, on each size of table and on a phone: sideways, zoomed or in a large font."""

import re
from pathlib import Path

import pytest

from sandless.box.requests import AddNames, BeginGame, Request, SaveGroup, SetParty, ShuffleTeams
from sandless.gamekit.phases import Phase
from tests.moves import ARTICULATE, DEALT_ARTICULATE, PASSWORD, REVEAL, WIN
from tests.screens import gallery
from tests.screens.gallery import Scene, staged, times
from tests.web.browser import axe
from tests.web.browser.chromium import set_font
from tests.web.browser.stage import Stage, party_of

FLAWS = Path(__file__).with_name("flaws.js").read_text("utf-8")
TABLES = [(1280, 720), (1920, 1080), (1024, 768), (768, 1024)]
PHONE, NARROW, SIDEWAYS, ZOOMED = (360, 640), (320, 568), (740, 300), (195, 360)
DOUBLE = 32  # the browser's font, in pixels
ROOMY = [(PHONE, None), (NARROW, None), (SIDEWAYS, None), ((640, 360), None)]
CRAMPED = [(ZOOMED, None), (PHONE, DOUBLE)]  # where a page may have to scroll
DEVICES = {
    "table": [*((size, None) for size in TABLES), (NARROW, None), (SIDEWAYS, None), *CRAMPED],
    "play": [*ROOMY, *CRAMPED],
    "host": [(NARROW, None), (SIDEWAYS, None), *CRAMPED],
}
FOCUS_AND_SPEECH = """() => {
  const text = (each) => each && (each.ariaLabel || each.textContent).replace(/\\s+/g, " ").trim();
  const green = [...document.querySelectorAll("#live :is(.correct, .go):not([aria-disabled])")];
  const focus = document.activeElement == document.body ? null : document.activeElement;
  const headline = document.querySelector(".card h1") || document.querySelector(".headline");
  const main = green.filter((each) => each.checkVisibility()).map(text);
  return [text(focus), main, text(document.getElementById("spoken")), text(headline)];
}"""

WITH_LONG_TEXT = ("long", "password-two-words")  # which has to shrink
EIGHT = tuple(f"Wilhelmina Montgomery {number}" for number in range(8))
TEN = (*EIGHT, "Ivy", "Jo")
LOST_DECK = Request(
    0, SetParty(playing=("Ada", "Ben"), handicaps=((("articulate", "ben", "cards"), "Pets"),))
)
CLASS = (
    "Amelia Ben Charlotte Dev Eleanor Finn Grace Harry Isabella Jack Kofi Lily Mohammed Noah Olivia Priya "
    "Quinn Rosie Sebastian Thomas Uma Victor William Xin Yasmin Zach Alice Bobby Chloe Daniel Evie Freddie "
    "George Hannah Ivy Jacob Kate Leo Maya Oscar"
)


def a_class(teams):
    asks = AddNames(tuple(CLASS.split()), "", ()), ShuffleTeams(str(teams)), SaveGroup("Class 4B")
    return tuple(Request(0, ask) for ask in asks)


SCENES = {name: scene for name, scene in gallery.SCENES.items() if scene.screen != "menu"} | {
    "lobby": Scene("menu", "", "", told=(party_of(("Ben", "Ada"), ("Ada",)),)),
    "long-lobby": Scene("menu", "", "", told=(party_of(EIGHT, EIGHT[4:]),)),
    "long-left-out": Scene("menu", "", "", told=(party_of(TEN),)),
    "class-of-two-teams": Scene("menu", "", "", told=a_class(teams=2)),
    "class-of-six-teams": Scene("menu", "", "", told=a_class(teams=6)),
    **{
        f"long-class-{game}": Scene(
            "ready", "", "", told=(*a_class(teams), Request(0, BeginGame(game, {"teams": str(teams)})))
        )
        for game, teams in {"articulate": 2, "password": 2, "hot_potato": 2, "fishbowl": 6}.items()
    },
    "lobby-warning": Scene("menu", "", "", told=(LOST_DECK,)),
    "lobby-undo": Scene("menu", ARTICULATE, WIN + "wait 3; dispute"),
    "long-teams": Scene("ready", "", "pass; correct; correct", told=(party_of(EIGHT, EIGHT[4:]),)),
    "password-advanced": Scene("ready", gallery.ADVANCED, ""),
    "long-recap": Scene("tally", DEALT_ARTICULATE, times(20, "correct; wait 0.5") + "wait 25", "timer: {}"),
    "password-full": Scene(
        "turn", PASSWORD, REVEAL + "".join(f"key {n // 3 + 1} {n % 3 + 1};" for n in range(9))
    ),
    "long-timer": Scene("turn", "--game timer --seconds 3600", "correct"),
}


@pytest.fixture(scope="module")
def stages(browser):
    phones = [Stage(browser, "play", PHONE, seat) for seat in (0, 1)] + [Stage(browser, "play", SIDEWAYS)]
    stages = [*(Stage(browser, "table", size) for size in TABLES), *phones, Stage(browser, "host", PHONE)]
    yield stages
    for stage in stages:
        stage.page.context.close()


def showings(stage):
    """Shows every scene from each kind of seat, with no phone for the card, and with each sheet open."""
    opened = set()
    for name, scene in SCENES.items():
        with staged(scene) as box:
            shown = box.play()
            assert shown["screen"] == scene.screen
            seats = (0, 1, None) if stage.kind == "play" and shown["game"] else (0,)
            waits = shown["game"] in ("articulate", "fishbowl", "hot_potato") and scene.screen in (
                "ready",
                "paused",
            )
            for seat, has_box in [*((seat, True) for seat in seats), *[(1, False)] * waits]:
                stage.seat = seat
                stage.show(box, has_box)
                yield name, (screen := (shown["game"], scene.screen, seat, has_box))
                for sheet in stage.sheets() if screen not in opened or name.startswith("long") else ():
                    yield f"{name} with {sheet}", (*screen, sheet)
                opened.add(screen)


def test_the_scenes_reach_every_screen():
    def descendants(kind):
        return {kind, *(each for child in kind.__subclasses__() for each in descendants(child))}

    screens = {kind.screen for kind in descendants(Phase) if hasattr(kind, "screen")}
    assert screens | {"paused", "menu"} == {scene.screen for scene in SCENES.values()}


@pytest.mark.parametrize(("kind", "size", "font"), [(k, *d) for k in DEVICES for d in DEVICES[k]], ids=str)
def test_nothing_scrolls_clips_overlaps_or_is_small(browser, kind, size, font):
    stage, flaws = Stage(browser, kind, size, font=font), []
    for name, _ in showings(stage):
        is_tv = size in TABLES and not name.startswith(WITH_LONG_TEXT)
        is_tv &= size[0] > size[1] or not name.startswith("class")  # a tablet is read from close by
        found = stage.page.evaluate(
            FLAWS, [0.04 * size[1] if is_tv else min(6, size[0] / 50), (size, font) in CRAMPED]
        )
        flaws += [f"{name}, seat {stage.seat}: {flaw}" for flaw in found + stage.errors]
    stage.page.context.close()
    assert not flaws, "\n".join(flaws)


@pytest.mark.parametrize(("kind", "size"), [("table", TABLES[0]), ("play", PHONE), ("host", PHONE)], ids=str)
def test_every_screen_has_its_focus_is_spoken_and_passes_axe(browser, kind, size):
    stage, seen, flaws = Stage(browser, kind, size), set(), []
    for name, screen in showings(stage):
        if screen not in seen:
            seen.add(screen)
            flaws += [f"{name}: {flaw}" for flaw in axe.violations(stage.page)]
        if " with " not in name:
            focus, main, spoken, headline = stage.page.evaluate(FOCUS_AND_SPEECH)
            if focus is None or (main and focus not in main and screen[1] != "buzzer"):
                flaws.append(f"{name}, {screen}: the focus is on {focus}, and not {main}")
            if headline and headline not in spoken:
                flaws.append(f"{name}, {screen}: {headline!r} was not spoken")
    stage.page.context.close()
    assert not flaws, "\n".join(flaws)


def test_every_page_that_a_host_can_reach_fits_and_passes_axe(evening):
    box, flaws = evening(), []
    for size, font in DEVICES["host"]:
        host, paths = box.device(size).go(box.host_path), ["/host"]
        for path in paths:
            host.go(path)
            if font:
                set_font(host.page, font)
            host.page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
            found = host.page.evaluate(FLAWS, [6, True]) + (
                axe.violations(host.page) if size == NARROW else []
            )
            flaws += [f"{path} at {size}: {flaw}" for flaw in found]
            links = re.findall(r'<a [^>]*href="(/\w*)"', host.page.content())
            paths += [link for link in dict.fromkeys(links) if link not in paths]
        assert len(paths) >= 7
        flaws += box.device(size).go("/").page.evaluate(FLAWS, [6, True])
    flaws += axe.violations(box.device().go("/AAAAAA").page)
    assert not flaws, "\n".join(flaws)


def test_a_larger_font_makes_a_phones_page_larger(browser):
    sizes = []
    for font in None, DOUBLE:
        stage = Stage(browser, "play", PHONE, font=font)
        with staged(SCENES["articulate-turn-box"]) as box:
            stage.show(box)
        sizes.append(stage.page.evaluate("parseFloat(getComputedStyle(document.activeElement).fontSize)"))
        stage.page.context.close()
    assert sizes[1] > 1.3 * sizes[0]


@pytest.mark.parametrize("size", [*TABLES, PHONE], ids=str)
def test_the_piece_stays_in_view_after_a_long_turn(browser, size):
    stage = Stage(browser, "table", size)
    with staged(SCENES["long-recap"]) as box:
        stage.show(box)
    piece = stage.page.locator(".piece").bounding_box()
    stage.page.context.close()
    assert 0 <= piece["x"] <= size[0] - piece["width"]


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
