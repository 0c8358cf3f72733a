"""Every address, and the routes by which a device or a program gets in."""

from tornado.web import Application, RequestHandler, StaticFileHandler

from sandless.box import requests
from sandless.gamekit.refusal import Refusal
from sandless.web.server import render
from sandless.web.server.backup import Backup
from sandless.web.server.decks import Decks
from sandless.web.server.guests import CODE_LENGTH, Device
from sandless.web.server.handlers import GuestRoute, Route, read_fields
from sandless.web.server.hub import Hub
from sandless.web.server.league import League
from sandless.web.server.limits import LARGEST_MESSAGE
from sandless.web.server.rules import Rules
from sandless.web.server.sockets import LivePage

WRONG_CODE = "That is not the code. It is on the TV, and on the box under Setup, TV and phones."


def application(hub: Hub) -> Application:
    routes: list[tuple[str, type[RequestHandler]]] = [
        ("/", Front),
        ("/(table|play|host)", Live),
        ("/socket/(table|play|host)", LivePage),
        ("/api/view", View),
        ("/api/press", Press),
        ("/host/([^/]+)", HostLink),
        ("/league", League),
        ("/rules", Rules),
        ("/decks", Decks),
        ("/backup", Backup),
        ("/page.css", Styles),
        (f"/([A-Za-z0-9]{{{CODE_LENGTH}}})/?", Join),
    ]
    return Application(
        [
            ("/(page.js)", StaticFileHandler, {"path": render.WEB / "static"}),
            *((path, route, {"hub": hub}) for path, route in routes),
        ],
        default_handler_class=Missing,
        default_handler_args={"hub": hub},
        log_function=lambda _: None,  # addresses hold codes
        websocket_max_message_size=16 * LARGEST_MESSAGE,  # up to this, the refusal is polite
    )


def _live(hub: Hub, kind: str, device: Device) -> str:
    html = hub.html(kind, device)
    return render.page("live", kind=kind, html=html, moment=hub.box.view["moment"], is_silent=hub.is_silent)


class Join(Route):
    async def get(self, code: str) -> None:
        if not self.hub.guests.has_code(code):
            self.refuse_code(WRONG_CODE)
        self.finish(_live(self.hub, "play", await self.admit()))


class Front(Route):
    def get(self) -> None:
        if self.device:
            self.redirect("/play")
        else:
            self.finish(render.page("code", why=""))

    async def post(self) -> None:
        fields = self.form()
        if not self.hub.guests.has_code(fields.get("code", "")):
            self.refuse_code(WRONG_CODE)
        await self.admit()
        self.redirect("/table" if "table" in fields else "/play", status=303)


class HostLink(Route):
    async def get(self, key: str) -> None:
        if not self.hub.guests.has_host_key(key):
            self.refuse_code("That is not the host's link. Join with the code, and ask from there.")
        self.finish(_live(self.hub, "host", await self.admit(as_host=True)))


class Live(GuestRoute):
    async def get(self, kind: str) -> None:
        self.finish(_live(self.hub, kind, await self.admit()))


class Styles(Route):
    def get(self) -> None:
        self.set_header("Content-Type", "text/css; charset=UTF-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(render.styles())


class Missing(Route):
    def prepare(self) -> None:
        raise Refusal("There is no such page.", 404)


class ForPrograms(Route):
    def prepare(self) -> None:
        super().prepare()
        scheme, _, code = self.request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("Send the header Authorization: Bearer CODE.", 401)
        if not self.hub.guests.has_code(code):
            self.refuse_code("That is not the code.")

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
