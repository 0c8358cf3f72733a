"""The host's forms for decks and house rules, on the real simulator."""

import re
import sys
from html import unescape
from pathlib import Path

import pytest

from tests.virtual_pi import wait_until

SECONDS = '["timer", "turn_seconds"]'


def test_a_handicaps_player_is_spelt_as_they_typed_it(simulate):
    host = simulate().host()
    host.open("host").do(do="join", name="McKay")
    assert "McKay, seconds." in host.get("/rules").text


def test_a_host_is_told_of_a_handicap_for_a_player_who_has_gone(simulate):
    def hidden_in(answer):
        return {"shown": unescape(re.findall(r'name="shown" value="([^"]*)"', answer.text)[0])}

    host = simulate().host()
    page = host.open("host")
    page.do(do="join", name="Ben")
    form = hidden_in(host.get("/rules")) | {'["articulate", "handicaps", "ben", "passes"]': "2", SECONDS: "9"}
    page.do(do="forget", name="Ben")
    answer = host.post("/rules", form)
    assert (answer.status, "no longer knows Ben" in answer.text, 'value="9"' in answer.text) == (
        409,
        True,
        True,
    )
    assert host.post("/rules", hidden_in(answer) | {SECONDS: "9"}).status == 303
    assert host.get("/backup?download").json["content"]["rules"] == {SECONDS: "9"}


def test_what_is_no_list_or_no_form_is_refused(mid_turn):
    host = mid_turn.host()
    assert host.upload("/decks", b"%PDF-1.4").status == 400
    assert host.upload("/decks", b"a\n" * 2**22).status == 413
    assert host.post("/decks", {"held": "A"}).status == 400
    assert host.post("/rules", {'["buzzer", "pin"]': "4"}).status == 400


def test_a_mistake_in_a_rule_is_shown_with_what_was_typed(mid_turn):
    answer = mid_turn.host().post("/rules", {SECONDS: '"><u>'})
    assert answer.status == 400
    assert "must be a number from 0.5 to 3600" in answer.text
    assert 'value="&quot;&gt;&lt;u&gt;"' in answer.text


def test_too_many_messages_are_refused(mid_turn):
    page = mid_turn.guest().open("play")
    for _ in range(1000):
        page.send(press="resume")
    wait_until(lambda: any(each.get("status") == 429 for each in page.heard))


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_on_a_full_disk_each_form_says_so_and_the_party_goes_on(simulate, tmp_path):
    import resource

    served = simulate("--game timer --seconds 3600")
    _, most = resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (0, most))
    host, backup = served.host(), Path(__file__).with_name("backup-version-1.json").read_bytes()
    page = host.open("host")
    for answer in (
        host.post("/rules", {SECONDS: "45"}),
        host.post("/decks", {"name": "Pets", "text": "Cat\nDog", "save": "1"}),
        host.upload("/backup", backup),
    ):
        assert (answer.status, "The box cannot save that" in answer.text) == (503, True)
    assert "Added" in page.ask(do="add_word", word="Zebu")["said"]  # it is the party's, and needs no file
    assert host.post("/rules", {"reset": "1"}).status == 303
    assert {host.get(path).status for path in ("/league", "/rules", "/decks", "/backup?download")} == {200}
    page.wait_for("not saving")
    assert served.api.press("correct").json["screen"] == "turn"
    assert list(tmp_path.rglob("*.new")) == []

    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert host.upload("/backup", backup).status == 200


def test_the_pages_work_with_no_state_folder_at_all(simulate, folder):
    folder.write("file", "")
    served = simulate("--game timer --seconds 3600", state="file/state")
    host = served.host()
    assert host.post("/rules", {SECONDS: "45"}).status == 503
    assert host.get("/league").status in (200, 409)
    assert served.api.press("correct").json["screen"] == "turn"


@pytest.mark.parametrize("was", ["[", '["", 1, ""]', '["", "\\ud800", ""]', "[" * 10_000], ids=range(4))
def test_the_editor_refuses_a_form_that_is_not_its_own_and_changes_nothing(simulate, was):
    host = simulate().host()
    host.post("/decks", {"text": "word\nCat\nDog", "name": "Pets", "save": "1"})
    fields = {"edit": "Pets", "was0": was, "entry0": "Eel"}
    assert host.post("/decks/edit", fields).status == 400
    assert host.get("/decks?download=Pets").text.split()[1:] == ["Cat", "Dog"]
