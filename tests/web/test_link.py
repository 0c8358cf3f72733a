"""The daemon's end of the stream, with a test in the server's place."""

import socket
import sys
import threading
from concurrent.futures import Future
from contextlib import ExitStack

import pytest

from sandless.backend import Note, Remote
from sandless.box.requests import Press, Request, Sender
from sandless.box.room import Room
from sandless.box.state import Reply, Step
from sandless.gamekit.refusal import Refusal
from sandless.web import link
from sandless.web.address import Address
from sandless.web.link import Link, connection
from sandless.web.link.loop import Loop
from sandless.web.messages import ShowDeck, encode
from sandless.web.stream import Stream
from sandless_sim.glass import DARK
from sandless_sim.headless import Headless
from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix socket")


FAILURES = {"bug": KeyError("oops"), "no": Refusal("No."), "full": OSError(28, "No space left on device")}


def echo(job):
    """A worker so quick that the job is done by the time that the link has its future."""
    done = Future()
    if job.name in FAILURES:
        done.set_exception(FAILURES[job.name])
    else:
        done.set_result(job.name)
    return done


class Linked(Headless):
    """It stands for the daemon and its backend."""

    def __init__(self, state, stack):
        super().__init__()
        self.backend, self.latest, self.posted, self._stack = self, Step(state, DARK), [], stack
        self._listener = stack.enter_context(socket.create_server("link", family=socket.AF_UNIX))
        self._listener.settimeout(PATIENCE)
        self.loop = Loop(self)
        self.link = Link(self.loop, Address("", 0), "link", False, echo)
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

    def ask(self, text):
        self.server.send({"message": encode(ShowDeck(text)), "number": 1})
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


def test_a_job_that_fails_is_answered_for_and_the_next_is_done(linked, capsys):
    assert linked.ask("bug") == [500, "The box could not do that. Its log says why."]
    assert "KeyError: 'oops'" in capsys.readouterr().err
    assert linked.ask("no") == [409, "No."]
    assert linked.ask("full") == [503, "The box cannot save that: No space left on device."]
    assert linked.ask("é" * 100_000) == [200, "é" * 100_000]


NONSENSE = [
    {"room": {"colour": 1}},
    *({"number": 1, "message": message} for message in (None, ["UnheardOf"], ["ShowDeck"], ["Undo"])),
    [],
    7,
]


@pytest.mark.parametrize("message", NONSENSE, ids=str)
def test_nonsense_from_the_server_ends_no_game(linked, message):
    linked.server.send(message)
    linked.server.hang_up()
    assert "listen" in linked.accept()
    assert linked.ask("a") == [200, "a"]


def test_a_view_that_cannot_be_made_is_logged_and_the_next_is_sent(linked, capsys):
    next(iter(linked.server))
    sound, linked.latest = linked.latest, Step(None, DARK)
    linked.link.wake(())
    wait_until(lambda: "Play goes on" in capsys.readouterr().err)
    linked.latest = sound
    linked.link.wake((Note(440, 1),))  # a view that has not changed is sent only with something new
    assert next(iter(linked.server))["view"]["shown"]["screen"] == "ready"


def test_a_new_server_has_the_same_port_and_no_reply_that_was_the_old_ones(linked):
    def request(number):
        linked.posted.clear()
        linked.server.send(
            {"message": encode(Press("pause")), "sender": Sender(), "moment": None, "number": number}
        )
        return wait_until(lambda: [each for each in linked.posted if isinstance(each, Request)])[0].number

    linked.server.send({"listening": 4321})
    old = request(0)
    linked.server.hang_up()
    assert linked.accept()["listen"] == ["", 4321]
    assert linked.posted[-1] == Room(trouble=link.STOPPED)
    new = request(0)
    linked.loop.watch(linked.latest._replace(replies=[Reply(old, Refusal("Too late")), Reply(new, None)]))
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
    linked.server.send({"message": encode(ShowDeck("a" * 2_000_000)), "number": 1})
    linked.server.send({"room": {"code": "K7PM3X"}})
    wait_until(lambda: Room(code="K7PM3X", known=frozenset()) in linked.posted)
    for _ in range(1000):
        linked.link.wake(())
    linked.link.close()
    assert linked.posted[-1] == Room()


def test_an_installed_box_never_prints_its_links(linked, capsys):
    linked.server.send({"links": ["http://box/CODE", "http://box/host/KEY"]})
    linked.ask("")
    assert capsys.readouterr() == ("", "")
