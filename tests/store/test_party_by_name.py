"""A box from before there was one party opens whole, and so does its backup. See the folder's README."""

import json
import os
import shutil
import stat
import sys
import time
from pathlib import Path

import pytest

from sandless.box.records import contest
from sandless.box.report import report
from sandless.box.tonight import NIGHT
from sandless.files import state_files
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.party import Seat
from sandless.store import history
from sandless.store.database import FILE
from sandless.web.messages import MakeBackup, SaveRules, ShowDeck, ShowLeague
from tests.store.party import QUIT, all_rows, load, plain, query
from tests.web.direct import open_table

FOLDERS = Path(__file__).with_name("party-by-name")
WORDS = ["Lighthouse", "Grandma's shed", "Crème brûlée"]
PEOPLE = [("Ada", 1), ("Cy", 0), ("Ben", 0), ("Zoë", 0)]
TEAMS = {"articulate": ("Reds", "Blues"), "password": ("Owls", "Foxes")}
HANDICAPS = {("articulate", "ben", "seconds"): 45}
LEAGUES = {  # as the release showed them: name, won, played, words a turn and team points
    "articulate": [*((name, 2, 2, "3.0", "3") for name in ("Cy", "Ben", "Zoë")), ("Ada", 1, 2, "3.0", "0")],
    "password": [*((name, 1, 1, None, "3") for name in ("Cy", "Ben", "Zoë")), ("Ada", 0, 1, None, "0")],
}


class Old:
    """A copy of one folder as the release left it, ten minutes after its last finished game."""

    def __init__(self, game, folder):
        self.game, self.folder = game, folder
        shutil.copytree(FOLDERS / game, folder, ignore=shutil.ignore_patterns("*.json"))
        self.seen = json.loads((FOLDERS / game / "seen.json").read_bytes())
        self.backup = (FOLDERS / game / "backup.json").read_bytes()
        self.content = json.loads(self.backup)["content"]
        self.words = state_files.deck_path(folder, TONIGHT)
        date = history.date_of(self.content["history"][-1])
        os.utime(self.words, (date + 5, date + 5))
        self.ahead = date + 600 - time.time()  # of the real clock

    def open(self):
        return open_table(state=self.folder)

    def phones(self, table):
        """The player's page of each guest, by the cookie that the release gave it."""
        devices = {who: table.hub.guests.find(cookie) for who, cookie in self.seen["cookies"].items()}
        assert None not in devices.values()
        return {who: table.open("play", device) for who, device in devices.items() if who != "host"}

    def seats(self, table):
        phones = self.phones(table)
        return {who: table.navigation.seating.get(page.device.number) for who, page in phones.items()}


@pytest.fixture(params=["articulate", "password"])
def old(request, tmp_path, monkeypatch):
    old, real = Old(request.param, tmp_path / "state"), time.time
    monkeypatch.setattr(time, "time", lambda: real() + old.ahead)
    return old


def only(game):
    return pytest.mark.parametrize("old", [game], indirect=True)


def playing(party):
    return [(person.name, person.team) for person in party.playing]


def league(table):
    return {
        title: [(row["name"], row["won"], row["played"], *row["cells"]) for row in each["players"]]
        for title, each in table.job(ShowLeague()).items()
    }


def bests(games):
    return {contest(game["game"], game["options"]): game["score"] for game in games}


def without_names(rules):
    return {field: text for field, text in rules.items() if json.loads(field)[-1] != "names"}


def test_the_same_people_play_in_the_same_order_and_teams(old):
    with old.open() as table:
        party = table.navigation.party
    expected = [(name, 1 if (old.game, name) == ("password", "Ben") else team) for name, team in PEOPLE]
    assert (playing(party), party.teams) == (expected, TEAMS[old.game])
    assert [person.name for person in sorted(party.people)] == ["Dee", "Cy", "Ada", "Ben", "Zoë", "Eve"]


def test_the_code_the_hosts_link_and_the_host_are_the_same(old):
    with old.open() as table:
        guests = table.hub.guests
    assert (guests.code, f"/host/{guests.host_key}") == (old.seen["code"], old.seen["host_link"])
    assert [who for who, cookie in old.seen["cookies"].items() if guests.find(cookie).is_host] == ["host"]


def test_each_cookie_has_its_name_and_its_seat(old):
    ada, ben, cy = (Seat("player", name) for name in ("Ada", "Ben", "Cy"))
    second = Seat("team", "B")
    expected = {
        "articulate": {"ada": ada, "ben": ben, "dee": None, "chooser": cy, "passed round": Seat("shared")},
        "password": {"ada": second, "ben": second, "dee": None, "chooser": second, "passed round": None},
    }
    for _ in range(2):
        with old.open() as table:
            assert old.seats(table) == expected[old.game]
            party, phones = table.navigation.party, old.phones(table)
            owners = (party.person(party.owners.get(page.device.number)) for page in phones.values())
            assert [person and person.name for person in owners] == ["Ada", "Ben", "Dee", None, None]


def test_the_game_waits_where_it_was(old):
    with old.open() as table:
        assert (table.play()["screen"], table.box.state.notices) == ("paused", ())
        shown = report(table.navigation.go(table.navigation.match))
    then = old.seen["view"]
    assert shown.pop("remaining") == pytest.approx(then["remaining"], abs=1)
    for row in shown.get("rows", ()):
        row["examples"] = [None] * 4  # which no page is given in a turn
    same = shown.keys() - {"players", "word"}
    assert {key: shown[key] for key in same} == {key: then[key] for key in same}


