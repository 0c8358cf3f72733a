"""Who sits where, who is sent the card, and who becomes a host."""

from html import escape

import pytest

from sandless.box.phones import PASSED_ROUND
from sandless.gamekit.refusal import Refusal
from sandless.web.server.limits import MOST_DEVICES, MOST_HOSTS, MOST_PAGES, Allowance
from tests import moves


@pytest.fixture
def table(table_with, folder):
    return table_with(moves.DEALT_ARTICULATE, folder.write("box.yaml", "articulate: {names: [Ada, Ben, Cy]}"))


def sit(table, seat):
    return table.open(do="seat", value=seat)


def readers(table, *pages):
    card = table.play()["word"]
    return [page for page in pages if f">{escape(card)}<" in page.html]


def test_only_the_describers_own_page_has_the_card_and_the_oled_does_not(table):
    ada, ben, shared = sit(table, "Ada"), sit(table, "Ben"), sit(table, PASSED_ROUND)
    table.hub.guests.admit(ada.device, as_host=True)
    others = table.open("host", ada.device), table.open("table", ada.device), table.open()
    shown = table.play("correct")
    assert readers(table, ada, ben, shared, *others) == [ada]
    assert shown["word"].lower() not in str(shown["text"]).lower()
    table.play("wait 32; correct; correct")
    assert readers(table, ada, ben, shared, *others) == [ben]
    table.play("wait 32; correct; correct")
    assert readers(table, ada, ben, shared, *others) == [shared]


def playing(table):
    return [person.name for person in table.navigation.party.playing]


def test_a_seat_or_a_name_that_another_phone_has_is_refused(table):
    table.open(do="name", name="Ada"), sit(table, "Ben"), sit(table, PASSED_ROUND)
    other = table.open()
    assert [other.send(do="seat", value=seat) for seat in ("Ada", "Ben", PASSED_ROUND)] == [409] * 3
    assert other.send(do="name", name=" aDA") == 409


@pytest.mark.parametrize("is_asleep", [False, True])
def test_a_name_that_another_phone_has_needs_a_yes(table, is_asleep):
    first, second = table.open(do="name", name="Ada"), table.open()
    if is_asleep:
        first.drop()
    assert second.send(do="name", name="ada") == 409
    assert "Are you the same Ada?" in second.html
    assert second.send(do="name", name="Ada", same="yes") == 200
    first = table.open(device=first.device)
    table.play("correct")
    assert readers(table, first, second) == [second]


def test_a_phone_that_only_sits_in_a_seat_gives_it_up_to_its_owner(table):
    borrower, ada = sit(table, "Ada"), table.open(do="name", name="Ada")
    table.play("correct")
    assert readers(table, borrower, ada) == [ada]


def test_another_persons_seat_is_borrowed_until_that_turn_ends(table):
    cy = table.open(do="name", name="Cy")
    assert cy.send(do="seat", value="Ada") == 200
    table.play("correct")
    assert readers(table, cy) == [cy]
    table.play("wait 32; correct")
    assert "▾ Cy" in cy.html
    assert playing(table) == ["Ada", "Ben", "Cy"]


def test_sitting_with_a_team_joins_it(table_with):
    table = table_with(moves.PASSWORD)
    ada = table.open(do="name", name="Ada")
    for team, seat in enumerate("AB"):
        assert ada.send(do="seat", value=seat) == 200
        assert table.navigation.party.called("Ada").team == team


def test_a_device_that_is_away_is_listed_and_removing_it_sits_its_person_out(table):
    ben = table.open(do="name", name="Ben")
    ben.drop()
    ben.device.seen -= 1000
    host = table.open("host", as_host=True)
    assert f'data-do="remove" data-value="{ben.device.number}"' in host.html
    assert host.send(do="remove", value=str(ben.device.number)) == 200
    assert playing(table) == ["Ada", "Cy"]


def test_nobody_changes_seat_or_name_to_look_at_the_card_on_the_box(table):
    ben = sit(table, "Ben")
    table.play("correct")
    assert [ben.send(do="seat", value=seat) for seat in ("Ada", PASSED_ROUND, "")] == [409] * 3
    assert ben.send(do="name", name="Ada") == 409
    assert readers(table, ben) == []


def test_a_card_that_is_on_the_box_stays_there_whoever_sits_down(table):
    shown = table.play("correct")
    assert readers(table, sit(table, "Ada")) == []
    assert shown["word"] in table.play()["text"]


@pytest.mark.parametrize("message", [{"do": "seat", "value": "Ada"}, {"do": "name", "name": "Ada"}], ids=str)
def test_the_card_stays_on_the_phone_that_is_passed_round_whoever_sits_down(table, message):
    shared = sit(table, PASSED_ROUND)
    table.play("correct")
    late = table.open(**message)
    assert readers(table, shared, late) == [shared]


def test_a_phone_that_drops_out_pauses_the_game_and_its_card_goes_to_nobody(table):
    ada, shared, other = table.open(do="name", name="Ada"), sit(table, PASSED_ROUND), table.open()
    table.play("correct")
    table.run(lambda: table.hub.close(ada))
    assert table.play()["screen"] == "turn"  # it may be reloading
    ada.device.plays_until = 0  # it was not, but the box has yet to hear so
    assert other.send(do="seat", value="Ada") == other.send(do="name", name="Ada", same="yes") == 409
    assert other.send(do="name", name="Ada") == 409
    ada.drop()
    assert table.play()["screen"] == "paused"
    assert readers(table, shared, other) == []

    back = table.open(device=ada.device)
    back.send(press="resume")
    assert readers(table, back, shared, other) == [back]


