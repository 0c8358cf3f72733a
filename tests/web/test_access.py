"""Who may do what, on the real simulator."""

import gzip
import re
import socket

import pytest
from tornado.httpclient import HTTPClientError

from tests.moves import FORTY
from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE

HOSTS = ["/wifi", "/rules", "/decks", "/decks?download=a", "/backup", "/backup?download"]
GUESTS = ["/table", "/play", "/host", "/league"]


@pytest.mark.parametrize("path", ["/", *GUESTS, *HOSTS])
def test_without_the_code_there_is_only_the_page_that_asks_for_it(mid_turn, path):
    answer = mid_turn.stranger().get(path)
    assert answer.status == (200 if path == "/" else 401)
    assert 'name="code"' in answer.text
    assert mid_turn.code not in answer.text


@pytest.mark.parametrize("kind", ["table", "play", "host"])
def test_without_the_code_a_socket_is_sent_nothing(mid_turn, kind):
    page = mid_turn.stranger().open(kind)
    assert "Give the code" in page.dismissal()
    assert page.heard == []


def test_the_code_may_be_typed_or_scanned_in_any_case(mid_turn):
    typed, scanned = mid_turn.stranger(), mid_turn.stranger()
    answer = typed.post("/", {"code": f" {mid_turn.code.lower()} ", "table": "1"})
    assert (answer.status, answer.headers["Location"]) == (303, "/table")
    assert scanned.get(f"/{mid_turn.code.lower()}").status == 200
    for device in typed, scanned:
        assert [device.get(path).status for path in GUESTS] == [200] * len(GUESTS)


def test_a_guest_gets_none_of_the_hosts_pages(mid_turn):
    guest = mid_turn.guest()
    for path in HOSTS:
        assert guest.get(path).status == guest.post(path, {"reset": "1"}).status == 403
    page = guest.open("host")
    assert 'data-do="quit"' not in page.html
    for order in ("quit", "undo", "shuffle", "new_code", "promote", "remove", "clock", "look_up"):
        assert page.ask(do=order, value="1") == {"refused": "Only the host can do that.", "status": 409}
    assert mid_turn.api.view()["screen"] == "turn"


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "http://127.0.0.1:1", "null", "http://["])
def test_sockets_and_forms_from_another_origin_are_refused(mid_turn, origin):
    host = mid_turn.host()
    assert host.post("/rules", {"reset": "1"}, Origin=origin).status == 403
    assert mid_turn.stranger().post("/", {"code": mid_turn.code}, Origin=origin).status == 403
    with pytest.raises(HTTPClientError, match="403"):
        host.open("host", Origin=origin)
    assert host.open("host", Origin=f"http://127.0.0.1:{mid_turn.port}").html


def test_nothing_is_fetched_from_anywhere_else(mid_turn):
    host = mid_turn.host()
    for path in (*GUESTS, "/wifi", "/rules", "/decks", "/backup", "/backup/rules"):
        answer = host.get(path)
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")
        for address in re.findall(r'(?:src|href|action)="([^"]*)"', answer.text):
            assert re.match("/(?!/)|data:|#", address)
            assert address[0] != "/" or host.get(address).status in (200, 302)


@pytest.mark.parametrize("path", ["/nowhere", "/../pyproject.toml", "/page.js/../../stream.py", "/%ff"])
def test_there_are_no_other_pages(mid_turn, path):
    assert mid_turn.host().get(path).status == 404


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", 400),
        ("[1]", 400),
        ('{"press": 1}', 400),
        ('{"press": "power"}', 400),
        ('{"do": "begin", "game": "chess"}', 400),
        ('{"do": "name", "name": "\\ud800\\u0000"}', 400),
        ('{"do": "name", "name": " "}', 400),
        ('{"do": "seat", "value": "nobody"}', 409),
        ('{"do": "answer", "key": "card", "value": "-1"}', 409),
        ('{"press": "pause", "moment": "gone"}', 409),
        ('{"press": "pause"}'.ljust(5000), 413),
    ],
    ids=lambda value: str(value)[:30].strip(),
)
def test_a_bad_message_is_refused_and_the_page_stays_open(mid_turn, text, status):
    page = mid_turn.host().open("host")
    assert page.ask(text)["status"] == status
    assert page.ask("{}")["status"] == 400
    assert mid_turn.api.view()["screen"] == "turn"
    page.close()


