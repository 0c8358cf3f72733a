"""The part of each page that follows the game. Only here is a device given the card, or its own words.

Pages that look alike share one rendering, and what a press does not change is not rendered again.
"""

from functools import cached_property, partial
from typing import Any, NamedTuple

from tornado.util import ObjectDict

from sandless.box.phones import PASSED_ROUND
from sandless.gamekit.play import Json
from sandless.web.server import render
from sandless.web.server.guests import Device
from sandless.web.server.network import Interface


class Surroundings(NamedTuple):
    """What the server knows, and the box's view does not."""

    invitation: Json
    devices: list[Json]
    asking: Json | None
    interfaces: list[Interface]
    ip: str | None


class Role(NamedTuple):
    """All that makes a game look different on one page from another."""

    kind: str
    seat: str | None = None  # a team's letter, or the phone that is passed round
    side: str | None = None  # the team whose phone it is, wherever it sits
    holds_card: bool = False
    is_describers: bool = False


def rival(view: Json, device: Device) -> str | None:
    """The number of the other device that has the name which this one wants."""
    if not (wanted := device.wanted_name.casefold()):
        return None
    owners = view["party"]["owners"].items()
    return next((it for it, name in owners if name.casefold() == wanted and it != str(device.number)), None)


class LivePages:
    """For one view."""

    def __init__(self, view: Json, words: Json, around: Surroundings) -> None:
        self._words = words
        self._view, self._around, self._game = ObjectDict(view, game=None), around, view["game"]
        self._rendered: dict[object, str] = {}

    def html(self, kind: str, device: Device) -> str:
        number, game = str(device.number), self._game
        side = game["sides"].get(number) if game and not device.is_host else None
        if kind == "play":
            return self._play(device, number, side)
        if kind == "table":
            is_shared = side and game["seating"].get(number, {}).get("value") == PASSED_ROUND
            return self._once(
                "live/table", Role(kind, None if is_shared else side, side), is_host=device.is_host
            )
        if device.is_host:
            return self._once("live/host", Role(kind), me=device.number, own_words=self._own_words(device))
        asking = self._around.asking
        shown = asking["number"] if asking and asking["device"] == device.number else None
        return render.fragment(
            "live/ask", number=shown, has_box=self._view.has_box, was_refused=device.was_turned_down
        )

    def _play(self, device: Device, number: str, side: str | None) -> str:
        game, name = self._game, self._view.party["owners"].get(number, "")
        seat = game and game["seating"].get(number)
        holds_card = bool(game and game["holder"] == device.number)
        if not (game and (seat or holds_card or not game["seats"])):
            return self._unseated(device, name)
        is_team, is_shared = bool(seat and "people" in seat), bool(seat and seat["value"] == PASSED_ROUND)
        is_describers = bool(waiting := game["waiting"]) and (
            waiting["name"] == name or (holds_card and not (name or is_shared))
        )
        place = seat["value"] if is_team or is_shared else None
        top = render.fragment(
            "live/play_top",
            code=self._around.invitation["code"],
            label=seat and seat["label"],
            why_stay=game["why_stay"]["team" if is_team else "player"],
            fixes=game["fixes"],
            paused=game["paused"],
            is_host=device.is_host,
            own_words=self._own_words(device),
            lesson=self._view.lessons.get(game["name"]),
        )
        role = Role("play", place, place if is_team else side, holds_card, is_describers)
        if game["neutral_phone"] == device.number:
            role = role._replace(seat=PASSED_ROUND, side=None)
        return top + self._once("live/play", role)

    def _unseated(self, device: Device, name: str) -> str:
        party, game = self._view.party, self._game or {}
        taken = set(party["owners"].values())
        unclaimed = [it["name"] for it in party["people"] if it["playing"] and it["name"] not in taken]
        teams = [team if name in team["people"] else None for team in party["line_up"]]
        return render.fragment(
            "live/unseated",
            code=self._around.invitation["code"],
            name=name,
            me=next((person for person in party["people"] if person["name"] == name), None),
            team=party["is_crowd"] and name and teams,
            unclaimed=not name and unclaimed,
            rival=party["owners"].get(rival(self._view, device)),
            is_host=device.is_host,
            own_words=self._own_words(device),
            **{key: game.get(key) for key in ("title", "seats", "shared_is_taken", "waiting")},
        )

    def _own_words(self, device: Device) -> str:
        words = self._words.get(str(device.number), [])
        return render.fragment("parts/words", words=words, borrowers=self._without_phones)

    @cached_property
    def _without_phones(self) -> list[str]:
        party = self._view.party
        owners = set(party["owners"].values())
        return [each["name"] for each in party["people"] if each["playing"] and each["name"] not in owners]

    def _once(self, template: str, role: Role, **own: Any) -> str:
        if (key := (template, role, *own.values())) not in self._rendered:
            self._rendered[key] = render.page(template, **self._values(role), **own)
        return self._rendered[key]

    def _values(self, role: Role) -> Json:
        game = self._game
        values = {"view": self._view, "around": self._around, "game": game and ObjectDict(game, card=None)}
        if game:
            values |= role._asdict()
            values["g"] = ObjectDict((role.holds_card and game["card"]) or game["table"])
            values["buttons"] = partial(render.page, "parts/buttons", game=values["game"], **role._asdict())
            values["of_game"] = lambda name: render.of_game(game["name"], name, **values)
        return values
