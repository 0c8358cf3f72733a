"""Articulate Express's rulebook, and the box's rulings on it."""

import pytest

from sandless.games.articulate.rules import Progress, Rules, Turn

COLOURS = ("green", "cyan", "orange", "blue", "yellow", "red")
STANDARD = {4: (8, 18, 30), 5: (10, 23, 38), 6: (12, 28, 50), 7: (14, 33, 58), 8: (16, 38, 66)}
RULES = Rules(STANDARD, COLOURS, passes_per_turn=1)


def play_round(game, words):
    """The first describer gets all the words."""
    game = game.move(words)
    while not game.round_is_played:
        game = game.move(0)
    return game.close_round()


def test_the_piece_begins_on_start_which_is_space_0_and_green():
    game = Progress(RULES, players=4)
    assert (game.round, game.space, game.colour) == (1, 0, "green")


def test_the_piece_moves_one_space_for_each_entry_guessed():
    assert Progress(RULES, 4).move(3).move(0).move(4).space == 7


@pytest.mark.parametrize(
    ("players", "describers"),
    [
        (2, [1, 2, 1, 2, 1, 2]),
        (3, [1, 2, 3, 1, 2, 3]),
        (4, [1, 2, 3, 4]),
        (5, [1, 2, 3, 4, 5]),
        (6, [1, 2, 3, 4, 5, 6]),
        (7, [1, 2, 3, 4, 5, 6, 7]),
        (8, [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_a_round_is_a_turn_each_but_two_players_take_three_and_three_take_two(players, describers):
    game, order = Progress(RULES, players), []
    while not game.round_is_played:
        order.append(game.describer)
        game = game.move(1)
    assert order == describers


@pytest.mark.parametrize("players", [2, 3, 6])
def test_two_and_three_players_use_the_column_for_six(players):
    assert [*Progress(RULES, players).targets] == [12, 28, 50]


@pytest.mark.parametrize(("words", "passed"), [(7, False), (8, True), (9, True)])
def test_a_round_is_passed_on_its_target_or_beyond(words, passed):
    assert play_round(Progress(RULES, 4), words).scores[-1].passed is passed


def test_any_surplus_is_kept():
    game = play_round(Progress(RULES, 4), 11).next_round()
    assert (game.round, game.space, game.target) == (2, 11, 18)


def test_failing_round_1_sends_the_piece_to_start_to_play_it_again():
    game = play_round(Progress(RULES, 4), 7).next_round()
    assert (game.round, game.space, game.target) == (1, 0, 8)


def test_failing_round_2_sends_the_piece_to_round_1s_target_and_not_to_where_it_began():
    second = play_round(Progress(RULES, 4), 11).next_round()
    game = play_round(second, 6).next_round()
    assert (game.round, game.space, game.target) == (2, 8, 18)


def test_ruling_2_every_turn_is_played_even_once_the_target_is_reached():
    game = Progress(RULES, 4).move(30).move(0).move(0)
    assert not game.round_is_played
    assert game.move(0).round_is_played


@pytest.mark.parametrize("words", [0, 10], ids=["retry", "next round"])
def test_ruling_3_player_1_opens_every_round_and_retry(words):
    assert play_round(Progress(RULES, 5), words).next_round().describer == 1


def test_ruling_4_rounds_1_and_2_may_be_retried_without_limit():
    game = Progress(RULES, 4)
    for words in [0] * 50 + [8] + [0] * 50 + [10]:
        game = play_round(game, words).next_round()
    assert game.round == 3
    assert game.scores == ((8, 8, 51), (18, 18, 51))


@pytest.mark.parametrize(
    ("space", "colour"),
    [(1, "cyan"), (2, "orange"), (3, "blue"), (4, "yellow"), (5, "red"), (6, "green"), (83, "red")],
)
def test_ruling_5_the_colours_repeat_along_the_board(space, colour):
    assert Progress(RULES, 4).move(space).colour == colour


def test_ruling_6_a_turn_has_one_free_pass():
    passed = Turn().guess().skip()
    assert (Turn().passes_left(1), passed.passes_left(1), passed.words) == (1, 0, 1)


def test_ruling_7_a_disputed_entry_counts_if_valid_and_costs_nothing_if_not():
    turn = Turn().guess().dispute()
    assert (turn.words, turn.judge(valid=True).words, turn.judge(valid=False).words) == (1, 2, 1)


def test_disputed_entries_are_judged_in_the_order_played():
    turn = Turn().dispute().guess().dispute().set_aside(3)
    assert (turn.to_judge, turn.judge(valid=True).to_judge) == ((0, 2, 3), (2, 3))