def test_a_huge_message_closes_only_its_own_socket(mid_turn):
    page = mid_turn.guest().open("play")
    page.send('{"press": "pause"}'.ljust(100_000))
    page.dismissal()
    assert mid_turn.api.view()["screen"] == "turn"


@pytest.mark.parametrize("path", ["/awake.mp4", "/socket/play"])
def test_no_route_stores_a_strangers_large_body(mid_turn, path):
    with socket.create_connection(("127.0.0.1", mid_turn.port), PATIENCE) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: box\r\nContent-Length: 1000000\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_forty_phones_a_host_and_two_tvs_join_from_one_address_and_tap_at_once(simulate):
    served = simulate("--game articulate --cards box --players 40 --seconds 3600")
    phones = [served.guest().open("play") for _ in FORTY]
    pages = [*phones, served.host().open("host"), *(served.guest().open("table") for _ in range(2))]
    for number, phone in enumerate(phones, 1):
        phone.send(do="seat", value=f"Player {number}")
    for phone, name in zip(phones, FORTY, strict=True):
        phone.send(do="name", name=name)
    for phone, name in zip(phones, FORTY, strict=True):
        phone.wait_for(f"▾ {name}")
    assert served.api.press("correct").json["players"] == FORTY
    for page in pages:
        page.wait_for("on-turn")
    assert [each for page in pages for each in page.heard if "refused" in each] == []


def test_a_page_and_its_script_are_compressed_only_for_a_browser_that_asks(mid_turn):
    guest = mid_turn.guest()
    plain, packed = guest.get("/page.js").body, guest.get("/page.js", Accept_Encoding="gzip").body
    assert (gzip.decompress(packed), len(packed) < len(plain) / 2) == (plain, True)
    assert guest.get("/play", Accept_Encoding="gzip").headers["Content-Encoding"] == "gzip"


def test_the_65th_device_is_told_so_until_the_host_makes_room(simulate):
    served = simulate()
    guests = [served.guest() for _ in range(64)]
    answer = served.stranger().get(f"/{served.code}")
    assert (answer.status, "64 devices" in answer.text) == (503, True)
    assert guests[0].get("/play").status == 200

    host = served.host().open("host")
    host.do(do="remove", value="1")
    code = host.ask(do="remove", value="2")["said"].removeprefix("The code is now ")[:6]
    assert served.stranger().get(f"/{code}").status == 200


def test_a_device_that_is_removed_cannot_come_back_by_any_link_that_it_knew(simulate):
    served = simulate()
    (_, old_code, old_link), guest, other = served.links[-1], served.guest(), served.guest()
    page, host = guest.open("play"), served.host().open("host")
    host.do(do="remove", value="1")
    assert page.dismissal() == "The host has removed this device."
    assert [guest.get(path).status for path in ("/play", f"/{old_code}", old_link)] == [401] * 3
    assert guest.open("play").heard == []
    wait_until(lambda: served.code != old_code)
    assert served.code not in str(page.heard)
    assert host.ask(do="remove", value="1")["refused"] == "That device has gone."

    _, old_code, old_link = served.links[-1]
    host.do(do="new_code")
    assert [guest.get(path).status for path in (f"/{old_code}", old_link)] == [401] * 2
    assert other.get("/play").status == 200
    wait_until(lambda: served.code != old_code, PATIENCE, "the new code to be printed")
    assert guest.get(f"/{served.code}").status == 200


def test_a_host_can_run_a_game_and_only_the_describer_is_sent_the_card(simulate, start):
    served = simulate()
    host, table = served.host().open("host"), served.guest().open("table")
    ada, ben = served.guest().open("play"), served.guest().open("play")
    ada.do(do="name", name="Ada")
    ben.do(do="name", name="Ben")
    host.do(do="begin", game="articulate", cards="box", seconds="3600")
    wait_until(lambda: served.api.press("correct").json.get("screen") == "turn")

    card = start("--game articulate --cards box --players 2").play("correct")["word"]
    ada.wait_for(card)
    for page in host, table, ben:
        wait_until(lambda page=page: page.moment == ada.moment)
        assert card not in str(page.heard)

    ada.close()
    served.api.wait_for("paused")
    host.do(do="undo")
    host.do(do="quit")
    assert served.api.view()["screen"] == "menu"
