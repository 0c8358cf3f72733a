"""Fishbowl's rules, sentence by sentence, on the box alone."""

from collections import Counter

import pytest

from sandless.assembly import load_settings
from sandless.files.mistakes import Mistake
from sandless.games.fishbowl.rules import Bowl
from tests.moves import PAUSE, UNDO, expect

FISHBOWL = "--game fishbowl"
THREE = f"{FISHBOWL} --words 3"
BUZZ = "wait 47;"
NAMES = "articulate: {names: [Ann, Ben, Cy, Dee, Eve]}"  # Ben and Dee are Team A


def greens(count):
    return "correct;" * count


def recapped(shown):
    return [each["word"] for each in shown["recap"]]


def describer(box):
    return box.state.navigation.match.play.reader


def test_it_begins_with_two_teams_thirty_words_and_45_seconds(start):
    box = start(FISHBOWL)
    shown = box.play()
    expect(shown, screen="ready", round=1, team="A", scores={"A": 0, "B": 0}, left=30, word=None, recap=None)
    assert shown.keys() - start("--game timer").play().keys() == {"team", "scores", "left", "word", "recap"}
    expect(box.play("correct"), screen="turn", remaining=44.5, sounds=["start"])


@pytest.mark.parametrize("flag", ["--teams 1", "--teams 7", "--words 0", "--words 2.5", "--cards printed"])
def test_a_flag_out_of_range_is_refused_by_name(start, flag):
    with pytest.raises(Mistake, match=flag.split()[0]):
        start(f"{FISHBOWL} {flag}")


def test_green_is_a_point_and_the_word_leaves_the_bowl(start):
    box = start(FISHBOWL)
    words = [box.play("correct")["word"] for _ in range(30)]
    expect(box.play(), scores={"A": 29, "B": 0}, left=1, recap=None)
    assert len(set(words)) == 30
    assert recapped(box.play("correct")) == words


def test_yellow_puts_the_word_back_once_a_turn(start):
    box = start(THREE)
    first = box.play("correct")["word"]
    second = box.play("pass")
    expect(second, left=3, sounds=["pass"])
    assert second["word"] != first
    expect(box.play("pass"), word=second["word"], sounds=["refused"])
    assert first in recapped(box.play(greens(3)))


@pytest.mark.parametrize(("passes", "counted"), [("0", 0), ("2", 2), ("unlimited", 5)])
def test_the_flag_sets_how_many_passes_a_turn_has(start, passes, counted):
    shown = start(f"{FISHBOWL} --passes {passes}").play("correct;" + "pass;" * 5)
    assert shown["sounds"].count("pass") == counted


@pytest.mark.parametrize("first", ["correct", "dispute"])
def test_yellow_on_the_last_word_is_refused_and_costs_no_pass(start, first):
    box = start(f"{FISHBOWL} --words 2")
    last = box.play(f"correct; {first}")["word"]
    expect(box.play("pass"), word=last, sounds=["refused"])
    assert box.state.navigation.match.play.turn.passes == 0


def test_the_word_in_play_at_the_buzzer_goes_back_and_there_is_no_tally(start):
    box = start(THREE)
    won, last = box.play("correct")["word"], box.play("correct")["word"]
    shown = box.play("wait 44")
    expect(shown, screen="buzzer", word=None, recap=[{"word": won, "outcome": "guessed"}])
    assert last not in shown["text"]
    expect(box.play("correct; dispute; wait 2"), screen="ready", team="B", left=2, scores={"A": 1, "B": 0})
    assert last in recapped(box.play(greens(3)))


@pytest.mark.parametrize(("verdict", "points"), [("correct", 1), ("dispute", 0)])
def test_red_sets_a_word_aside_for_a_verdict_after_the_buzzer(start, verdict, points):
    box = start(THREE)
    word = box.play("correct")["word"]
    assert word not in {box.play("dispute")["word"], box.play("pass")["word"]}
    shown = box.play(BUZZ)
    expect(shown, screen="verdict", team="A", left=3, recap=[])
    assert word in shown["text"]
    recap = [{"word": word, "outcome": "valid"}] * points
    expect(
        box.play(verdict),
        screen="ready",
        team="B",
        scores={"A": points, "B": 0},
        left=3 - points,
        recap=recap,
    )


