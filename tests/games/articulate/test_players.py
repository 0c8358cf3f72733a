"""Joining, leaving, skipping, handicaps, and who did what."""

import json

import pytest

from sandless.backend import Notice
from sandless.box.requests import Request, SetParty
from sandless.cli import main
from tests.moves import ARTICULATE, DEALT_ARTICULATE, PAUSE, TO_ROUND_3, WIN, choose, expect, round_of, turn

FAMILY = "articulate: {names: [Ada, Ben, Cy, Dee, Grandma]}"


def become(box, players):
    box.play(PAUSE)
    choose(box, "Players")
    return box.play("pass;" * ((players - len(box.state.navigation.match.play.names)) % 7) + "correct")


def names(box):
    return tuple(box.play()["players"])


def describers(box, turns):
    order = []
    for _ in range(turns):
        order.append(box.state.navigation.match.play.describer_name)
        box.play(turn(0))
    return order


def test_three_at_34_of_50_who_become_four_play_on_for_50(start):
    box = start(f"{ARTICULATE} --players 3")
    box.play(round_of(12, 6) + "correct;" + round_of(16, 6) + "correct;" + turn(2) * 3 + turn(0))
    become(box, 4)
    expect(box.play("correct"), screen="ready", space=34, target=50, result=None)
    expect(box.play(turn(0)), screen="ready")
    expect(box.play(turn(0)), screen="over", result="lost")


def test_four_at_29_of_30_who_become_three_need_one_more_in_their_last_turn(start):
    box = start(ARTICULATE)
    box.play(TO_ROUND_3 + turn(11) + turn(0) * 2)
    become(box, 3)
    assert "Need 1 more" in " ".join(box.play("correct")["text"])
    expect(box.play(turn(1)), result="won")


def test_four_on_space_8_who_become_eight_ask_the_printed_gap_and_fall_back_to_8(start):
    box = start(ARTICULATE)
    box.play(round_of(8) + "correct")
    expect(become(box, 8), target=8 + 38 - 16)
    expect(box.play("correct;" + round_of(3, 8) + "correct"), round=2, space=8, target=30)


def test_a_retry_is_a_round_not_yet_begun(start):
    box = start(ARTICULATE)
    box.play(round_of(8) + "correct;" + turn(0))
    expect(become(box, 5), target=18)
    expect(box.play("correct;" + turn(0) * 3 + "correct"), round=2, space=8, target=8 + 23 - 10)


def test_a_round_keeps_its_terms_from_the_start_of_its_first_turn(start):
    box = start(ARTICULATE)
    box.play("correct")
    expect(become(box, 8), target=8)


def test_a_round_already_judged_keeps_its_target_and_the_next_asks_the_gap(start):
    box = start(ARTICULATE)
    box.play(round_of(8))
    become(box, 5)
    assert {"8/8", "Passed!", "Next, reach space 21"} <= set(box.play("correct")["text"])


def test_with_names_the_box_asks_who_left_and_the_order_goes_on(start):
    box = start(ARTICULATE, FAMILY)
    box.play(turn(0) * 2)
    assert "Who left?" in become(box, 4)["text"]
    choose(box, "Ben")
    box.play("dispute")
    assert describers(box, 3) == ["Cy", "Dee", "Grandma"]


def test_it_asks_once_for_each_who_left_and_undo_brings_one_back(start):
    box = start(ARTICULATE, FAMILY)
    become(box, 3)
    for name in ("Ada", "Cy"):
        choose(box, name)
    assert names(box) == ("Ben", "Dee", "Grandma")
    choose(box, "Undo")
    assert names(box) == ("Ben", "Cy", "Dee", "Grandma")


def test_it_asks_who_joined_only_if_it_knows_somebody_who_might_have(start):
    box = start(f"{ARTICULATE} --players 4", FAMILY)
    assert "Who joined?" in become(box, 5)["text"]
    choose(box, "Grandma")
    box.play("dispute")
    assert "Who joined?" not in become(box, 6)["text"]
    assert names(box)[4:] == ("Grandma", "Player 6")
    box.tell(Request(0, SetParty(known=("Zoë",))))
    box.play("dispute")
    become(box, 7)
    choose(box, "Zoë")
    assert names(box)[-1] == "Zoë"


def test_a_skipped_turn_goes_to_the_next_player_and_the_round_is_as_long(start):
    box = start(ARTICULATE, FAMILY)
    box.play(turn(0) + PAUSE)
    choose(box, "Skip a turn")
    box.play("correct; dispute")
    assert describers(box, 4) == ["Cy", "Dee", "Grandma", "Ada"]
    expect(box.play("correct"), screen="ready", describer=1)


