"""Articulate Express on three buttons, with the shipped settings."""

from pathlib import Path

import pytest

from tests.moves import ARTICULATE, DEALT_ARTICULATE, TO_ROUND_3, UNDO, WIN, expect, round_of, turn

RULEBOOK = {
    (4,): {"standard": (8, 18, 30), "harder": (9, 21, 35), "difficult": (10, 24, 41)},
    (5,): {"standard": (10, 23, 38), "harder": (10, 25, 44), "difficult": (12, 30, 50)},
    (2, 3, 6): {"standard": (12, 28, 50), "harder": (13, 31, 56), "difficult": (15, 37, 61)},
    (7,): {"standard": (14, 33, 58), "harder": (17, 37, 65), "difficult": (17, 42, 71)},
    (8,): {"standard": (16, 38, 66), "harder": (16, 43, 74), "difficult": (21, 48, 83)},
}
TEAMS = [
    (players, level, targets)
    for sizes, levels in RULEBOOK.items()
    for players in sizes
    for level, targets in levels.items()
]


@pytest.mark.parametrize(("players", "level", "targets"), TEAMS)
def test_every_team_size_and_level_wins_by_reaching_the_rulebooks_targets(start, players, level, targets):
    box, space = start(f"{ARTICULATE} --players {players} --level {level}"), 0
    for number, target in enumerate(targets, 1):
        expect(box.play(), screen="ready", round=number, describer=1, space=space, target=target)
        shown = box.play(round_of(target - space, turns=players if players > 3 else 6))
        expect(shown, screen="round" if number < 3 else "over", round=number, space=target)
        box.play("correct")
        space = target
    assert shown["result"] == "won"


def test_a_game_opens_on_ready_for_four_players_at_the_standard_level_with_printed_cards(start):
    box = start(ARTICULATE)
    expect(box.play(), screen="ready", describer=1, space=0, colour="green", target=8, remaining=None)
    expect(box.play("correct"), screen="turn", word=None, sounds=["start"])


def test_only_correct_starts_a_turn(start):
    expect(start(ARTICULATE).play("pass; dispute; key 1 1; wait 60"), screen="ready", sounds=[])


def test_a_turn_lasts_30_seconds_and_play_stops_the_instant_time_is_up(start):
    box = start(ARTICULATE)
    expect(box.play("correct; wait 29.499999"), screen="turn", remaining=0.000001)
    expect(box.play("wait 0.000001"), screen="buzzer", remaining=None)
    expect(box.play("correct; pass"), screen="buzzer", words=0)


def test_the_colour_under_the_piece_holds_for_the_whole_turn_and_the_piece_moves_on_the_tally(start):
    box = start(ARTICULATE)
    expect(box.play("correct; correct; correct"), colour="green", space=0, words=2)
    expect(box.play("wait 32"), screen="tally", tally=2, colour="green", space=0)
    expect(box.play("correct"), screen="ready", describer=2, colour="orange", space=2, words=0, tally=None)


def test_ruling_6_the_second_pass_of_a_turn_is_refused_and_the_next_turn_has_its_own(start):
    box = start(DEALT_ARTICULATE)
    word = box.play("correct; pass")["word"]
    expect(box.play("pass"), sounds=["refused"], word=word, words=0)
    expect(box.play("wait 32"), tally=0)
    expect(box.play("correct; correct; pass"), sounds=["start", "pass"])


def test_each_button_ends_the_card_in_play_and_brings_the_next(start):
    box = start(DEALT_ARTICULATE)
    shown = [box.play(press) for press in ("correct", "correct", "pass", "dispute")]
    assert [each["sounds"] for each in shown] == [["start"], ["correct"], ["pass"], ["dispute"]]
    assert len({each["word"] for each in shown}) == 4
    assert all(each["word"] in each["text"] for each in shown)


def test_the_card_in_play_at_the_buzzer_is_not_dealt_to_the_next_describer(start):
    box = start(DEALT_ARTICULATE)
    word = box.play("correct")["word"]
    expect(box.play("wait 30"), screen="buzzer", word=None)
    assert box.play("wait 2; correct; correct")["word"] not in (word, None)