def test_the_clock_stops_for_a_verdict_when_the_bowl_is_otherwise_empty(start):
    box = start(THREE)
    expect(box.play("correct; dispute; correct; correct"), screen="verdict", remaining=None, left=1)
    expect(box.play("wait 100; correct"), screen="round", team="A", scores={"A": 3, "B": 0})
    expect(box.play("correct; correct"), screen="turn", round=2, remaining=43)


def test_an_invalid_word_before_the_buzzer_ends_the_turn_once_the_rest_are_judged(start):
    box = start(THREE)
    expect(box.play("correct; correct; dispute; dispute; dispute"), screen="verdict")
    expect(box.play("correct"), screen="ready", round=1, team="B", left=1, scores={"A": 2, "B": 0})
    expect(box.play("correct"), remaining=44.5)


def test_a_double_press_on_the_last_word_gives_no_verdict(start):
    box = start(f"{FISHBOWL} --words 1")
    expect(box.play("correct;" + "down dispute; wait 0.05; up dispute; wait 0.1;" * 2), screen="verdict")


def test_a_red_that_went_down_before_the_buzzer_counts(start):
    box = start(THREE)
    word = box.play("correct; wait 44.3")["word"]
    assert word in box.play("down dispute; wait 0.4; up dispute; wait 3")["text"]


def test_a_red_that_went_down_before_a_green_is_about_that_word(start):
    box = start(THREE)
    word = box.play("correct")["word"]
    expect(box.play("down dispute; wait 0.1; correct; up dispute; wait 0.1"), left=3, scores={"A": 0, "B": 0})
    assert word in box.play(BUZZ)["text"]


# Turns and rounds


def test_teams_take_turns_from_a(start):
    box = start(f"{FISHBOWL} --teams 6")
    assert "".join(box.play(f"correct; {BUZZ}")["team"] for _ in range(7)) == "BCDEFAB"


def test_so_do_the_people_in_each_team(start):
    box, order = start(FISHBOWL, NAMES), []
    for _ in range(8):
        order.append(describer(box))
        box.play(f"correct; {BUZZ}")
    assert order == ["Ben", "Ann", "Dee", "Cy", "Ben", "Eve", "Dee", "Ann"]


def test_every_word_is_as_likely_to_be_drawn():
    draws = Counter(Bowl(5, seed, out=0b00100, dealt=5).draw([0])[1] for seed in range(900))
    assert draws.keys() == {1, 3, 4}
    assert min(draws.values()) > 250


def test_an_empty_bowl_ends_the_round_and_the_same_words_come_in_another_order(start):
    box = start(f"{FISHBOWL} --words 8")
    first = box.play(greens(9))
    expect(first, screen="round", round=1, left=0)
    assert first["sounds"][-2:] == ["correct", "round_won"]
    expect(box.play("correct"), screen="ready", round=2, left=8, recap=None)
    second = recapped(box.play(greens(9)))
    assert sorted(second) == sorted(recapped(first))
    assert second != recapped(first)


@pytest.mark.parametrize(
    ("wait", "name", "seconds"), [(10, "Ben", 34.5), (41.5, "Ben", 3), (41.6, "Ann", 45)]
)
def test_the_same_describer_opens_with_the_time_left_unless_it_is_under_3_s(start, wait, name, seconds):
    box = start(f"{FISHBOWL} --words 1", NAMES)
    shown = box.play(f"correct; wait {wait}; correct; correct; correct")
    assert (describer(box), shown["round"], shown["remaining"]) == (name, 2, seconds - 0.5)


def test_after_a_turn_that_was_carried_over_the_order_goes_on(start):
    box = start(f"{FISHBOWL} --words 1", NAMES)
    assert (box.play(greens(4) + BUZZ + "correct")["remaining"], describer(box)) == (44.5, "Ann")
    box.play(BUZZ)
    assert describer(box) == "Dee"


