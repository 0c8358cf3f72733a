"""A class: pasted, shuffled into teams, kept for next week, and taken to another box."""

import json
from collections import Counter
from pathlib import Path
from zlib import crc32

import pytest

from sandless.gamekit.refusal import Refusal
from tests.party.evening import DAY

BACKUP = Path(__file__).parents[1] / "web" / "backup-version-2.json"


def pupils(count, form="Pupil"):
    return [f"{form} {number}" for number in range(1, count + 1)]


def paste(evening, names, **more):
    return evening.do("paste_names", names="\n".join(names), **more)


def groups(evening):
    return {group.name: group.members for group in evening.table.navigation.party.groups}


def test_repeats_and_names_past_forty_are_told(evening):
    evening.do("join", name="Ann")
    said = paste(evening, ["ann", "Sam", "Sam 2", "sam", *pupils(38)])
    assert evening.listed == ["Ann", "Sam", "Sam 2", "sam 3", *pupils(36)]
    for part in "Added 39, so 40", "already: ann.", "numbered: sam 3.", "40 can play: Pupil 37 and Pupil 38.":
        assert part in said


def test_a_list_that_is_sent_twice_adds_nobody_twice(evening):
    assert [paste(evening, ["Sam", "Sam"])[:7] for _ in range(2)] == ["Added 2", "Added 0"]
    assert evening.listed == ["Sam", "Sam 2"]


def test_a_list_can_take_the_place_of_those_who_play(evening):
    paste(evening, ["Ann", "Ben"])
    assert "Now sitting out: Ann." in paste(evening, ["Cy", "Ben"], instead="yes")
    assert (evening.listed, evening.sitting_out) == (["Cy", "Ben"], ["Ann"])


@pytest.mark.parametrize("count", range(2, 7))
def test_a_class_is_shuffled_into_even_teams_that_the_tv_and_each_phone_show(evening, count):
    paste(evening, pupils(31))
    phone = evening.open()
    assert '<option value="Pupil 7">' in phone.html
    phone.send(do="name", name="Pupil 7")
    evening.do("shuffle", teams=str(count))
    sizes = Counter(evening.teams.values())
    assert (len(sizes), max(sizes.values()) - min(sizes.values())) == (count, 1)
    assert evening.line_up(evening.tv) == evening.teams
    assert set(evening.line_up(phone).values()) == {evening.teams["Pupil 7"]}


def test_the_shuffle_comes_from_the_seed_and_differs_each_time(evening_with):
    def two_shuffles():
        paste(evening := evening_with(), pupils(12))
        return [(evening.do("shuffle", teams="4"), evening.teams)[1] for _ in range(2)]

    first, second = two_shuffles()
    assert two_shuffles() == [first, second]
    assert first != second


def test_a_game_that_can_take_the_hosts_teams_begins_with_them(evening):
    paste(evening, pupils(40))
    assert "Fishbowl" not in evening.do("shuffle", teams="6")
    teams = evening.teams
    evening.restart()
    offered = next(game for game in evening.table.server.view["games"] if game["name"] == "fishbowl")
    evening.do("begin", game="fishbowl", **{each["name"]: str(each["chosen"]) for each in offered["options"]})
    assert evening.line_up(evening.tv) == evening.teams == teams


def test_the_host_moves_somebody_straight_to_any_team(evening):
    paste(evening, pupils(6))
    assert "cannot take 6 teams" in evening.do("shuffle", teams="6")
    evening.do("change_team", name="Pupil 1", value="F")
    assert evening.teams["Pupil 1"] == "F"


def test_a_group_comes_back_next_week_as_it_was_under_its_peoples_new_names(evening):
    paste(evening, ["Jhon", *pupils(8)])
    evening.do("shuffle", teams="3")
    evening.do("save_group", name=" Class  4B ")
    evening.open(do="name", name="Jhon").send(do="name", name="John")
    saved = list(evening.teams.items())
    paste(evening, ["Ann", "Pupil 3"], instead="yes")
    evening.do("shuffle", teams="2")
    evening.do("forget", name="Pupil 1")
    evening.restart(after=7 * DAY)
    assert "Class 4B is back, so 9 will play. Now sitting out: Ann." in evening.do(
        "bring_group", name="class 4b"
    )
    assert list(evening.teams.items()) == saved
    assert (saved[0][0], evening.table.server.view["absent"]) == ("John", [])


def test_a_group_is_replaced_or_deleted_only_when_that_is_asked(evening):
    paste(evening, ["Ann"])
    evening.do("save_group", name="Club")
    paste(evening, ["Ben"])
    assert evening.host.send(do="save_group", name="club") == 409
    assert groups(evening) == {"Club": (("Ann", 1),)}
    assert evening.host.tap("Replace") == 200
    assert groups(evening) == {"Club": (("Ann", 1), ("Ben", 0))}
    assert evening.host.tap("Delete") == 200
    assert (groups(evening), evening.listed) == ({}, ["Ann", "Ben"])


