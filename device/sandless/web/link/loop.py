"""The daemon's loop, as the threads beside it see it."""

from concurrent.futures import Future
from itertools import count
from typing import Protocol

from sandless.backend import Backend, Remote
from sandless.box.navigation import Navigation
from sandless.box.requests import Ask, Request, Sender, SetParty
from sandless.box.state import Step
from sandless.gamekit.refusal import Refusal

REPLY_TIMEOUT = 5  # seconds
HOST = Sender(is_host=True)
STOPPED = Refusal("The box is stopping.", 503)


class Stepper(Protocol):
    backend: Backend
    latest: Step


class Loop:
    def __init__(self, daemon: Stepper) -> None:
        self.daemon = daemon
        self._numbers, self._is_closed = count(), False
        self._unanswered: dict[int, Future[object]] = {}

    @property
    def navigation(self) -> Navigation:
        return self.daemon.latest.state.navigation

    def post(self, message: object) -> None:
        self.daemon.backend.post(Remote(message, self.daemon.backend.now()))

    def submit(self, ask: Ask, sender: Sender = HOST, moment: str | None = None) -> Future[object]:
        """Gives what the box says, or its Refusal, once `navigation` shows what came of it."""
        request = Request(next(self._numbers), ask, sender, moment)
        if self._is_closed:
            raise STOPPED
        reply = self._unanswered[request.number] = Future()
        self.post(request)
        return reply

    def ask(self, ask: Ask) -> object:
        """Waits until it has been done, and gives what the box says."""
        return self.submit(ask).result(REPLY_TIMEOUT)

    def catch_up(self) -> None:
        """Waits until all that has been posted has been taken."""
        self.ask(SetParty())

    def close(self) -> None:
        """The loop has stopped, so nothing may wait for it."""
        self._is_closed = True
        for reply in list(self._unanswered.values()):
            reply.set_exception(STOPPED)

    def watch(self, step: Step) -> None:
        for number, answer in step.replies:
            if reply := self._unanswered.pop(number, None):
                (reply.set_exception if isinstance(answer, Refusal) else reply.set_result)(answer)  # type: ignore[arg-type]
