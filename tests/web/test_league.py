"""The league: its tables, its list of games, deleting one, its downloads, and the date that it is given."""

import csv
import html
import re
import shutil
import sqlite3
import sys
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest

from sandless.cli import main
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.store import history
from sandless.store.database import FILE
from sandless.store.store import Store
from sandless.web.messages import (
    DeleteGame,
    ExportGames,
    ExportStandings,
    ListGames,
    MakeBackup,
    Restore,
    ShowLeague,
)
from tests import moves
from tests.party.evening import EASY, Evening
from tests.store.party import load
from tests.web.finished import articulate, password, store_games

NAMES = "articulate: {names: [Ada, Ben, Cy, Di]}"


def set_date(table, text):
    date = datetime.fromisoformat(text)
    value = f"{date.timestamp() * 1000:.0f} {date.utcoffset().total_seconds() / 60:.0f}"
    table.open("host", as_host=True, do="clock", value=value)


def record(row):
    return row["name"], row["won"], row["drawn"], row["lost"], row["played"]


def listed(table, page=1):
    return table.job(ListGames(page))["games"]


def keys(table, page=1):
    return [game["key"] for game in listed(table, page)]


def text_of(answer):
    return " ".join(html.unescape(re.sub("<.*?>", "", answer.text)).split())


@pytest.fixture
def table_after(table_of, tmp_path):
    """Opens a box whose history has these games, under the keys 0, 1 and so on."""

    def table_after(*games):
        store_games(tmp_path / "state", games)
        return table_of()

    return table_after


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path, EASY) as evening:
        evening.phones("Ann", "Ben", "Cy", "Dee")
        yield evening


def win(evening, words):
    """Gives the game's key."""
    evening.do("begin", game="articulate", cards="box")
    assert evening.finish(words)["result"] == "won"
    return evening.table.navigation.match.id


def test_the_league_follows_the_games_for_tonight_and_for_all_time(table_of, folder):
    table = table_of(flags=moves.ARTICULATE, config=(config := folder.write("box.yaml", NAMES)))
    set_date(table, "2031-03-01T23:00+01:00")
    empty = table.job(ShowLeague())["All time"]
    assert (empty["headings"], empty["players"], empty["charts"]) == (["Words a turn", "Team points"], [], [])
    table.play(moves.WIN)
    ada = table.job(ShowLeague())["Tonight"]["players"][0]
    assert record(ada) == ("Ada", 1, 0, 0, 1)
    assert ada["cells"] == ["3.0", None]  # 9 words in 3 turns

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


# The order, draws and teams

TEAMS = {"Mums": ["Ann", "Ben"], "Dads": ["Cy"]}


@pytest.mark.parametrize(
    ("later", "anns"),
    [
        ([articulate(["Ann", "Ben", "Cy"], won=False)], ("Ann", 1, 0, 1, 2)),
        ([password(TEAMS, (2, 2))] * 2, ("Ann", 1, 2, 0, 3)),
    ],
)
def test_whoever_leaves_after_one_win_is_below_those_who_stay(table_after, later, anns):
    league = table_after(articulate(["Dee", "Ann", "Ben", "Cy"]), *later).job(ShowLeague())["All time"]
    first, *_, last = map(record, league["players"])
    assert (first, last) == (anns, ("Dee", 1, 0, 0, 1))


def test_a_draw_ranks_above_more_losses(table_after):
    table = table_after(*[articulate(["Eve"], won=False)] * 3, password(TEAMS, (0, 0)))
    assert record(table.job(ShowLeague())["All time"]["players"][-1]) == ("Eve", 0, 0, 3, 3)


def test_a_team_that_is_behind_two_that_tie_has_lost(table_after):
    game = password({"Owls": ["Ann"], "Foxes": ["Ben"]}, (4, 4))
    game["players"].append({"name": "Cy", "named": True, "won": False, "team": "Moles", "points": 1})
    league = table_after(game).job(ShowLeague())["All time"]
    assert [record(row)[2:4] for row in league["players"] + league["teams"]] == [(1, 0), (1, 0), (0, 1)] * 2


def test_teams_are_ranked_by_name_even_if_their_players_have_none(table_after):
    table = table_after(
        password(TEAMS, (1, 4)), password(TEAMS, (2, 2)), password({"dads": [], "Owls": []}, (3, 0))
    )
    league = table.job(ShowLeague())["All time"]
    assert list(map(record, league["teams"])) == [
        ("dads", 2, 1, 0, 3),
        ("Mums", 0, 1, 1, 2),
        ("Owls", 0, 0, 1, 1),
    ]
    assert [row["name"] for row in league["players"]] == ["Cy", "Ann", "Ben"]


# The list of games