def test_each_dispute_gets_a_verdict_in_the_order_played_and_valid_ones_join_the_tally(start):
    box = start(DEALT_ARTICULATE)
    first = box.play("correct")["word"]
    second = box.play("dispute; correct")["word"]
    assert first in box.play("wait 1; dispute; wait 32")["text"]
    assert second in box.play("correct")["text"]
    expect(box.play("pass"), screen="verdict")
    expect(box.play("dispute"), screen="tally", tally=2, words=1)


def test_in_the_buzzer_dispute_takes_the_card_that_was_in_play_once(start):
    box = start(DEALT_ARTICULATE)
    word = box.play("correct; wait 29")["word"]
    assert word in box.play("wait 0.6; dispute; dispute; wait 2")["text"]
    expect(box.play("correct"), screen="tally", tally=1)


def test_a_tally_is_mended_by_pass_and_dispute_but_not_below_0(start):
    box = start(ARTICULATE)
    expect(box.play("correct; correct; wait 32; pass; pass"), tally=3)
    expect(box.play("dispute;" * 5 + "key 1 1"), tally=0)
    expect(box.play("pass; pass; correct"), space=2)


@pytest.mark.parametrize(
    ("rounds", "before", "after"),
    [
        (round_of(7), (1, 7), (1, 0)),
        (round_of(11), (1, 11), (2, 11)),
        (round_of(11) + "correct;" + round_of(6), (2, 17), (2, 8)),
    ],
    ids=["round 1 failed", "round 1 passed", "round 2 failed"],
)
def test_leaving_the_round_screen_starts_the_next_round_or_sends_the_piece_back(start, rounds, before, after):
    box = start(ARTICULATE)
    expect(box.play(rounds + "pass; dispute"), screen="round", round=before[0], space=before[1])
    expect(box.play("correct"), screen="ready", describer=1, round=after[0], space=after[1])


@pytest.mark.parametrize(("words", "result", "sound"), [(12, "won", "win"), (11, "lost", "lose")])
def test_round_3_is_played_once_and_decides_the_game(start, words, result, sound):
    box = start(ARTICULATE)
    expect(box.play(TO_ROUND_3 + turn(words) + turn(0) * 2 + "correct; wait 32"), result=None)
    expect(box.play("correct"), screen="over", round=3, result=result, sounds=[sound])


def test_correct_on_over_plays_again_with_the_same_options(start):
    box = start(f"{DEALT_ARTICULATE} --level harder --seconds 20")
    expect(box.play((round_of(12) + "correct;") * 3 + "wait 2; pass"), screen="over")
    expect(box.play("correct"), screen="ready", round=1, space=0, target=9, result=None)
    shown = box.play("correct")
    assert (shown["remaining"], bool(shown["word"])) == (19.5, True)


def test_dispute_on_over_goes_to_the_menu(start):
    expect(start(ARTICULATE).play(WIN + "wait 2; dispute"), screen="menu", game=None, round=None, result=None)


def test_a_score_becomes_the_best_if_it_is_the_first_or_beats_the_best_which_is_a_record(start):
    box, records, bests = start(ARTICULATE), [], []
    for last_round in (12, 12, 13, 5):
        box.play(TO_ROUND_3 + round_of(last_round))
        navigation = box.state.navigation
        records.append(navigation.records.is_record(navigation.match.ending))
        box.play("wait 2; correct; correct;" + UNDO + "dispute")  # a result stands once a turn has begun
        bests += box.state.navigation.records.bests.values()
    assert (records, bests) == ([False, False, True, False], [30, 30, 31, 31])


def test_the_manual_prints_the_rulebooks_targets():
    manual = (Path(__file__).parents[3] / "docs" / "articulate.md").read_text(encoding="utf-8")
    for sizes, levels in RULEBOOK.items():
        cells = " | ".join(", ".join(map(str, targets)) for targets in levels.values())
        assert f"{sizes[-1]} | {cells} |" in manual
