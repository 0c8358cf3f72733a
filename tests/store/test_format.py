"""The format is a promise: real stores of each version open, and docs/storage.md tells the truth."""

import json
import re
import shutil
import sqlite3
import time
from pathlib import Path
from random import Random
from zlib import crc32

import pytest

from sandless.box.report import report
from sandless.cli import main
from sandless.gamekit.piles import PHONE_ONLY
from sandless.gamekit.sounds import Volume
from sandless.store import database, history
from sandless.store.database import FILE
from tests.moves import QUIT, turn
from tests.store.party import box_on, files, load, plain, play_at_random, query
from tests.web.direct import open_table

STORES = Path(__file__).with_name("version-1")
NAMES = ["articulate", "password", "password-printed", "timer"]
FIRST_FORMS = Path(__file__).with_name("forms-1")
SECOND_FORMS = Path(__file__).with_name("forms-2")
THIRD_FORMS = Path(__file__).with_name("forms-3")
FOURTH_FORMS = Path(__file__).with_name("forms-4")
FIFTH_FORMS = Path(__file__).with_name("forms-5")
SIXTH_FORMS = Path(__file__).with_name("forms-6")
MANUAL = (Path(__file__).parents[2] / "docs" / "storage.md").read_text(encoding="utf-8")


@pytest.fixture(params=NAMES)
def old(request, tmp_path):
    return shutil.copytree(STORES / request.param, tmp_path / "state")


