"""What every route shares: who is asking, from where, with how much, and how they are refused."""

import json
import logging
import re
from types import TracebackType
from typing import Any
from urllib.parse import quote

from tornado.http1connection import HTTP1Connection
from tornado.httputil import HTTPInputError, HTTPServerRequest, parse_body_arguments
from tornado.web import HTTPError, RequestHandler, stream_request_body

from sandless.decks.headings import Headings
from sandless.files.text import KB, MB
from sandless.gamekit.refusal import Refusal
from sandless.web.messages import ListDecks
from sandless.web.server import render
from sandless.web.server.guests import Device
from sandless.web.server.hub import Hub
from sandless.web.server.limits import LARGEST_MESSAGE

COOKIE = "sandless"
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self' ws://{}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
READ_ON = 16 * MB  # past a route's limit. A body that is larger still gets 400, and is cut off


def is_own_origin(request: HTTPServerRequest) -> bool:
    """A program sends none."""
    origin = request.headers.get("Origin")
    return origin is None or origin.partition("://")[2].lower() == request.host.lower()


def read_fields(text: str | bytes) -> dict[str, str]:
    """A message is one JSON object, of text alone. Null is as good as leaving the key out."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not all(isinstance(each, str | None) for each in fields.values()):
        raise Refusal('Send a JSON object whose values are text, such as {"press": "correct"}.', 400)
    return {key: each.encode(errors="replace").decode() for key, each in fields.items() if each is not None}


@stream_request_body
class Route(RequestHandler):
    """A body that is too large is read to its end and thrown away, so that the refusal can be heard."""

    largest = LARGEST_MESSAGE
    typed_code = ""  # which goes back into its field if it is wrong

    def initialize(self, hub: Hub) -> None:
        self.hub = hub
        self._body, self._size = list[bytes](), 0

    def set_default_headers(self) -> None:
        host = re.sub(r"[^\w.:\[\]-]", "", self.request.host, flags=re.ASCII)
        self.set_header("Content-Security-Policy", POLICY.format(host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        self.clear_header("Server")

    def prepare(self) -> None:
        assert isinstance(self.request.connection, HTTP1Connection)
        self.request.connection.set_max_body_size(self.largest + READ_ON)
        if not is_own_origin(self.request):
            raise Refusal("That came from another site.", 403)

    def data_received(self, chunk: bytes) -> None:
        self._size += len(chunk)
        if self._size <= self.largest:
            self._body.append(chunk)

    def body(self) -> bytes:
        """Can be taken only once, so that a large one is not held twice."""
        if self._size > self.largest:
            limit = f"{self.largest // MB} MB" if self.largest >= MB else f"{self.largest // KB} KB"
            raise Refusal(f"That is larger than the limit of {limit}.", 413)
        body, self._body = b"".join(self._body), []
        return body

    def form(self) -> dict[str, str]:
        """Its files are then in `request.files`."""
        fields: dict[str, list[bytes]] = {}
        kind = self.request.headers.get("Content-Type", "")
        try:
            parse_body_arguments(kind, self.body(), fields, self.request.files)
        except HTTPInputError:
            raise Refusal("That is not a form.", 400) from None
        return {key: values[-1].decode(errors="replace") for key, values in fields.items()}

    def upload(self) -> bytes | None:
        """Once `form` has been called. The file's name is never looked at."""
        return next((file.body for files in self.request.files.values() for file in files), None)

    def let_back_return(self) -> None:
        """To this answer to a POST. A browser that has not kept it shows an error in its place."""
        self.set_header("Cache-Control", "private, no-cache")

    def download(self, name: str, kind: str) -> None:
        self.set_header("Content-Type", kind)
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name, safe='')}")

    @property
    def device(self) -> Device | None:
        return self.hub.guests.find(self.get_cookie(COOKIE))

    async def admit(self, as_host: bool = False) -> Device:
        device = self.hub.guests.admit(self.device, as_host)
        self.set_cookie(COOKIE, device.token, httponly=True, samesite="Lax", max_age=365 * 86400)
        self.hub.refresh()
        await self.hub.saver.wait()
        return device

    @property
    def is_browser(self) -> bool:
        return "text/html" in self.request.headers.get("Accept", "")

    @property
    def is_locked_out(self) -> bool:
        return self.hub.allowances.wrong_codes.is_used_up(self.request.remote_ip)

    def check_code(self, is_right: bool, why: str) -> None:
        """An address that has used up its wrong codes learns nothing of the next, right or wrong."""
        wrong_codes = self.hub.allowances.wrong_codes
        wrong_codes.check(self.request.remote_ip)
        if not is_right:
            wrong_codes.take(self.request.remote_ip)
            raise Refusal(why, 401)

    def refuse(self, why: str) -> None:
        asks_code = self.get_status() in (401, 429) and not self.device
        retry = self.request.path if self.get_status() == 413 else None
        page = "code" if asks_code else "refused"
        self.finish(render.page(page, why=why, typed=self.typed_code, retry=retry))

    def send_error(self, status_code: int = 500, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        super().send_error(error.status if isinstance(error, Refusal) else status_code, **details)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        self.refuse(str(error) if isinstance(error, Refusal) else f"{status_code}: {self._reason}.")

    def log_exception(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        """Tornado's own line would have the address, and so perhaps a code."""
        if not isinstance(error, Refusal | HTTPError):
            logging.error("a page failed", exc_info=error)


class GuestRoute(Route):
    """For a device that has given the code."""

    def prepare(self) -> None:
        super().prepare()
        if self.device is None:
            raise Refusal("", 401)


class HostRoute(GuestRoute):
    def prepare(self) -> None:
        super().prepare()
        if not (self.device and self.device.is_host):
            raise Refusal("This page is the host's.", 403)

    def body(self) -> bytes:
        """A long upload may outlast its host."""
        self.prepare()
        return super().body()

    async def headings(self) -> Headings:
        """Those that a deck's columns may have on this box."""
        return Headings(*(await self.hub.box.job(ListDecks()))["headings"])