def test_the_rounds_are_describing_one_word_and_mime_and_most_points_wins(start):
    box = start(f"{FISHBOWL} --words 1 --teams 3")
    assert "Describe it" in box.play()["text"]
    assert "One word only" in box.play(f"correct; {BUZZ} correct; correct; correct")["text"]
    assert "Mime it" in box.play(greens(3))["text"]
    shown = box.play(greens(2))
    expect(shown, screen="over", result="B", team="B", scores={"A": 0, "B": 3, "C": 0})
    assert shown["sounds"][-1] == "win"


def test_rounds_is_a_list_of_any_length_and_a_tie_is_a_draw(start):
    box = start(f"{FISHBOWL} --words 2", "fishbowl: {rounds: [Hum it]}")
    assert "Hum it" in box.play()["text"]
    expect(box.play(greens(2) + BUZZ + greens(2)), screen="over", result="draw", team=None)
    box = start(f"{FISHBOWL} --words 1", "fishbowl: {rounds: [a, b, c, d, e]}")
    expect(box.play(greens(14)), screen="over", round=5)


def test_a_number_of_rounds_is_doubted(tmp_path):
    (path := tmp_path / "box.yaml").write_text("fishbowl: {rounds: 4}")
    assert 'one round, called "4"' in load_settings(path).warnings[0]


def test_play_again_fills_the_bowl_with_new_words(start):
    box = start(THREE, "fishbowl: {rounds: [Describe]}")
    first = recapped(box.play(greens(4)))
    assert not {*first} & {*recapped(box.play("wait 2;" + greens(5)))}


def test_a_small_deck_makes_a_small_bowl(start, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "pets.txt").write_text("Cat\nDog\nNewt\n")
    assert sorted(recapped(start(f"{FISHBOWL} --cards pets", "").play(greens(4)))) == ["Cat", "Dog", "Newt"]


# Slips


def test_undo_goes_back_through_a_verdict_and_a_rounds_end(start):
    box, keys = start(THREE), ("round", "team", "scores", "left", "word", "recap")
    presses = ["correct", "dispute", "correct", "correct", "correct", "correct", "correct", "pass"]
    seen = [box.play(), *map(box.play, presses)]
    box.play(PAUSE + "pass")
    for before in reversed(seen[:-1]):
        expect(box.play("correct"), **{key: before[key] for key in keys})


def test_a_word_of_the_recap_can_be_put_back_until_the_next_turn(start):
    box = start(THREE)
    first, second = recapped(box.play(greens(3) + BUZZ))
    shown = box.play(PAUSE + "choose Put a word back; pass; correct")
    expect(shown, left=2, scores={"A": 1, "B": 0}, team="B")
    assert recapped(shown) == [first]
    assert second not in " ".join(shown["text"])
    assert recapped(box.play("dispute;" + UNDO)) == [first, second]
    box.play("dispute; correct")
    assert box.state.navigation.corrections == ()


def test_nothing_is_mended_once_the_round_has_ended(start):
    box = start(THREE)
    box.play(greens(4))
    assert box.state.navigation.corrections == ()


def test_a_word_that_was_guessed_at_the_buzzer_can_be_counted_once(start):
    box = start(THREE)
    word = box.play("correct")["word"]
    shown = box.play(BUZZ + PAUSE + "choose Count the last word")
    assert word not in " ".join(shown["text"])
    expect(box.play("correct"), left=2, scores={"A": 1, "B": 0}, recap=[{"word": word, "outcome": "guessed"}])
    assert [each.key for each in box.state.navigation.corrections] == ["card"]


def test_counting_the_bowls_last_word_ends_the_round_and_the_next_team_opens(start):
    box = start(f"{FISHBOWL} --words 1")
    box.play("correct;" + BUZZ + PAUSE + "choose Count the last word; correct")
    expect(box.play("dispute"), screen="round", team="B", scores={"A": 1, "B": 0})


@pytest.mark.parametrize(("before", "seconds"), [("", 45), (greens(3), 44.5)])
def test_a_skipped_describers_time_goes_to_the_next_of_their_team(start, before, seconds):
    box = start(f"{FISHBOWL} --words 1", NAMES)
    shown = box.play(before + PAUSE + "choose Skip a describer; correct; dispute; correct")
    assert (describer(box), shown["remaining"]) == ("Dee", seconds - 0.5)
