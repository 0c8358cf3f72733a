"""A team's phone can give a point away, but cannot take one."""

import pytest

from tests import moves

TWO_DISPUTES = "key 1 1; key 1 3; dispute; dispute; pass; wait 1.5;" + moves.DRY_UP + "wait 1"


@pytest.fixture
def table(table_with):
    return table_with(moves.PASSWORD)


@pytest.fixture
def phones(table):
    ada, ben = table.open(do="name", name="Ada"), table.open(do="seat", value="B")
    assert ada.send(do="seat", value="A") == 200
    table.play(moves.REVEAL)
    return {"A": ada, "B": ben}


@pytest.mark.parametrize("kind", ["play", "table"])
@pytest.mark.parametrize(
    ("team", "allowed"), [("A", {"Invalid"}), ("B", {"Valid", "Mistake"})], ids=["answered", "disputed"]
)
def test_a_team_can_only_concede_a_verdict_on_any_page(table, phones, kind, team, allowed):
    page = table.open(kind, phones[team].device)
    table.play(TWO_DISPUTES)
    for label in {"Valid", "Mistake", "Invalid"} - allowed:
        assert page.buttons()[label].why_grey
        assert page.tap(label) == 409
    assert page.tap(min(allowed)) == 200


def test_two_verdicts_are_numbered_costed_announced_and_given_one_at_a_time(table, phones):
    tv = table.open("table")
    table.play(TWO_DISPUTES)
    assert all(text in tv.html for text in ("1 of 2", "Valid: Team B −1. Invalid: Team A −1"))
    assert phones["A"].tap("Invalid") == 200
    assert "Ada (Team A) judged the answer invalid, so Team A loses a point." in tv.html
    table.play("wait 0.5")
    assert tv.tap("Invalid") == 409
    assert "2 of 2" in tv.html
    table.play("wait 0.5")
    assert tv.tap("Valid") == 200
    assert "The table judged the answer valid, so Team B loses a point." in tv.html
    assert "+2 <small>(3★ −1 disputed)" in tv.html


def test_a_team_lifts_only_its_own_undisputed_token_and_the_tv_says_so(table, phones):
    tv = table.open("table")
    table.play("key 1 1; key 2 2; dispute")
    assert phones["B"].send(do="answer", key="lift", value="1 1") == 409
    assert phones["A"].send(do="answer", key="lift", value="2 2") == 409
    assert phones["A"].send(do="answer", key="lift", value="1 1") == 200
    assert "Ada (Team A) lifted Team A&#x27;s token from row 1." in tv.html
    assert phones["B"].send(do="answer", key="swap", value="3") == 200
    assert "Team B&#x27;s phone swapped row 3." in tv.html
    assert tv.send(do="answer", key="lift", value="2 2") == 200


def test_no_phone_changes_sides_until_the_round_ends(table, phones):
    table.open("host", as_host=True, do="join", name="Gran")
    table.open("host", as_host=True, do="change_team", name="Gran")
    assert table.navigation.party.called("Gran").team == 0
    for fields in *({"do": "seat", "value": seat} for seat in ("A", "*", "")), {"do": "name", "name": "Gran"}:
        assert phones["B"].send(**fields) == 409
    assert table.open().send(do="seat", value="A") == 200
    assert table.play(moves.DRY_UP)["screen"] == "round"
    assert phones["B"].send(do="seat", value="A") == 200
    assert "Team B&#x27;s phone joined Team A." in table.open("table").html


def test_a_teams_phone_that_shows_the_table_cannot_end_the_others_turn(table, phones):
    assert table.open("table", phones["B"].device).send(press="pass") == 409
    table.play("correct; pass; wait 2")
    assert table.play()["screen"] == "place"
    assert phones["B"].send(press="dispute") == 409


def test_with_printed_cards_a_team_types_its_stars_and_the_other_accepts_them(table_with):
    table = table_with(moves.PRINTED_PASSWORD)
    first, second = (table.open(do="seat", value=team) for team in "AB")
    table.play("correct; correct; correct; correct;" + moves.END_TURN + moves.DRY_UP + "correct; wait 1")
    moves.expect(table.play(), screen="tally", team="A", tally=3)
    assert [second.send(press=press) for press in ("dispute", "key 4 2", "key 4 1")] == [409] * 3
    assert (first.send(press="key 1 1"), second.send(press="correct")) == (200, 409)
    assert [first.send(press=press) for press in ("key 1 2", "correct")] == [200, 409]
    assert second.send(press="correct") == 200
    assert table.play()["scores"]["A"] == 12
    assert "Team B&#x27;s phone accepted 12★ for Team A." in table.open("table").html