def test_a_teacher_can_keep_more_pupils_than_the_box_knows_at_once(evening):
    for form in "ABCDE":
        paste(evening, pupils(30, form), instead="yes")
        evening.do("save_group", name=form)
        if form == "A":
            evening.do("handicap", name="A 1", game="articulate", key="seconds", value="45")
    for form in "BA":
        evening.do("bring_group", name=form)
        assert evening.listed == pupils(30, form)
    assert evening.table.navigation.party.handicaps == {("articulate", "a 1", "seconds"): 45}


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"do": "paste_names", "names": "1.\n2.\n"}, 400, "no names"),
        ({"do": "shuffle", "teams": "7"}, 400, "from 2 to 6"),
        ({"do": "shuffle", "teams": "4"}, 409, "at least 4 people"),
        ({"do": "change_team", "name": "Ann", "value": "C"}, 400, "no team"),
        ({"do": "save_group", "name": " "}, 400, "from 1 to 24"),
        ({"do": "bring_group", "name": "Choir"}, 409, "no group called Choir"),
        ({"do": "delete_group", "name": "Choir"}, 409, "no group called Choir"),
    ],
)
def test_a_slip_is_refused_with_its_reason_and_a_guest_may_do_none_of_it(evening, fields, status, reason):
    (ann,) = evening.phones("Ann")
    before = evening.table.navigation.party
    assert evening.host.send(**fields) == status
    assert reason in evening.host.answer
    assert ann.send(**fields) in (400, 409)
    assert evening.table.navigation.party == before


def test_a_game_keeps_its_teams_but_takes_latecomers(evening):
    paste(evening, pupils(4))
    evening.do("save_group", name="Club")
    evening.do("begin", game="password")
    assert evening.host.send(do="shuffle", teams="3") == 409
    evening.play("wait 1; correct")
    for fields in (
        {"do": "bring_group", "name": "Club"},
        {"do": "paste_names", "names": "Al", "instead": "yes"},
    ):
        assert evening.host.send(**fields) == 409
        assert "middle of a game" in evening.host.answer
    paste(evening, ["Ann", "Ben"])
    assert [len(evening.table.navigation.match.play.cast.members(team)) for team in (0, 1)] == [3, 3]


def test_the_box_keeps_twenty_groups_and_a_restore_says_which_it_has_no_room_for(evening):
    paste(evening, ["Ann"])
    assert [evening.host.send(do="save_group", name=name) for name in pupils(21)] == [200] * 20 + [409]
    assert "so it left out Class 4B and Club" in evening.table.upload(BACKUP.read_bytes())["warnings"][0]


def test_a_backup_brings_its_groups_once_and_keeps_a_namesake_beside_the_boxs_own(evening_with):
    paste(evening := evening_with(), ["Zed"])
    assert json.loads(evening.table.download())["version"] == 1
    evening.do("save_group", name="Club")
    assert evening.table.upload(BACKUP.read_bytes())["groups"] == [["Class 4B"] * 2, ["Club", "Club 2"]]
    assert evening.table.upload(BACKUP.read_bytes())["groups"] == []
    kept, file = groups(evening), evening.table.download()
    assert (kept["Club"], kept["Club 2"]) == ((("Zed", 1),), (("Zoë", 1), ("太郎", 0)))

    (evening := evening_with()).table.upload(file)
    evening.restart()
    assert groups(evening) == kept
    evening.do("bring_group", name="Class 4B")
    assert sorted(Counter(evening.teams.values()).items()) == [("A", 2), ("B", 2), ("C", 2)]


@pytest.mark.parametrize(
    "change",
    [
        {"name": 7},
        {"name": "Club\n"},
        {"team_count": 7},
        {"team_count": 2.0},
        {"members": []},
        {"members": "Ann"},
        {"members": [["Ann", 0], ["ann", 1]]},
        {"members": [["Ann", 3]]},
        {"members": [["Ann", [0]]]},
    ],
    ids=str,
)
def test_a_backup_with_a_group_that_no_box_could_have_is_refused(evening, change):
    file = json.loads(BACKUP.read_bytes())
    file["content"]["players"]["groups"][0] |= change
    file["crc"] = crc32(json.dumps(file["content"], sort_keys=True).encode())
    with pytest.raises(Refusal, match="The backup is damaged"):
        evening.table.upload(json.dumps(file).encode())
    assert (groups(evening), evening.listed) == ({}, [])