def test_a_handicap_is_one_players_own(folder, start):
    folder.write("decks/easy.txt", "Cat\nDog\nSun\nHat\n")
    box = start(
        DEALT_ARTICULATE,
        "articulate: {names: [Ada, Ben], handicaps: {Ben: {seconds: 45, passes: 2, cards: easy}}}",
    )
    ada = box.play("correct; pass; pass")
    box.play("wait 32; correct")
    ben = box.play("correct; pass; pass")
    assert (ada["remaining"], ada["sounds"][-1], ada["word"] in ("Cat", "Dog", "Sun", "Hat")) == (
        28.5,
        "refused",
        False,
    )
    assert (ben["remaining"], ben["sounds"][-1], ben["word"] in ("Cat", "Dog", "Sun", "Hat")) == (
        43.5,
        "pass",
        True,
    )


@pytest.mark.parametrize(
    ("flags", "cards", "dealt"), [(ARTICULATE, "Kids", True), (DEALT_ARTICULATE, "printed", False)]
)
def test_a_handicap_names_a_deck_as_the_flag_does(start, flags, cards, dealt):
    box = start(flags, f"articulate: {{names: [Ada, Ben], handicaps: {{ada: {{cards: {cards}}}}}}}")
    assert bool(box.play("correct")["word"]) is dealt
    assert bool(box.play("wait 32; correct; correct")["word"]) is not dealt


def test_a_handicap_that_names_no_deck_is_a_mistake(folder):
    assert folder.mistakes("articulate:\n  handicaps:\n    Ben: {cards: easy}") == [
        "box.yaml:3: articulate.handicaps.ben.cards must be printed, box, kids, hard, animals, christmas, "
        'films, food, mime, music, sayings or sport, not "easy".'
    ]


def test_the_end_of_a_game_names_the_best_describer_and_tonights_score(start):
    box = start(ARTICULATE, "articulate: {names: [Ada, Ben, Cy, Dee]}")
    assert {"Best describer: Ada (9)", "Tonight: won 1, lost 0"} <= set(box.play(WIN)["text"])
    assert "Tonight: won 1, lost 1" in box.play("wait 2; correct;" + TO_ROUND_3 + round_of(0))["text"]
    assert "Tonight: won 2, lost 1" in box.play("wait 43190; correct; correct;" + WIN)["text"]
    assert "Tonight: won 1, lost 0" in box.play("wait 43200; correct; correct;" + WIN)["text"]


def test_the_history_has_who_played_and_no_name_becomes_a_formula(start, tmp_path, capsys):
    box = start(ARTICULATE, "articulate: {names: ['=1+1', 'a;@b', '-Cy', Dee]}", tmp_path / "state")
    box.play(WIN)
    main(["history", "--json", "--state-dir", str(tmp_path / "state")])
    first, *_ = json.loads(capsys.readouterr().out)[0]["players"]
    assert first == {"name": "=1+1", "named": True, "won": True, "turns": 3, "words": 9}
    main(["history", "--csv", "--state-dir", str(tmp_path / "state")])
    header, row = capsys.readouterr().out.splitlines()
    assert header == "\ufeffdate,game,result,score,options,rounds,players,teams,winners"
    assert row.endswith(""","'=1+1, a;'@b, '-Cy, Dee",,"'=1+1, a;'@b, '-Cy, Dee\"""")


def test_two_players_with_one_name_are_told_apart(start):
    assert names(start(ARTICULATE, "articulate: {names: [Ben, Ada, Ben]}")) == ("Ben", "Ada", "Ben 2")


def test_the_names_in_the_settings_fill_in_the_party(start):
    party = start("", FAMILY).state.navigation.party
    assert [person.name for person in party.playing] == ["Ada", "Ben", "Cy", "Dee", "Grandma"]


@pytest.mark.parametrize(
    ("flags", "listed", "notices"),
    [
        ("", "A, B, C, D, E", []),
        ("--players 4", "A, B, C, D, E", [Notice("E is left out:", "Players is set to 4")]),
        ("", "A, B, C, D, E, F, G, H, I, J", []),
    ],
)
def test_whoever_gets_no_place_is_named(start, flags, listed, notices):
    assert list(start(f"{ARTICULATE} {flags}", f"articulate: {{names: [{listed}]}}").state.notices) == notices
