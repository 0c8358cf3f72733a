"""The server's end of the stream: the box's newest view, and a way to ask things of it."""

import asyncio
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from sandless.gamekit.play import Json

MOST_REQUESTS = 32  # unanswered at once. The loop remembers twice as many replies
MOST_SERVICES = 2
PATIENCE = 120  # seconds; a restore on a small Pi is slow

Notes = list[list[float]]  # hertz and milliseconds


class Refused(Exception):
    """The message is for the page."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


class Box:
    def __init__(self, tell: Callable[[Json], None]) -> None:
        self.tell = tell
        self.view: Json = {}
        self.on_news: Callable[[Notes], None] = lambda tune: None
        self.has_spoken, self.has_new_result = asyncio.Event(), asyncio.Event()
        self._clock: Json | None = None
        self._heard_at = 0.0
        self._numbers = count()
        self._requests, self._services = asyncio.Semaphore(MOST_REQUESTS), asyncio.Semaphore(MOST_SERVICES)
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

    async def request(self, fields: dict[str, str], by_host: bool = False, seat: str | None = None) -> None:
        """By the time that it returns, `view` shows what came of it."""
        if self._requests.locked():
            raise Refused(503, "The box is busy. Try again in a moment.")
        async with self._requests:
            await self._ask({"fields": fields, "by_host": by_host, "seat": seat})

    async def service(self, name: str, /, **arguments: object) -> Any:
        """Slow work, which waits its turn here so as never to crowd the presses out."""
        async with self._services:
            return await self._ask({"service": name, "with": arguments})

    def take(self, message: Json, heard_at: float) -> None:
        for number, status, answer in message["replies"]:
            if (waiting := self._unanswered.get(number)) and not waiting.done():
                waiting.set_result((status, answer))
        if view := message.get("view"):
            view["shown"]["remaining"] = None  # `clock` has it, and it is no reason to make the pages again
            is_news = view != self.view or message["tune"]
            if self.view and view["shown"]["result"] != self.view["shown"]["result"]:
                self.has_new_result.set()
            self.view, self._clock, self._heard_at = view, message["clock"], heard_at
            self.has_spoken.set()
            if is_news:
                self.on_news(message["tune"])

    async def _ask(self, message: Json) -> Any:
        number = next(self._numbers)
        self._unanswered[number] = reply = asyncio.get_running_loop().create_future()
        self.tell(message | {"number": number})
        try:
            status, answer = await asyncio.wait_for(reply, PATIENCE)
        except TimeoutError:
            raise Refused(504, "The box has not answered. It may still do as you asked.") from None
        finally:
            del self._unanswered[number]
        if status != 200:
            raise Refused(status, answer)
        return answer
