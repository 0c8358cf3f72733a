"""Password Express's rulebook, and the box's rulings on it."""

from random import Random

import pytest

from sandless.gamekit.piles import Pile
from sandless.games.password.rules import Round, Row, Rules, Standings, Team, deal

A, B = Team.A, Team.B
RULES = Rules(tokens_per_team=12, blank_turns=2, stars={"1": 1, "2": 2, "3": 3, "+": 2, "0": 1})
EMPTY = Round(RULES, A)
EVERY_PLACE = [(row, column) for row in range(4) for column in range(4)]


def answer(round, *places):
    for place in places:
        round = round.claim(place)
    return round


def dealt(zero_rows, seed=1):
    subjects, letters = Pile(tuple(map(str, range(16))), 16, 0), Pile(tuple("ABCDEFGHIJLMNOPR"), 16, 0)
    return deal(subjects, letters, zero_rows, Random(seed))


@pytest.fixture
def disputed():
    """Team B has disputed Team A's only token."""
    return Standings(answer(EMPTY, (0, 2)).flag(0).end_turn(empty=False))


def totals(game):
    return game.total(A), game.total(B)


def test_a_game_deals_16_subjects_and_16_letters():
    rows = dealt(zero_rows=0)
    assert len(rows) == len({row.subject for row in rows}) == len({row.letter for row in rows}) == 16


def test_a_basic_row_has_the_positions_1_2_3_and_plus():
    assert {row.positions for row in dealt(zero_rows=0)} == {("1", "2", "3", "+")}


def test_teams_alternate_turns():
    second = EMPTY.end_turn(empty=False)
    assert [EMPTY.team, second.team, second.end_turn(empty=False).team] == [A, B, A]


def test_each_answer_puts_a_token_on_a_free_position_and_one_may_take_several():
    round = answer(answer(EMPTY, (0, 0), (2, 0)).end_turn(empty=False), (0, 1))
    assert round.board == {(0, 0): A, (2, 0): A, (0, 1): B}
    assert len(round.free) == 13


def test_if_a_disputed_answer_was_valid_the_token_stays_and_the_disputing_team_loses_a_point(disputed):
    game = disputed.judge(valid=True)
    assert (game.round.board, totals(game)) == ({(0, 2): A}, (0, -1))


def test_if_it_was_not_the_token_comes_off_and_its_team_loses_a_point(disputed):
    game = disputed.judge(valid=False)
    assert (game.round.board, totals(game)) == ({}, (-1, 0))


def test_the_round_ends_when_all_16_positions_are_covered():
    round = answer(answer(EMPTY, *EVERY_PLACE[:9]).end_turn(empty=False), *EVERY_PLACE[9:15])
    assert not round.is_full
    assert answer(round, EVERY_PLACE[15]).is_full


def test_the_board_is_cleared_and_the_tokens_come_back_for_the_next_round():
    round = Standings(answer(EMPTY, (0, 0)).end_turn(empty=False)).award(B, 1).next_round().round
    assert (round.board, round.team, round.tokens_left) == ({}, A, 12)


@pytest.mark.parametrize(("a", "b", "starter"), [(3, 5, A), (5, 3, B), (0, -1, B)])
def test_the_team_with_the_lower_total_starts_the_next_round(a, b, starter):
    assert Standings(EMPTY).award(A, a).award(B, b).next_round().round.team is starter


def test_it_is_the_total_that_decides_who_starts_and_not_the_last_round():
    assert Standings(EMPTY).award(A, 9).next_round().award(B, 5).next_round().round.team is B


def test_if_level_the_team_that_went_second_starts():
    second = Standings(EMPTY.end_turn(empty=False)).next_round()
    assert (second.round.team, second.next_round().round.team) == (B, A)


@pytest.mark.parametrize(("a", "b", "leader"), [(2, 1, A), (1, 2, B), (2, 2, None), (-1, -2, A)])
def test_the_higher_total_wins(a, b, leader):
    assert Standings(EMPTY).award(A, a).next_round().award(B, b).leader is leader


def test_ruling_2_two_empty_turns_in_a_row_end_the_round():
    one = EMPTY.end_turn(empty=True)
    assert not one.is_dry
    assert one.end_turn(empty=True).is_dry
    assert not one.end_turn(empty=False).end_turn(empty=True).is_dry


@pytest.mark.parametrize(
    ("place", "stars"), [((0, 0), 1), ((0, 1), 2), ((0, 2), 3), ((0, 3), 2), ((1, 2), 1)]
)
def test_ruling_3_a_team_scores_the_stars_on_the_positions_it_holds(place, stars):
    rows = (Row("Animals", "T", ("1", "2", "3", "+")), Row("Food", "E", ("1", "2", "0", "+")))
    round = answer(EMPTY, place).end_turn(empty=False)
    assert (round.stars(A, rows), round.stars(B, rows)) == (stars, 0)


def test_ruling_5_a_disputed_token_covers_its_position_until_it_is_judged(disputed):
    assert (0, 2) not in disputed.round.free


def test_ruling_5_each_token_is_disputed_separately():
    game = Standings(answer(EMPTY, (0, 0), (1, 0), (2, 0)).flag(2).flag(0).end_turn(empty=False))
    game = game.judge(valid=False).judge(valid=True)
    assert (set(game.round.board), totals(game), game.round.to_judge) == ({(1, 0), (2, 0)}, (-1, -1), ())


def test_ruling_6_a_team_has_12_tokens_a_round():
    other_teams_turn = answer(EMPTY, *EVERY_PLACE[:7]).end_turn(empty=False)
    assert other_teams_turn.tokens_left == 12
    assert answer(other_teams_turn.end_turn(empty=True), *EVERY_PLACE[7:12]).tokens_left == 0


def test_ruling_7_a_total_can_go_below_zero():
    assert Standings(EMPTY).award(A, -1).next_round().award(A, -2).total(A) == -3


@pytest.mark.parametrize("zero_rows", range(5))
def test_ruling_8_one_position_in_each_of_zero_rows_rows_is_turned_for_the_whole_game(zero_rows):
    positions = [row.positions for row in dealt(zero_rows)]
    assert sorted(row.count("0") for row in positions[:4]) == [0] * (4 - zero_rows) + [1] * zero_rows
    assert positions == positions[:4] * 4


def test_ruling_8_any_position_may_be_the_one_turned():
    boards = (dealt(zero_rows=1, seed=seed) for seed in range(200))
    turned = {(r, c) for rows in boards for r, c in EVERY_PLACE if rows[r].positions[c] == "0"}
    assert len(turned) == 16


def test_ruling_11_a_dropped_dispute_leaves_the_token_and_costs_nobody(disputed):
    game = disputed.drop_dispute()
    assert (game.round.board, totals(game), game.round.to_judge) == ({(0, 2): A}, (0, 0), ())
