"""`/api/view` and `/api/press`, on the real simulator."""

import pytest

from tests import moves
from tests.virtual_pi import wait_until
from tests.web.clients import Program


def counted(api, press):
    """A press just after one that moved on is ignored, as a button's is."""
    before = api.view()["moment"]
    return wait_until(lambda: (view := api.press(press).json).get("moment", before) != before and view)


def test_the_view_is_the_scripts_show_without_the_card(mid_turn, start):
    shown = start(f"{moves.DEALT_ARTICULATE} --seconds 3600").play("correct")
    view = mid_turn.api.view()
    assert shown["word"]
    assert 3000 < view["remaining"] <= 3600
    assert isinstance(view.pop("moment"), str)
    del shown["text"], shown["sounds"]
    assert view == shown | {"word": None, "remaining": view["remaining"]}


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer AAAAAA", "Basic {code}", "{code}"])
@pytest.mark.parametrize(("method", "path"), [("GET", "/api/view"), ("POST", "/api/press")])
def test_a_missing_or_wrong_code_gets_401(mid_turn, header, method, path):
    headers = {} if header is None else {"Authorization": header.format(code=mid_turn.code)}
    answer = mid_turn.stranger().fetch(method, path, b'{"press": "pause"}' * (method == "POST"), **headers)
    assert (answer.status, list(answer.json)) == (401, ["error"])
    assert mid_turn.api.view()["screen"] == "turn"


def test_the_code_is_good_in_any_case(mid_turn):
    assert Program(mid_turn.port, mid_turn.code.lower()).view()["screen"] == "turn"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"correct",
        b"[]",
        b"{}",
        b"\xff\xfe{",
        b"[" * 4000,
        b'{"press": null}',
        b'{"press": 1}',
        b'{"press": ["correct"]}',
        b'{"press": "quit"}',
        b'{"press": "hold dispute"}',
        b'{"press": "key 0 1"}',
        b'{"press": "key 1 5"}',
        b'{"press": "\\ud800"}',
        b'{"press": "correct", "moment": 7}',
        b'{"do": "quit"}',
    ],
    ids=lambda body: ascii(body[:24]),
)
def test_a_malformed_press_gets_400_and_changes_nothing(mid_turn, body):
    before = mid_turn.api.view()["moment"]
    answer = mid_turn.api.fetch("POST", "/api/press", body)
    assert (answer.status, list(answer.json)) == (400, ["error"])
    assert mid_turn.api.view()["moment"] == before


@pytest.mark.parametrize("size", [4097, 2**20])
def test_a_body_over_4_kb_gets_413(mid_turn, size):
    assert mid_turn.api.fetch("POST", "/api/press", b'{"press": "pause"}'.ljust(size)).status == 413
    assert mid_turn.api.view()["screen"] == "turn"


def test_a_press_answers_with_the_view_after_it_and_a_stale_one_does_nothing(simulate):
    api = simulate("--game articulate --cards box --seconds 3600").api
    ready = api.view()["moment"]
    assert api.press("correct", moment=ready).json["screen"] == "turn"
    assert api.press("correct", moment=ready).status == 409

    first = counted(api, "correct")
    second = api.press("correct", moment=first["moment"]).json
    assert (first["words"], second["words"]) == (1, 2)
    assert api.press("correct", moment=first["moment"]).status == 409
    assert api.view()["words"] == 2

    assert api.press("pause").json["screen"] == "paused"
    assert api.press("correct").status == 409
    assert api.press("resume").json["screen"] == "turn"


def test_keys_place_tokens_and_rows_are_null_while_they_are_hidden(simulate, folder):
    config = folder.write("box.yaml", "password: {reveal_seconds: 0}")
    api = simulate(f"--game password --seconds 3600 --config {config}").api
    assert api.view()["rows"] is None
    assert api.press("correct").json["screen"] == "turn"
    wait_until(lambda: moves.board(api.press("key 2 3").json) == ".... ..A. .... ....")
    assert api.press("pause").json["rows"] is None


def test_no_press_reaches_the_menu(simulate):
    api = simulate().api
    before = api.view()
    for press in ("correct", "pass", "dispute", "key 1 1", "pause", "resume"):
        assert api.press(press).status == 409
    assert api.view() == before


def test_wrong_codes_shut_the_door_on_the_right_one_too_but_not_on_those_who_are_in(simulate):
    served = simulate()
    assert {served.api.fetch("GET", "/api/view").status for _ in range(100)} == {200}
    guest, host, host_link = served.guest(), served.host(), served.links[-1][2]
    guesser = Program(served.port, "AAAAAA")
    statuses = [guesser.fetch("GET", "/api/view").status for _ in range(5)]
    statuses += [served.stranger().get("/AAAAAA").status for _ in range(3)]
    statuses += [served.stranger().post("/", {"code": "é"}).status, served.stranger().get("/host/a").status]
    assert statuses == [401] * 10
    assert guesser.fetch("GET", "/api/view").status == served.stranger().get("/AAAAAA").status == 429
    right = [
        served.stranger().get(path) for path in (f"/{served.code}", f"/play?code={served.code}", host_link)
    ]
    right += [served.stranger().post("/", {"code": served.code}), served.api.fetch("GET", "/api/view")]
    assert [answer.status for answer in (*right, guest.get(host_link))] == [429] * 6
    assert {guest.get(path).status for path in ("/play", f"/{served.code}", "/AAAAAA")} == {200}
    assert host.get(host_link).status == 200
    assert host.open("host").html.count('data-do="remove"') == 1  # a program counts as no device
