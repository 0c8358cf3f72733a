"""Lifting a token, scoring on the cards, the length of the reveal, and the teams' names."""

import pytest

from sandless.box.requests import Request, SetParty
from sandless.games.password.board import short_subjects
from sandless.games.password.names import marks, short_names
from sandless.screens.typeset import Area
from sandless.store import history
from tests.moves import DRY_UP, END_TURN, PASSWORD, PAUSE, REVEAL, choose, expect, keys

BY_CARDS = f"{PASSWORD} --cards printed --scoring cards"


def test_one_token_is_lifted_and_the_later_ones_and_the_clock_stay(start):
    box = start(PASSWORD)
    before = box.play(REVEAL + keys(0, 1) + END_TURN + keys(4) + PAUSE)
    choose(box, "Lift a token")
    expect(choose(box, "Row 1, 1: Team A"), board=".A.. B... .... ....", remaining=before["remaining"])
    expect(box.play("correct;" + keys(0)), board="BA.. B... .... ....")


def test_a_lifted_token_takes_its_dispute_with_it(start):
    box = start(PASSWORD)
    box.play(REVEAL + keys(0) + "dispute;" + END_TURN + PAUSE)
    choose(box, "Lift a token")
    expect(box.play("correct; correct;" + DRY_UP), screen="round", scores={"A": 0, "B": 0})


def test_scoring_on_the_cards_asks_for_no_verdict_or_tally_and_has_no_result(start, tmp_path):
    box = start(BY_CARDS, state=tmp_path)
    one_round = "correct; correct; dispute;" + END_TURN + DRY_UP + "correct;"
    for _ in range(3):
        expect(box.play(one_round), screen="round")
        box.play("correct")
    expect(box.play(one_round), screen="over", result=None)
    assert history.read(tmp_path) == []
    expect(box.play("wait 2; correct;" + one_round), screen="round")


def test_yellow_on_round_swaps_who_starts_only_when_the_box_has_no_totals(start):
    box = start(BY_CARDS)
    expect(box.play("correct;" + DRY_UP + "correct"), screen="round", team="B")
    expect(box.play("pass; correct"), screen="ready", team="A")
    expect(start(PASSWORD).play(REVEAL + DRY_UP + "pass"), screen="round", team="B")


@pytest.mark.parametrize(("seconds", "screen"), [(0, "turn"), (0.1, "turn"), (1.5, "reveal")])
def test_the_length_of_the_reveal_is_a_house_rule(start, seconds, screen):
    shown = start(PASSWORD, f"password: {{reveal_seconds: {seconds}}}").play("correct")
    expect(shown, screen=screen, remaining=14.5 + 4 * seconds if screen == "turn" else None)


@pytest.mark.parametrize("zeros", [0, 2, 4])
def test_the_number_of_zeros_is_an_option(start, zeros):
    rows = start(f"{PASSWORD} --level advanced --zeros {zeros}").play()["rows"]
    assert sum("0" in row["positions"] for row in rows) == zeros


def test_the_party_names_the_teams_and_the_result_has_their_players(start):
    box = start()
    box.tell(Request(0, SetParty((), ("Al", "Bo", "Cy"), ("Al", "Cy"), ("Owls", "Cats"))))
    box.play(
        "pass; correct; correct;" + REVEAL + keys(0) + END_TURN + DRY_UP + ("correct;" + REVEAL + DRY_UP) * 3
    )
    assert "Tonight: Owls 1, Cats 0" in box.play()["text"]
    players = box.state.navigation.match.play.result.players
    assert [(each["name"], each["team"], each["won"]) for each in players] == [
        ("Bo", "Owls", True),
        ("Al", "Cats", False),
        ("Cy", "Cats", False),
    ]


@pytest.mark.parametrize(
    ("names", "short", "letters"),
    [
        (("Team A", "Team B"), ["A", "B"], "AB"),
        (("Girls", "Boys"), ["Girls", "Boys"], "GB"),
        (("Les Quizerables", "The Owls"), ["Quizerables", "Owls"], "QO"),
        (("Mums", "Men"), ["A:Mums", "B:Men"], "AB"),
    ],
)
def test_a_teams_short_name_tells_it_apart_and_is_a_key_to_its_tokens(names, short, letters):
    assert (short_names(names, has_tokens=True), marks(names)) == (short, list(letters))


def test_a_long_subject_keeps_what_tells_it_from_the_other_rows():
    verbs = "eat", "find", "hear", "wear"
    subjects = tuple(f"Things that you might {verb} at the seaside" for verb in verbs)
    assert short_subjects(subjects, Area(0, 0, 70, 10)) == [f"...{verb}..." for verb in verbs]


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("correct", "End turn"),
        ("correct;" + DRY_UP, "Round over"),
        ("correct;" + DRY_UP + "correct", "Other team starts"),
    ],
)
def test_the_oled_draws_the_label_that_the_play_gives(start, script, label):
    box = start(BY_CARDS)
    assert label in box.play(script)["text"]
    assert label in [each.text for each in box.state.navigation.match.labels.values()]


@pytest.mark.parametrize("names", ["Owls, Cats", "Ảnh, Ants", "小明, 大明", "Mia 🎉, Mia 🐱"])
def test_the_teams_tokens_differ_on_the_oled_whatever_letters_their_names_have(start, names):
    box = start(PASSWORD, f"password: {{names: [{names}]}}")
    shown = box.play(REVEAL + keys(0) + END_TURN + keys(1))
    first_open = shown["text"].index("3")
    first, second = shown["text"][first_open - 2 : first_open]
    assert first != second
