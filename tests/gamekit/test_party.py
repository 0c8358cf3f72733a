"""The party, and the cast of one game, which follows it."""

from functools import reduce
from random import Random

import pytest

from sandless.gamekit.cast import BY_NAME, Cast, Player, in_order, in_teams
from sandless.gamekit.party import MOST_KNOWN, MOST_PLAYING, MOST_WORDS, Party, Presets
from sandless.gamekit.refusal import Refusal

FIVE = reduce(Party.join, ["Ada", "Ben", "Cy", "Dee", "Eve"], Party())
ADA, BEN, CY, DEE, EVE = FIVE.people


def playing(party):
    return [person.name for person in party.playing]


def teams(party):
    return [[each.name for each in party.playing if each.team == team] for team in range(party.team_count)]


def names(cast):
    return [player.name for player in cast.players.values()]


def test_a_name_typed_again_in_another_case_is_the_same_player():
    assert FIVE.join("ben") == FIVE


def test_the_team_that_starts_is_never_the_larger():
    for party in (FIVE, *(FIVE.shuffle_teams(Random(seed)) for seed in range(5))):
        assert list(map(len, teams(party))) == [2, 3]


def test_one_who_sits_out_is_still_known_until_forgotten():
    assert FIVE.sit_out(CY).called("Cy") == CY._replace(playing=False)
    assert "Cy" not in playing(FIVE.sit_out(CY))
    assert FIVE.forget(CY).called("Cy") is None


def test_the_order_and_the_teams_can_be_changed():
    assert playing(FIVE.go_earlier(CY).go_earlier(CY).go_earlier(CY))[:3] == ["Cy", "Ada", "Ben"]
    assert teams(FIVE.change_team(ADA)) == [["Ada", "Ben", "Dee"], ["Cy", "Eve"]]


def test_going_earlier_steps_over_one_who_sits_out():
    assert playing(FIVE.sit_out(BEN).go_earlier(CY))[:2] == ["Cy", "Ada"]


def test_a_latecomer_to_a_full_party_is_refused_and_can_be_known_without_playing():
    full = reduce(Party.join, map(str, range(MOST_PLAYING)), Party())
    with pytest.raises(Refusal, match="40 are playing already"):
        full.join("Late")
    party, _ = full.add("Late")
    assert (len(party.people), len(party.playing)) == (MOST_PLAYING + 1, MOST_PLAYING)


def test_the_box_knows_only_so_many():
    party = reduce(lambda party, name: party.add(name)[0], map(str, range(MOST_KNOWN)), Party())
    with pytest.raises(Refusal, match="knows 100 players already"):
        party.join("Late")


def test_an_id_outlasts_sitting_out_and_is_never_given_to_anybody_else():
    assert FIVE.sit_out(BEN).join("BEN").playing[-1][:2] == (BEN.id, "Ben")
    assert FIVE.forget(EVE).join("Eve").called("Eve").id not in {person.id for person in FIVE.people}


def test_a_new_name_keeps_the_id_the_place_and_the_handicap():
    party = FIVE.set_handicaps({("articulate", "ben", "seconds"): 45}).rename(BEN, "Benji")
    assert party.people[1] == BEN._replace(name="Benji")
    assert party.handicaps_in("articulate") == {"benji": {"seconds": 45}}


def test_the_teams_are_made_afresh_only_if_their_number_changes():
    assert FIVE.change_team(ADA).in_teams(2) == FIVE.change_team(ADA)
    three = FIVE.in_teams(3)
    assert (list(map(len, teams(three))), three.teams) == ([1, 2, 2], ("Team A", "Team B", "Team C"))


def test_the_settings_undo_nothing_that_the_host_has_done_until_they_change():
    presets = Presets(names=("Ada", "Ben"))
    party = Party().fill_in(presets)
    party = party.sit_out(party.called("Ben")).join("Cy")
    assert party.fill_in(presets) == party
    assert playing(party.fill_in(Presets(names=("Ben", "Dee")))) == ["Cy", "Ben", "Dee"]


def test_a_guests_own_repeat_is_passed_over_and_one_too_many_is_refused():
    party = Party().add_word("Oak", 1, 0)
    assert party.add_word("oak", 1, 1) == party
    assert [word.text for word in party.add_word("oak", 2, 1).words] == ["Oak", "oak"]
    with pytest.raises(Refusal, match="all the words"):
        party._replace(words=party.words * MOST_WORDS).add_word("Elm", 1, 0)


# The cast


def test_the_first_who_play_get_the_places_and_numbers_fill_the_rest():
    assert names(in_order(FIVE.sit_out(ADA), 2)) == ["Ben", "Cy"]
    assert names(in_order(FIVE, 7))[4:] == ["Eve", "Player 6", "Player 7"]


def test_a_person_called_player_2_is_not_the_numbered_player():
    cast = in_order(Party().join("Player 2"), 2)
    assert [(each.name, each.is_named) for each in cast.players.values()] == [
        ("Player 2", True),
        ("Player 3", False),
    ]


def test_a_key_outlasts_its_name_even_if_another_takes_that():
    party = FIVE.rename(ADA, "Adah").join("Ada")
    cast, key = in_order(FIVE, 2).follow(party).add(party.called("Ada"))
    assert (cast.name("Ada"), cast.name(key)) == ("Adah", "Ada")
    assert cast.add(party.called("Adah")) == (cast, "Ada")


def test_a_numbered_place_can_be_handed_over_with_its_key():
    assert in_order(Party(), 2).hand_over("Player 2", CY).players["Player 2"] == Player(CY.id, "Cy")


def test_teams_follow_the_party_and_those_who_left_keep_their_names():
    party = FIVE.sit_out(BEN).forget(CY).change_team(ADA).join("Flo")._replace(team_names=("Owls", "Cats"))
    cast = in_teams(FIVE).follow(party)
    assert [cast.members(0), cast.members(1)] == teams(party) == [["Ada", "Dee"], ["Eve", "Flo"]]
    assert (cast.teams, cast.name("Ben"), cast.name("Cy")) == (("Owls", "Cats"), "Ben", "Cy")


def test_a_newcomer_to_the_party_takes_no_place_in_a_game_without_teams():
    assert in_order(FIVE, 5).follow(FIVE.join("Flo")) == in_order(FIVE, 5)


def test_a_game_saved_without_ids_finds_its_people_by_name():
    cast = Cast({"ben": Player(BY_NAME, "ben"), "Zoë": Player(BY_NAME, "Zoë")}).follow(FIVE)
    assert list(cast.players.values()) == [Player(BEN.id, "Ben"), Player(BY_NAME, "Zoë")]
