"""Hot potato's rules, on the box's own buttons."""

import pytest

from sandless.cli.startup import BrokenSettings
from sandless.files.mistakes import Mistake
from sandless.store import history

POTATO = "--game hot_potato"
BUZZED = "wait 80;"
FOUL = "dispute; wait 2;"
UNDO = "hold dispute; pass; correct; dispute;"


def pick(shown, *keys):
    return tuple(shown[key] for key in keys)


def test_green_starts_a_round_and_shows_a_word(start):
    box = start(POTATO)
    assert pick(box.play(), "screen", "team", "scores", "word") == ("ready", "A", {"A": 0, "B": 0}, None)
    shown = box.play("correct")
    assert pick(shown, "screen", "team", "sounds") == ("turn", "A", ["start"])
    assert shown["word"] in shown["text"]


def test_green_hands_the_box_over_and_yellow_keeps_it_and_neither_scores(start):
    box = start(POTATO)
    seen = [box.play(press) for press in ("correct", "correct", "pass", "pass", "correct")]
    assert [shown["team"] for shown in seen] == ["A", "B", "B", "B", "A"]
    assert len({shown["word"] for shown in seen}) == 5
    assert seen[-1]["scores"] == {"A": 0, "B": 0}
    assert seen[0]["led"] != seen[1]["led"]


def test_the_screen_says_where_the_box_goes_and_then_what_to_do(start):
    box = start(POTATO)
    assert "Hand it to Team B!" in box.play("correct; wait 1; correct")["text"]
    assert "Describe it to your team" in box.play("wait 2")["text"]


def test_a_double_press_does_not_hand_the_box_back(start):
    box = start(POTATO)
    assert box.play("correct;" + "down correct; wait 0.08; up correct; wait 0.08;" * 2)["team"] == "B"


def test_a_slow_double_press_counts_and_the_screen_offers_the_cure_until_the_next_green(start):
    box, cure = start(POTATO), "Pressed twice? Green again"
    seen = [box.play(script) for script in ("correct; wait 1; correct; correct", "wait 5; pass")]
    assert [(shown["team"], cure in shown["text"]) for shown in seen] == [("A", True)] * 2
    seen = [box.play(script) for script in ("correct", "wait 1; correct", "correct; correct")]
    assert [(shown["team"], cure in shown["text"]) for shown in seen] == [(team, False) for team in "BAA"]


def test_so_does_a_slow_double_press_on_start(start):
    assert "Pressed twice? Green again" in start(POTATO).play("correct; correct")["text"]


def test_red_ends_the_round_at_once_as_the_buzzer_does(start):
    box = start(POTATO)
    word = box.play("correct; correct")["word"]
    shown = box.play("dispute")
    assert pick(shown, "screen", "scores", "sounds") == ("buzzer", {"A": 1, "B": 0}, ["dispute", "timeout"])
    assert pick(box.play("wait 2"), "screen", "word") == ("verdict", word)


@pytest.mark.parametrize(("verdict", "points"), [("correct", 2), ("dispute", 1)])
@pytest.mark.parametrize(("greens", "caught", "other"), [(0, "A", "B"), (3, "B", "A")])
def test_the_other_team_scores_and_has_one_guess_and_the_caught_team_starts(
    start, greens, caught, other, verdict, points
):
    box = start(POTATO)
    shown = box.play("correct;" + "correct;" * greens + BUZZED)
    assert pick(shown, "screen", "team", "scores") == ("verdict", caught, {caught: 0, other: 1})
    assert box.play("pass")["screen"] == "verdict"
    shown = box.play(verdict)
    assert pick(shown, "screen", "round", "team", "scores") == (
        "ready",
        2,
        caught,
        {caught: 0, other: points},
    )


def test_a_green_that_comes_too_late_neither_saves_the_holder_nor_judges_the_guess(start):
    box = start(POTATO)
    shown = box.play("correct; dispute;" + "correct;" * 6)
    assert pick(shown, "screen", "team", "scores") == ("buzzer", "A", {"A": 0, "B": 1})


def test_the_first_to_seven_wins_and_needs_no_guess_once_it_is_there(start, tmp_path):
    box = start(POTATO, state=tmp_path / "state")
    assert box.play(("correct;" + FOUL + "correct;") * 3)["screen"] == "ready"
    shown = box.play("correct;" + FOUL)
    assert pick(shown, "screen", "result", "scores") == ("over", "B", {"A": 0, "B": 7})
    assert shown["sounds"][-1] == "win"
    (game,) = history.read(tmp_path / "state")
    assert (game.game, game.options, game.score) == ("hot_potato", {"points": 7, "cards": "box"}, 7)
    assert [each["B"] for each in game.rounds] == [2, 2, 2, 1]
    assert pick(box.play("wait 2; correct"), "screen", "scores") == ("ready", {"A": 0, "B": 0})


def test_undo_gives_a_word_and_the_box_back_but_deals_no_word_that_was_glimpsed(start):
    box = start(POTATO)
    first, glimpsed = box.play("correct")["word"], box.play("correct")["word"]
    assert pick(box.play(UNDO), "team", "word") == ("A", first)
    assert box.play("correct")["word"] not in (first, glimpsed)


def test_a_foul_that_is_undone_keeps_its_word_unless_the_room_has_been_shown_it(start):
    box = start(POTATO)
    word = box.play("correct")["word"]
    assert pick(box.play(FOUL + UNDO), "screen", "word", "scores") == ("turn", word, {"A": 0, "B": 0})
    assert f"It was: {word}" in box.play(FOUL + "dispute")["text"]
    shown = box.play(UNDO * 2)
    assert shown["screen"] == "turn"
    assert shown["word"] != word


def test_it_plays_any_deck_of_words_and_deals_each_before_any_again(start, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "pub.csv").write_text("Drinks,Snacks\nStout,Crisps\nCider,Olives\nCrisps,\n")
    box = start(f"{POTATO} --cards pub", settings="")
    words = [box.play("correct")["word"] for _ in range(8)]
    assert sorted(words[:4]) == sorted(words[4:]) == ["Cider", "Crisps", "Olives", "Stout"]


def test_the_house_rules_set_the_points_the_times_and_the_deck(start, tmp_path):
    (tmp_path / "words.txt").write_text("Wellies [UK]\nTeapot\n")
    box = start(POTATO, "hot_potato: {points: 1, secret_seconds: [5, 6], deck: words.txt, leave_out: uk}")
    assert [box.play("correct")["word"] for _ in range(3)] == ["Teapot"] * 3
    assert box.play("wait 3")["screen"] == "turn"
    assert box.play("wait 4")["result"] == "B"


@pytest.mark.parametrize(
    ("flags", "settings", "complaint"),
    [
        ("--points 0", "", "from 1 to 99"),
        ("--cards printed", "", "must be box"),
        ("", "hot_potato: {secret_seconds: [75, 45]}", "the shorter first"),
    ],
)
def test_what_cannot_be_played_is_refused(start, flags, settings, complaint):
    with pytest.raises((Mistake, BrokenSettings), match=complaint):
        start(f"{POTATO} {flags}", settings)
