"""The league, and the date that the host's phone gives it."""

from datetime import datetime

import pytest

from sandless.gamekit.refusal import MALFORMED
from sandless.store import history
from sandless.web.messages import ShowLeague
from tests import moves

NAMES = "articulate: {names: [Ada, Ben, Cy, Di]}"


def set_date(table, text):
    date = datetime.fromisoformat(text)
    value = f"{date.timestamp() * 1000:.0f} {date.utcoffset().total_seconds() / 60:.0f}"
    table.open("host", as_host=True, do="clock", value=value)


def test_the_league_follows_the_games_for_tonight_and_for_all_time(table_of, folder):
    table = table_of(flags=moves.ARTICULATE, config=(config := folder.write("box.yaml", NAMES)))
    set_date(table, "2031-03-01T23:00+01:00")
    assert table.job(ShowLeague())["All time"] == {
        "headings": ["Words a turn", "Team points"],
        "players": [],
        "charts": [],
    }
    table.play(moves.WIN)
    ada = table.job(ShowLeague())["Tonight"]["players"][0]
    assert ada == {"name": "Ada", "played": 1, "won": 1, "cells": ["3.0", None]}  # 9 words in 3 turns

    table.play("wait 3; dispute")
    set_date(table := table_of(flags=moves.ARTICULATE, config=config), "2031-03-08T20:00-05:00")
    table.play(moves.TO_ROUND_3 + moves.round_of(1))
    tonight, all_time = table.job(ShowLeague()).values()
    assert [(each["players"][0]["won"], each["players"][0]["played"]) for each in (tonight, all_time)] == [
        (0, 1),
        (1, 2),
    ]
    assert all_time["charts"] == [{"title": "Articulate", "games": 2, "best": 30, "scores": [30, 19]}]
    dates = [game.date for game in history.read(table.folder)]
    assert [date[:13] + date[-6:] for date in dates] == ["2031-03-08T20-05:00", "2031-03-01T23+01:00"]


def test_a_game_moves_with_the_clock_that_is_put_right_in_the_same_run(table_of):
    set_date(table := table_of(flags=moves.ARTICULATE), "2031-03-01T23:00+01:00")
    table.play(moves.WIN)
    set_date(table, "2031-03-08T20:00+01:00")
    assert len(table.job(ShowLeague())["Tonight"]["charts"]) == 1
    assert [game.date[:13] for game in history.read(table.folder)] == ["2031-03-08T19"]


def test_a_result_that_is_undone_leaves_the_league(table_of):
    table = table_of(flags=moves.ARTICULATE)
    table.play(moves.WIN)
    league = table.job(ShowLeague())["Tonight"]
    assert (league["players"], len(league["charts"])) == ([], 1)  # nobody has a name
    table.play(moves.UNDO)
    assert table.job(ShowLeague())["Tonight"]["charts"] == []


@pytest.mark.parametrize("text", ["", "now", "1", "1 2 3", "1.5 0", "1e12 0", "9" * 400 + " 0", "0 1440"])
def test_what_is_not_a_date_is_refused(table_of, text):
    assert table_of().open("host", as_host=True).send(do="clock", value=text) == MALFORMED


def test_a_phone_that_has_lost_its_date_is_not_believed(table_of):
    calendar = (table := table_of()).box.state.calendar
    set_date(table, "1970-01-02T00:00+00:00")
    assert table.box.state.calendar == calendar
