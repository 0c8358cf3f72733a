"""Each of the rules' settings changes play."""

import pytest

from tests.moves import (
    ARTICULATE,
    DEALT_ARTICULATE,
    DRY_UP,
    END_TURN,
    PASSWORD,
    REVEAL,
    expect,
    keys,
    turn,
)


@pytest.mark.parametrize("game", ["articulate", "password", "timer"])
def test_turn_seconds_sets_the_clock(start, game):
    box = start(f"--game {game} --cards printed", f"{game}: {{turn_seconds: 7.5}}")
    expect(box.play("correct"), remaining=7)
    expect(box.play("wait 7"), screen="buzzer")


@pytest.mark.parametrize(("passes", "allowed"), [(0, 0), (2, 2), (7, 7), ("Unlimited", 10)])
def test_passes_per_turn_limits_passing(start, passes, allowed):
    box = start(ARTICULATE, f"articulate: {{passes_per_turn: {passes}}}")
    box.play("correct")
    expect(box.play("pass;" * 10), sounds=["pass"] * allowed + ["refused"] * (10 - allowed))


def test_colours_repeat_along_the_board(start):
    box = start(ARTICULATE, "articulate: {colours: [green, Red, red, blue]}")
    assert [box.play(turn(1))["colour"] for _ in range(4)] == ["red", "red", "blue", "green"]


@pytest.mark.parametrize(("flags", "target"), [("--players 2", 3), ("--players 6", 3), ("--players 5", 10)])
def test_one_entry_of_targets_changes_only_the_players_who_use_it(start, flags, target):
    box = start(f"{ARTICULATE} {flags}", "articulate: {targets: {standard: {6: [3, 4, 5]}}}")
    expect(box.play(), target=target)


def test_own_targets_decide_the_round(start):
    box = start(ARTICULATE, "articulate: {targets: {standard: {4: [1, 2, 3]}}}")
    expect(box.play(turn(1) + turn(0) * 3 + "correct"), round=2, target=2)


def test_the_spaces_colour_picks_the_category_and_one_that_runs_out_is_reshuffled(start, tmp_path):
    (tmp_path / "words.csv").write_text("Pets,Tools\nCat,Saw\nDog,Axe\n")
    rules = "articulate: {colours: [green, red], categories: {green: Pets, red: Tools}, deck: words.csv}"
    box = start(DEALT_ARTICULATE, rules)
    assert {box.play("correct")["word"] for _ in range(6)} == {"Cat", "Dog"}
    box.play("wait 32; correct")
    assert {box.play("correct")["word"] for _ in range(6)} == {"Saw", "Axe"}


def test_naming_the_players_sets_their_number(start):
    shown = start(ARTICULATE, "articulate: {names: [Ada, Ben, Cy]}").play(turn(0))
    expect(shown, describer=2, target=12)
    assert any("Ben" in text for text in shown["text"])


def test_tokens_per_team_limits_keys_and_claims(start):
    box = start(PASSWORD, "password: {tokens_per_team: 2}")
    expect(box.play(REVEAL + keys(0, 1, 2)), board="AA.. .... .... ....")
    expect(box.play("correct"), sounds=["refused"])


@pytest.mark.parametrize("blank_turns", [1, 4])
def test_blank_turns_end_the_round(start, blank_turns):
    box = start(PASSWORD, f"password: {{blank_turns: {blank_turns}}}")
    expect(box.play(REVEAL + END_TURN * (blank_turns - 1)), screen="turn")
    expect(box.play(END_TURN), screen="round")


@pytest.mark.parametrize("zero_rows", [0, 1, 4])
def test_zero_rows_sets_how_many_positions_only_the_advanced_game_turns_over(start, zero_rows):
    for level, zeros in ("basic", 0), ("advanced", zero_rows):
        rows = start(f"{PASSWORD} --level {level}", f"password: {{zero_rows: {zero_rows}}}").play()["rows"]
        assert sum(row["positions"].count("0") for row in rows) == zeros


def test_stars_set_what_a_position_scores(start):
    box = start(PASSWORD, 'password: {stars: {1: 10, "+": 0}}')
    expect(box.play(REVEAL + keys(0, 1, 3) + END_TURN + DRY_UP), scores={"A": 12, "B": 0})
