"""What a restore makes of the guests' words and of the teams."""

import json
from pathlib import Path

import pytest

from sandless.box import words
from sandless.web.messages import ShowBackup
from tests.party.evening import DAY, HOUR
from tests.party.words import own_words

WORDS_AND_TEAMS = Path(__file__).parents[1] / "web" / "backup-version-2-words.json"
SIX = ["Ann", "Ben", "Cy", "Dee", "Eve", "Fay"]


def add(phone, *texts):
    assert [phone.send(do="add_word", word=text) for text in texts] == [200] * len(texts)


def in_teams(evening, names, count):
    evening.do("paste_names", names="\n".join(names))
    evening.do("shuffle", teams=str(count))
    return evening.teams


def test_words_come_back_secret_to_their_authors_and_the_unplayed_come_first(evening_with):
    (ann,) = (old := evening_with(slow_by=9 * DAY)).phones("Ann")
    add(ann, "Wombatron")
    old.do("begin", game="articulate", cards="tonight")
    assert old.play("wait 1; correct")["word"] == "Wombatron"
    old.do("quit")
    add(ann, "Zebulon")
    add(old.open(), "Quillfish")
    file = old.table.download()
    assert not any(word in file for word in (b"Wombatron", b"Zebulon", b"Quillfish"))

    came = (new := evening_with()).table.upload(file)
    assert (came["words"], came["unplayed"]) == (3, 2)
    new.restart(after=11 * HOUR)
    ann, ben = new.phones("ann", "Ben")
    assert (own_words(ann), words.unplayed(new.table.navigation)) == (["Wombatron", "Zebulon"], 2)
    assert not any("Zebulon" in page.html or "Quillfish" in page.html for page in (ben, new.host, new.tv))
    new.do("begin", game="articulate", cards="tonight")
    assert {new.play("wait 1; correct")["word"] for _ in range(2)} == {"Zebulon", "Quillfish"}


def test_restored_words_last_a_night_whatever_the_clock_said_and_can_be_restored_again(evening_with):
    evening = evening_with(slow_by=400 * DAY)
    assert [evening.table.upload(WORDS_AND_TEAMS.read_bytes())["words"] for _ in range(2)] == [3, 0]
    evening.tell_the_time(zone=7 * 60)
    assert evening.table.job(ShowBackup())["today"] == "2026-12-26"
    evening.play(f"wait {11 * HOUR}")
    assert evening.decks() == {"tonight": 3}
    evening.play(f"wait {2 * HOUR}")
    assert evening.decks() == {}
    assert evening.table.upload(WORDS_AND_TEAMS.read_bytes())["words"] == 3


def test_the_host_is_told_of_words_for_which_there_is_no_room(evening, monkeypatch):
    monkeypatch.setattr("sandless.web.jobs.restore_players.MOST_WORDS", 2)
    add(phone := evening.open(), "Kettle")
    came = evening.table.upload(WORDS_AND_TEAMS.read_bytes())
    assert (came["words"], own_words(phone), evening.decks()) == (1, ["Kettle"], {"tonight": 2})
    assert "left out 2 of the backup's" in came["warnings"][0]


@pytest.mark.parametrize("count", [2, 3, 6])
def test_the_teams_come_back_and_fishbowl_keeps_them(evening_with, count):
    teams = in_teams(old := evening_with(), SIX, count)
    file = old.table.download()
    assert json.loads(file)["version"] == (1 if count == 2 else 2)
    (new := evening_with()).table.upload(file)
    offered = next(game for game in new.table.server.view["games"] if game["name"] == "fishbowl")
    new.do("begin", game="fishbowl", **{each["name"]: str(each["chosen"]) for each in offered["options"]})
    assert (new.teams, len(new.table.navigation.match.play.cast.teams)) == (teams, count)


def test_those_who_are_here_keep_their_teams(evening):
    here = in_teams(evening, ["Ann", "Ben", "Yan", "Zed"], 2)
    came = evening.table.upload(WORDS_AND_TEAMS.read_bytes())
    assert evening.teams == here | {"Cy": "C", "Zoë": "D"}
    assert came["teams"].startswith("There are now 4 teams. Password and Hot potato cannot take 4")


@pytest.mark.parametrize("is_playing", [False, True])
def test_no_team_is_added_that_nobody_comes_for(evening, is_playing):
    here = in_teams(evening, ["Ann", "Ben"] if is_playing else ["Cy", "Zoë"], 2)
    if is_playing:
        evening.do("begin", game="password", cards="box")
    evening.table.upload(WORDS_AND_TEAMS.read_bytes())
    assert (evening.table.navigation.party.team_count, here.items() <= evening.teams.items()) == (2, True)
