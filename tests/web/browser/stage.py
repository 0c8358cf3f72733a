"""The real pages, shown a scripted box's views through a stand-in for the socket. No clock has to run."""

import json
from types import SimpleNamespace

from sandless.box import words
from sandless.box.card import Holder
from sandless.box.phones import value_of
from sandless.box.requests import Request, Sender, SetParty, TakeSeat
from sandless.box.seats import seats_of
from sandless.box.views import clock, views
from sandless.web.address import Address
from sandless.web.server import render
from sandless.web.server.hub import Hub
from tests.web.browser.chromium import new_page, set_font

SOCKET = """window.sent = [];
window.WebSocket = class {
  constructor() {
    window.hear = (news) => this.onmessage({ data: JSON.stringify(news) });
    setTimeout(() => this.onopen());
    setInterval(() => hear({}), 500);
  }
  send(message) {
    sent.push(JSON.parse(message));
    Promise.resolve().then(() => hear({ done: sent.at(-1).id }));
  }
  close() {}
}"""
SHEETS = ".cover > summary, [data-fixing]"
OPEN = """async ([selector, number]) => {
  const opener = document.querySelectorAll(selector)[number];
  document.dispatchEvent(new Event("input"));  // or it could be taken for the second of two taps
  opener.click();
  await new Promise(requestAnimationFrame);
  return opener.textContent;
}"""
FOLDS = "(open) => document.querySelectorAll('details').forEach((each) => each.open = open)"


class Stage:
    """Its `kind` of page. A player's page sits in the seat of this number, counted from the one in play.

    With a `seat` of None it has none. `font` is the size that the browser's own settings give.
    """

    def __init__(self, browser, kind, size, seat=0, font=None, **options):
        self.kind, self.size, self.seat, self.errors = kind, size, seat, []
        self.page = new_page(browser, size, self.errors, **options)
        files = {
            "page.css": ("text/css", render.styles()),
            "page.js": ("text/javascript", render.script()),
            kind: (
                "text/html",
                render.page("live", kind=kind, html="", view={"moment": "", "screen": ""}, is_silent=True),
            ),
        }

        def answer(route):
            media, body = files.get(route.request.url.rpartition("/")[2], ("text/plain", ""))
            route.fulfill(content_type=f"{media}; charset=utf-8", body=body)

        self.page.route("**/*", answer)
        self.page.add_init_script(SOCKET)
        self.page.goto(f"http://127.0.0.1/{kind}")
        if font:
            set_font(self.page, font)

    def show(self, box, has_box=True, is_host=False):
        """With no box, the describer's phone has gone too."""
        state = with_phones(box, has_box).state
        navigation = state.navigation._replace(has_box=has_box)
        if navigation.match and navigation.match.play.reader and has_box:
            navigation = navigation.remember(holder=Holder(phone_in(navigation, 0), has_shown=True))
        view = json.loads(
            json.dumps(views(state._replace(navigation=navigation), box.daemon.painter.frame(state)))
        )
        server = SimpleNamespace(view=view, words=json.loads(json.dumps(words.by_device(navigation))))
        hub = Hub(server, Address("192.168.1.23", 80), {"code": "K7PM3X"}, is_silent=False)
        device = hub.guests.admit(None, as_host=is_host or self.kind == "host")
        if self.kind == "play" and self.seat is not None and (game := view["game"]) and game["seats"]:
            device.number = phone_in(navigation, self.seat)
        stopped = (running := clock(state, state.now)) and running | {"runs": False}
        news = {"html": hub.html(self.kind, device), "moment": view["moment"], "screen": view["screen"]}
        self.page.evaluate("news => hear(news)", news | {"clock": stopped})

    def sheets(self):
        """Opens each in turn, and gives its name while it is open."""
        for number in range(self.page.locator(SHEETS).count()):
            yield self.page.evaluate(OPEN, [SHEETS, number])
            self.page.keyboard.press("Escape")
        if self.kind == "host":
            self.page.evaluate(FOLDS, True)
            yield "every fold"
            self.page.evaluate(FOLDS, False)


def phone_in(navigation, number):
    """The device in the seat of that number, counted from the one in play."""
    play, phones = navigation.match.play, {seat: each for each, seat in navigation.seating.items()}
    seats = seats_of(play)
    key = play.report().get("team") or play.describer or seats[0].key
    return phones[seats[([seat.key for seat in seats].index(key) + number) % len(seats)]]


def with_phones(box, has_describers=True):
    """Every player's phone is there."""
    navigation = box.state.navigation
    play = navigation.match and navigation.match.play
    for device, seat in enumerate(seats_of(play) if play else (), 101):
        if seat not in navigation.seating.values():
            box.tell(Request(0, TakeSeat(value_of(seat, play)), Sender(device)))
    seating = box.state.navigation.seating
    awake = frozenset(each for each, seat in seating.items() if has_describers or seat.key != play.describer)
    box.tell(navigation.room._replace(awake=awake))
    return box


def party_of(names, second_team=()):
    """For a scene to be told."""
    return Request(0, SetParty(playing=names, second_team=second_team))
