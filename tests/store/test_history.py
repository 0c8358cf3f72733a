"""Finished games, and how little they cost."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import datetime

from sandless.backend import SECOND, Button, Edge
from sandless.box.requests import Request, SetParty
from sandless.cli import main
from sandless.store import history
from sandless.store.database import FILE
from sandless.store.store import Snapshot, Store
from tests.store.party import PAUSE, QUICK, QUIT, SAVE_FORMATS, box_on, finish, load, plain, press, query
from tests.web.direct import open_table


def results(folder):
    return [game.result for game in history.read(folder)]


def rows_in(folder, table):
    return query(folder, f"SELECT count(*) FROM {table}")[0][0]


def test_a_finished_game_keeps_its_date_options_result_and_rounds(tmp_path, capsys):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=2)  # the first two positions of a row are worth 1 and 2
    assert main(["history", "--json", "--state-dir", str(tmp_path)]) == 0
    (game,) = json.loads(capsys.readouterr().out)
    assert datetime.fromisoformat(game.pop("date")).tzinfo
    assert game == {
        "game": "password",
        "options": {"level": "basic", "cards": "box", "seconds": 3},
        "result": "A",
        "score": 3,
        "rounds": [{"A": 3, "B": 0}, *[{"A": 0, "B": 0}] * 3],
        "players": [
            {"name": "Team A", "named": False, "won": True, "team": "Team A", "points": 3},
            {"name": "Team B", "named": False, "won": False, "team": "Team B", "points": 0},
        ],
    }


def test_a_finished_game_keeps_its_players(tmp_path):
    players = ({"name": "Zoë", "words": 4}, {"name": "Al"})
    with box_on(None, QUICK) as box:
        finish(box)
    ending = box.state.navigation.match.ending
    with closing(Store(tmp_path, SAVE_FORMATS, lambda _: None)) as store:
        store.results.note(ending.id, ending._replace(result=ending.result._replace(players=players)), 0)
        store.save(Snapshot())
    assert history.read(tmp_path)[0].players == list(players)


def test_the_csv_gives_excel_the_names_and_who_won_whatever_the_outputs_encoding(tmp_path, monkeypatch):
    names = ("Zoë", "Łucja", "Al")
    with box_on(tmp_path, QUICK) as box:
        box.tell(Request(0, SetParty(names, names, ("Al",), ("Mums", "Dads"))))
        finish(box, words=2)
    monkeypatch.setattr("sys.stdout", redirected := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["history", "--csv", "--state-dir", str(tmp_path)]) == 0
    written = redirected.buffer.getvalue()
    assert written.startswith(b"\xef\xbb\xbfdate,")
    (row,) = csv.DictReader(written.decode("utf-8-sig").splitlines())
    assert (row["teams"], row["winners"]) == ("Mums: Zoë, Łucja | Dads: Al", "Mums: Zoë, Łucja")


def test_reading_an_empty_history_creates_nothing(tmp_path):
    assert results(tmp_path / "state") == []
    assert not (tmp_path / "state").exists()


def test_games_finished_between_two_writes_are_all_kept_newest_first(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        for words in (1, 0, 0):
            finish(box, words)
            press(box, "correct")
    assert results(tmp_path) == ["draw", "draw", "A"]


def test_a_game_that_reaches_over_and_leaves_it_within_one_stalled_step_is_recorded(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=1)
        box.play(f"{PAUSE}; pass; correct; dispute")
        assert results(tmp_path) == []
        start = box.state.now + SECOND
        taps = [(Button.CORRECT, start), (Button.DISPUTE, start + 30 * SECOND)]
        edges = [Edge(button, True, at) for button, at in taps]
        edges += [Edge(button, False, at + SECOND // 10) for button, at in taps]
        box.daemon.step(edges, start + 31 * SECOND)
        assert box.state.navigation.match is None
    assert results(tmp_path) == ["A"]


def test_undoing_from_over_withdraws_the_result_and_finishing_again_records_one(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        for _ in range(2):
            finish(box, words=0)
            box.play()
            assert results(tmp_path) == ["draw"]
            box.play(f"{PAUSE}; pass; correct; dispute")
            assert results(tmp_path) == []
    with box_on(tmp_path) as box:
        assert not box.state.navigation.records.bests


def test_a_game_left_on_over_reopens_on_the_menu_and_is_recorded_once(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        finish(box)
    for _ in range(2):
        with box_on(tmp_path) as box:
            assert box.play()["screen"] == "menu"
    assert results(tmp_path) == ["draw"]


def test_after_a_restart_undo_brings_back_a_game_left_on_over_and_withdraws_its_result(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=2)
    over = box.state.navigation.match
    for _ in range(2):
        with box_on(tmp_path) as box:
            assert plain(box.state.navigation.previous) == plain(over)
    with open_table(state=tmp_path) as table:
        host = table.open("host", as_host=True, do="undo")
        assert (table.play()["result"], results(tmp_path)) == ("A", ["A"])
        assert host.send(do="undo") == 200
        assert (table.play()["result"], results(tmp_path)) == (None, [])


def test_a_game_that_was_quit_is_not_history(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        box.play(f"correct; {QUIT}")
    assert results(tmp_path) == []


def test_once_over_is_left_a_game_keeps_its_result_only(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=3)
        box.play()
        assert rows_in(tmp_path, "steps") > 0
        box.play("dispute")
    assert [rows_in(tmp_path, table) for table in ("results", "game", "steps")] == [1, 0, 0]


def test_the_store_grows_by_less_than_a_kilobyte_a_game(tmp_path):
    sizes = []
    for _ in range(2):
        with box_on(tmp_path, QUICK) as box:
            for _ in range(30):
                finish(box, words=3)
                box.play()
                box.play("correct")
            assert (tmp_path / f"{FILE}-wal").stat().st_size < 600_000
        sizes.append((tmp_path / FILE).stat().st_size)
    assert sizes[1] - sizes[0] < 30 * 1024


def test_starting_and_pressing_never_touch_the_history(tmp_path, monkeypatch):
    with box_on(tmp_path, QUICK) as box:
        finish(box)
        box.play("correct")

    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(statements.append)
        return database

    monkeypatch.setattr(sqlite3, "connect", traced)
    assert load(tmp_path).match
    assert not [each for each in statements if "results" in each or "check" in each]
    with box_on(tmp_path) as box:
        box.play()
        statements.clear()  # the saver looks the whole file over, once, after the first screen
        box.play("correct; correct")
    statements.remove("PRAGMA wal_checkpoint(TRUNCATE)")  # once, since a run's first press dates tonight
    assert len([each for each in statements if "INTO steps" in each]) == 1
    assert not [each for each in statements if "results" in each or "check" in each or "setup" in each]
