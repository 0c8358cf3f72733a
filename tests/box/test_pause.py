"""Pause, undo, quit, and changing the number of players."""

import pytest

from tests.moves import (
    ARTICULATE,
    DEALT_ARTICULATE,
    DRY_UP,
    END_TURN,
    PASSWORD,
    PAUSE,
    PRINTED_PASSWORD,
    QUIT,
    REVEAL,
    UNDO,
    WIN,
    expect,
    round_of,
    turn,
)

SCREENS = {
    "ready": (ARTICULATE, ""),
    "turn": (ARTICULATE, "correct;"),
    "buzzer": (PASSWORD, REVEAL + "pass;"),
    "verdict": (ARTICULATE, "correct; dispute; wait 32;"),
    "tally": (ARTICULATE, "correct; correct; wait 32;"),
    "round": (ARTICULATE, round_of(3)),
    "over": (ARTICULATE, WIN),
    "reveal": (PASSWORD, "correct;"),
    "place": (PASSWORD, REVEAL + "correct;" + END_TURN + "pass;"),
    "dry": (PRINTED_PASSWORD, "correct;" + DRY_UP),
}
OPEN_PLAYERS = PAUSE + "choose Players;"


def the_game(shown):
    return {key: shown[key] for key in shown.keys() - {"screen", "selected", "text", "sounds", "led"}}


def change_players(old, new):
    return OPEN_PLAYERS + "pass;" * ((new - old) % 7) + "correct;"


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("resume", ["correct", "pass; dispute"])
def test_any_screen_of_a_game_can_be_paused_and_resumed(start, screen, resume):
    flags, opening = SCREENS[screen]
    box = start(flags)
    before = box.play(opening)
    paused = box.play(PAUSE)
    expect(paused, screen="paused", selected="Resume")
    assert the_game(paused) | {"remaining": None} == the_game(before) | {"remaining": None}
    assert the_game(box.play("wait 120")) == the_game(paused)
    expect(box.play(resume), screen=screen)


def test_the_clock_stops_while_paused_and_goes_on_from_where_it_was(start):
    box = start(ARTICULATE)
    box.play("correct; wait 22.5;" + PAUSE)
    expect(box.play("wait 100"), remaining=6, sounds=[])
    expect(box.play("correct; wait 5.5"), screen="buzzer", sounds=["tick"] * 5 + ["timeout"])


def test_pausing_hides_the_word(start):
    box = start(DEALT_ARTICULATE)
    word = box.play("correct")["word"]
    assert word not in box.play(PAUSE)["text"]


def test_pausing_hides_the_board(start):
    shown = start(PASSWORD).play(REVEAL + PAUSE)
    assert not {row[key] for row in shown["rows"] for key in ("subject", "letter")} & set(shown["text"])


@pytest.mark.parametrize(("flags", "extra"), [(PASSWORD, []), (ARTICULATE, ["Players", "Skip a turn"])])
def test_pass_steps_through_the_pause_menu_and_wraps(start, flags, extra):
    box, items = start(flags), ["Undo", *extra, "Setup", "Quit", "Resume"]
    box.play(PAUSE)
    assert [box.play("pass")["selected"] for _ in items] == items


def test_the_network_can_come_back_in_mid_game(start):
    box, items = start(ARTICULATE), ["TV and phones", "Own Wi-Fi", "Report", "Sound"]
    box.play("correct; correct;" + PAUSE + "choose Setup")
    assert [box.play("pass")["selected"] for _ in items] == items
    expect(box.play("choose Own Wi-Fi; correct; dispute; choose TV and phones"), screen="paused", words=1)
    assert (box.state.navigation.serving, box.state.navigation.hotspot.wanted) == (True, True)
    expect(box.play("pass"), screen="paused", selected="TV and phones")
    assert not box.state.navigation.serving
    expect(box.play("dispute"), screen="paused", selected="Setup")
    expect(box.play("dispute"), screen="turn", words=1)


def test_holding_dispute_while_paused_does_not_resume(start):
    expect(start(ARTICULATE).play(PAUSE + PAUSE), screen="paused")


# Undo


@pytest.mark.parametrize("press", ["correct", "pass"])
def test_undo_returns_the_game_and_its_clock_to_the_instant_before_the_last_press(start, press):
    box = start(DEALT_ARTICULATE)
    before = box.play("correct; correct; wait 7.25")
    undone = box.play(f"{press}; wait 40;" + UNDO)
    expect(undone, screen="paused", selected="Undo")
    assert the_game(undone) == the_game(before)
    expect(box.play("dispute"), screen="turn")
    expect(box.play("pass"), sounds=["pass"])


