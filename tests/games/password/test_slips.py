"""A red that comes too late, a token that was missed, and a round in which nobody pressed green."""

import re

import pytest

from sandless.box.requests import MakeCorrection, Press, Request, Sender
from tests.moves import (
    DRY_UP,
    END_TURN,
    PASSWORD,
    PAUSE,
    PRINTED_PASSWORD,
    REVEAL,
    UNDO,
    choose,
    expect,
    keys,
)
from tests.web.direct import open_table

TO_TEAM_B = "correct; wait 13; correct; wait 2.5;"  # the instant that its turn begins


def add(box, value):
    box.tell(Request(1, MakeCorrection("add", value)))
    return box.play()


def offered(box):
    return [
        value for each in box.state.navigation.corrections if each.key == "add" for value, _ in each.answers
    ]


@pytest.mark.parametrize(
    ("then", "sound"),
    [("wait 0.2", "refused"), ("wait 1.999", "refused"), ("wait 2", "dispute"), ("correct", "dispute")],
)
@pytest.mark.parametrize("sender", [None, Sender()], ids=["button", "program"])
def test_ruling_16_a_red_in_the_first_2_seconds_of_a_turn_with_no_claim_is_refused(
    start, then, sound, sender
):
    box = start(PRINTED_PASSWORD)
    expect(box.play(TO_TEAM_B + then), screen="turn", team="B")
    box.tell(Request(1, Press("dispute"), sender)) if sender else box.play("dispute")
    assert box.state.navigation.match.play.round.disputes_this_turn == (sound == "dispute")


def test_that_red_sounds_refused_but_not_in_the_turn_that_opens_a_round(start):
    box = start(PRINTED_PASSWORD)
    expect(box.play("correct; dispute"), sounds=["start", "dispute"])
    expect(box.play(END_TURN + "dispute"), sounds=["pass", "start", "refused"])


def test_ruling_11_the_tally_after_a_full_board_ignores_red_for_a_second(start):
    box = start(PRINTED_PASSWORD)
    expect(
        box.play("correct;" * 13 + END_TURN + "correct;" * 4 + "wait 1; dispute"), screen="tally", tally=12
    )
    expect(box.play("wait 0.5; dispute"), tally=11)


@pytest.fixture
def box(start):
    box = start(PASSWORD)
    box.play(REVEAL)
    return box


def test_ruling_17_the_pause_menu_adds_a_missed_token_and_gives_no_time_back(box):
    expect(box.play("correct; wait 16; correct;" + PAUSE), team="B", board="A... .... .... ....")
    expect(choose(box, "Add a token"), selected="Row 1, 2: Team A")
    expect(box.play("correct"), screen="paused", board="AA.. .... .... ....")
    expect(box.play("dispute"), screen="ready", team="B")
    expect(box.play(UNDO), board="A... .... .... ....")


def test_a_token_added_in_its_own_turn_can_be_disputed(box):
    add(box, "2 2 A")
    expect(box.play("wait 1; key 2 2;" + END_TURN + DRY_UP), screen="verdict", team="A")


def test_a_turn_that_is_given_its_token_was_not_empty(box):
    box.play(END_TURN)
    add(box, "1 1 A")
    expect(box.play(END_TURN), screen="turn", team="A")


def test_the_cursor_leaves_a_place_that_is_filled(box):
    expect(box.play("correct; wait 16"), cursor=[1, 1])
    expect(add(box, "1 1 A"), screen="place", cursor=[1, 2])


def test_only_a_team_with_a_token_in_hand_is_offered_and_the_last_place_ends_the_round(box):
    box.play(keys(*range(12)) + END_TURN + keys(12, 13, 14))
    assert offered(box) == ["4 4 B"]
    expect(add(box, "4 4 B"), screen="buzzer")
    assert offered(box) == []
    expect(box.play("wait 2"), screen="round", scores={"A": 24, "B": 8})


def test_the_last_place_ends_the_round_between_turns_too(box):
    box.play(keys(*range(8)) + END_TURN + keys(*range(8, 14)) + "correct;" + END_TURN + "correct")
    expect(add(box, "4 4 B"), screen="round")


@pytest.mark.parametrize(
    ("flags", "script"), [(PASSWORD, ""), (PASSWORD, "correct"), (PRINTED_PASSWORD, "correct")]
)
def test_there_is_nothing_to_add_before_the_first_turn_or_with_printed_cards(start, flags, script):
    box = start(flags)
    box.play(script)
    assert offered(box) == []


def test_of_the_pages_only_the_hosts_can_add_one():
    with open_table(PASSWORD) as table:
        table.play(REVEAL)
        pages = table.open(do="seat", value="A"), table.open("host", as_host=True)
        assert ["Add a token" in page.html for page in pages] == [False, True]
        assert [page.send(do="answer", key="add", value="1 1 A") for page in pages] == [409, 200]


@pytest.mark.parametrize("claims", [0, 1])
def test_a_round_with_no_claims_says_so_and_each_example_has_its_row_and_position(claims):
    with open_table(PASSWORD) as table:
        tv, shown = table.open("table"), table.play(REVEAL + (keys(0) + END_TURN) * claims + DRY_UP)
        assert ("Nobody claimed with green" in shown["text"], "Nobody claimed" in tv.html) == (
            not claims,
        ) * 2
        examples = re.findall(r"Row (\d), (.): (.+)", "\n".join(shown["text"]))
        assert len(examples) == 2
        for number, position, answer in examples:
            row = shown["rows"][int(number) - 1]
            assert row["examples"][row["positions"].index(position)] == answer
