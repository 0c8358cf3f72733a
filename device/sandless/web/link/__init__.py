"""The daemon's end: it starts the server, keeps it told of the game, and passes on what it says.

All of that is on threads of its own. The loop only leaves the newest state here.
"""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from queue import SimpleQueue

from sandless.backend import MILLISECOND, Backend, Fault, Frame, Remote, Tune
from sandless.box import views
from sandless.box.remote import Admissions, Refusal
from sandless.box.room import Asking, Room
from sandless.box.state import State
from sandless.gamekit.play import Json
from sandless.log import log
from sandless.web.address import Address
from sandless.web.link import requests
from sandless.web.link.requests import Malformed
from sandless.web.link.stream import Stream, connect

AFTER_THE_FRAME = 0.002  # seconds, so that a press reaches the OLED before the pages compete with it
RETRY = 1.0
STOPPED = "The pages' server has stopped. It is being started again."

Service = Callable[[Json], object]  # slow work that a page asks for. It may raise Malformed or Refusal


class Link:
    def __init__(
        self,
        backend: Backend,
        address: Address,
        socket: str | None,
        is_silent: bool,
        services: Mapping[str, Service],
        state: State,
        frame: Frame,
    ) -> None:
        """With a `socket`, systemd runs the server. Otherwise it is a child, and its links are printed."""
        self._backend, self._address, self._socket = backend, address, socket
        self._is_silent, self._services = is_silent, services
        self._newest, self._tunes = (state, frame), list[Tune]()
        self._stream: Stream | None = None
        self._unanswered: dict[int, int] = {}  # the server's number for each request, by ours
        self._numbers = count(time.monotonic_ns())  # none that an earlier link has had a reply to
        self._changed, self._closed, self._started = threading.Event(), threading.Event(), threading.Event()
        self._work = SimpleQueue[tuple[Stream, Json] | None]()
        self._trouble: str | None = None
        self._links: Json | None = None
        for run in (self._listen, self._tell, self._serve):
            threading.Thread(target=run, name="pages", daemon=True).start()

    def wait_until_listening(self) -> None:
        self._started.wait()
        if self._trouble:
            raise Fault(self._trouble)

    def show(self, state: State, frame: Frame, tune: Tune) -> None:
        self._newest = state, frame
        if tune:
            self._tunes = [tune]
        self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        self._work.put(None)
        if stream := self._stream:
            stream.hang_up()

    # From the server

    def _listen(self) -> None:
        while not self._closed.is_set():
            self._trouble = None
            with suppress(OSError, ValueError), connect(self._socket) as stream:
                admissions = self._newest[0].navigation.records.admissions
                stream.send({"listen": self._address, "admissions": admissions, "is_silent": self._is_silent})
                self._stream = stream
                if not self._closed.is_set():
                    self._changed.set()
                    for message in stream:
                        self._take(stream, message)
            self._stream, self._trouble = None, self._trouble or STOPPED
            self._post(Room(trouble=None if self._closed.is_set() else self._trouble))
            self._started.set()
            self._closed.wait(RETRY if self._trouble == STOPPED else 5 * RETRY)

    def _take(self, stream: Stream, message: Json) -> None:
        match message:
            case {"room": room}:
                asking = room["asking"] and Asking(*room["asking"])
                codes = {key: tuple(room[key]) for key in ("qr", "wifi_qr")}
                self._post(Room(**room | codes | {"seats": frozenset(room["seats"]), "asking": asking}))
            case {"admissions": admissions}:
                self._post(Admissions(admissions))
            case {"links": links}:
                self._address = self._address._replace(port=links["port"])  # a restart keeps a free port
                self._announce(links)
            case {"trouble": trouble}:
                self._trouble = trouble
            case {"service": _}:
                self._work.put((stream, message))
            case {"number": theirs}:
                try:
                    request = requests.read(message, ours := next(self._numbers), self._newest[0].navigation)
                except Malformed as malformed:
                    stream.send({"replies": [[theirs, 400, str(malformed)]]})
                else:
                    self._unanswered[ours] = theirs
                    self._post(request)

    def _announce(self, links: Json) -> None:
        if links != self._links and not self._socket:  # an installed box's output is its log
            with suppress(OSError):
                print(f"Join: {links['join']}\nHost: {links['host']}", flush=True)
        self._links = links
        self._started.set()

    def _post(self, message: object) -> None:
        self._backend.post(Remote(message, self._backend.now()))

    # To the server

    def _tell(self) -> None:
        """A server that does not read holds up only this thread."""
        while self._changed.wait() and not self._closed.wait(AFTER_THE_FRAME):
            self._changed.clear()
            (state, frame), tunes, self._tunes = self._newest, self._tunes, []
            replies = [
                [self._unanswered.pop(ours), 409 if refusal else 200, refusal]
                for ours, refusal in state.replies
                if ours in self._unanswered
            ]
            notes = [[note.hertz, note.lasts / MILLISECOND] for tune in tunes for note in tune]
            view, clock = views.views(state, frame), views.clock(state, self._backend.now())
            if stream := self._stream:
                with suppress(OSError, ValueError):
                    stream.send({"view": view, "clock": clock, "tune": notes, "replies": replies})

    def _serve(self) -> None:
        while work := self._work.get():
            stream, message = work
            try:
                reply = [200, self._services[message["service"]](message["with"])]
            except (Malformed, Refusal) as refusal:
                reply = [400 if isinstance(refusal, Malformed) else 409, str(refusal)]
            except OSError as error:
                reply = [503, f"The box could not do that: {error.strerror or error}."]
                log(f"could not do as a page asked: {error}")
            with suppress(OSError, ValueError):
                stream.send({"replies": [[message["number"], *reply]]})
