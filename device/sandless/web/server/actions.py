"""What an open page's message does. Those about the game go on to the box, which has the last word."""

import time

from sandless.files.text import tidy
from sandless.web.server.box import Refused
from sandless.web.server.guests import Page
from sandless.web.server.party import Party

FOR_HOSTS = ("join", "remove", "promote", "new_code", "look_up", "clock")


async def act(party: Party, page: Page, fields: dict[str, str]) -> str | None:
    """Gives what there is to say, if anything."""
    box, guests, device = party.box, party.guests, page.device
    game = box.view["game"]
    if fields.get("do") in FOR_HOSTS and not device.is_host:
        raise Refused(409, "Only the host can do that.")
    match fields:
        case {"do": "seat", "value": seat}:
            guests.take_seat(device, game, seat)
        case {"do": "name", "name": name}:
            guests.check_name(device, game, tidy(name))
            party.allowances.names.take(device.token)
            await box.request({"do": "join", "name": name})
            guests.check_name(device, box.view["game"], tidy(name))  # a turn may have begun meanwhile
            device.name, device.plays_since = tidy(name), time.monotonic()
        case {"do": "ask"}:
            party.ask_to_host(device)
        case {"do": "add_word", "word": word}:
            party.allowances.words.take(device.token)
            return str(await box.service("add_word", word=word))
        case {"do": "look_up", "value": text}:
            return str(await box.service("look_up", text=text))
        case {"do": "clock", "value": text}:
            await box.service("clock", text=text)
        case {"do": "new_code"}:
            guests.change_code()
        case {"do": "promote", "value": number}:
            guests.numbered(number).is_host = True
        case {"do": "remove", "value": number}:
            party.remove(guests.numbered(number))
        case _:
            held = guests.seating(game).get(device) if page.kind == "play" else None
            await box.request(fields, device.is_host and page.kind == "host", held or None)
            return None
    party.refresh()
    return None
