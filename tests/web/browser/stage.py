"""The real pages, shown a scripted box's views through a stand-in for the socket. No clock has to run."""

import json
from math import inf
from types import SimpleNamespace

from sandless.box.views import clock, views
from sandless.web.address import Address
from sandless.web.server import render
from sandless.web.server.party import Party
from tests.web.browser.chromium import new_page

SOCKET = """window.sent = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.hear = (news) => this.onmessage({ data: JSON.stringify(news) });
    setInterval(() => hear({}), 500);
  }
  send(message) { sent.push(JSON.parse(message)); }
  close() {}
}"""


class Stage:
    """Its `kind` of page. A player's page sits in the seat of this number, counted from the one in play."""

    def __init__(self, browser, kind, size, seat=0, **options):
        self.kind, self.size, self._seat, self.errors = kind, size, seat, []
        self.page = new_page(browser, size, self.errors, **options)
        files = {
            "page.css": ("text/css", render.styles()),
            "page.js": ("text/javascript", (render.WEB / "static" / "page.js").read_text("utf-8")),
            kind: ("text/html", render.page("live", kind=kind, html="", moment="", is_silent=True)),
        }

        def answer(route):
            media, body = files[route.request.url.rpartition("/")[2]]
            route.fulfill(content_type=f"{media}; charset=utf-8", body=body)

        self.page.route("**/*", answer)
        self.page.add_init_script(SOCKET)
        self.page.goto(f"http://127.0.0.1/{kind}")

    def show(self, box):
        state = box.state
        view = json.loads(json.dumps(views(state, box.daemon.painter.frame(state))))
        link = SimpleNamespace(view=view, clock=None, tell=lambda message: None)
        party = Party(link, Address("192.168.1.23", 80), {"code": "K7PM3X"}, is_silent=False)
        device, seating = party.guests.admit(None, as_host=self.kind == "host"), {}
        device.plays_until = inf
        if view["game"] and (seats := [seat["key"] for seat in view["game"]["seats"]]):
            in_play = view["game"]["holder"] or view["game"]["table"].get("team") or seats[0]
            seating[device] = seats[(seats.index(in_play) + self._seat) % len(seats)]
        stopped = (running := clock(state, state.now)) and running | {"runs": False}
        news = {
            "html": render.live(party, self.kind, device, seating),
            "moment": view["moment"],
            "clock": stopped,
        }
        self.page.evaluate("news => hear(news)", news)


def with_phones(box):
    """Every player's phone is there."""
    match, room = box.state.navigation.match, box.state.navigation.room
    box.tell(room._replace(seats=frozenset(seat.key for seat in match.play.seats) if match else frozenset()))
    return box