def test_undo_says_what_it_took_back(start):
    said = [start(ARTICULATE).play(f"correct; {press};" + UNDO)["text"] for press in ("correct", "pass")]
    assert said[0] != said[1]


def test_a_refused_press_is_not_undone(start):
    expect(start(ARTICULATE).play("correct; pass; wait 5; pass;" + UNDO), remaining=29.5)


def test_mending_a_tally_is_not_undone_but_accepting_it_is(start):
    box = start(ARTICULATE)
    expect(box.play("correct; correct; wait 32; pass; pass; correct;" + UNDO), tally=3, space=0, describer=1)
    expect(box.play("correct"), tally=None, words=0, remaining=29.5)


def test_moving_the_cursor_is_not_undone_but_placing_is(start):
    box = start(PASSWORD)
    box.play(REVEAL + "correct;" + END_TURN + "dispute; pass; correct")
    expect(box.play(UNDO), cursor=[2, 2], team="A", board=".... .... .... ....")
    expect(box.play("correct"), cursor=None, remaining=14)


def test_undo_takes_back_a_verdicts_penalty_and_the_stars_that_followed(start):
    box = start(PASSWORD)
    expect(box.play(REVEAL + "key 1 3; dispute;" + END_TURN + DRY_UP + "correct"), scores={"A": 3, "B": -1})
    expect(box.play(UNDO + "dispute"), screen="verdict", scores={"A": 0, "B": 0})


def test_undo_can_be_repeated_from_over_back_to_the_first_ready_and_no_further(start):
    box = start(ARTICULATE)
    first = box.play()
    presses = 30 + 2 * 12 + 2  # the words, each turn's start and tally, and two new rounds
    expect(box.play(WIN + UNDO), result=None, tally=3)
    expect(box.play("correct;" * (presses - 2)), remaining=29.5, round=1, describer=1, words=0)
    assert box.play("correct; correct; correct; dispute") == first


def test_undo_with_no_step_left_brings_back_the_game_that_was_over(start):
    box = start(ARTICULATE)
    box.play(WIN + "wait 2; correct")
    assert "Back to the last result" in box.play(UNDO)["text"]
    expect(box.play("dispute"), screen="over", round=3, result="won")
    expect(box.play(UNDO + "dispute"), screen="tally", result=None, tally=3)


def test_undo_does_not_reach_into_the_game_before_once_a_turn_has_begun(start):
    box = start(ARTICULATE)
    box.play(WIN + "wait 2; correct; correct;" + UNDO)
    assert "Nothing to undo" in box.play("correct")["text"]
    expect(box.play("dispute"), screen="ready", round=1)


def test_undo_does_not_bring_back_a_game_that_was_quit(start):
    box = start(ARTICULATE)
    box.play("correct; correct;" + QUIT + "correct; correct")
    assert "Nothing to undo" in box.play(UNDO)["text"]
    expect(box.play("dispute"), screen="ready", words=0)


# Quit


def test_quit_asks_first_and_correct_goes_to_the_menu(start):
    box = start(ARTICULATE)
    expect(box.play(PAUSE + "choose Quit"), screen="paused", game="articulate")
    expect(box.play("correct"), screen="menu", game=None)


@pytest.mark.parametrize("cancel", ["pass", "dispute"])
def test_the_other_buttons_cancel_a_quit(start, cancel):
    box = start(ARTICULATE)
    expect(box.play(turn(3) + PAUSE + f"choose Quit; {cancel}"), screen="paused")
    expect(box.play("dispute"), screen="ready", space=3)


def test_a_double_press_does_not_answer_quits_question(start):
    double = "down correct; wait 0.05; up correct; wait 0.05; correct"
    expect(start(ARTICULATE).play(PAUSE + "pass;" * 5 + double), screen="paused", selected="Quit")


def test_words_seen_are_not_dealt_again_after_undo_and_quit(start):
    box = start(DEALT_ARTICULATE)
    seen = {box.play("correct")["word"] for _ in range(40)}
    box.play(UNDO + "correct;" * 40 + "dispute;" + QUIT + "correct; correct")
    assert not seen & {box.play("correct")["word"] for _ in range(40)}


# Players


def test_a_change_of_players_can_be_cancelled_or_undone(start):
    box = start(ARTICULATE)
    expect(box.play(OPEN_PLAYERS + "pass; dispute"), screen="paused", selected="Players", target=8)
    expect(box.play("correct; pass; correct"), target=10)
    expect(box.play("pass; correct"), target=8)
