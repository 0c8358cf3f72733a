"""A whole game in WebKit, Safari's engine, and another in Firefox, each on a phone that is passed round."""

import os
import time
from contextlib import suppress

import pytest

from tests.virtual_pi import wait_until
from tests.web.browser import engines
from tests.web.browser.chromium import PATIENCE

pytestmark = [  # each is a client's own affair
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
    pytest.mark.filterwarnings("ignore:'telnetlib' is deprecated:DeprecationWarning"),
]

# In seconds.
NEW_SCREEN = 0.9  # a tap any sooner on a new screen is refused
BETWEEN_TAPS = 0.4
ANSWER = 2  # after which a tap is taken to have come to nothing
LONGEST_GAME = 10 * PATIENCE

# Every turn must run out, so only Ada's is long enough to play.
ARTICULATE = """articulate:
  names: [Ada, Ben, Cy, Di]
  turn_seconds: 0.5
  handicaps: {Ada: {seconds: 4}}
  buzzer_seconds: 0
  targets: {standard: {4: [1, 2, 3]}}
"""
PASSWORD = "password: {turn_seconds: 600, blank_turns: 1, reveal_seconds: 0, buzzer_seconds: 0}"


class Phone:
    """A window on a real box's pages."""

    def __init__(self, window, served):
        self.window, self._served = window, served
        self._origin = f"http://127.0.0.1:{served.port}"
        self._screen, self._taps_from = None, 0

    def go(self, path):
        self.window.go(self._origin + path)
        self._screen = None

    def view(self):
        """The box's, less what changes by itself."""
        return self._served.api.view() | {"remaining": None}

    def settled(self):
        """The box's view, once the page shows it and would take a tap."""

        def shown():
            view = self.view()
            if self.window.attribute("#live", "data-moment") != view["moment"]:
                return None
            if (screen := (view["screen"], view.get("team"))) != self._screen:
                self._screen, self._taps_from = screen, time.monotonic() + NEW_SCREEN
            return time.monotonic() >= self._taps_from and view

        return wait_until(shown, PATIENCE, "the page to show what the box does")

    def tap(self, selector, is_done):
        """Over and over, until it is done."""

        def attempt():
            self.settled()
            if not is_done() and self.window.click(f"{selector}:not([disabled], [aria-disabled=true])"):
                self._taps_from = time.monotonic() + BETWEEN_TAPS
                with suppress(TimeoutError):
                    wait_until(is_done, ANSWER)
            return is_done()

        try:
            wait_until(attempt, PATIENCE, f"a tap on {selector} to count")
        except TimeoutError as error:
            raise error from self.window.last_miss

    def take_shared_seat(self):
        self.tap("button[data-do=seat][data-value='*']", lambda: self.window.text(button("correct")))

    def play(self, choose):
        """Makes the press that is chosen for each view, if any, and gives the view of the result."""
        deadline = time.monotonic() + LONGEST_GAME
        while (view := self.settled())["screen"] != "over":
            assert time.monotonic() < deadline, f"the game does not end: {view}"
            # On a busy machine, a page can be silent for long enough to have dropped out.
            if press := "resume" if view["screen"] == "paused" else choose(view):
                self.tap(button(press), lambda: self.view() != view)
        return view


def button(press):
    return f"button[data-press='{press}']"


@pytest.fixture
def window(request, tmp_path, monkeypatch):
    """Of the engine that is its parameter, with a home folder of its own."""
    if reason := engines.why_unavailable(request.param):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    with getattr(engines, request.param)(tmp_path) as window:
        yield window


@pytest.mark.parametrize("window", ["webkit"], indirect=True)
def test_articulate_is_played_to_its_result(window, simulate, tmp_path):
    (settings := tmp_path / "box.yaml").write_text(ARTICULATE)
    served = simulate(f"--game articulate --cards box --config {settings}")
    phone, read, guessed = Phone(window, served), [], set()

    def choose(view):
        guessed.update(card["word"] for card in view["recap"] or () if card["outcome"] == "guessed")
        if view["screen"] == "turn":
            read.append(window.text(".card") or "")
        return None if view["screen"] == "turn" and view["describer"] != 1 else "correct"

    phone.go(f"/{served.code}")
    phone.take_shared_seat()
    assert phone.play(choose)["result"] == "won"
    assert len(guessed) >= 3
    assert [word for word in guessed if word.casefold() not in "\n".join(read).casefold()] == []
    assert window.errors() == []


@pytest.mark.parametrize("window", ["firefox"], indirect=True)
def test_password_is_begun_by_the_host_and_played_to_its_result(window, simulate, tmp_path):
    (settings := tmp_path / "box.yaml").write_text(PASSWORD)
    served = simulate(f"--config {settings}")
    phone = Phone(window, served)

    def choose(view):
        """A round has one answer: for three stars if it is A's, and for two if it is B's."""
        if view["screen"] != "turn":
            return "correct"
        if any(token for row in view["rows"] for token in row["tokens"]):
            return "pass"
        return f"key {view['round']} {3 if view['team'] == 'A' else 2}"

    phone.go(served.links[-1][2])
    phone.tap("form[data-do=begin][data-game=password] > button", lambda: phone.view()["game"] == "password")
    phone.go("/play")
    phone.take_shared_seat()
    over = phone.play(choose)
    assert (over["result"], over["scores"]) == ("A", {"A": 6, "B": 4})
    assert window.errors() == []
