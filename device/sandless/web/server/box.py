"""The server's end of the stream: the box's newest view, and a way to ask things of it."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from sandless.gamekit.play import Json
from sandless.web.link.stream import Stream

MOST_UNANSWERED = 32
PATIENCE = 60  # seconds; a restore on a small Pi is slow


class Refused(Exception):
    """The message is for the page."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


class Box:
    def __init__(self, stream: Stream) -> None:
        self.view: Json = {}
        self.on_news: Callable[[bool, list[Any]], None] = lambda changed, tune: None
        self.has_gone, self._has_spoken = asyncio.Event(), asyncio.Event()
        self._stream, self._loop = stream, asyncio.get_running_loop()
        self._clock: Json | None = None
        self._heard_at = 0.0
        self._numbers, self._services = count(), asyncio.Semaphore(2)
        self._unanswered: dict[int, asyncio.Future[Any]] = {}
        threading.Thread(target=self._listen, daemon=True).start()  # Windows cannot select on a pipe

    async def first_view(self) -> None:
        await self._has_spoken.wait()

    @property
    def clock(self) -> Json | None:
        """As it stands now, in milliseconds."""
        if not (self._clock and self._clock["runs"]):
            return self._clock
        return self._clock | {
            "left": max(0, self._clock["left"] - (time.monotonic() - self._heard_at) * 1000)
        }

    def tell(self, message: Json) -> None:
        with suppress(OSError):  # the listener will find that it has gone
            self._stream.send(message)

    async def ask(self, message: Json) -> Any:
        """By the time that it answers, `view` shows what came of it."""
        if len(self._unanswered) >= MOST_UNANSWERED:
            raise Refused(503, "The box is busy. Try again in a moment.")
        number = next(self._numbers)
        self._unanswered[number] = answer = self._loop.create_future()
        self.tell(message | {"number": number})
        try:
            return await asyncio.wait_for(answer, PATIENCE)
        except TimeoutError:
            raise Refused(503, "The box did not answer.") from None
        finally:
            del self._unanswered[number]

    async def service(self, name: str, /, **arguments: object) -> Any:
        """Slow work, which must never crowd the presses out."""
        async with self._services:
            return await self.ask({"service": name, "with": arguments})

    def _listen(self) -> None:
        with suppress(OSError, ValueError):
            for message in self._stream:
                self._loop.call_soon_threadsafe(self._take, message, time.monotonic())
        for event in (self.has_gone, self._has_spoken):
            self._loop.call_soon_threadsafe(event.set)

    def _take(self, message: Json, heard_at: float) -> None:
        if view := message.get("view"):
            changed = _without_time(view) != _without_time(self.view)
            self.view, self._clock, self._heard_at = view, message["clock"], heard_at
            self._has_spoken.set()
            self.on_news(changed, message["tune"])
        for number, status, answer in message["replies"]:
            if (waiting := self._unanswered.get(number)) and not waiting.done():
                waiting.set_result(answer) if status == 200 else waiting.set_exception(
                    Refused(status, answer)
                )


def _without_time(view: Json) -> Json:
    return view | {"shown": view.get("shown", {}) | {"remaining": None}}
