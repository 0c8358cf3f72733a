"""The backup's file on the real simulator, and restores that go wrong."""

import errno
import json
import re
import sys
from html import unescape
from pathlib import Path
from zlib import crc32

import pytest

from sandless.files.text import MB
from sandless.gamekit.refusal import Refusal
from sandless.store import history
from sandless.web.messages import (
    HoldPiece,
    MakeBackup,
    ResetRules,
    Restore,
    SaveDeck,
    SaveRules,
    ShowBackup,
    TakeRules,
)
from sandless.web.server import backup_reader
from tests.owner import HEADER
from tests.web.finished import articulate, store_games

VERSION_1 = Path(__file__).with_name("backup-version-1.json").read_bytes()
CONTENT = json.loads(VERSION_1)["content"]
SECONDS, TIMER = '["articulate", "turn_seconds"]', '["timer", "turn_seconds"]'
BENS_CARDS = '["articulate", "handicaps", "ben", "cards"]'
NUMBERS = list(map(str, range(101)))


def file_with(version=1, **changes):
    content = CONTENT | changes
    crc = crc32(json.dumps(content, sort_keys=True).encode())
    return json.dumps(
        {"format": "sandless backup", "version": version, "crc": crc, "content": content}
    ).encode()


def download(host):
    return host.get("/backup?download").body


def content_of(host):
    return json.loads(download(host))["content"]


def test_a_backup_of_version_1_goes_whole_from_box_to_box(simulate):
    first = simulate()
    host = first.host()
    assert "4 players, 3 rules, 2 finished games and 1 deck." in host.upload("/backup", VERSION_1).text
    assert "0 players, 0 rules, 0 finished games and 0 decks." in host.upload("/backup", VERSION_1).text
    assert content_of(host) == CONTENT
    league = first.guest().get("/league").text
    assert "&lt;b&gt;Cy" in league
    assert "<b>Cy" not in league

    second = simulate(state="other")
    assert second.host().upload("/backup", download(host)).status == 200
    second.process.kill()
    second.process.wait()
    assert content_of(simulate(state="other").host()) == CONTENT


def with_game(**changes):
    return file_with(history=[CONTENT["history"][0], CONTENT["history"][1] | changes])


def with_text(text, **changes):
    """For what `json.dumps` will not write. It takes the place of "HERE", and the CRC is no longer right."""
    return with_game(**changes).replace(b'"HERE"', text)


def with_word(times=1, **changes):
    return file_with(
        players={"words": [{"base64": "Q2F0", "author": None, "played": False} | changes] * times}
    )


def resaved(name, charset):
    """As Notepad would, with a question mark for any letter that the character set lacks."""
    file = file_with(players={"known": [name]}, history=[], decks={"Pets": f"word\n{name}\n"})
    return f"{json.dumps(json.loads(file), ensure_ascii=False)}\r\n".encode(charset, errors="replace")


def numbered(line, count):
    return "".join(map(line.format, range(count)))


