"""The link to one run of the server: it is kept told of the game, and its messages are answered."""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Self

from sandless.backend import Tune
from sandless.gamekit.play import Json
from sandless.log import log
from sandless.web.link import exchange
from sandless.web.link.loop import Loop
from sandless.web.messages import Job, decode
from sandless.web.stream import HEARTBEAT, Stream

AFTER_THE_FRAME = 0.002  # seconds, so that a press reaches the OLED before the pages compete with it
SILENCE = 3 * HEARTBEAT


@contextmanager
def log_exceptions() -> Iterator[None]:
    """Logs a bug and goes on. A thread that dies ends the game, which no bug in the pages is worth."""
    try:
        yield
    except Exception as error:
        exchange.log_bug(error)


class Connection:
    def __init__(self, stream: Stream, loop: Loop, worker: exchange.Worker) -> None:
        self._stream, self._loop, self._worker = stream, loop, worker
        self._tunes, self._done = deque[Tune](maxlen=1), deque[tuple[int, Future[object]]]()
        self._answers = SimpleQueue[tuple[int, Future[object]] | None]()
        self._changed, self._heard, self._ended = threading.Event(), threading.Event(), threading.Event()

    def __enter__(self) -> Self:
        self._heard.set()  # a small Pi takes a while to start it
        for run in (self._send_updates, self._send_answers, self._watch):
            threading.Thread(target=run, name="pages", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._changed.set()
        self._answers.put(None)
        self.hang_up()  # or closing the stream would wait for a write that is stuck

    def wake(self, tune: Tune) -> None:
        if tune:
            self._tunes.append(tune)
        self._changed.set()

    def hang_up(self) -> None:
        self._stream.hang_up()

    def __iter__(self) -> Iterator[Json]:
        """Gives the messages that are about the server itself, and sees to the rest."""
        for sent in self._stream:
            self._heard.set()
            match sent:
                case {"room": room}:
                    self._loop.post(exchange.read_room(room))
                case {"number": number, "message": message}:
                    finish = self._queue_answer if isinstance(decode(message), Job) else self._queue_reply
                    exchange.dispatch(sent, self._loop, self._worker).add_done_callback(
                        partial(finish, number)
                    )
                case _:
                    yield sent

    def _queue_answer(self, number: int, outcome: Future[object]) -> None:
        self._answers.put((number, outcome))

    def _send_answers(self) -> None:
        """A job's answer may be a whole deck, so these are sent on a thread of their own."""
        for answer in iter(self._answers.get, None):
            with log_exceptions():
                self._stream.send_large({"replies": [exchange.reply(*answer)]})
            del answer  # or it would be held until the next

    def _queue_reply(self, number: int, outcome: Future[object]) -> None:
        """The loop's reply goes with the view that shows what came of it."""
        self._done.append((number, outcome))
        self._changed.set()

    def _send_updates(self) -> None:
        """A server that does not read holds up only this thread, and then gets only the newest view."""
        sent = sent_words = None
        while self._changed.wait() and not self._ended.wait(AFTER_THE_FRAME):
            self._changed.clear()
            with log_exceptions():
                replies = [exchange.reply(*self._done.popleft()) for _ in range(len(self._done))]
                update = exchange.update(self._loop, self._tunes.pop() if self._tunes else ())
                if (words := update.pop("words")) != sent_words:  # they may be many, and seldom change
                    update["words"] = sent_words = words
                if replies or update["tune"] or "words" in update or update["view"] != sent:
                    sent = update["view"]  # and not the clock, which the server runs itself
                    self._stream.send(update | {"replies": replies})

    def _watch(self) -> None:
        while not self._ended.wait(SILENCE):
            if not self._heard.is_set():
                log("the pages' server has hung, and is being started again.")
                self.hang_up()
            self._heard.clear()