def holds(now, then):
    """The same, apart from new keys."""
    if isinstance(then, dict):
        return all(holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.mark.parametrize(
    "store",
    [
        *(STORES / name for name in NAMES),
        *(
            forms / game
            for forms in (SECOND_FORMS, THIRD_FORMS, FOURTH_FORMS, FIFTH_FORMS)
            for game in ("articulate", "password")
        ),
        SIXTH_FORMS / "articulate",
        *(FIRST_FORMS / game for game in ("fishbowl", "hot_potato")),
    ],
    ids=lambda store: f"{store.parent.name}/{store.name}",
)
def test_a_game_of_any_version_reopens_with_its_whole_undo_history(store, tmp_path):
    with box_on(shutil.copytree(store, tmp_path / "state")) as box:
        assert (box.play()["screen"], box.state.notices) == ("paused", ())
        navigation = box.state.navigation
    match = navigation.match
    for line in (store / "undo.jsonl").read_text(encoding="utf-8").splitlines():
        assert holds(report(navigation.go(match)), json.loads(line))
        last, match = match, match.undo()
    assert last.past is None


def test_a_version_1_store_keeps_its_history_and_its_records(old):
    games = [(game.game, game.result, game.score, len(game.rounds)) for game in history.read(old)]
    assert games == [("articulate", "won", 72, 3), ("password", "A", 3, 4)]
    records = load(old).records
    assert records.volume in (Volume.TIMEOUT, Volume.OFF)
    assert records.chosen("articulate")["players"] == 2
    assert sorted(records.bests.values()) == [3, 72]
    assert len(records.seen) == 16
    for (pile,) in query(old, "SELECT json FROM memory WHERE key LIKE 'seen: %'"):
        assert {card.casefold() for card in json.loads(pile)} <= records.seen.keys()


def test_cards_that_were_seen_by_pile_are_saved_as_one_row(old):
    before = load(old).records.seen
    with box_on(old, "--game articulate --cards box") as box:
        word = box.play("correct")["word"].casefold()
        box.play(QUIT)
    assert word not in before
    assert load(old).records.seen.keys() >= {word, *before}
    assert query(old, "SELECT key FROM memory WHERE key LIKE 'seen%'") == [("seen",)]


def test_a_version_1_game_can_be_played_on_and_saved(old):
    with box_on(old) as box:
        play_at_random(box, Random(1), 30)
    assert plain(load(old).match) == plain(box.state.navigation.match)


def test_a_game_saved_after_a_change_of_players_keeps_the_targets_that_it_had(tmp_path):
    with box_on(shutil.copytree(STORES / "articulate-joined", tmp_path / "state")) as box:
        shown = box.play("correct")
        assert (shown["round"], shown["space"], shown["target"]) == (2, 10, 23)
        assert box.play(turn(4) * 4 + "correct")["target"] == 38


def test_a_saved_handicap_holds_without_the_settings_that_gave_it(tmp_path):
    with box_on(shutil.copytree(SECOND_FORMS / "articulate", tmp_path / "state")) as box:
        assert "pass" in box.play("correct; pass")["sounds"]  # the second of this turn


@pytest.mark.parametrize(
    ("game", "key", "teams"), [("articulate", "Zoe", [None] * 4), ("password", "Zoë", [1, 0, 1, 0])]
)
def test_a_game_of_form_3_keeps_its_cast_and_can_be_played_on(tmp_path, game, key, teams):
    folder = shutil.copytree(THIRD_FORMS / game, tmp_path / "state")
    ((setup,),) = query(folder, "SELECT json FROM game WHERE key = 'setup'")
    assert json.loads(setup)["version"] == 3
    players = zip([1, 2, 3, 5], ["Ada", "Ben", "太郎", "Zoë"], teams, strict=True)
    cast = load(folder).match.play.cast
    assert cast.players == dict(zip(["Ada", "Ben", "太郎", key], players, strict=True))
    assert cast.teams == (("Owls", "Foxes") if game == "password" else ())
    with box_on(folder) as box:
        play_at_random(box, Random(1), 30)
    assert plain(load(folder).match) == plain(box.state.navigation.match)


def test_articulate_of_form_4_keeps_its_last_green_and_the_cards_that_were_read(tmp_path):
    with box_on(shutil.copytree(FOURTH_FORMS / "articulate", tmp_path / "state")) as box:
        play = box.state.navigation.match.play
        assert (play.guess.card, play.cuts, play.read) == (1, {1: (3, 0, 0)}, {"Nature": 3})
        assert box.play("pass; correct; correct; dispute")["word"] not in map(
            play.piles["Nature"].card, range(3)
        )


def test_password_of_form_4_keeps_a_number_that_was_being_typed(tmp_path):
    phase = load(shutil.copytree(FOURTH_FORMS / "password", tmp_path / "state")).match.play.phase
    assert (phase.count, phase.is_typing) == (7, True)


def test_articulate_of_form_5_keeps_its_side_piles_its_hints_and_where_its_cards_were_shown(tmp_path):
    records, match, *_ = load(shutil.copytree(FIFTH_FORMS / "articulate", tmp_path / "state"))
    play = match.play
    assert [(word.text, word.device) for word in records.party.words] == [("Pizza 🍕", 2)]
    assert (play.hint("Gran 1"), play.on_oled[0], play.on_oled[play.turn.card]) == ("Hint 1", False, True)
    assert ("Pizza 🍕" in play.words, play.piles["Nature" + PHONE_ONLY].cards) == (False, ("Pizza 🍕",))
    assert (match.cards_seen["pizza 🍕"], match.unseen["tonight"], len(records.seen)) == (0, {"pizza 🍕"}, 3)


def test_an_older_articulate_knows_who_has_described_in_case_it_becomes_a_crowd(tmp_path):
    play = load(shutil.copytree(THIRD_FORMS / "articulate", tmp_path / "state")).match.play
    assert play.calls == tuple(credit.player for credit in play.credits) != ()


def test_articulate_of_form_6_keeps_its_pace_and_its_line(tmp_path):
    play = load(shutil.copytree(SIXTH_FORMS / "articulate", tmp_path / "state")).match.play
    assert (play.progress.targets, play.describer_name) == ([9, 15, 28], "Wilhelmina A")
    assert play.setup.first == play.calls[:2] == ("Ada D", "Ben D")


def test_password_of_form_5_knows_the_tables_own_subjects(tmp_path):
    deal = load(shutil.copytree(FIFTH_FORMS / "password", tmp_path / "state")).match.play.setup.deal
    assert len(deal.own) > 5
    assert all(subject.startswith("Gran") for subject in deal.own)


def test_fishbowl_of_form_1_is_played_to_its_end_and_names_the_authors(tmp_path):
    with box_on(shutil.copytree(FIRST_FORMS / "fishbowl", tmp_path / "state")) as box:
        shown = box.play("dispute; dispute;" + "correct;" * 13)
    authors = {each["word"]: each["by"] for each in shown["recap"] if each["by"]}
    assert authors == {"Our caravan": ["Ada", "Ben"], "Crème brûlée": ["Zoë"], "Burnt toast": ["A guest"]}
    assert (shown["result"], sum(shown["scores"].values())) == ("C", 15)


def test_hot_potato_of_form_1_keeps_its_secret_time_and_its_group_and_plays_on(tmp_path):
    with box_on(shutil.copytree(FIRST_FORMS / "hot_potato", tmp_path / "state")) as box:
        navigation = box.state.navigation
        assert navigation.match.turn_left == 41_424_000_000
        assert navigation.party.groups == (
            ("Pub quiz", 2, (("Ada", 1), ("Ben", 0), ("Zoë", 1), ("太郎", 0))),
        )
        assert box.play("dispute; wait 45; correct")["scores"] == {"A": 3, "B": 2}


def test_a_stored_party_opens_with_its_words_and_its_previous_game(tmp_path, monkeypatch):
    folder, real = shutil.copytree(THIRD_FORMS / "party", tmp_path / "state"), time.time
    ahead = load(folder).records.tonight.span.last + 600 - real()
    monkeypatch.setattr(time, "time", lambda: real() + ahead)
    with open_table(state=folder) as table:
        assert (table.play()["screen"], table.box.state.notices) == ("menu", ())
        party, records = table.navigation.party, table.navigation.records
        assert [person[:6] for person in party.people] == [
            (1, "Ada", 1, True, True, True),
            (2, "Ben", 0, True, True, True),
            (3, "太郎", 1, True, True, True),
            (4, "Dee", 0, False, False, True),
            (5, "Zoë", 0, True, True, False),
        ]
        assert (party.teams, party.owners) == (("Owls", "Foxes"), {2: 1, 3: 5})
        assert party.handicaps == {("articulate", "ben", "seconds"): 45}
        assert [(word.text, word.author) for word in party.words] == [("Lighthouse", 1), ("Crème brûlée", 5)]
        assert records.choices == {"password": {"seconds": (3, 15)}}
        assert [(device.number, device.is_host) for device in table.hub.guests] == [
            (1, True),
            (2, False),
            (3, False),
        ]

        table.open("host", as_host=True, do="undo")
        assert (table.play()["scores"], table.navigation.tonight) == ({"A": 3, "B": 0}, "Owls 1, Foxes 0")
    assert [game.score for game in history.read(folder)] == [3]


def test_a_stored_history_keeps_who_played(tmp_path):
    (game,) = history.read(shutil.copytree(SECOND_FORMS / "articulate", tmp_path / "state"))
    assert [(each["name"], each["words"]) for each in game.players] == [("Ada", 15), ("Ben", 32), ("Zoë", 31)]


def test_an_older_store_is_migrated_in_memory_to_be_read_and_on_disk_to_be_written(old, monkeypatch):
    version, before = len(database.MIGRATIONS) + 1, files(old)[FILE]
    script = """
        UPDATE results SET json = replace(json, '"won"', '"beat the sand"');
        UPDATE results SET crc = crc(key, json);
    """
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, script))
    assert (history.read(old)[0].result, files(old)[FILE]) == ("beat the sand", before)
    with box_on(old) as box:
        assert (box.play()["screen"], box.state.saving) == ("paused", True)
    assert (history.read(old)[0].result, query(old, "PRAGMA user_version")) == ("beat the sand", [(version,)])