NO_BACKUP = "not a sandless backup"
WRONG = {  # a file, and the cause that is named
    "empty": (b"", NO_BACKUP),
    "a list of words": (b"Cat\nDog\n", NO_BACKUP),
    "other JSON": (b'{"format": "sandless backup"}', NO_BACKUP),
    "deep": (b"[" * 100_000, NO_BACKUP),
    "zipped": (b"PK\x03\x04\x81\x98" + VERSION_1, "unzip it"),
    "cut short": (VERSION_1[:-40], "may have been cut short"),
    "two files": (VERSION_1 * 2, NO_BACKUP),
    "half of UTF-16": (VERSION_1.decode().encode("utf-16")[:-41], NO_BACKUP),
    "saved as ANSI": (resaved("Zoë", "cp1252"), "save it as UTF-8"),
    "letters lost to ANSI": (resaved("太郎", "cp1252"), "An editor can lose letters"),
    "one letter changed": (VERSION_1.replace(b"Ada", b"Eda", 1), "fails its checksum"),
    "newer": (file_with(version=3, history={"another": "form"}), "newer release"),
    "players": (file_with(players={"known": [1]}), "not lists of names"),
    "101 players": (file_with(players={"known": list(map(str, range(101)))}), "more than 100 players"),
    "a name": (file_with(players={"known": ["a" * 99]}), "is too long"),
    "half a name": (file_with(players={"known": ["Ann\ud83d"]}), "half a surrogate pair"),
    "one team": (file_with(players={"team_names": ["Reds", "reds"]}), "two different names"),
    "seven teams": (file_with(players={"later_teams": [[]] * 5}), "a team that no box could have"),
    "a team": (file_with(players={"later_teams": ["Ann"]}), "a team that no box could have"),
    "a bare word": (file_with(players={"words": ["Cat"]}), "word 1 is not one"),
    "not Base64": (with_word(base64="Cat!"), "word 1 is not one"),
    "an empty word": (with_word(base64="IA=="), "word 1 is not one"),
    "a word with a NUL": (with_word(base64="YQBi"), "word 1 is not one"),
    "an endless word": (with_word(base64="Q2F0" * 99), "word 1 is not one"),
    "half played": (with_word(played=0.5), "word 1 is not one"),
    "an author": (with_word(author=7), "not lists of names"),
    "history": (file_with(history=[{"key": "a"}]), 'game 1 has no "date"'),
    "no game": (file_with(history=[[]]), "game 1 is not a JSON object"),
    "year 1": (with_game(date="0001-01-01T00:00:00+00:00"), 'game 2 has a "date" that is not a date from'),
    "a score": (with_game(score=10**400), 'within 1,000,000 of zero in its "score"'),
    "an endless score": (with_text(b"9" * 10_000, score="HERE"), "game 2 has a number"),
    "no number": (with_game(options={"seconds": float("nan")}), 'in its "options"'),
    "half a player": (with_game(players=[{"name": "\udc00"}]), 'half a surrogate pair in its "players"'),
    "nested": (with_game(trophy=json.loads("[" * 200 + "]" * 200)), 'nesting in its "trophy"'),
    "nested past the stack": (with_text(b"[" * 99_999, trophy="HERE"), "game 2 is nested too deeply"),
    "a vast game": (with_game(rounds=[{}] * 200_000), "game 2 is broken, or is larger than 512 KB"),
    "a pin": (file_with(rules={'["buzzer", "pin"]': "4"}), "not a house rule"),
    "a path": (file_with(rules={'["articulate", "deck"]': "words.txt"}), "not a house rule"),
    "a rule": (file_with(rules={SECONDS: "0"}), "articulate.turn_seconds"),
    "an endless rule": (file_with(rules={SECONDS: "1e400"}), "articulate.turn_seconds"),
    "half a rule": (file_with(rules={BENS_CARDS: "\ud83d"}), "half a surrogate pair"),
    "a deck": (file_with(decks={"Bad": "a\0b\0\0\0c"}), 'the deck "Bad" is not text'),
    "a wide deck": (file_with(decks={"Bad": ",".join(map(str, range(99_999)))}), "far more columns"),
    "an empty deck": (file_with(decks={"Bad": ""}), 'deck "Bad"'),
    "half a word": (file_with(decks={"Bad": "word\n\ud83d\n"}), '"Bad" has half a surrogate pair'),
    "half a deck's name": (file_with(decks={"\ud83d": "word\nCat\n"}), "half a surrogate pair in its name"),
}
PAST_A_LIMIT = {
    "32 MB": lambda: b" " * (32 * MB + 1),
    "32 MB.": lambda: ("€" * 11 * MB).encode("utf-16"),  # once it is UTF-8
    "100,000 finished games": lambda: file_with(history=[{"key": ""}] * 100_001),
    "1,000 guests' words": lambda: with_word(1001),
    "500 decks": lambda: file_with(decks=dict.fromkeys(map(str, range(501)), "word\nCat\n")),
    '5 MB in the deck "Big"': lambda: file_with(decks={"Big": "word\n" * (MB + 1)}),
    "10,000 categories": lambda: file_with(decks={"A": "category,word\n" + numbered("{},a\n", 10_100)}),
    "150,000 rows with": lambda: file_with(decks={"A": "word,hint\n" + numbered("{},a\n", 151_000)}),
    "400,000 answers": lambda: file_with(decks={"A": "subject,answers\n" + ("a" + ",b" * 500 + "\n") * 900}),
    "1 MB of different options": lambda: file_with(
        history=[articulate([]) | {"key": n, "options": {n: "x" * 11_000}} for n in NUMBERS]
    ),
    "100 kinds of game": lambda: file_with(history=[articulate([]) | {"key": n, "game": n} for n in NUMBERS]),
    "10,000 different names": lambda: file_with(
        history=[articulate([f"{n} {m}" for m in NUMBERS]) | {"key": n} for n in NUMBERS]
    ),
}