def test_a_borrower_that_drops_out_keeps_the_card_from_one_who_gives_the_name(table):
    borrower, other = sit(table, "Ada"), table.open()
    table.play("correct")
    table.run(lambda: table.hub.close(borrower))
    assert (other.send(do="seat", value="Ada"), other.send(do="name", name="Ada")) == (409, 200)
    assert readers(table, other) == []
    borrower.drop()
    assert table.play()["screen"] == "paused"
    assert readers(table, other) == []


def test_removing_the_describers_phone_pauses_the_game(table):
    ada, host = sit(table, "Ada"), table.open("host", as_host=True)
    table.play("correct")
    host.send(do="remove", value=str(ada.device.number))
    assert ada.dismissal
    assert table.play()["screen"] == "paused"


def test_in_password_one_team_places_and_the_other_disputes(table_with):
    table = table_with(moves.PASSWORD)
    first, second, team_mate = sit(table, "A"), sit(table, "B"), sit(table, "A")
    table.play(moves.REVEAL)
    assert second.send(press="key 1 1") == 409
    assert first.send(press="key 1 1") == team_mate.send(press="key 1 2") == 200
    table.play("wait 1")
    assert first.send(press="key 1 1") == 409
    assert second.send(press="key 1 1") == 200
    late = table.server.shown["moment"]
    moves.expect(table.play(moves.END_TURN), screen="turn", team="B", board="AA.. .... .... ....")
    assert table.open("table").send(press="key 2 2", moment=late) == 409
    assert table.play(moves.DRY_UP)["screen"] == "verdict"


def test_a_guest_may_play_again_but_only_a_host_leaves_for_the_menu(table_with):
    table = table_with(moves.ARTICULATE)
    guest, host = table.open(), table.open("host", as_host=True)
    assert table.play(moves.WIN)["screen"] == "over"
    table.play("wait 3")
    assert guest.send(press="dispute") == guest.send(do="begin", game="timer") == 409
    assert guest.send(press="correct") == 200
    assert host.send(do="quit") == host.send(do="begin", game="timer", seconds="7") == 200
    assert table.play("wait 1; correct")["remaining"] == 6.5


@pytest.mark.parametrize(("button", "is_host"), [("correct", True), ("pass", False), ("dispute", False)])
def test_only_green_on_the_box_in_a_pause_lets_a_host_in(table, button, is_host):
    page = table.open("host", do="ask")
    assert table.open("host").send(do="ask") == 409
    assert "Let a host in?" not in table.play("correct")["text"]
    page.send(press="pause")
    assert page.send(press="correct") == 409
    assert not page.device.is_host
    assert "Let a host in?" in table.play("wait 2")["text"]
    assert table.play(button)["screen"] == "paused"
    assert (page.device.is_host, table.hub.asking) == (is_host, None)


def test_a_request_goes_with_the_device_that_is_removed(table_with):
    table = table_with()
    page = table.open("host", do="ask")
    table.open("host", as_host=True, do="remove", value=str(page.device.number))
    assert "Let a host in?" not in table.play()["text"]


def test_neither_hosts_nor_guests_pile_up(table):
    guests, here = table.hub.guests, table.open("host", as_host=True).device
    for _ in range(100):
        guests.admit(None, as_host=True)
        guests.admit(None).seen -= 1000
    assert len(guests.saved()["devices"]) <= 2 + MOST_HOSTS + MOST_DEVICES
    assert guests.find(here.token)


def test_one_device_cannot_open_pages_without_end(table):
    first = table.open()
    for _ in range(MOST_PAGES):
        table.open(device=first.device)
    assert first.dismissal
    assert len(first.device.pages) == MOST_PAGES


def test_one_guest_cannot_fill_the_box_with_names(table):
    page = table.open()
    assert [page.send(do="name", name=f"Bo {number}") for number in range(11)] == [200] * 10 + [429]


def test_an_allowance_is_for_each_sender_and_comes_back(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: now)
    allowance, now = Allowance(2, 60, "Wait."), 0
    for sender in "aab":
        allowance.take(sender)
    now = 59.9
    with pytest.raises(Refusal, match="Wait"):
        allowance.take("a")
    now = 60
    allowance.take("a")


@pytest.mark.parametrize("game", ["articulate", "password"])
def test_names_and_words_stay_text_on_every_live_page(table_with, folder, game):
    folder.write("decks/<i>.txt", "word\n" + "".join(f'<q x="{number}">{{{{x}}}}\n' for number in range(20)))
    table = table_with("", folder.write("box.yaml", ""))
    host = table.open("host", as_host=True, do="name_teams", first="<s>", second='"><s>')
    pages = [host, table.open("table"), *(table.open(do="name", name=n) for n in ('<s x="1">', "{{x}}"))]
    seen = [page.html for page in pages]
    assert host.send(do="begin", game=game, cards="<i>") == 200
    for script in ("wait 1", "correct; wait 7", "dispute; key 1 1", "wait 31", moves.PAUSE):
        table.play(script)
        seen += [page.html for page in pages]
    html = "".join(seen)
    assert all(text in html for text in ("&lt;s x=&quot;1&quot;&gt;", "&lt;q x=&quot;", "{{x}}", "&lt;i&gt;"))
    assert not any(text in html for text in ("<s>", "<s ", "<q ", 'value="<i>'))