def test_a_migration_that_is_cut_short_leaves_the_old_format(old, monkeypatch):
    failing = "DELETE FROM results; PRAGMA max_page_count = 1; CREATE TABLE vast AS SELECT zeroblob(999999)"
    version = len(database.MIGRATIONS)
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, failing))
    with pytest.raises(sqlite3.OperationalError, match="full"):
        database.open_to_write(old / FILE)
    assert query(old, "SELECT user_version, count(*) FROM pragma_user_version, results") == [(version, 2)]


def test_the_manual_gives_the_tables_and_the_checksum(old):
    schema = query(old, "SELECT sql FROM sqlite_master WHERE type = 'table'")
    assert "".join(f"{sql};" for (sql,) in schema).replace(";", "; ").split() == example("sql").split()
    rows = query(old, "SELECT key, json, crc FROM game UNION SELECT key, json, crc FROM steps")
    assert [crc for *_, crc in rows] == [crc32(f"{key} {text}".encode()) for key, text, _ in rows]


def test_the_manual_names_every_key_of_the_history(old):
    with box_on(old) as box:  # so that today's keys are there too
        play_at_random(box, Random(1), 10)

    def keys(value):
        if isinstance(value, dict):
            yield from value
            value = list(value.values())
        for each in value if isinstance(value, list) else ():
            yield from keys(each)

    found = set(keys([json.loads(text) for (text,) in query(old, "SELECT json FROM results")]))
    assert {key for key in found if f"`{key}`" not in MANUAL} == set()


def test_the_manuals_example_of_history_is_real(tmp_path, capsys):
    main(["history", "--json", "--state-dir", str(shutil.copytree(STORES / "timer", tmp_path / "state"))])
    assert json.loads(capsys.readouterr().out)[-1] == json.loads(example("json"))