def refusal_of(served, file):
    """The status and the page, once it is sure that nothing has changed."""
    answer = (host := served.host()).upload("/backup", file)
    assert "Nothing was changed." in answer.text
    assert content_of(host) == {
        "players": {"known": [], "playing": [], "second_team": [], "team_names": []},
        "history": [],
        "rules": {},
        "decks": {},
    }
    return answer.status, unescape(answer.text)


@pytest.mark.parametrize("kind", WRONG)
def test_a_wrong_or_damaged_file_is_refused_with_its_cause(mid_turn, kind):
    file, cause = WRONG[kind]
    status, page = refusal_of(mid_turn, file)
    assert status == 400
    assert cause in page


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_with_that_limit(mid_turn, limit):
    status, page = refusal_of(mid_turn, PAST_A_LIMIT[limit]())
    assert status == 413
    assert f"the limit of {limit}" in page


@pytest.mark.parametrize(
    "limit", ["500 decks", "1 MB of different options", "100 kinds of game", "10,000 different names"]
)
def test_a_limit_is_found_before_any_game_is_checked(monkeypatch, limit):
    monkeypatch.setattr(backup_reader, "why_impossible", None)
    with pytest.raises(Refusal, match=limit):
        backup_reader.read(bytearray(PAST_A_LIMIT[limit]()))


@pytest.mark.parametrize("charset", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_backup_that_an_editor_has_saved_again_is_read_as_it_was(monkeypatch, charset):
    monkeypatch.setattr(backup_reader, "CHUNK", 7)  # which cuts through characters
    name = "Zoë 太郎 🍕"
    content = backup_reader.read(bytearray(resaved(name, charset)))
    assert (content.players["known"], list(content.decks["Pets"])) == ([name], [f"word\n{name}\n"])


def test_a_form_with_no_file_is_refused(mid_turn):
    assert mid_turn.host().post("/backup", {"file": "x"}).status == 400
    assert mid_turn.host().post("/backup/rules", {"team_names": "[[["}).status == 400


def test_an_impossible_game_in_the_store_spoils_neither_the_league_nor_the_backup(simulate, tmp_path):
    wrong = [{"date": "0001-01-01T00:00:00+00:00"}, {"score": 10**400}, {"result": "\ud800"}]
    wrong += [{"players": [{"name": "Bo\ud83d", "named": True, "turns": 1, "words": 10**400}]}]
    wrong += [{"trophy": json.loads("[" * 900 + "]" * 900)}]
    store_games(tmp_path / "state", [articulate(["Ann"]) | each for each in wrong])
    host = simulate().host()
    for path in "/league", "/league?download=games", "/league?download=standings":
        assert "Bo?" in host.get(path).text
    assert "5 finished games" in simulate(state="new").host().upload("/backup", download(host)).text
    assert host.post("/league", {"delete": "0"}).status == 303
    assert history.read(tmp_path / "state")[-1].score == 10**400


def test_a_box_that_one_file_cannot_hold_says_so_and_gives_parts(simulate, folder):
    for number in range(501):
        folder.write(f"decks/{number}.txt", f"Cat {number}\nDog {number}\n")
    store_games(folder.path / "state", [articulate(["Ann"])])
    host, new = simulate(f"--config {folder.write('box.yaml', '')}").host(), simulate(state="new").host()
    answer = host.get("/backup?download")
    assert (answer.status, "its backup has 2 parts" in answer.text) == (409, True)
    links = [unescape(link) for link in re.findall(r'href="(/backup\?download=.*?)"', answer.text)]
    said = [new.upload("/backup", host.get(link).body).text for link in links]
    assert "0 finished games and 500 decks" in said[0]
    assert "1 finished game and 1 deck." in said[1]
    host.post("/league", {"delete": "0"})
    assert "Download every part again" in host.get(links[1]).text


@pytest.mark.skipif(sys.platform != "linux", reason="needs its cap on address space")
def test_large_decks_go_in_and_out_under_a_cap_of_400_mb(simulate):
    import resource

    host = simulate(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 * 10**6,) * 2)).host()
    decks = {"Слова": "word\n" + "".join(f"Ж{number}\n" for number in range(450_000))}
    assert host.upload("/backup", file_with(decks=decks)).status == 200
    assert len(file := download(host)) < 5 * MB
    assert json.loads(file)["content"]["decks"] == decks


