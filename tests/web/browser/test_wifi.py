"""The host's Wi-Fi page, with a stand-in for the root unit."""

import json
import threading
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from tempfile import TemporaryDirectory

import pytest

from tests.virtual_pi import wait_until
from tests.web.browser.axe import violations

NAME, PASSWORD = '"><u>Rose & Crown', " on the fridge "


@pytest.fixture
def unit(monkeypatch):
    """It answers a request to join once `may_answer` is set, and keeps each in `joins`."""

    class Answer(StreamRequestHandler):
        def handle(self):
            verb, network = json.loads(self.rfile.readline())
            answer = {"on": "Home", "nearby": [NAME], "country": "GB"} if verb == "look" else {}
            if verb == "join":
                unit.joins.append(network)
                unit.may_answer.wait(30)
                answer = {"trouble": "WRONG_PASSWORD"}
            self.wfile.write(json.dumps(answer).encode())

    with TemporaryDirectory() as folder, ThreadingUnixStreamServer(f"{folder}/wifi", Answer) as unit:
        monkeypatch.setenv("SANDLESS_WIFI_SOCKET", unit.server_address)
        unit.joins, unit.may_answer = [], threading.Event()
        threading.Thread(target=unit.serve_forever).start()
        yield unit
        unit.shutdown()


def join(host, **typed):
    for label, text in typed.items():
        host.page.get_by_label(label).fill(text)
    with host.page.expect_navigation():
        host.button("Join").click()


def test_a_host_mistypes_tries_and_is_told_why_it_failed(unit, evening):
    host = evening().host().go("/wifi")
    host.sees("The box is on Home", "main")
    assert host.page.get_attribute("#nearby option", "value") == NAME
    join(host, name=NAME, password="short")
    host.sees("It must be from 8 to 63 characters", "main")
    assert violations(host.page) == []

    join(host, password=PASSWORD)
    host.sees(f"Trying {NAME}", "main")
    unit.may_answer.set()
    wait_until(lambda: "The password is wrong." in host.go("/wifi").page.inner_text("main"))
    assert unit.joins == [[NAME, PASSWORD, "GB"]]
    assert host.page.get_by_label("name").input_value() == NAME
    assert PASSWORD.strip() not in host.page.content()
