"""An open page: it is sent its HTML whole whenever that changes, and sends back taps."""

from typing import Protocol

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.server.actions import act
from sandless.web.server.box import Notes
from sandless.web.server.guests import Device
from sandless.web.server.handlers import read_fields
from sandless.web.server.hub import Hub
from sandless.web.server.limits import LARGEST_MESSAGE

SILENCE = 4  # beats, after which a device has dropped out
UNKNOWN = "The box does not know this device. Give the code again."


class Line(Protocol):
    """What carries a feed: a WebSocket, or plain requests."""

    def send_unsent(self) -> None:
        """There is something to `take`."""

    def ask_if_there(self) -> None: ...

    def hang_up(self, why: str | None) -> None:
        """With a reason, the page shows it and does not come back by itself."""


class Feed:
    """A slow device gets only the newest of each thing, so it costs no memory and delays nobody."""

    def __init__(self, hub: Hub, kind: str, device: Device, line: Line) -> None:
        self.kind, self.device, self.line = kind, device, line
        self._hub = hub
        self._html = self._moment = ""
        self._unsent: Json = {}
        self._is_open, self._is_acting = True, False
        self._has_spoken = False  # since the last beat
        self._silence = 0  # in beats, so that a server that was held up blames no device

    def open(self) -> None:
        try:
            self._hub.open(self)
        except Refusal as refused:
            self.dismiss(str(refused))

    def close(self) -> None:
        self._is_open = False
        self._hub.close(self)

    def note_life(self) -> None:
        self._silence = 0

    async def receive(self, text: str | bytes) -> None:
        """A message's `id` comes back as `done`, with whatever is said of it."""
        if not self._is_open:
            return
        self._silence, self._is_acting, answer = 0, True, Json()
        try:
            self._hub.allowances.messages.take(self.device.token)
            if len(text) > LARGEST_MESSAGE:
                raise Refusal("That is too long.", 413)
            fields = read_fields(text)
            answer = {"done": fields["id"]} if "id" in fields else {}
            if said := await act(self._hub, self, fields):
                answer["said"] = said
        except Refusal as refused:
            answer |= {"refused": str(refused), "status": refused.status}
        finally:
            self._is_acting = False
        self._send(answer)

    def show(self, html: str, tune: Notes) -> None:
        view = self._hub.box.view
        now = {"moment": view["moment"], "screen": view["screen"], "clock": None}
        if html != self._html or tune:
            self._send(now | {"html": html, "tune": tune})
        elif view["moment"] != self._moment:
            self._send(now)
        self._html, self._moment = html, view["moment"]

    def beat(self) -> None:
        """The ping tells us that it is there, and the clock tells it that we are."""
        if not self._is_acting:  # no pong is read while the box is being waited for
            self._silence += 1
        if self._silence > SILENCE:
            self.dismiss(None)
        else:
            self.line.ask_if_there()
            self._send({} if self._has_spoken else {"clock": None})
            self._has_spoken = False

    def dismiss(self, why: str | None) -> None:
        self.line.hang_up(why)
        self.close()

    def take(self) -> Json:
        """What is yet to be sent. The clock is read only now, so that it is right however long that took."""
        unsent, self._unsent = self._unsent, {}
        return unsent | {"clock": self._hub.box.clock} if "clock" in unsent else unsent

    def _send(self, message: Json) -> None:
        if message:
            self._unsent |= message
            self._has_spoken |= "clock" in message
            self.line.send_unsent()