# A box in use


@pytest.fixture
def in_use(table_of):
    """It knows Ada, who is out, and Zed. It has its own Pets, seconds, handicap for Ben and team names."""
    table = table_of()
    host = table.open("host", as_host=True)
    for verb, name in ("join", "ada"), ("join", "Zed"), ("sit_out", "ada"):
        assert host.send(do=verb, name=name) == 200
    assert host.send(do="name_teams", first="Cats, mostly", second="Dogs") == 200
    table.job(SaveDeck("Pets", "word\nAxolotl\n", replaces=""))
    assert table.job(SaveRules({SECONDS: "20", BENS_CARDS: "kids", TIMER: "7"})) == {}
    return table


def test_players_come_as_they_were_unless_the_box_knows_them(in_use):
    came = in_use.upload(file_with(players=CONTENT["players"] | {"known": ["Gran", "Ada"]}))
    assert (came["playing"], came["out"]) == (["Ben", "<b>Cy", "Zoë"], ["Gran"])
    teams = {person.name: person.team for person in in_use.navigation.party.playing}
    assert teams == {"Zed": 0, "Ben": 0, "<b>Cy": 1, "Zoë": 0}


def test_nobody_is_put_into_a_game_of_teams_that_is_under_way(in_use):
    assert in_use.open("host", as_host=True).send(do="begin", game="password", cards="box") == 200
    before = in_use.navigation.match.play.cast.players
    came = in_use.upload(VERSION_1)
    assert (came["playing"], in_use.navigation.match.play.cast.players) == ([], before)
    assert "Ben, <b>Cy and Zoë came in as Out" in came["warnings"][0]


def test_players_for_whom_there_is_no_room_are_named(in_use):
    names = [f"P{number}" for number in range(100)]
    came = in_use.upload(file_with(players={"known": names, "playing": names[60:]}))
    assert (len(came["playing"]), len(came["out"]), came["games"]) == (39, 59, 2)
    assert "left out P58 and P59" in came["warnings"][0]
    assert "P99 came in as Out" in came["warnings"][1]


