"""A page's feed over a WebSocket."""

import json
from asyncio import Future
from contextlib import suppress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from sandless.web.server.feed import UNKNOWN, Feed
from sandless.web.server.handlers import COOKIE, is_own_origin
from sandless.web.server.hub import Hub

DISMISSED = 4000  # the code with which a socket is closed for good


class Socket(WebSocketHandler):
    def initialize(self, hub: Hub) -> None:
        self._hub = hub
        self._feed: Feed | None = None
        self._is_sending = False

    def prepare(self) -> None:
        if not is_own_origin(self.request):
            self.send_error(403)

    def open(self, *groups: str, **_: str) -> None:
        if device := self._hub.guests.find(self.get_cookie(COOKIE)):
            self.set_nodelay(True)
            self._feed = Feed(self._hub, groups[0], device, self)
            self._feed.open()
        else:
            self.hang_up(UNKNOWN)

    def on_close(self) -> None:
        if self._feed:
            self._feed.close()

    def on_pong(self, data: bytes) -> None:
        if self._feed:
            self._feed.note_life()

    async def on_message(self, message: str | bytes) -> None:
        if self._feed:
            await self._feed.receive(message)

    def send_unsent(self) -> None:
        if self._feed and not self._is_sending and (message := self._feed.take()):
            with suppress(WebSocketClosedError):
                self.write_message(json.dumps(message)).add_done_callback(self._on_sent)
                self._is_sending = True

    def ask_if_there(self) -> None:
        with suppress(WebSocketClosedError):
            self.ping()

    def hang_up(self, why: str | None) -> None:
        self.close(DISMISSED if why else None, why)

    def _on_sent(self, sent: "Future[None]") -> None:
        self._is_sending = False
        if not sent.cancelled() and sent.exception() is None:
            self.send_unsent()
