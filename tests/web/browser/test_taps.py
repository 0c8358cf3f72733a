"""What a tap sends when the page is redrawn under the finger."""

import pytest

from sandless.box.taps import moment
from tests.moves import DEALT_ARTICULATE, PASSWORD, REVEAL
from tests.screens.gallery import Scene, staged
from tests.web.browser.stage import Stage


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