def test_the_list_says_who_played_in_which_team_and_how_it_ended(table_after):
    oldest = {key: value for key, value in password(TEAMS, (5, 0)).items() if key != "players"}
    table = table_after(
        oldest,
        articulate(["Ann", "Ben"], won=False),
        password({"Owls": [], "Foxes": []}, (2, 2)),
        password(TEAMS, (-1, 4)),
    )
    assert [
        (game["title"], game["result"], game["score"], [tuple(side.values()) for side in game["sides"]])
        for game in listed(table)
    ] == [
        ("Password", "Dads won", "4 to -1", [("Dads", "Cy"), ("Mums", "Ann, Ben")]),
        ("Password", "Draw", "2 to 2", [("Owls", ""), ("Foxes", "")]),
        ("Articulate", "Lost", "score 30", [("", "Ann, Ben")]),
        ("Password", "Team A won", "score 5", []),
    ]


def test_the_list_is_paged_by_date_and_tonights_games_come_first(table_after, table_of):
    dates = [(datetime(2090, 1, 1) - timedelta(days=number)).isoformat() for number in range(44)]
    table_after(*(articulate(["Ann"], date=date) for date in dates))
    (table := table_of(flags=moves.ARTICULATE)).play(moves.WIN)
    assert [game["is_tonights"] for game in listed(table)] == [True] + [False] * 19
    assert (keys(table) + keys(table, 2) + keys(table, 3))[1:] == list(map(str, range(44)))
    assert [table.job(ListGames(page))["page"] for page in (0, 99)] == [1, 3]


def test_whatever_a_backup_says_of_a_player_can_be_listed_and_downloaded(table_after):
    odd = [{"name": "\ud800", "named": True, "team": ["x"], "points": "many"}, {"name": "", "team": 7}]
    table = table_after(password(TEAMS, (1, 0)) | {"players": odd}, articulate(["Ann"]) | {"game": "gone"})
    for job in ShowLeague(), ListGames(1), ExportGames(), ExportStandings():
        assert "\\ud800" not in ascii(table.job(job))


# Deleting a game


@pytest.mark.parametrize("then", ["is on the screen", "is one Undo away", "stands", "stands since a restart"])
def test_a_deleted_game_leaves_every_total_and_nothing_brings_it_back(evening, then):
    kept, mistake = win(evening, words=1), win(evening, words=3)
    if then == "is one Undo away":
        evening.do("quit")
    elif then != "is on the screen":
        evening.play_again()
        evening.play("wait 1; correct; wait 1; correct; wait 1; hold dispute")
    if then == "stands since a restart":
        evening.restart()
    evening.table.job(DeleteGame(mistake))
    for _ in range(2):
        for _ in range(4):
            evening.host.send(do="undo")
        records = evening.table.navigation.records
        assert (keys(evening.table), list(records.tonight.wins)) == ([kept], [kept])
        assert list(records.bests.values()) == [game.score for game in evening.history()] == [3]
        assert evening.league("Tonight")["Ann"] == evening.league()["Ann"] == (1, 1)
        evening.restart()
    win(evening, words=2)
    view = evening.table.server.view["game"]
    assert (view["tonight"], view["is_record"]) == ("won 2, lost 0", True)


def test_deleting_an_earlier_game_leaves_the_latest_on_the_screen_and_open_to_undo(evening):
    mistake, latest = win(evening, words=3), win(evening, words=1)
    evening.table.job(DeleteGame(mistake))
    assert (keys(evening.table), evening.table.server.view["game"]["tonight"]) == ([latest], "won 1, lost 0")
    evening.do("undo")
    assert evening.history() == []


def test_a_second_delete_does_nothing_more_and_says_so(table_after):
    (table := table_after(*[articulate(["Ann"])] * 2)).job(DeleteGame("1"))
    with pytest.raises(Refusal, match="already gone"):
        table.job(DeleteGame("1"))
    assert keys(table) == ["0"]


@pytest.mark.parametrize("which", range(2))
def test_a_power_cut_finds_the_game_and_its_totals_both_there_or_both_gone(evening, tmp_path, which):
    games, cuts, secure = [win(evening, words=3), win(evening, words=2)], [], Store._secure

    def cut(store, database):
        cuts.append(shutil.copytree(evening.state, tmp_path / f"cut{len(cuts)}"))
        secure(store, database)

    with patch.object(Store, "_secure", cut):  # just after the transaction, and before all else
        evening.table.job(DeleteGame(games.pop(which)))
    saved = load(cuts[0])
    assert (len(history.read(cuts[0])), list(saved.records.tonight.wins)) == (1, games)
    assert (9 in saved.records.bests.values(), bool(saved.previous)) == (which == 1, which == 0)


