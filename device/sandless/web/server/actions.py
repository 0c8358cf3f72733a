"""What an open page's message does. Those about the party or the game go on to the box, which decides."""

from typing import Any

from sandless.box import requests
from sandless.box.requests import GiveName, PagesAsk, Sender
from sandless.files.text import tidy
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.server.guests import Device, Page
from sandless.web.server.hub import Hub

ASKS: dict[str, Any] = {  # by the field `do`. The other fields have the names of the request's own
    "seat": requests.TakeSeat,
    "name": GiveName,
    "add_word": requests.AddWord,
    "answer": requests.MakeCorrection,
    "carry_on": requests.CarryOnGame,
    "undo": requests.Undo,
    "quit": requests.QuitGame,
    "look_up": requests.LookUp,
    "join": requests.Join,
    "sit_out": requests.SitOut,
    "forget": requests.Forget,
    "go_earlier": requests.GoEarlier,
    "change_team": requests.ChangeTeam,
    "shuffle": requests.ShuffleTeams,
    "name_teams": requests.NameTeams,
    "clock": requests.SetClock,
}


async def act(hub: Hub, page: Page, fields: dict[str, str]) -> str | None:
    """Gives what there is to say, if anything."""
    device = page.device
    match fields:
        case {"do": "ask"}:
            hub.ask_to_host(device)
        case {"do": "new_code" | "promote" | "remove"} if not device.is_host:
            raise Refusal("Only the host can do that.")
        case {"do": "new_code"}:
            hub.guests.change_code()
        case {"do": "promote", "value": number}:
            hub.guests.numbered(number).is_host = True
        case {"do": "remove", "value": number}:
            removed = hub.guests.numbered(number)
            await hub.box.request(requests.RemoveDevice(removed.number), Sender(device.number, is_host=True))
            hub.remove(removed)
        case _:
            return await _ask_the_box(hub, page, read_ask(fields), fields.get("moment"))
    hub.refresh()
    return None


def read_ask(fields: dict[str, str]) -> PagesAsk:
    if "press" in fields:
        return requests.Press(fields["press"])
    if fields.get("do") == "begin" and "game" in fields:
        return requests.BeginGame(fields["game"], fields, fields.get("confirm", ""))
    kind = ASKS.get(fields.get("do", ""))
    if kind is None or not {*kind._fields} <= {*fields, *kind._field_defaults}:
        raise Refusal("The box does not know that message.", MALFORMED)
    ask: PagesAsk = kind(**{key: fields[key] for key in kind._fields if key in fields})
    return ask


async def _ask_the_box(hub: Hub, page: Page, ask: PagesAsk, moment: str | None) -> str | None:
    """In the game, a host has a host's say only on the host's page."""
    device, is_play = page.device, isinstance(ask, requests.Press | requests.MakeCorrection)
    sender = Sender(
        device.number, device.is_host and not (is_play and page.kind != "host"), page.kind == "play"
    )
    if isinstance(ask, requests.AddWord):
        hub.allowances.words.take(device.token)
    if isinstance(ask, GiveName):
        return await _give_name(hub, device, ask, sender)
    said: str | None = await hub.box.request(ask, sender, moment)
    return said


async def _give_name(hub: Hub, device: Device, ask: GiveName, sender: Sender) -> str | None:
    """Whichever device is left without the name is asked on its page whether it is that person."""
    hub.allowances.names.take(device.token)
    device.wanted_name = tidy(ask.name)
    rival = hub.rival(device)
    try:
        said: str | None = await hub.box.request(ask, sender)
        device.wanted_name = ""
        if rival:
            rival.wanted_name = hub.owner(device)
        return said
    finally:
        hub.refresh()
