"""With no box, the card has one holder, and a clock waits for it."""

from html import escape

import pytest

from sandless.box.requests import Press, Sender
from tests import moves
from tests.party.evening import Evening

PASS_IT = "Pass this phone to Ada"


@pytest.fixture
def table(table_with, folder):
    settings = folder.write("box.yaml", "articulate: {names: [Ada, Ben, Cy]}")
    return table_with(moves.DEALT_ARTICULATE, settings, has_box=False)


def phone(table, name):
    return table.open(do="name", name=name)


def has_card(table, page):
    return f">{escape(table.play()['word'])}<" in page.html


def tap(page, label):
    page.table.play("wait 1")
    return page.tap(label)


def test_the_green_button_deals_the_boxs_cards_only_where_there_is_no_box(table_with):
    for has_box, cards in (False, "box"), (True, "printed"):
        host = table_with(has_box=has_box).open("host", as_host=True)
        form = host.html.partition('data-game="articulate"')[2].partition("</form>")[0]
        assert f'value="{cards}" checked' in form
        assert form.count(" checked") == 1


def test_a_clock_waits_until_a_phone_is_lent_and_the_loan_ends_with_the_turn(table):
    ben, cy, tv = phone(table, "Ben"), phone(table, "Cy"), table.open("table")
    assert PASS_IT in tv.buttons()["Start"].why_grey
    assert tv.send(press="correct") == 409
    assert tap(ben, PASS_IT) == 200
    assert cy.send(do="lend") == tv.send(press="correct") == 409
    assert "Ben lent a phone to Ada." in tv.html
    assert PASS_IT in ben.html
    assert tap(ben, "Start") == 200
    assert [has_card(table, page) for page in (ben, cy, tv)] == [True, False, False]
    table.play("wait 32; correct")
    assert "It&#x27;s your turn" in ben.html
    assert [person.name for person in table.navigation.party.playing] == ["Ada", "Ben", "Cy"]


def test_a_phone_with_no_name_or_seat_can_be_lent_and_taken_back(table):
    stranger = table.open()
    assert tap(stranger, PASS_IT) == tap(stranger, "Take it back") == 200
    assert "take your seat" in stranger.html
    assert tap(stranger, PASS_IT) == tap(stranger, "Start") == 200
    assert has_card(table, stranger)


def test_a_programs_press_starts_the_clock_card_or_no_card(table):
    table.run(lambda: table.server.request(Press("correct"), Sender()))
    assert table.play()["screen"] == "turn"
    ben, ada = phone(table, "Ben"), phone(table, "Ada")
    assert (has_card(table, ada), has_card(table, ben)) == (True, False)


def test_printed_cards_need_no_phone(table_with):
    table = table_with(moves.ARTICULATE, has_box=False)
    assert table.open("table").send(press="correct") == 200


def test_the_card_stays_with_its_phone_whoever_takes_the_seat_in_a_pause(table):
    ada, ben = table.open(do="seat", value="Ada"), phone(table, "Ben")
    tap(ada, "Start")
    ben.send(press="pause")
    assert ben.send(do="seat", value="Ada") == 409
    assert ada.send(do="seat", value="") == ben.send(do="seat", value="Ada") == 200
    assert tap(ben, "Resume") == 200
    assert (has_card(table, ada), has_card(table, ben)) == (True, False)


@pytest.mark.parametrize("lends", [{"do": "lend"}, {"do": "seat", "value": "Ada"}], ids=str)
def test_after_a_drop_out_even_the_passed_round_phone_must_be_passed_first(table, lends):
    ada, shared, tv = phone(table, "Ada"), table.open(do="seat", value="*"), table.open("table")
    tap(ada, "Start")
    ada.drop()
    assert shared.send(press="resume") == 409
    assert PASS_IT in shared.answer
    assert shared.send(**lends) == 200
    assert PASS_IT in shared.html
    assert tv.send(press="resume") == shared.tap("Resume") == 409
    assert tap(shared, "Resume") == 200
    assert has_card(table, shared)


def test_a_restart_leaves_the_card_on_the_phone_that_was_lent(tmp_path):
    with Evening(tmp_path, has_box=False) as evening:
        evening.do("join", name="Ada")
        ben, shared = evening.phones("Ben", "Cy")
        evening.do("begin", game="articulate", cards="box")
        tap(ben, PASS_IT)
        shared.send(do="seat", value="*")
        tap(ben, "Start")
        evening.restart()
        assert tap(shared, "Resume") == 200
        assert (has_card(evening.table, ben), has_card(evening.table, shared)) == (True, False)


def test_a_pause_shows_the_score_the_describer_the_time_and_how_to_join(table):
    ada, tv = phone(table, "Ada"), table.open("table")
    tap(ada, "Start")
    table.play("wait 7.5")
    ada.send(press="pause")
    for page in ada, tv:
        assert all(
            text in page.html
            for text in ("<b>0</b> of <b>12</b>", "Ada&#x27;s turn, with 23 s", 'class="qr"')
        )


def test_the_last_card_is_hidden_until_the_tally(table):
    ada, tv = phone(table, "Ada"), table.open("table")
    table.play("correct; dispute; correct")
    word = escape(table.play()["word"])
    for script, screen in ("wait 29", "buzzer"), ("wait 2", "verdict"):
        assert table.play(script)["screen"] == screen
        assert word not in tv.html + str(table.server.shown)
    assert table.play("correct")["screen"] == "tally"
    assert word in tv.html
    assert word in ada.html