def test_the_boxs_own_rules_hold_until_the_host_picks(in_use):
    file = file_with(rules=CONTENT["rules"] | {'["sound"]': "off", TIMER: "7.0"})
    before, came = in_use.job(MakeBackup()), in_use.upload(file)
    assert (came["rules"], came["decks"]) == ([["Sound", "off"]], [["Pets", "Pets 2"]])
    assert [(each["label"], each["here"], each["saved"]) for each in came["differences"]] == [
        ("Articulate: turn seconds", "20", "45"),
        ("Articulate: Ben's cards", "kids", "Pets 2"),
        ("The teams' names", "Cats, mostly and Dogs", "Reds and Blues"),
    ]
    once = in_use.job(MakeBackup())
    assert once["rules"] == before["rules"] | {'["sound"]': "off"}
    assert once["decks"] == before["decks"] | {"Pets 2": CONTENT["decks"]["Pets"]}
    assert once["players"]["team_names"] == before["players"]["team_names"]

    nothing = {"playing": [], "out": [], "games": 0, "rules": [], "decks": []}
    assert in_use.upload(file) == came | nothing
    assert in_use.job(MakeBackup()) == once

    in_use.job(TakeRules({each["field"]: each["value"] for each in came["differences"][1:]}))
    assert in_use.job(MakeBackup())["rules"] == once["rules"] | {BENS_CARDS: "Pets 2"}
    assert in_use.navigation.party.teams == ("Reds", "Blues")


def choices(table, file):
    return [(each["here"], each["saved"]) for each in table.upload(file)["differences"]]


@pytest.mark.parametrize("back", ["30", ""])
def test_a_rule_that_was_set_back_is_a_choice_until_a_reset(table_of, back):
    table, file = table_of(), file_with(rules={SECONDS: "45", TIMER: "7"}, players={})
    for text in "40", back:
        assert table.job(SaveRules({SECONDS: text, TIMER: "60"})) == {}
    assert table.job(MakeBackup())["rules"] == {}
    table = table_of()
    assert choices(table, file) == [("30", "45")]
    assert table.job(MakeBackup())["rules"] == {TIMER: "7"}
    table.job(ResetRules())
    assert choices(table, file) == []
    assert table.job(MakeBackup())["rules"] == {SECONDS: "45", TIMER: "7"}


def test_a_rule_that_was_set_back_still_follows_the_owners_file(table_of, folder):
    table = table_of()
    assert table.job(SaveRules({SECONDS: "40"})) == table.job(SaveRules({SECONDS: "30"})) == {}
    table = table_of(config=folder.write("box.yaml", "articulate: {turn_seconds: 20}"))
    assert table.navigation.games["articulate"].values.get("turn_seconds") == 20


@pytest.mark.parametrize("is_a_tap", [False, True])
def test_so_are_a_handicap_that_was_taken_off_the_teams_names_and_the_menus_sound(table_of, is_a_tap):
    phone = (table := table_of()).open(as_host=True, do="name", name="Bne")
    for deck in "kids", "":
        if is_a_tap:
            assert phone.send(do="handicap", name="Bne", game="articulate", key="cards", value=deck) == 200
        else:
            assert table.job(SaveRules({BENS_CARDS.replace("ben", "bne"): deck})) == {}
        assert phone.send(do="name_teams", first=deck, second=deck and "grown-ups") == 200
    assert phone.send(do="name", name="Ben") == 200
    table.play("choose Setup; choose Sound")
    file, sound = file_with(rules={BENS_CARDS: "Pets", '["sound"]': "loud"}), table.navigation.volume.value
    assert choices(table, file) == [
        ("as the others", "Pets"),
        (sound, "loud"),
        ("no names", "Reds and Blues"),
    ]
    table.job(TakeRules({each["field"]: each["value"] for each in table.job(ShowBackup())["differences"]}))
    assert (table.navigation.volume.value, choices(table, file)) == ("loud", [])


def test_the_choice_waits_on_the_hosts_page_through_a_restart_until_it_is_settled(in_use, table_of):
    def is_reminded():
        return "Pick which you want under Backup" in table.open("host", as_host=True).html

    in_use.upload(file_with(rules={SECONDS: "45", TIMER: "9"}, players={}))
    (table := table_of()).job(TakeRules({TIMER: ""}))
    assert ([each["field"] for each in table.job(ShowBackup())["differences"]], is_reminded()) == (
        [SECONDS],
        True,
    )
    table.job(SaveRules({SECONDS: "45"}))
    assert (table.job(ShowBackup())["differences"], is_reminded()) == ([], False)


