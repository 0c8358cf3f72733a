"""There is one party, however its names are given and its seats taken."""

import pytest

from sandless.games import GAMES
from sandless.web import messages
from tests.party.evening import EASY, found

FIVE = ["Ann", "Ben", "Cy", "Dee", "Eve"]


def begin(evening, game="articulate", **options):
    evening.do("begin", game=game, **options)
    return evening.play("wait 0.5")


def take_a_turn(evening):
    return evening.play("correct; wait 32; correct")


def handicaps(evening):
    fields = evening.table.job(messages.ShowRules())["fields"]
    return {
        tuple(field["path"][2:]): field["text"]
        for field in fields
        if "handicaps" in field["path"] and field["text"]
    }


def test_a_mistyped_name_is_put_right_and_is_no_fifth_player(evening_with):
    evening = evening_with("")
    (john,) = evening.phones("Jhon")
    evening.phones("Ann", "Ben", "Cy")
    assert john.send(do="name", name="John") == 200
    shown = begin(evening)
    assert (shown["players"], shown["target"], evening.sitting_out) == (["John", "Ann", "Ben", "Cy"], 8, [])


def test_a_name_put_right_in_mid_game_stays_so_through_undo_and_into_the_league(evening):
    john, _ = evening.phones("Jhon", "Ann")
    evening.save_rules({"articulate.handicaps.jhon.seconds": "20"})
    begin(evening)
    take_a_turn(evening)
    assert john.send(do="name", name="John") == 200
    evening.do("undo")
    evening.do("undo")
    assert (evening.play()["players"], evening.seat(john)) == (["John", "Ann"], "John")
    assert evening.play("dispute; correct")["remaining"] == 19.5
    evening.finish()
    assert (evening.league(), handicaps(evening)) == (
        {"John": (1, 1), "Ann": (1, 1)},
        {("john", "seconds"): "20"},
    )


def test_a_slip_for_a_name_that_the_host_entered_is_no_extra_player(evening):
    evening.do("join", name="John")
    (phone,) = evening.phones("Jhon")
    assert phone.send(do="name", name="john") == 200
    assert (evening.listed, evening.sitting_out) == (["John"], ["Jhon"])


def test_once_somebody_has_finished_a_game_another_name_is_somebody_else(evening):
    ann, _ = evening.phones("Ann", "Ben")
    begin(evening)
    evening.finish()
    evening.restart()
    assert ann.send(do="name", name="Gran") == 200
    assert (evening.listed, evening.sitting_out, set(evening.league())) == (
        ["Ben", "Gran"],
        ["Ann"],
        {"Ann", "Ben"},
    )


@pytest.mark.parametrize("is_asleep", [False, True])
def test_a_second_sam_is_asked_and_the_first_keeps_the_seat_until_a_yes(evening, is_asleep):
    first, _ = evening.phones("Sam", "Ben")
    begin(evening)
    if is_asleep:
        first.drop()
    second = evening.open()
    assert second.send(do="name", name="sam") == 409
    assert "Are you the same Sam?" in second.answer
    assert "Are you the same Sam?" in second.html
    if is_asleep:
        evening.wake(first)
    assert (evening.seat(first), evening.seat(second)) == ("Sam", None)
    assert second.send(do="name", name="Sam", same="yes") == 200
    assert (evening.seat(first), evening.seat(second), evening.listed) == (None, "Sam", ["Sam", "Ben"])
    assert "Another phone has that name" in first.html


def test_a_device_that_has_long_gone_can_be_removed_and_its_person_sits_out(evening):
    cy, *_ = evening.phones("Cy", "Ann", "Ben")
    cy.drop()
    cy.device.seen -= 600
    evening.do("new_code")
    assert str(cy.device.number) in found(r'data-do="remove" data-value="(\d+)"', evening.host)
    evening.do("remove", value=str(cy.device.number))
    assert begin(evening)["players"] == ["Ann", "Ben"]
    assert evening.table.hub.guests.find(cy.device.token) is None


def test_play_again_is_for_those_who_stayed(evening):
    *_, eve = evening.phones(*FIVE)
    begin(evening)
    evening.do("answer", key="left", value="Cy")
    evening.finish()
    assert (evening.play_again()["players"], evening.seat(eve)) == (["Ann", "Ben", "Dee", "Eve"], "Eve")
    assert "Cy" not in evening.league()


def test_undoing_a_leaving_puts_that_player_back_in_the_party_too(evening):
    evening.phones(*FIVE)
    begin(evening)
    evening.do("answer", key="left", value="Cy")
    evening.do("undo")
    assert evening.listed == evening.play()["players"] == FIVE


