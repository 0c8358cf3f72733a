"""An open page: it is sent its HTML whole whenever that changes, and sends back taps."""

from asyncio import Future
from contextlib import suppress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.server.actions import act
from sandless.web.server.box import Notes
from sandless.web.server.guests import Device
from sandless.web.server.handlers import COOKIE, is_own_origin, read_fields
from sandless.web.server.hub import Hub
from sandless.web.server.limits import LARGEST_MESSAGE

SILENCE = 4  # beats, after which a device has dropped out
DISMISSED = 4000  # the page shows the reason, and does not come back by itself


class LivePage(WebSocketHandler):
    kind: str
    device: Device

    def initialize(self, hub: Hub) -> None:
        self._hub = hub
        self._shown: Json = {}
        self._unsent: Json = {}
        self._sending: Future[None] | None = None
        self._is_open = self._is_acting = False
        self._silence = 0  # in beats, so that a server that was held up blames no device

    def prepare(self) -> None:
        if not is_own_origin(self.request):
            self.send_error(403)

    def open(self, *groups: str, **_: str) -> None:
        (self.kind,) = groups
        if not (device := self._hub.guests.find(self.get_cookie(COOKIE))):
            self.dismiss("The box does not know this device. Give the code again.")
            return
        self.device, self._is_open = device, True
        self.set_nodelay(True)
        try:
            self._hub.open(self)
        except Refusal as refused:
            self.dismiss(str(refused))

    def on_close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._hub.close(self)

    def on_pong(self, data: bytes) -> None:
        self._silence = 0

    async def on_message(self, message: str | bytes) -> None:
        if not self._is_open:
            return
        self._silence, self._is_acting = 0, True
        try:
            self._hub.allowances.messages.take(self.device.token)
            if len(message) > LARGEST_MESSAGE:
                raise Refusal("That is too long.", 413)
            if said := await act(self._hub, self, read_fields(message)):
                self._send({"said": said})
        except Refusal as refused:
            self._send({"refused": str(refused), "status": refused.status})
        finally:
            self._is_acting = False

    def show(self, html: str, tune: Notes) -> None:
        box = self._hub.box
        shown, tune = {"html": html, "moment": box.view["moment"]}, tune if self.kind == "table" else []
        if shown != self._shown or tune:
            self._shown = shown
            self._send(shown | {"clock": box.clock, "tune": tune})

    def beat(self) -> None:
        """The ping tells us that it is there, and the clock tells it that we are."""
        if not self._is_acting:  # no pong is read while the box is being waited for
            self._silence += 1
        if self._silence > SILENCE:
            self.close()
            self.on_close()
        else:
            with suppress(WebSocketClosedError):
                self.ping()
            self._send({"clock": self._hub.box.clock})

    def dismiss(self, why: str) -> None:
        self.close(DISMISSED, why)
        self.on_close()

    def _send(self, message: Json) -> None:
        """A slow device gets only the newest of each thing, so it costs no memory and delays nobody."""
        self._unsent |= message
        if self._sending is None and self._unsent:
            with suppress(WebSocketClosedError):
                self._sending, self._unsent = self.write_message(self._unsent), {}
                self._sending.add_done_callback(self._on_sent)

    def _on_sent(self, sent: "Future[None]") -> None:
        self._sending = None
        if not sent.cancelled() and sent.exception() is None:
            self._send({"clock": self._hub.box.clock} if "clock" in self._unsent else {})
