"""Entering the stars of printed cards: a held yellow repeats, and keys or a page type the number."""

import re

import pytest

from sandless.backend import Edge
from sandless.box.requests import Press, Request
from tests.moves import ARTICULATE, DRY_UP, END_TURN, PAUSE, PRINTED_PASSWORD, UNDO, expect
from tests.web.direct import open_table

TO_THE_TALLY = "correct;" + DRY_UP + "correct;"
LEGEND = "123A456B789C*0#D"


def typed(text):
    return "".join(f"key {at // 4 + 1} {at % 4 + 1};" for at in map(LEGEND.index, text))


def held(stars):
    return f"down pass; wait {0.25 * stars + 0.1}; up pass; wait 0.4;"


@pytest.fixture
def box(start):
    box = start(PRINTED_PASSWORD)
    expect(box.play(TO_THE_TALLY), screen="tally", tally=0)
    return box


def test_a_held_yellow_repeats_after_half_a_second_and_then_four_times_a_second(box):
    box.play("down pass")
    assert [box.play(f"wait {wait}")["tally"] for wait in (0.499, 0.001, 0.249, 0.001, 2)] == [1, 2, 2, 3, 11]
    expect(box.play("up pass; wait 5"), tally=11)


def test_a_stuck_yellow_stops_at_99_and_lets_the_screen_blank(box):
    expect(box.play("down pass; wait 3600"), tally=99, brightness="blank")


def test_a_held_yellow_does_not_run_on_into_the_other_teams_count(box):
    box.play("down pass; wait 0.6")
    box.tell(Request(1, Press("correct")))
    expect(box.play("wait 2"), team="B", tally=0, scores={"A": 2, "B": 0})


def test_the_yellow_that_drops_a_dispute_does_not_repeat_into_the_tally(start):
    shown = start(PRINTED_PASSWORD).play("correct; dispute;" + END_TURN + DRY_UP + "correct; hold pass")
    expect(shown, screen="tally", tally=0)


def test_yellow_does_not_repeat_at_articulates_tally(start):
    expect(start(ARTICULATE).play("correct; wait 32; hold pass"), tally=1)


@pytest.mark.parametrize(
    ("keys", "stars"),
    [*((digit, int(digit)) for digit in "0123456789"), ("14", 14), ("147", 7), ("1*7", 7), ("1A#0", 10)],
)
def test_the_keypad_types_what_is_printed_on_it(box, keys, stars):
    expect(box.play("pass;" + typed(keys) + "correct"), team="B", scores={"A": stars, "B": 0})


@pytest.mark.parametrize("between", ["pass;", "dispute;", PAUSE + "dispute;", "correct;" + UNDO + "dispute;"])
def test_after_anything_else_a_digit_begins_a_new_number(box, between):
    expect(box.play(typed("3") + between + typed("5")), tally=5)


def test_a_page_has_the_same_digits():
    with open_table(PRINTED_PASSWORD) as table:
        table.play(TO_THE_TALLY)
        for page in table.open("table"), table.open(do="seat", value="A"), table.open("host", as_host=True):
            keys = {label: key for key, label in re.findall(r'data-press="(key . .)">(\w+)<', page.html)}
            assert [page.send(press=keys[label]) for label in ("Clear", "2", "0")] == [200] * 3
            expect(table.play(), tally=20)


@pytest.mark.parametrize(
    ("enter", "presses"),
    [
        (lambda claims, stars: "pass;" * (stars - claims), 123),  # the only way that there used to be
        (lambda claims, stars: held(stars - claims), 71),
        (lambda claims, stars: held(stars - claims + 1) + "dispute;", 79),
        (lambda claims, stars: typed(str(stars)), 79),
    ],
    ids=["one by one", "held", "held too long every time", "typed"],
)
def test_the_presses_of_a_whole_game_in_which_60_stars_are_entered(start, monkeypatch, enter, presses):
    box, edges = start(PRINTED_PASSWORD), []
    post = box.backend.post
    monkeypatch.setattr(box.backend, "post", lambda event: (edges.append(event), post(event)))
    for number in range(4):
        box.play("correct;" * (number > 0) + "correct")
        box.play("correct;" * 5 + "wait 14;" + "correct;" * 6 + "wait 47; correct")
        for _ in "AB":
            claims = box.play()["tally"]
            box.play(enter(claims, 13) + "correct")
    expect(box.play(), screen="over", scores={"A": 52, "B": 52})
    assert sum(edge.down for edge in edges if isinstance(edge, Edge)) == presses
