"""A whole party in one process: a box that saves, its server, a host, a TV and phones, and a calendar.

Its readers look only at what the room can see: the pages' HTML, the league and the history.
"""

import html
import json
import re
from contextlib import ExitStack
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest.mock import patch

from sandless.backend import SECOND
from sandless.box.report import report
from sandless.store import history
from sandless.web import messages
from tests.web.direct import open_table

HOUR, DAY = 3600, 24 * 3600
CHRISTMAS = datetime(2026, 12, 25, 18, tzinfo=UTC).timestamp()
EASY = "articulate:\n  targets: {standard: {" + ", ".join(f"{n}: [1, 2, 3]" for n in range(4, 9)) + "}}\n"


def found(pattern, page):
    return [html.unescape(each) for each in re.findall(pattern, page.html)]


class Evening(ExitStack):
    def __init__(self, folder, settings="", slow_by=0, has_box=True):
        super().__init__()
        self.has_box = has_box
        self.state, self.config, self.slow_by = folder / "state", folder / "box.yaml", slow_by
        folder.mkdir(parents=True, exist_ok=True)
        self.config.write_text(settings, encoding="utf-8")
        self._booted, self.table, self.pages = CHRISTMAS, None, []
        clock = SimpleNamespace(time=lambda: self.now - self.slow_by)
        self.enter_context(
            patch.multiple("sandless.wall_clock", time=clock, uptime=lambda: self.now - self._booted)
        )
        self.enter_context(
            patch("sandless.store.saver.AFTER_THE_FRAME", DAY)
        )  # it saves when it is looked at
        self.enter_context(patch("sandless.web.server.limits.Allowance.take"))
        self._running = self.enter_context(ExitStack())
        self._switch_on()
        self.host, self.tv = self.open("host", as_host=True), self.open("table")

    @property
    def now(self):
        """The true date."""
        return self._booted + (self.table.box.backend.now() / SECOND if self.table else 0)

    def _switch_on(self):
        self.table = self._running.enter_context(open_table("", self.config, self.state, self.has_box))

    def restart(self, after=0, slow_by=0):
        """The pages that were open come back by themselves."""
        self.play()
        were_open = [page for page in self.pages if page in page.device.pages]
        self._running.close()
        self._booted, self.table, self.slow_by = self.now + after, None, slow_by
        self._switch_on()
        for page in self.pages:
            page.table, page.device = self.table, self.table.hub.guests.find(page.device.token) or page.device
        for page in were_open:
            self.wake(page)

    def open(self, kind="play", **fields):
        self.pages.append(self.table.open(kind, **fields))
        return self.pages[-1]

    def wake(self, page):
        self.table.run(lambda: self.table.hub.open(page))

    def phones(self, *names):
        return [self.open(do="name", name=name) for name in names]

    def do(self, verb, **fields):
        """As the host. Gives what the box says."""
        assert self.host.send(do=verb, **fields) == 200, self.host.answer
        return self.host.answer

    def save_rules(self, rules):
        """Takes keys with dots, and gives the mistakes."""
        return self.table.job(
            messages.SaveRules({json.dumps(key.split(".")): text for key, text in rules.items()})
        )

    def tell_the_time(self, zone=0):
        """As a host's page does when it opens."""
        self.do("clock", value=f"{round(self.now * 1000)} {zone}")

    def set_system_clock(self, slow_by=0):
        self.slow_by, daemon = slow_by, self.table.box.daemon
        daemon.step(*daemon.wait(None))

    # Playing, on the box's own buttons

    def play(self, script=""):
        return self.table.play(script)

    def finish(self, words=1):
        """Plays any game to `over`, if it has one, with so many greens in each of the next three turns."""
        box, turns = self.table.box, 0
        box.obey("wait 0.5")
        for _ in range(200):
            shown = report(box.state.navigation)
            if shown["screen"] in ("over", "menu"):
                break
            if shown["screen"] == "turn" and "left" in shown:  # a bowl does not empty itself
                box.obey("correct")
                continue
            if shown["screen"] == "turn":
                short = (shown.get("target") or 0) - shown.get("space", 0) if shown["round"] != 3 else 0
                to_pass = min(short, int(shown["remaining"] or 0))  # or a round would be retried for ever
                box.obey("correct;" * (words if (turns := turns + 1) <= 3 else to_pass))
            left = box.state.time_left
            box.obey(
                "dispute"
                if shown["screen"] == "paused"
                else f"wait {left / SECOND:.3f}"
                if left
                else "correct"
            )
        return self.play("wait 2")

    def play_again(self):
        assert self.play()["screen"] == "over"
        return self.play("correct")

    # What the room sees

    @property
    def listed(self):
        """Who plays, by the host's page."""
        return found(r'data-do="sit_out" data-name="(.*?)"', self.host)

    @property
    def sitting_out(self):
        return found(r'data-do="forget" data-name="(.*?)"', self.host)

    @property
    def teams(self):
        """Each player's, by the host's page."""
        teams = found(r'aria-label="Change team: .*? is in (?:Team )?(.*?)"', self.host)
        return dict(zip(self.listed, teams, strict=True))

    @staticmethod
    def line_up(page):
        """The same, by a page's line-up."""
        teams = found(r'<p style="border-color:.*?><b .*?>(?:Team )?(.*?)</p>', page)
        return {
            name: team
            for each in teams
            for team, names in [each.split("</b> ")]
            for name in names.split(", ")
        }

    @staticmethod
    def seat(phone):
        return next(iter(found(r"▾ (.*?)</button>", phone)), None)

    def league(self, period="All time"):
        """By name: wins, and games played."""
        return {row["name"]: (row["won"], row["played"]) for row in self.tables()[period]["players"]}

    def tables(self):
        return self.table.job(messages.ShowLeague())

    def history(self):
        """Oldest first."""
        self.play()
        return history.read(self.state)[::-1]

    def decks(self):
        return {deck["name"]: deck["size"] for deck in self.table.job(messages.ListDecks())["decks"]}