@pytest.mark.parametrize("is_copied", [True, False])
def test_no_recovery_brings_a_deleted_game_back(table_after, table_of, is_copied):
    (table := table_after(*[articulate(["Ann"])] * 3)).play()
    if is_copied:
        table.job(DeleteGame("1"))
    else:
        with patch(
            "sandless.store.database.write_copy", side_effect=sqlite3.OperationalError("disk is full")
        ):
            table.job(DeleteGame("1"))
    table_of("another")
    store = table.folder / FILE
    store.write_bytes(b"?" + store.read_bytes()[1:])
    assert keys(table_of()) == ["2", "0"]


def test_a_backup_from_before_brings_a_deleted_game_back_with_its_own_date(table_after):
    backup = (table := table_after(articulate(["Ann"]))).job(MakeBackup())
    table.job(DeleteGame("0"))
    table.job(Restore(backup))
    set_date(table, "2031-03-01T23:00+01:00")
    assert table.job(MakeBackup())["history"] == backup["history"]


# The page, and its downloads


@pytest.fixture
def served(simulate, tmp_path):
    names = {"=Mums": ["Zoë", "@Łucja"], "<b>Dads": ["Cy"]}
    store_games(tmp_path / "state", [password(names, (-2, -1)), articulate(["Zoë"])])
    return simulate()


def test_a_guest_reads_the_page_and_only_a_host_deletes(served):
    guest, host = served.guest(), served.host()
    page = guest.get("/league")
    assert "The order is by most wins, then draws, then games played, then words, then points." in page.text
    assert "Password, Wed 25 Dec 2024, 18:04 <b>Dads won, -1 to -2 <b>Dads: Cy =Mums: Zoë" in text_of(page)
    assert ('href="/play">Back' in page.text, "<form" in page.text) == (True, False)
    assert [each.post("/league", {"delete": "0"}).status for each in (guest, served.stranger())] == [403, 401]

    page = host.get("/league?delete=0")
    assert ('href="/host">Back' in page.text, page.text.count('data-confirm="Delete ')) == (True, 2)
    assert "<b>Dads" not in page.text
    first, second = (host.post("/league", {"delete": "0"}) for _ in range(2))
    assert (first.status, second.status, "already gone" in second.text) == (303, 409, True)
    page = host.get(first.headers["Location"].partition("#")[0])
    assert ("is deleted" in page.text, "Dads" in page.text, "Zoë" in page.text) == (True, False, True)

    assert host.post("/league", {}).status == MALFORMED
    for query in "page=x", "page=-1", "page=" + "9" * 5000, "download=all":
        assert host.get(f"/league?{query}").status == MALFORMED


def test_a_guest_downloads_csv_that_excel_opens_with_no_formula(served, tmp_path, capsys):
    games, standings = (served.guest().get(f"/league?download={name}") for name in ("games", "standings"))
    assert main(["history", "--csv", "--state-dir", str(tmp_path / "state")]) == 0
    assert games.body == capsys.readouterr().out.encode()
    assert games.headers["Content-Disposition"].endswith("sandless-games.csv")
    assert games.body[:3] == standings.body[:3] == b"\xef\xbb\xbf"
    assert "'=Mums: Zoë, '@Łucja | <b>Dads: Cy" in games.text
    assert list(csv.reader(standings.body.decode("utf-8-sig").splitlines())) == [
        ["period", "kind", "name", "won", "drawn", "lost", "played", "words a turn", "team points"],
        ["All time", "player", "Zoë", "1", "0", "1", "2", "3.5", "-2"],
        ["All time", "player", "Cy", "1", "0", "0", "1", "", "-1"],
        ["All time", "player", "'@Łucja", "0", "0", "1", "1", "", "-2"],
        ["All time", "team", "<b>Dads", "1", "0", "0", "1", "", ""],
        ["All time", "team", "'=Mums", "0", "0", "1", "1", "", ""],
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_on_a_full_disk_the_host_is_told_and_the_delete_is_saved_once_there_is_room(served, tmp_path):
    import resource

    host, (_, most) = served.host(), resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (0, most))
    for _ in range(2):
        answer = host.post("/league", {"delete": "0"})
        assert (answer.status, "cannot save that" in answer.text, "Dads" in answer.text) == (503, True, False)
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert host.post("/league", {"delete": "0"}).status == 409
    assert [game.game for game in history.read(tmp_path / "state")] == ["articulate"]


def test_the_page_stays_small_after_10_000_games(simulate, tmp_path):
    sides = ({f"Team {n % 99}": [f"Guest {n % 500}"], "Dads": ["Cy"]} for n in range(10_000))
    store_games(tmp_path / "state", (password(teams, (1, 0)) for teams in sides))
    page = (host := simulate().host()).get("/league")
    assert (len(page.body) < 40_000, page.text.count("<form")) == (True, 20)
    assert "page 1 of 500" in page.text
    assert "The download has 451 more." in page.text
    assert host.get("/league?download=standings").text.count("\n") == 1 + 501 + 100