@pytest.mark.parametrize(("verb", "name", "players"), [("join", "Eve", FIVE), ("sit_out", "Dee", FIVE[:3])])
def test_play_again_takes_the_party_as_it_is_now(evening, verb, name, players):
    evening.phones(*FIVE[:4])
    begin(evening)
    evening.finish()
    evening.do(verb, name=name)
    assert evening.play_again()["players"] == players


@pytest.mark.parametrize(
    ("before", "after"), [("", ""), ("correct", "wait 32; correct"), ("correct; wait 32", "correct")]
)
def test_whoever_follows_a_describer_who_leaves_is_next(evening, before, after):
    evening.phones(*FIVE)
    begin(evening)
    take_a_turn(evening), take_a_turn(evening)
    evening.play(before)
    evening.do("answer", key="left", value="Cy")
    shown = evening.play(after)
    assert (shown["screen"], shown["players"][shown["describer"] - 1]) == ("ready", "Dee")


@pytest.mark.parametrize("steps", [("name", "seat"), ("seat", "name")])
def test_a_numbered_player_becomes_whoever_sits_there(evening, steps):
    begin(evening, players="3")
    take_a_turn(evening), take_a_turn(evening)
    phone = evening.open()
    for step in steps:
        assert phone.send(do=step, name="Mo", value="Player 2") == 200
    assert evening.finish()["players"] == ["Player 1", "Mo", "Player 3"]
    assert [(each["name"], each["named"], each["turns"]) for each in evening.history()[0].players][1] == (
        "Mo",
        True,
        6,
    )
    assert (len(evening.play_again()["players"]), evening.seat(phone)) == (3, "Mo")


def test_a_guest_called_player_3_is_somebody(evening):
    evening.phones("Player 3")
    assert len(set(begin(evening)["players"])) == 4
    evening.finish()
    assert evening.league() == {"Player 3": (1, 1)}


@pytest.mark.parametrize(("name", "drawn"), [("Mia 🎉", "Mia"), ("Thảo", "Thao"), ("*", "*"), ("太郎", "??")])
def test_any_name_will_do_and_the_oled_draws_the_nearest(evening, name, drawn):
    phone, _ = evening.phones(name, "Ben")
    shown = begin(evening)
    assert (shown["players"][0], evening.seat(phone)) == (name, name)
    assert drawn in shown["text"]


def test_the_host_is_told_that_ben_plays_already(evening):
    evening.phones("Ben")
    assert "Ben is playing already" in evening.do("join", name="ben")
    assert evening.listed == ["Ben"]


def test_a_forgotten_players_handicap_goes_too(evening):
    evening.do("join", name="Ann")
    evening.save_rules({"articulate.handicaps.ann.seconds": "45"})
    evening.do("forget", name="Ann")
    evening.restart()
    evening.do("join", name="Ann")
    assert handicaps(evening) == {}


def test_sitting_with_a_team_joins_it_for_the_league_and_the_next_game(evening):
    ada, _ = evening.phones("Ada", "Ben")
    begin(evening, "password", cards="printed")
    assert evening.teams == {"Ada": "B", "Ben": "A"}
    (late,) = evening.phones("Lou")
    for phone in ada, late:
        assert phone.send(do="seat", value="A") == 200
    evening.play("correct; correct; correct; pass; wait 2")
    assert evening.finish(words=0)["result"] == "A"
    evening.play_again()
    assert evening.league() == {"Ada": (1, 1), "Ben": (1, 1), "Lou": (1, 1)}
    assert (evening.seat(ada), evening.seat(late), set(evening.teams.values())) == ("Team A", "Team A", {"A"})


def test_a_borrowed_seat_goes_back_when_its_turn_ends(evening):
    evening.do("join", name="Ann")
    ben, _ = evening.phones("Ben", "Cy")
    begin(evening, cards="box")
    assert ben.send(do="seat", value="Ann") == 200
    assert evening.play("correct")["word"] in found(r"<span>([^<]*)</span></h1>", ben)
    evening.play("wait 32; correct")
    assert (evening.seat(ben), evening.listed) == ("Ben", ["Ann", "Ben", "Cy"])


def test_in_another_game_each_sits_as_the_party_says(evening):
    ann, ben = evening.phones("Ann", "Ben")
    begin(evening)
    ann.drop()
    assert ben.send(do="seat", value="Ann") == 200
    evening.do("quit")
    begin(evening, "password")
    assert ann.send(do="seat", value="A") == 200
    evening.do("quit")
    evening.do("change_team", name="Ann")
    evening.wake(ann)
    begin(evening, "password")
    assert (evening.seat(ann), evening.teams["Ann"]) == ("Team B", "B")
    evening.do("quit")
    begin(evening)
    assert (evening.seat(ann), evening.seat(ben)) == ("Ann", "Ben")


