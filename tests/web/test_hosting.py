"""What a host sees and can put right: who is here, latecomers, handicaps, other hosts and the code."""

import pytest

from tests.party.evening import EASY, Evening, found


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path, has_box=False) as evening:
        yield evening


def test_last_times_guests_are_sat_out_in_one_tap_which_changes_no_code(evening):
    for phone in evening.phones("Ann", "Ben"):
        phone.drop()
    evening.do("join", name="Cy")
    assert "sit_out_absent" not in evening.host.html
    evening.restart()
    _, locked = evening.phones("Dee", "Eve")
    locked.drop()
    evening.do("join", name="Gran")
    code = evening.table.hub.guests.code
    assert (
        "Ann (away), Ben (away), Cy (no phone), Dee (here), Eve (away), Gran (no phone)" in evening.host.html
    )
    assert evening.host.tap("Sit out last time's guests") == 200
    assert (evening.listed, evening.table.hub.guests.code) == (["Dee", "Eve", "Gran"], code)


def test_a_latecomer_is_told_to_ask_and_the_host_brings_them_in_with_a_tap(evening):
    evening.phones("Ann", "Ben", "Cy", "Dee")
    late = evening.open()
    evening.do("begin", game="articulate")
    assert "ask the host to bring you in" in late.html
    assert all(button.why_grey for label, button in late.buttons().items() if "has a phone" in label)
    late.send(do="name", name="Eve")
    evening.play("wait 1")
    assert evening.host.tap("Bring Eve into this game") == 200
    assert evening.seat(late) == "Eve"
    assert "With 5 players, round 1&#x27;s target is 10, not 8." in evening.tv.html


def test_somebody_who_left_is_told_how_to_play_again_once_the_game_is_over(tmp_path):
    with Evening(tmp_path, EASY) as evening:
        *_, eve = evening.phones("Ann", "Ben", "Cy", "Dee", "Eve")
        evening.do("begin", game="articulate")
        evening.do("answer", key="left", value="Eve")
        evening.finish()
        assert eve.tap("I'm playing") == 200
        assert "You are in the next one, Eve." in eve.html


def test_a_new_name_can_be_typed_under_who_joined(evening):
    evening.phones("Ann", "Ben")
    evening.do("begin", game="articulate")
    evening.do("answer", key="joined", value=" Gran ", typed="yes")
    assert evening.play()["players"] == evening.listed == ["Ann", "Ben", "Gran"]
    assert evening.host.send(do="answer", key="joined", value="ann", typed="yes") == 409


def test_a_handicap_is_set_and_taken_off_beside_the_name(evening):
    evening.phones("Ann", "Ben")
    fields = {"name": "Ann", "game": "articulate", "key": "seconds"}
    assert evening.do("handicap", **fields, value="45") == "Saved for Ann, from the next game."
    assert found(r"Handicap: <b[^>]*>(.*?)<", evening.host) == ["45 seconds"]
    assert evening.host.send(do="handicap", **fields, value="soon") == 400
    evening.do("begin", game="articulate")
    assert evening.play("wait 1; correct")["remaining"] == 44.5
    evening.do("handicap", **fields, value="")
    assert evening.table.navigation.party.handicaps == {}


def test_an_empty_team_gets_a_warning_and_the_game_still_begins(evening):
    evening.phones("Ann")
    assert "Nobody is in Team A" in evening.host.html
    assert "Nobody is in Team A" in evening.do("begin", game="password")
    assert evening.play()["screen"] == "ready"


def test_naming_one_team_says_that_both_are_needed(evening):
    assert evening.host.send(do="name_teams", first="Owls", second="") == 400
    assert evening.host.answer == "Name both teams, or neither."


@pytest.mark.parametrize(("answer", "is_host"), [("Make host", True), ("No", False)])
def test_with_no_box_a_guest_asks_the_host(evening, answer, is_host):
    asker = evening.open("host")
    assert list(asker.buttons()) == ["Ask the host"]
    asker.tap("Ask the host")
    assert "asks to be a host" in evening.host.html
    verb = evening.host.buttons()[answer].fields["do"]
    evening.do(verb, value=str(asker.device.number))
    assert (asker.device.is_host, evening.table.hub.asking) == (is_host, None)
    assert ("The answer was no." in asker.html) != is_host


def test_another_host_can_be_made_a_guest_and_their_link_dies(evening):
    other, guests = evening.open("host", as_host=True), evening.table.hub.guests
    key = guests.host_key
    assert "who is a host?" in evening.host.html
    evening.host.tap("Make guest")
    assert (other.device.is_host, guests.has_host_key(key)) == (False, False)
    assert evening.host.send(do="demote", value=str(evening.host.device.number)) == 409


@pytest.mark.parametrize("verb", ["new_code", "remove"])
def test_a_change_that_cannot_be_saved_says_that_it_will_not_last(evening, monkeypatch, verb):
    guest = evening.open()
    assert evening.do("new_code").endswith(f"{evening.table.hub.guests.code}, and the Host link is new too.")

    def fill_up(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("sandless.store.store.Store.save", fill_up)
    assert "will not last" in evening.do(verb, value=str(guest.device.number))
