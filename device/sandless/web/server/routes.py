"""Every address, and the routes by which a device or a program gets in."""

from tornado.web import Application, GZipContentEncoding, RequestHandler, StaticFileHandler

from sandless.box import requests
from sandless.gamekit.refusal import Refusal
from sandless.web.server import render
from sandless.web.server.backup import Backup, PickRules
from sandless.web.server.deck_editor import DeckEditor
from sandless.web.server.decks import Decks
from sandless.web.server.guests import CODE_LENGTH
from sandless.web.server.handlers import Route, read_fields
from sandless.web.server.hub import Hub
from sandless.web.server.league import League
from sandless.web.server.limits import LARGEST_MESSAGE
from sandless.web.server.polling import Poll
from sandless.web.server.rules import Rules
from sandless.web.server.sockets import Socket
from sandless.web.server.wifi import Wifi

WRONG_CODE = "That is not the code. It is on the TV, and on the box under Setup, TV and phones."
WRONG_LINK = "That is not the host's link, or it has changed. Join with the code, and ask from there."
ASSETS = {"page.css": render.styles, "forms.css": render.form_styles, "page.js": render.script}


class CompressText(GZipContentEncoding):
    """A whole class loads the pages at once, over one radio. A backup's JSON would keep a Pi too long."""

    CONTENT_TYPES: set[str] = set()  # besides text/*


def application(hub: Hub) -> Application:
    routes: list[tuple[str, type[RequestHandler]]] = [
        ("/", Front),
        ("/(table|play|host)", Live),
        ("/socket/(table|play|host)", Socket),
        ("/poll/(table|play|host)", Poll),
        ("/api/view", View),
        ("/api/press", Press),
        ("/host/([^/]+)", HostLink),
        ("/league", League),
        ("/rules", Rules),
        ("/decks", Decks),
        ("/decks/edit", DeckEditor),
        ("/backup", Backup),
        ("/backup/rules", PickRules),
        ("/wifi", Wifi),
        (r"/(page\.css|forms\.css|page\.js)", Asset),
        (f"/([A-Za-z0-9]{{{CODE_LENGTH}}})/?", Join),
    ]
    return Application(
        [
            (r"/(awake\.mp4)", StaticFileHandler, {"path": render.WEB / "static"}),
            *((path, route, {"hub": hub}) for path, route in routes),
        ],
        transforms=[CompressText],
        default_handler_class=Missing,
        default_handler_args={"hub": hub},
        log_function=lambda _: None,  # addresses hold codes
        websocket_max_message_size=16 * LARGEST_MESSAGE,  # up to this, the refusal is polite
    )


class Entrance(Route):
    """Leads to a live page."""

    def check_join_code(self, code: str) -> None:
        """A device that has joined stays in, whatever its neighbours have been guessing."""
        self.typed_code = code[: 4 * CODE_LENGTH]
        if not (self.device and self.is_locked_out):
            self.check_code(self.hub.guests.has_code(code), WRONG_CODE)

    async def show(self, kind: str, as_host: bool = False) -> None:
        device, hub = await self.admit(as_host), self.hub
        html = hub.html(kind, device)
        self.finish(render.page("live", kind=kind, html=html, view=hub.box.view, is_silent=hub.is_silent))


class Join(Entrance):
    async def get(self, code: str) -> None:
        self.check_join_code(code)
        await self.show("play")


class Front(Entrance):
    def get(self) -> None:
        if self.device:
            self.redirect("/play")
        else:
            self.finish(render.page("code", why="", typed=""))

    async def post(self) -> None:
        fields = self.form()
        self.check_join_code(fields.get("code", ""))
        await self.admit()
        self.redirect("/table" if "table" in fields else "/play", status=303)


class HostLink(Entrance):
    async def get(self, key: str) -> None:
        if not (self.device and self.device.is_host and self.is_locked_out):
            self.check_code(self.hub.guests.has_host_key(key), WRONG_LINK)
        await self.show("host", as_host=True)


class Live(Entrance):
    """The player's page keeps the code in its address, since a scanner may hand that to another browser."""

    async def get(self, kind: str) -> None:
        if not self.device:
            if not (code := self.get_query_argument("code", "")):
                raise Refusal("", 401)
            self.check_join_code(code)
        await self.show(kind)


class Asset(Route):
    """A browser must ask each time, or it could keep one across an upgrade."""

    def get(self, name: str) -> None:
        self.set_header(
            "Content-Type", f"text/{'css' if name.endswith('css') else 'javascript'}; charset=UTF-8"
        )
        self.set_header("Cache-Control", "no-cache")
        self.finish(ASSETS[name]())


class Missing(Route):
    def prepare(self) -> None:
        raise Refusal("There is no such page.", 404)


class ForPrograms(Route):
    def prepare(self) -> None:
        super().prepare()
        scheme, _, code = self.request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("Send the header Authorization: Bearer CODE.", 401)
        self.check_code(self.hub.guests.has_code(code), "That is not the code.")

    def refuse(self, why: str) -> None:
        if self.get_status() == 401:
            self.set_header("WWW-Authenticate", "Bearer")
        self.finish({"error": why})


class View(ForPrograms):
    def get(self) -> None:
        self.finish(self.hub.box.shown)


class Press(ForPrograms):
    async def post(self) -> None:
        fields = read_fields(self.body())
        if "press" not in fields:
            raise Refusal('Say which press, as in {"press": "correct"}.', 400)
        self.hub.allowances.messages.take(self.request.remote_ip)
        await self.hub.box.request(requests.Press(fields["press"]), requests.Sender(), fields.get("moment"))
        self.finish(self.hub.box.shown)
