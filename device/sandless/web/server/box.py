"""The server's end of the stream: the box's newest view, and a way to ask things of it."""

import asyncio
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from sandless.box.requests import PagesAsk, Sender
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.messages import Job, Message, encode
from sandless.web.server.limits import MOST_DEVICES

MOST_REQUESTS = MOST_DEVICES  # unanswered at once, so that the whole room can tap together
MOST_JOBS = 2
REPLY_TIMEOUT = 120  # seconds; a restore on a small Pi is slow

Notes = list[list[float]]  # hertz and milliseconds


class Box:
    def __init__(self, send: Callable[[Json], None]) -> None:
        self.send = send
        self.view: Json = {}
        self.words: Json = {}  # the guests', by the number of the one device that may see them
        self.on_change: Callable[[Notes], None] = lambda tune: None
        self.has_spoken, self.has_new_result = asyncio.Event(), asyncio.Event()
        self._clock: Json | None = None
        self._heard_at = 0.0
        self._numbers = count()
        self._requests, self._jobs = asyncio.Semaphore(MOST_REQUESTS), asyncio.Semaphore(MOST_JOBS)
        self._unanswered: dict[int, asyncio.Future[tuple[int, Any]]] = {}

    @property
    def clock(self) -> Json | None:
        """As it stands now, in milliseconds."""
        if not (self._clock and self._clock["runs"]):
            return self._clock
        since = (time.monotonic() - self._heard_at) * 1000
        return self._clock | {"left": max(0, self._clock["left"] - since)}

    @property
    def shown(self) -> Json:
        """What a program is told."""
        shown, clock = dict(self.view["shown"]), self.clock
        return shown | {"remaining": clock and clock["left"] / 1000, "moment": self.view["moment"]}

    async def request(self, ask: PagesAsk, sender: Sender, moment: str | None = None) -> Any:
        """Gives what the box says. By then `view` shows what came of it."""
        if self._requests.locked():
            raise Refusal("The box is busy. Try again in a moment.", 503)
        async with self._requests:
            return await self._ask(ask, sender=sender, moment=moment)

    async def job(self, job: Job) -> Any:
        """Slow work, which waits its turn here so as never to crowd the presses out."""
        async with self._jobs:
            return await self._ask(job)

    def take(self, message: Json, heard_at: float) -> None:
        for number, status, answer in message["replies"]:
            if (waiting := self._unanswered.get(number)) and not waiting.done():
                waiting.set_result((status, answer))
        if view := message.get("view"):
            words = message.get("words", self.words)
            has_changed = view != self.view or words != self.words or message["tune"]
            self.words = words
            if self.view and view["shown"]["result"] != self.view["shown"]["result"]:
                self.has_new_result.set()
            self.view, self._clock, self._heard_at = view, message["clock"], heard_at
            self.has_spoken.set()
            if has_changed:
                self.on_change(message["tune"])

    async def _ask(self, message: Message, **context: object) -> Any:
        number = next(self._numbers)
        self._unanswered[number] = reply = asyncio.get_running_loop().create_future()
        self.send({"number": number, "message": encode(message), **context})
        try:
            status, answer = await asyncio.wait_for(reply, REPLY_TIMEOUT)
        except TimeoutError:
            raise Refusal("The box has not answered. It may still do as you asked.", 504) from None
        finally:
            del self._unanswered[number]
        if status != 200:
            raise Refusal(answer, status)
        return answer
