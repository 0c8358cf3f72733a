"""What a finger or a key sends, however clumsy it is, and whatever is redrawn under it."""

import pytest

from sandless.box.requests import Request, SitOut
from sandless.box.taps import moment
from tests.moves import DEALT_ARTICULATE, PASSWORD, REVEAL
from tests.screens.gallery import Scene, staged
from tests.web.browser.stage import Stage, party_of


@pytest.fixture
def phone(browser):
    stage = Stage(browser, "play", (360, 640))
    yield stage
    stage.page.context.close()


@pytest.mark.parametrize(
    ("flags", "start", "press", "meanwhile"),
    [(DEALT_ARTICULATE, "correct", "correct", "pass"), (PASSWORD, REVEAL, "key 2 2", "key 1 1")],
)
def test_a_tap_outlasts_a_redraw_and_carries_the_moment_at_which_it_began(
    phone, flags, start, press, meanwhile
):
    with staged(Scene("ready", flags, "")) as box:
        box.play(start)
        phone.show(box)
        began = moment(box.state.navigation)
        phone.page.hover(f"[data-press='{press}']")
        phone.page.mouse.down()
        box.play(meanwhile)
        phone.show(box)
        phone.page.mouse.up()
    assert phone.page.evaluate("sent") == [{"id": "1", "press": press, "moment": began}]


def test_a_double_tap_takes_one_card(phone):
    with staged(Scene("ready", DEALT_ARTICULATE, "")) as box:
        box.play("correct")
        phone.show(box)
    phone.page.dblclick("[data-press=correct]")
    assert len(phone.page.evaluate("sent")) == 1


@pytest.fixture
def describing(phone):
    with staged(Scene("turn", DEALT_ARTICULATE, "correct")) as box:
        phone.show(box)
        yield box


def presses(stage):
    return [
        each.get("press") or each["do"] for each in stage.page.evaluate("sent") if each.get("do") != "clock"
    ]


def tap_at(stage, where, *seconds):
    """Taps a place, or a selector's, at each of these times. As on iOS, every click's count is 1."""
    place = stage.page.locator(where).first.bounding_box() if isinstance(where, str) else where
    x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    for second in seconds:
        stage.page.clock.set_fixed_time(1_800_000_000 + second)
        stage.page.mouse.click(x, y)
    return place


@pytest.mark.parametrize(("seconds", "count"), [((0, 0.25), 1), ((0, 0.2, 0.4), 1), ((0, 0.4, 0.8, 1.2), 4)])
def test_a_double_tap_is_told_by_its_time(phone, describing, seconds, count):
    tap_at(phone, "[data-press=correct]", *seconds)
    assert presses(phone) == ["correct"] * count
    assert phone.page.is_visible("#said") == (count == 1)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_is_one_press(phone, describing, key):
    for step in range(14):
        phone.page.clock.set_fixed_time(1_800_000_000 + step / 2)
        phone.page.keyboard.down(key)
    phone.page.keyboard.up(key)
    assert presses(phone) == ["correct"]


def test_a_finger_that_keeps_tapping_does_not_hit_the_button_that_comes_under_it(phone):
    with staged(Scene("tally", DEALT_ARTICULATE, "correct; wait 34")) as box:
        phone.show(box)
        place = tap_at(phone, "[data-press=correct]", 0)
        box.play("correct")
        phone.show(box)
        tap_at(phone, place, 0.45, 0.9, 1.35)
        assert presses(phone) == ["correct"]
        tap_at(phone, place, 2.1)
        assert presses(phone) == ["correct"] * 2


def test_a_row_that_slides_up_is_not_hit_by_the_second_tap_or_by_a_late_first(browser):
    host = Stage(browser, "host", (360, 640))
    with staged(Scene("menu", "", "", told=(party_of(("Ada", "Ben", "Cy", "Di")),))) as box:
        host.show(box)
        host.page.evaluate("players.open = true; players.scrollIntoView()")
        tap_at(host, "[data-do=sit_out]", 0)
        for name, redrawn, tapped in ("Ada", 0.1, 0.5), ("Ben", 10, 10.1):  # another host puts Ben out
            box.tell(Request(0, SitOut(name)))
            host.page.clock.set_fixed_time(1_800_000_000 + redrawn)
            host.show(box)
            tap_at(host, "[data-do=sit_out]", tapped)
    assert presses(host) == ["sit_out"]
    assert "only just appeared" in host.page.inner_text("#said")
    host.page.context.close()


def test_a_greyed_button_says_why(phone, describing):
    phone.page.click("[data-do=seat]", force=True)
    assert "A card is in play" in phone.page.inner_text("#said")
    assert presses(phone) == []
