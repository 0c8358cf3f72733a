"""The league, and the date that the host's phone gives it."""

from datetime import datetime

import pytest

from sandless.store import history
from sandless.web.link.requests import Malformed
from tests import moves

NAMES = "articulate: {names: [Ada, Ben, Cy, Di]}"


def set_date(services, text):
    date = datetime.fromisoformat(text)
    services.ask("clock", text=f"{date.timestamp() * 1000:.0f} {date.utcoffset().total_seconds() / 60:.0f}")


def test_the_league_follows_the_games_for_tonight_and_for_all_time(services_of, folder):
    services = services_of(flags=moves.ARTICULATE, config=folder.write("box.yaml", NAMES))
    set_date(services, "2031-03-01T23:00+01:00")
    assert services.ask("league")["All time"] == {"players": [], "charts": []}
    services.box.play(moves.WIN)
    ada = services.ask("league")["Tonight"]["players"][0]
    assert ada == {"name": "Ada", "played": 1, "won": 1, "turns": 3, "words": 9, "points": 0}

    set_date(services, "2031-03-08T20:00-05:00")
    services.box.play("wait 3; correct; wait 1;" + moves.TO_ROUND_3 + moves.round_of(1))
    tonight, all_time = services.ask("league").values()
    assert [(each["players"][0]["won"], each["players"][0]["played"]) for each in (tonight, all_time)] == [
        (0, 1),
        (1, 2),
    ]
    assert all_time["charts"] == [{"title": "Articulate", "games": 2, "best": 30, "scores": [30, 19]}]
    dates = [game.date for game in history.read(services.folder)]
    assert [date[:13] + date[-6:] for date in dates] == ["2031-03-08T20-05:00", "2031-03-01T23+01:00"]


def test_a_result_that_is_undone_leaves_the_league(services_of):
    services = services_of(flags=moves.ARTICULATE)
    services.box.play(moves.WIN)
    league = services.ask("league")["Tonight"]
    assert (league["players"], len(league["charts"])) == ([], 1)  # nobody has a name
    services.box.play(moves.UNDO)
    assert services.ask("league")["Tonight"]["charts"] == []


@pytest.mark.parametrize("text", ["", "now", "1", "1 2 3", "1.5 0", "1e12 0", "9" * 400 + " 0", "0 1440"])
def test_what_is_not_a_date_is_refused(services_of, text):
    with pytest.raises(Malformed):
        services_of().ask("clock", text=text)


def test_a_phone_that_has_lost_its_date_is_not_believed(services_of):
    set_date(services := services_of(), "1970-01-02T00:00+00:00")
    assert services.house.clock_error == 0
