"""Restoring onto a box in use, in a real browser."""

import json
import re

from tests.web.browser.axe import violations
from tests.web.test_backup import BENS_CARDS, CONTENT, SECONDS, file_with

WIDE = "W" * 24
SPILLING = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"


def test_the_host_sees_what_came_and_picks_where_the_rules_differ(evening, tmp_path):
    own = "articulate: {turn_seconds: 20, handicaps: {ben: {cards: kids}}}\n"
    own += f"password: {{names: [{WIDE}, B]}}"
    box = evening(settings=own)
    host = box.host().go("/backup")
    page, deck = host.page, WIDE * 6
    (file := tmp_path / "backup.json").write_bytes(
        file_with(
            players=CONTENT["players"] | {"known": [WIDE]},
            rules={SECONDS: "45", BENS_CARDS: deck, '["sound"]': "off"},
            decks={deck: "word\nYak\n", "<b>Pets": "word\nCat\n"},
        )
    )

    def tap(name):
        with page.expect_navigation():
            host.button(name).click()
        assert violations(page) == []
        for width in 195, 320:
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.locator("button, .button, h1, fieldset, dd").evaluate_all(SPILLING) == 0

    page.set_input_files("[type=file]", __file__)
    tap("Restore")
    host.go("/host").page.go_back()
    host.sees("not a sandless backup")
    for _ in range(2):
        page.set_input_files("[type=file]", file)
        tap("Restore")
    host.sees("An earlier restore brought 5 players, 1 rule, 2 finished games and 2 decks.")
    host.sees("This box: 20 The backup: 45")
    page.reload()
    host.go("/host").sees("Pick which you want under Backup")
    page.go_back()
    host.sees("<b>Pets")
    other = box.host().go("/backup")
    page.get_by_label("The backup: 45").check()
    page.get_by_label("The backup: Reds and Blues").check()
    tap("Use these")
    host.sees("Articulate: turn seconds: 45 The teams' names: Reds and Blues")
    with other.page.expect_navigation():
        other.button("Use these").click()
    other.sees("Articulate: turn seconds has changed since that page showed 20, and stays 45.")
    other.sees("<b>Pets")
    with page.expect_download() as download:
        page.click("text=Download everything")
    assert re.fullmatch(r"sandless-backup-\d{4}-\d\d-\d\d\.json", download.value.suggested_filename)
    now = json.loads(download.value.path().read_bytes())["content"]
    assert (now["rules"][SECONDS], now["rules"][BENS_CARDS]) == ("45", "kids")
    assert now["players"]["team_names"] == ["Reds", "Blues"]
