"""What an open page's message does. Those about the party or the game go on to the box, which decides."""

from typing import Any

from sandless.box import requests
from sandless.box.requests import GiveName, PagesAsk, Sender
from sandless.files.text import tidy
from sandless.gamekit.refusal import MALFORMED, ONLY_THE_HOST, UNKNOWN_MESSAGE, Refusal
from sandless.web.server.guests import Device, Page
from sandless.web.server.hub import Hub

ASKS: dict[str, Any] = {  # by the field `do`. The other fields have the names of the request's own
    "seat": requests.TakeSeat,
    "name": GiveName,
    "lend": requests.LendPhone,
    "add_word": requests.AddWord,
    "mend_word": requests.MendWord,
    "delete_word": requests.DeleteWord,
    "answer": requests.MakeCorrection,
    "carry_on": requests.CarryOnGame,
    "undo": requests.Undo,
    "quit": requests.QuitGame,
    "look_up": requests.LookUp,
    "join": requests.Join,
    "paste_names": requests.PasteNames,
    "save_group": requests.SaveGroup,
    "bring_group": requests.BringGroup,
    "delete_group": requests.DeleteGroup,
    "sit_out": requests.SitOut,
    "sit_out_absent": requests.SitOutAbsent,
    "handicap": requests.SetHandicap,
    "forget": requests.Forget,
    "rename": requests.Rename,
    "go_earlier": requests.GoEarlier,
    "change_team": requests.ChangeTeam,
    "shuffle": requests.ShuffleTeams,
    "name_teams": requests.NameTeams,
    "clock": requests.SetClock,
}
ABOUT_DEVICES = ("new_code", "remove", "promote", "demote", "turn_down", "address")
WILL_NOT_LAST = "The box cannot save, so this will not last: a restart brings the old code and devices back."


async def act(hub: Hub, page: Page, fields: dict[str, str]) -> str | None:
    """Gives what there is to say, if anything."""
    if fields.get("do") == "ask":
        hub.ask_to_host(page.device)
        hub.refresh()
        return None
    if fields.get("do") not in ABOUT_DEVICES:
        return await _ask_the_box(hub, page, read_ask(fields), fields.get("moment"))
    if not page.device.is_host:
        raise Refusal(ONLY_THE_HOST)
    code = hub.guests.code
    await _change_devices(hub, page.device, fields)
    hub.refresh()
    news = (
        [f"The code is now {hub.guests.code}, and the Host link is new too."]
        if hub.guests.code != code
        else []
    )
    return " ".join(news if await hub.saver.wait() else [*news, WILL_NOT_LAST]) or None


async def _change_devices(hub: Hub, host: Device, fields: dict[str, str]) -> None:
    match fields:
        case {"do": "new_code"}:
            hub.guests.change_code()
        case {"do": "remove", "value": number}:
            removed = hub.guests.numbered(number)
            await hub.box.request(requests.RemoveDevice(removed.number), Sender(host.number, is_host=True))
            hub.remove(removed)
        case {"do": "promote" | "turn_down" as verb, "value": number}:
            hub.answer(hub.guests.numbered(number), is_granted=verb == "promote")
        case {"do": "demote", "value": number}:
            if (other := hub.guests.numbered(number)) is host:
                raise Refusal("Only another host can make this device a guest.")
            hub.guests.make_guest(other)
        case {"do": "address", "value": address}:
            hub.pick_address(address)
        case _:
            raise Refusal(UNKNOWN_MESSAGE, MALFORMED)


def read_ask(fields: dict[str, str]) -> PagesAsk:
    if "press" in fields:
        return requests.Press(fields["press"])
    if fields.get("do") == "begin" and "game" in fields:
        return requests.BeginGame(fields["game"], fields, fields.get("confirm", ""))
    kind = ASKS.get(fields.get("do", ""))
    if kind is None or not {*kind._fields} <= {*fields, *kind._field_defaults}:
        raise Refusal(UNKNOWN_MESSAGE, MALFORMED)
    ask: PagesAsk = kind(**{key: fields[key] for key in kind._fields if key in fields})
    return ask


async def _ask_the_box(hub: Hub, page: Page, ask: PagesAsk, moment: str | None) -> str | None:
    device = page.device
    sender = Sender(device.number, device.is_host, page.kind)
    if isinstance(ask, requests.AddWord | requests.MendWord):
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
