"""The league's page on the narrowest screens, and by keyboard alone."""

from tests.web.finished import articulate, password, store_games

WIDE = [letter + "W" * 23 for letter in "ABCD"]


def test_the_league_never_scrolls_sideways_and_a_keyboard_can_delete_a_game(evening):
    party = evening()
    party.stop()
    teams = {WIDE[0]: WIDE[2:], WIDE[1]: ["Ann"]}
    store_games(party.folder / "state", [articulate(WIDE), password(teams, (3, 1))] * 21)
    party.start()
    host = party.host().go("/league?page=2")
    for width in 195, 320:
        host.page.set_viewport_size({"width": width, "height": 640})
        assert host.page.evaluate("document.documentElement.scrollWidth") <= width

    stops = []
    while not stops or not stops[-1].startswith("Delete"):
        assert len(stops) < 10, stops
        host.page.keyboard.press("Tab")
        stops.append(host.page.evaluate("document.activeElement.ariaLabel || ''"))
    assert "All time: players" in stops
    host.page.keyboard.press("Enter")
    host.sees("page 2 of 3 The game is deleted")