def test_whoever_is_left_out_is_named_with_the_reason(evening, monkeypatch):
    *_, eve = evening.phones(*FIVE)
    assert evening.do("begin", game="articulate", players="4") == "Eve is left out: Players is set to 4"
    assert "Eve is left out:" in evening.play()["text"]
    assert "You are not in this game" in eve.html
    evening.do("quit")
    for name in "Flo", "Gus", "Hal", "Ivy", "Jo":
        evening.do("join", name=name)
    assert "left out" not in evening.host.html
    monkeypatch.setattr("sandless.games.articulate.settings.PLAYERS", range(2, 9))
    monkeypatch.setattr(GAMES["articulate"], "needs", GAMES["articulate"].needs._replace(players=range(2, 9)))
    evening.do("join", name="Kit")
    assert "Ivy, Jo and Kit are left out: Articulate takes up to 8." in evening.host.html


def test_names_saved_as_a_rule_are_the_partys(evening):
    assert evening.save_rules({"articulate.names": ", ".join(FIVE), "password.names": "Reds, Blues"}) == {}
    evening.phones("Dee", "Ben")
    assert evening.listed == begin(evening)["players"] == FIVE
    evening.do("name_teams", first="Cats", second="Dogs")
    evening.save_rules({"password.names": "Ins, Outs"})
    assert set(evening.teams.values()) == {"Ins", "Outs"}


def test_the_settings_fill_the_party_in_once_and_again_when_they_change(evening_with):
    evening = evening_with(EASY + "  names: [Ann, Ben, Cy]\n  handicaps: {Cy: {passes: 3}}")
    evening.do("sit_out", name="Ben")
    evening.restart()
    assert (evening.listed, handicaps(evening)) == (["Ann", "Cy"], {("cy", "passes"): "3"})
    evening.config.write_text(EASY + "  names: [Dee, Ann]")
    evening.restart()
    assert (evening.listed, handicaps(evening)) == (["Dee", "Ann"], {})


def test_a_family_of_five_agrees_with_itself_before_and_after_a_restart(evening):
    phones = evening.phones("Ann", "Bne", "Cy", "Dee", "Eve")
    ann, ben, cy, *_ = phones
    ben.send(do="name", name="Ben")
    begin(evening, cards="box")
    assert [ann.send(do="seat", value=""), cy.send(do="seat", value="Ann")] == [200, 200]
    take_a_turn(evening)
    ann.send(do="seat", value="Ann")
    evening.do("answer", key="left", value="Dee")
    evening.save_rules({"articulate.turn_seconds": "45"})
    evening.finish()
    evening.play_again()
    for _ in range(2):
        stayed = ["Ann", "Ben", "Cy", "Eve"]
        assert evening.listed == evening.play()["players"] == stayed
        assert list(map(evening.seat, phones)) == ["Ann", "Ben", "Cy", None, "Eve"]
        assert evening.league() == evening.league("Tonight") == dict.fromkeys(stayed, (1, 1))
        evening.restart()
    assert evening.play("dispute; correct")["remaining"] == 44.5


def test_a_player_cannot_be_forgotten_while_they_have_turns_to_take(evening):
    evening.phones("Ann", "Ben", "Cy")
    begin(evening)
    assert evening.host.send(do="forget", name="Ann") == 409
    evening.do("answer", key="left", value="Ann")
    evening.do("forget", name="Ann")


def test_a_phone_that_is_handed_over_by_name_and_handed_back_loses_nobody(evening):
    (phone,) = evening.phones("Eva")
    evening.do("join", name="Gran")
    evening.save_rules({"articulate.handicaps.eva.seconds": "7", "articulate.handicaps.gran.seconds": "8"})
    phone.send(do="name", name="Gran")
    assert phone.answer == "This phone is Gran's now, and Eva sits out."
    phone.send(do="name", name="Eva")
    assert evening.listed == ["Gran", "Eva"]
    assert handicaps(evening) == {("eva", "seconds"): "7", ("gran", "seconds"): "8"}


def test_somebody_new_on_a_teams_phone_stays_with_that_team(evening):
    ann, ben, *_ = evening.phones("Ann", "Ben", "Cy", "Dee")
    begin(evening)
    evening.finish()
    begin(evening, "password")
    ben.send(do="seat", value="B")
    ann.send(do="name", name="Annie")
    assert evening.teams["Annie"] == "B"


def test_nobody_takes_the_name_of_another_player_in_the_game(evening):
    (ann,) = evening.phones("Ann")
    begin(evening)
    assert ann.send(do="name", name="player 2") == 409