@only("articulate")
def test_the_card_goes_back_to_the_describers_phone_alone(old):
    with old.open() as table:
        phones = old.phones(table)
        shown = table.play("correct")
        assert (shown["word"], shown["players"]) == ("Red dog", [name for name, _ in PEOPLE])
        assert [who for who, page in phones.items() if "Red dog" in page.html] == ["ada"]
        assert "Red dog" not in " ".join(shown["text"])


def test_the_rules_the_handicap_the_deck_and_the_options_are_kept(old):
    with old.open() as table:
        navigation = table.navigation
        assert navigation.games["articulate"].values.get("passes_per_turn") == 2
        assert navigation.party.handicaps == HANDICAPS
        assert table.job(ShowDeck("Pets")) == old.content["decks"]["Pets"]
        assert table.job(MakeBackup())["rules"] == without_names(old.content["rules"])
    chosen = {
        "articulate": {"cards": "Pets", "level": "harder", "seconds": 60},
        "password": {"level": "advanced", "seconds": 60},
    }
    assert navigation.records.chosen(old.game).items() >= chosen[old.game].items()


def test_a_saved_rule_loses_neither_the_handicap_nor_the_teams_names(old):
    with old.open() as table:
        assert table.job(SaveRules({'["timer", "turn_seconds"]': "90"})) == {}
        before = table.navigation.party
    with old.open() as table:
        party = table.navigation.party
    assert (party.handicaps, party.teams, party.people) == (HANDICAPS, TEAMS[old.game], before.people)


def test_the_history_the_league_and_the_bests_are_the_same(old):
    with old.open() as table:
        assert table.job(MakeBackup())["history"] == old.content["history"]
        assert league(table) == dict.fromkeys(["Tonight", "All time"], LEAGUES[old.game])
        assert table.navigation.records.bests == bests(old.content["history"])
        assert list(table.navigation.records.tonight.wins) == [game["key"] for game in old.content["history"]]


def test_tonights_words_pass_to_the_party_and_their_file_goes(old):
    for _ in range(2):
        with old.open() as table:
            assert [word.text for word in table.navigation.party.words] == WORDS
            assert not old.words.exists()
    with old.open() as table:
        table.play(f"dispute; {QUIT}; wait 1")
        table.open("host", as_host=True, do="begin", game="articulate", cards=TONIGHT)
        assert sorted(table.play("wait 1; correct")["word"] for _ in WORDS) == sorted(WORDS)


def test_last_nights_words_are_dropped(old):
    old.ahead += NIGHT
    with old.open() as table:
        assert table.navigation.party.words == ()
        assert league(table) == {"Tonight": [], "All time": LEAGUES[old.game]}
    assert not old.words.exists()
    assert not [path.name for path in old.folder.glob("*.sqlite3*") if b"Lighthouse" in path.read_bytes()]


def test_a_phone_renames_only_a_player_who_has_finished_no_game(old):
    with old.open() as table:
        table.play("wait 1")
        phones, before = old.phones(table), table.navigation.party
        assert [phones["ben"].send(do="name", name="Bob"), phones["dee"].send(do="name", name="Di")] == [
            200
        ] * 2
        party = table.navigation.party
    assert party.person(before.called("Ben").id) == before.called("Ben")._replace(playing=False)
    assert party.called("Bob").id > before.last_id
    assert party.person(before.called("Dee").id).name == "Di"


def test_a_second_restart_changes_nothing(old):
    found = []
    for _ in range(3):
        with old.open() as table:
            table.play("wait 1")
        found.append((all_rows(old.folder), plain(load(old.folder).match)))
    assert found[0] == found[1] == found[2]
    keys = {key for (key,) in query(old.folder, "SELECT key FROM memory")}
    assert keys & {"players", "options", "party", "choices", "tonight"} == {"party", "choices", "tonight"}


@pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")
def test_its_files_become_private(old):
    for path in old.folder.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    with old.open():
        modes = {path: stat.S_IMODE(path.stat().st_mode) for path in old.folder.rglob("*")}
    assert old.folder / FILE in modes
    assert modes == {path: 0o700 if path.is_dir() else 0o600 for path in modes}


def test_its_backup_restores_whole_on_a_new_box(old, tmp_path):
    content = old.content
    for new in (len(content["history"]), 1), (0, 0):
        with open_table(state=tmp_path / "new") as table:
            came = table.upload(old.backup)
            assert (came["games"], len(came["decks"]), came["differences"]) == (*new, [])
            party, again = table.navigation.party, table.job(MakeBackup())
            assert (playing(party), party.teams, party.handicaps) == (PEOPLE, TEAMS[old.game], HANDICAPS)
            assert [person.name for person in party.people if not person.playing] == ["Dee", "Eve"]
            assert all(person.has_finished for person in party.playing)
            assert (again["history"], again["decks"]) == (content["history"], content["decks"])
            assert again["rules"] == without_names(content["rules"])
            assert league(table)["All time"] == LEAGUES[old.game]
            assert table.navigation.records.bests == bests(content["history"])
