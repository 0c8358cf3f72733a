"""The daemon's end of the stream, with a test in the server's place."""

import socket
import sys
import threading
from contextlib import ExitStack

import pytest

from sandless.backend import Remote
from sandless.box.remote import Refusal, Request
from sandless.box.room import Room
from sandless.web import link
from sandless.web.address import Address
from sandless.web.link import Link, connection
from sandless.web.link.loop import Loop
from sandless.web.stream import Stream
from sandless_sim.glass import DARK
from sandless_sim.headless import Headless
from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix socket")


def raises(error):
    def service():
        raise error

    return service


SERVICES = {
    "echo": lambda text: text,
    "bug": raises(KeyError("oops")),
    "no": raises(Refusal("No.")),
    "full": raises(OSError(28, "No space left on device")),
}


class Linked(Headless):
    def __init__(self, state, stack):
        super().__init__()
        self.state, self.posted, self._stack = state, [], stack
        self._listener = stack.enter_context(socket.create_server("link", family=socket.AF_UNIX))
        self._listener.settimeout(PATIENCE)
        self.link = Link(Loop(self, lambda: (self.state, DARK)), Address("", 0), "link", False, SERVICES)
        stack.callback(self.link.close)

    def post(self, event):
        assert isinstance(event, Remote)
        self.posted.append(event.message)

    def accept(self):
        unix = self._stack.enter_context(self._listener.accept()[0])
        unix.settimeout(PATIENCE)
        files = (self._stack.enter_context(unix.makefile(mode)) for mode in ("rb", "wb"))
        self.server = Stream(*files, lambda: unix.shutdown(socket.SHUT_RDWR))
        return next(iter(self.server))

    def reply(self):
        return next(message["replies"] for message in self.server if message["replies"])

    def ask(self, service, **arguments):
        self.server.send({"service": service, "with": arguments, "number": 1})
        return self.reply()[0][1:]


@pytest.fixture
def linked(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setattr(link, "RETRY", 0.01)
    monkeypatch.setattr(threading, "excepthook", lambda crash: crashes.append(crash))
    crashes = []
    with ExitStack() as stack:
        linked = Linked(start("--game timer").state, stack)
        linked.accept()
        yield linked
    assert crashes == []  # each would have ended the game


def test_a_service_that_fails_is_answered_for_and_the_next_is_done(linked, capsys):
    assert linked.ask("bug") == linked.ask("unheard of") == linked.ask("echo") == [500, connection.FAILED]
    assert "KeyError: 'oops'" in capsys.readouterr().err
    assert linked.ask("no") == [409, "No."]
    assert linked.ask("full") == [503, "The box cannot save that: No space left on device."]
    assert linked.ask("echo", text="é" * 100_000) == [200, "é" * 100_000]


@pytest.mark.parametrize("message", [{"room": {"colour": 1}}, {"fields": None}, [], 7], ids=str)
def test_nonsense_from_the_server_ends_no_game(linked, message):
    linked.server.send(message)
    linked.server.hang_up()
    assert "listen" in linked.accept()
    assert linked.ask("echo", text="a") == [200, "a"]


def test_a_view_that_cannot_be_made_is_logged_and_the_next_is_sent(linked, capsys):
    next(iter(linked.server))
    sound, linked.state = linked.state, None
    linked.link.wake(())
    wait_until(lambda: "Play goes on" in capsys.readouterr().err)
    linked.state = sound
    linked.link.wake(())
    assert next(iter(linked.server))["view"]["shown"]["screen"] == "ready"


def test_a_new_server_has_the_same_port_and_no_reply_that_was_the_old_ones(linked):
    def request(number):
        linked.posted.clear()
        linked.server.send({"fields": {"press": "pause"}, "seat": None, "by_host": False, "number": number})
        return wait_until(lambda: [each for each in linked.posted if isinstance(each, Request)])[0].number

    linked.server.send({"listening": 4321})
    old = request(0)
    linked.server.hang_up()
    assert linked.accept()["listen"] == ["", 4321]
    assert linked.posted[-1] == Room(trouble=link.STOPPED)
    new = request(0)
    linked.state = linked.state._replace(replies=((old, "Too late"), (new, None)))
    linked.link.wake(())
    assert linked.reply() == [[0, 200, None]]


def test_a_server_that_says_nothing_is_replaced(linked, monkeypatch, capsys):
    monkeypatch.setattr(connection, "SILENCE", 0.2)
    linked.server.hang_up()
    linked.accept()
    list(linked.server)
    assert "listen" in linked.accept()
    assert "has hung" in capsys.readouterr().err


def test_a_server_that_does_not_read_holds_up_neither_the_loop_nor_turning_off(linked):
    linked.server.send({"service": "echo", "with": {"text": "a" * 2_000_000}, "number": 1})
    linked.server.send({"room": {"devices": 3}})
    wait_until(lambda: Room(devices=3) in linked.posted)
    for _ in range(1000):
        linked.link.wake(())
    linked.link.close()
    assert linked.posted[-1] == Room()


def test_an_installed_box_never_prints_its_links(linked, capsys):
    linked.server.send({"links": ["http://box/CODE", "http://box/host/KEY"]})
    linked.ask("echo", text="")
    assert capsys.readouterr() == ("", "")