def test_a_rule_in_the_owners_file_is_set_too(table_of, folder):
    table = table_of(config=folder.write("box.yaml", "articulate: {turn_seconds: 30}"))
    assert [(each["here"], each["saved"]) for each in table.upload(VERSION_1)["differences"]] == [
        ("30", "45")
    ]
    assert table.navigation.games["articulate"].values.get("turn_seconds") == 30


@pytest.mark.parametrize(("cards", "now"), [("Pets", "Pets 3"), ("box+Pets+Pets 2", "box+Pets 3+Pets 2")])
def test_a_handicap_follows_its_deck_to_a_new_name(table_of, cards, now):
    (table := table_of()).job(SaveDeck("pets", "word\nAxolotl\n", replaces=""))
    table.upload(file_with(rules={BENS_CARDS: cards}, decks=CONTENT["decks"] | {"Pets 2": "word\nYak\n"}))
    assert table.navigation.party.handicaps == {("articulate", "ben", "cards"): now}
    assert table.navigation.lobby.lost_decks(table.navigation.games["articulate"]) == {}


def test_a_rule_that_the_new_boxs_own_deck_cannot_play_costs_nothing_else(table_of, folder):
    table = table_of(config=folder.write("box.yaml", folder.naming(HEADER + "Cat,Cup,Run,Rome,Plato,Luck\n")))
    came = table.upload(file_with(rules={'["articulate", "categories", "red"]': "Films", SECONDS: "45"}))
    red = table.navigation.games["articulate"].categories["red"]
    assert (red == "Films") != any("red was left out" in each for each in came["warnings"])
    assert (came["games"], ["Articulate: turn seconds", "45"] in came["rules"]) == (2, True)


def test_pieces_that_are_left_over_or_out_of_step_are_never_kept(table_of):
    table, empty = table_of(), {"players": {}, "history": [], "rules": {}, "decks": {}}
    before = table.job(MakeBackup())
    table.job(HoldPiece(CONTENT, 0))
    with pytest.raises(Refusal, match="Only part"):
        table.job(Restore(empty, 2))
    table.job(Restore(empty))
    assert table.job(MakeBackup()) == before


def test_decks_from_a_phone_are_kept_within_a_total_that_a_restore_may_pass(table_of, monkeypatch):
    monkeypatch.setattr("sandless.web.jobs.decks.LARGEST_TOTAL", 20)
    (table := table_of()).job(SaveDeck("Yaks", "word\nYak\n", replaces=""))
    with pytest.raises(Refusal, match="fit in its backup"):
        table.job(SaveDeck("Gnus", "word\nGnu\nWildebeest\n", replaces=""))
    table.upload(file_with(decks={f"Deck {number}": f"word\n{number} cats\n" for number in range(60)}))
    table.job(SaveDeck("Yaks", "word\nYak\nOx\n", replaces="Yaks"))


@pytest.mark.parametrize("fails_at", ["the deck", "the rules", "the history"])
def test_a_restore_that_fails_half_way_keeps_none_of_it(table_of, monkeypatch, fails_at):
    def fill_up(*_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    table, room = table_of(), [1] * (fails_at == "the rules")
    before = table.job(MakeBackup())
    with monkeypatch.context() as patch:
        patch.setattr("sandless.store.backup.restore" if fails_at == "the history" else "os.fsync", fill_up)
        with pytest.raises((OSError, Refusal)):
            table.job(Restore(CONTENT))
    assert table.job(MakeBackup()) == before
    assert list(table.folder.rglob("*.new")) == []
    table.job(Restore(CONTENT))
    assert table.job(MakeBackup()) == CONTENT
