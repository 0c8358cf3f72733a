"""The backup's file on the real simulator, and restores that go wrong."""

import errno
import json
from pathlib import Path
from zlib import crc32

import pytest

from sandless.gamekit.refusal import Refusal
from sandless.web.messages import MakeBackup, Restore, SaveDeck, SaveRules

VERSION_1 = Path(__file__).with_name("backup-version-1.json").read_bytes()
CONTENT = json.loads(VERSION_1)["content"]


def file_with(version=1, **changes):
    content = CONTENT | changes
    crc = crc32(json.dumps(content, sort_keys=True).encode())
    return json.dumps(
        {"format": "sandless backup", "version": version, "crc": crc, "content": content}
    ).encode()


def content_of(host):
    return host.get("/backup?download").json["content"]


def test_a_backup_of_version_1_goes_whole_from_box_to_box(simulate):
    first = simulate()
    host = first.host()
    assert "2 finished games and 1 deck." in host.upload("/backup", VERSION_1).text
    assert "0 finished games and 0 decks." in host.upload("/backup", VERSION_1).text
    download = host.get("/backup?download")
    assert download.json["content"] == CONTENT
    league = first.guest().get("/league").text
    assert "&lt;b&gt;Cy" in league
    assert "<b>Cy" not in league

    second = simulate(state="other")
    assert second.host().upload("/backup", download.body).status == 200
    second.process.kill()
    second.process.wait()
    assert content_of(simulate(state="other").host()) == CONTENT


WRONG = {
    "empty": b"",
    "a list of words": b"Cat\nDog\n",
    "other JSON": b'{"format": "sandless backup"}',
    "deep": b"[" * 100_000,
    "cut short": VERSION_1[:-40],
    "one letter changed": VERSION_1.replace(b"Ada", b"Eda", 1),
    "newer": file_with(version=2),
    "players": file_with(players={"known": [1]}),
    "a name": file_with(players={"known": ["a" * 99]}),
    "history": file_with(history=[{"key": "a"}]),
    "a pin": file_with(rules={'["buzzer", "pin"]': "4"}),
    "a path": file_with(rules={'["articulate", "deck"]': "words.txt"}),
    "a rule": file_with(rules={'["articulate", "turn_seconds"]': "0"}),
    "a deck": file_with(decks={"Bad": "a\0b\0\0\0c"}),
}


@pytest.mark.parametrize("kind", WRONG)
def test_a_wrong_or_damaged_file_is_refused_with_nothing_changed(mid_turn, kind):
    host = mid_turn.host()
    answer = host.upload("/backup", WRONG[kind])
    assert (answer.status, "Nothing was changed." in answer.text) == (400, True)
    assert ("newer release" in answer.text) == (kind == "newer")
    assert content_of(host) == {
        "players": {"known": [], "playing": [], "second_team": [], "team_names": []},
        "history": [],
        "rules": {},
        "decks": {},
    }


def test_a_restore_only_adds(table_of):
    table = table_of()
    host = table.open("host", as_host=True)
    assert host.send(do="join", name="ada") == host.send(do="join", name="Zed") == 200
    table.job(SaveDeck("Pets", "word\nAxolotl\n", replaces=""))
    table.job(SaveRules({'["timer", "turn_seconds"]': "7"}))
    table.job(Restore(CONTENT | {"decks": CONTENT["decks"] | {"../a+b" * 9: "word\nYak\n"}}))
    now = table.job(MakeBackup())
    assert now["players"]["playing"] == ["ada", "Zed"]
    assert now["players"]["known"] == ["ada", "Zed", "Ben", "<b>Cy", "Zoë"]
    assert now["decks"] == {
        "Pets": "word\nAxolotl\n",
        "Pets 2": CONTENT["decks"]["Pets"],
        "deck 2": "word\nYak\n",
    }
    assert now["rules"] == CONTENT["rules"] | {'["timer", "turn_seconds"]': "7"}


@pytest.mark.parametrize("fails_at", ["the deck", "the rules", "the history", "too many players"])
def test_a_restore_that_fails_half_way_keeps_none_of_it(table_of, monkeypatch, fails_at):
    def fill_up(*_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    table, room, saved = table_of(), [1] * (fails_at == "the rules"), CONTENT
    before = table.job(MakeBackup())
    with monkeypatch.context() as patch:
        if fails_at == "too many players":
            saved = CONTENT | {"players": {"known": [f"P{number}" for number in range(101)]}}
        else:
            patch.setattr(
                "sandless.store.backup.restore" if fails_at == "the history" else "os.fsync", fill_up
            )
        with pytest.raises((OSError, Refusal)):
            table.job(Restore(saved))
    assert table.job(MakeBackup()) == before
    assert list(table.folder.rglob("*.new")) == []
    table.job(Restore(CONTENT))
    assert table.job(MakeBackup()) == CONTENT
