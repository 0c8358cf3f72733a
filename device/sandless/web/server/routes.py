"""Every address, and the routes by which a device or a program gets in."""

from tornado.web import Application, RequestHandler, StaticFileHandler

from sandless.web.server import render
from sandless.web.server.box import Refused
from sandless.web.server.decks import Decks
from sandless.web.server.guests import CODE_LENGTH, Device
from sandless.web.server.handlers import GuestRoute, Route, read_fields
from sandless.web.server.host import Backup, League, Rules
from sandless.web.server.limits import LARGEST_FORM
from sandless.web.server.party import Party
from sandless.web.server.sockets import LivePage

WRONG_CODE = "That is not the code. It is on the TV, and on the box under TV and phones."


def application(party: Party) -> Application:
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
            *((path, route, {"party": party}) for path, route in routes),
        ],
        default_handler_class=Missing,
        default_handler_args={"party": party},
        log_function=lambda _: None,  # addresses hold codes
        websocket_max_message_size=LARGEST_FORM,
    )


def _live(party: Party, kind: str, device: Device) -> str:
    html = render.live(party, kind, device, party.guests.seating(party.box.view["game"]))
    return render.page(
        "live", kind=kind, html=html, moment=party.box.view["moment"], is_silent=party.is_silent
    )


class Join(Route):
    def get(self, code: str) -> None:
        if not self.party.guests.has_code(code):
            raise self.wrong_code(WRONG_CODE)
        self.finish(_live(self.party, "play", self.admit()))


class Front(Route):
    def get(self) -> None:
        self.redirect("/play") if self.device else self.finish(render.page("code", why=""))

    def post(self) -> None:
        fields = self.form()
        if not self.party.guests.has_code(fields.get("code", "")):
            raise self.wrong_code(WRONG_CODE)
        self.admit()
        self.redirect("/table" if "table" in fields else "/play", status=303)


class HostLink(Route):
    def get(self, key: str) -> None:
        if not self.party.guests.has_host_key(key):
            raise self.wrong_code("That is not the host's link. Join with the code, and ask from there.")
        self.finish(_live(self.party, "host", self.admit(as_host=True)))


class Live(GuestRoute):
    def get(self, kind: str) -> None:
        self.finish(_live(self.party, kind, self.admit()))


class Styles(Route):
    def get(self) -> None:
        self.set_header("Content-Type", "text/css; charset=UTF-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(render.styles())


class Missing(Route):
    def prepare(self) -> None:
        raise Refused(404, "There is no such page.")


class ForPrograms(Route):
    def prepare(self) -> None:
        super().prepare()
        scheme, _, code = self.request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Refused(401, "Send the header Authorization: Bearer CODE.")
        if not self.party.guests.has_code(code):
            raise self.wrong_code("That is not the code.")

    def refuse(self, why: str) -> None:
        if self.get_status() == 401:
            self.set_header("WWW-Authenticate", "Bearer")
        self.finish({"error": why})

    def send_view(self) -> None:
        view, clock = self.party.box.view, self.party.box.clock
        self.finish(view["shown"] | {"remaining": clock and clock["left"] / 1000, "moment": view["moment"]})


class View(ForPrograms):
    def get(self) -> None:
        self.send_view()


class Press(ForPrograms):
    async def post(self) -> None:
        fields = read_fields(self.body())
        if "press" not in fields:
            raise Refused(400, 'Say which press, as in {"press": "correct"}.')
        if not self.party.messages.take(self.request.remote_ip):
            raise Refused(429, "Too many presses at once.")
        await self.party.request(fields)
        self.send_view()
