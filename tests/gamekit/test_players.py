from functools import reduce
from random import Random

from sandless.gamekit.players import MOST_PLAYING, Lineup

FIVE = reduce(Lineup.join, ["Ada", "Ben", "Cy", "Dee", "Eve"], Lineup())


def test_a_name_typed_again_in_another_case_is_the_same_player():
    assert FIVE.join("ben") == FIVE


def test_the_team_that_starts_is_never_the_larger():
    for lineup in (FIVE, *(FIVE.shuffle_teams(Random(seed)) for seed in range(5))):
        assert list(map(len, lineup.teams)) == [2, 3]


def test_one_who_sits_out_is_still_known_until_forgotten():
    assert ("Cy" in FIVE.sit_out("Cy").known, "Cy" in FIVE.sit_out("Cy").playing) == (True, False)
    assert "Cy" not in FIVE.forget("Cy").known


def test_the_order_and_the_teams_can_be_changed():
    assert FIVE.go_earlier("Cy").go_earlier("Cy").go_earlier("Cy").playing[:3] == ("Cy", "Ada", "Ben")
    assert FIVE.change_team("Ada").teams == (("Ada", "Ben", "Dee"), ("Cy", "Eve"))


def test_a_latecomer_to_a_full_line_up_is_known_but_does_not_play():
    lineup = reduce(Lineup.join, map(str, range(MOST_PLAYING + 1)), Lineup())
    assert (len(lineup.known), len(lineup.playing)) == (MOST_PLAYING + 1, MOST_PLAYING)
