"""The link to one run of the server: it is kept told of the game, and its requests are answered."""

import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from queue import SimpleQueue
from typing import Self

from sandless.backend import MILLISECOND, Tune
from sandless.box import views
from sandless.box.remote import Refusal
from sandless.gamekit.play import Json
from sandless.log import log
from sandless.web.link import requests
from sandless.web.link.loop import Loop
from sandless.web.link.requests import Malformed
from sandless.web.stream import HEARTBEAT, Stream

AFTER_THE_FRAME = 0.002  # seconds, so that a press reaches the OLED before the pages compete with it
SILENCE = 3 * HEARTBEAT
FAILED = "The box could not do that. Its log says why."

Service = Callable[..., object]  # slow work that a page asks for. It may raise Malformed or Refusal

_numbers = count()  # of requests. The loop remembers replies to earlier connections' too
_serving = threading.Lock()  # a job may outlast its connection


@contextmanager
def surviving() -> Iterator[None]:
    """A thread that dies ends the game, which no bug in the pages is worth."""
    try:
        yield
    except Exception:
        log(f"the pages have met a bug. Play goes on.\n{traceback.format_exc().rstrip()}")


class Connection:
    def __init__(self, stream: Stream, loop: Loop, services: Mapping[str, Service]) -> None:
        self._stream, self._loop, self._services = stream, loop, services
        self._tunes = deque[Tune](maxlen=1)
        self._unanswered: dict[int, int] = {}  # the server's number for each request, by ours
        self._jobs = SimpleQueue[Json | None]()
        self._stepped, self._heard, self._ended = threading.Event(), threading.Event(), threading.Event()

    def __enter__(self) -> Self:
        self._heard.set()  # a small Pi takes a while to start it
        for run in (self._tell, self._serve, self._watch):
            threading.Thread(target=run, name="pages", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._stepped.set()
        self._jobs.put(None)
        self.hang_up()  # or closing the stream would wait for a write that is stuck

    def wake(self, tune: Tune) -> None:
        if tune:
            self._tunes.append(tune)
        self._stepped.set()

    def hang_up(self) -> None:
        self._stream.hang_up()

    def __iter__(self) -> Iterator[Json]:
        """Gives the messages that are about the server itself, and sees to the rest."""
        for message in self._stream:
            self._heard.set()
            match message:
                case {"room": room}:
                    self._loop.post(requests.read_room(room))
                case {"service": _}:
                    self._jobs.put(message)
                case {"fields": _}:
                    self._pass_on(message)
                case _:
                    yield message

    def _pass_on(self, message: Json) -> None:
        try:
            request = requests.read(message, next(_numbers), self._loop.navigation)
        except Malformed as malformed:
            self._stream.send({"replies": [[message["number"], 400, str(malformed)]]})
        else:
            self._unanswered[request.number] = message["number"]
            self._loop.post(request)

    def _tell(self) -> None:
        """A server that does not read holds up only this thread, and then gets only the newest view."""
        while self._stepped.wait() and not self._ended.wait(AFTER_THE_FRAME):
            self._stepped.clear()
            with surviving():
                self._stream.send(self._news())

    def _news(self) -> Json:
        tune = self._tunes.pop() if self._tunes else ()
        state, frame = self._loop.newest()
        return {
            "view": views.views(state, frame),
            "clock": views.clock(state, self._loop.backend.now()),
            "tune": [[note.hertz, note.lasts / MILLISECOND] for note in tune],
            "replies": [
                [self._unanswered.pop(ours), 409 if refusal else 200, refusal]
                for ours, refusal in state.replies
                if ours in self._unanswered
            ],
        }

    def _serve(self) -> None:
        while job := self._jobs.get():
            with _serving:
                status, answer = self._do(job["service"], job["with"])
            with surviving():
                self._stream.send_large({"replies": [[job["number"], status, answer]]})

    def _do(self, service: str, arguments: Json) -> tuple[int, object]:
        with surviving():
            try:
                return 200, self._services[service](**arguments)
            except Malformed as malformed:
                return 400, str(malformed)
            except Refusal as refusal:
                return 409, str(refusal)
            except OSError as error:
                log(f"could not do as a page asked: {error}")
                return 503, f"The box cannot save that: {error.strerror or error}."
        return 500, FAILED

    def _watch(self) -> None:
        while not self._ended.wait(SILENCE):
            if not self._heard.is_set():
                log("the pages' server has hung, and is being started again.")
                self.hang_up()
            self._heard.clear()
