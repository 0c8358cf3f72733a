"""What the server has sent, as messages that the box understands."""

import re

from sandless.backend import Button, Key
from sandless.box.menu import Begin, Shuffle
from sandless.box.navigation import Navigation
from sandless.box.remote import EDITS, NAME_TEAMS, Command, Edit, Order, Reply, Request, Tap
from sandless.box.room import Asking, Room
from sandless.files.mistakes import quoted
from sandless.files.text import tidy
from sandless.gamekit.cards import distinct
from sandless.gamekit.play import Json
from sandless.gamekit.settings import NAME
from sandless.screens.drawable import why_undrawable

PRESSES = 'correct, pass, dispute, "key ROW COLUMN" with each from 1 to 4, pause or resume'


class Malformed(Exception):
    """The message is for the page."""


def read_room(sent: Json) -> Room:
    """JSON has made lists of its tuples and sets."""
    room = Room(**sent)
    asking = room.asking and Asking(*room.asking)
    return room._replace(
        qr=tuple(room.qr), wifi_qr=tuple(room.wifi_qr), seats=frozenset(room.seats), asking=asking
    )


def read(message: Json, number: int, navigation: Navigation) -> Request:
    """The server has said who sent it, and has seen that the `fields` are all text."""
    fields = message["fields"]
    return Request(
        number, _order(fields, message["seat"], navigation), message["by_host"], fields.get("moment")
    )


def _order(fields: dict[str, str], seat: str | None, navigation: Navigation) -> Order:
    match fields:
        case {"press": press}:
            return _press(press, seat)
        case {"do": "undo" | "quit" as command}:
            return Command(command)
        case {"do": "answer", "key": key, "value": value}:
            return Reply(key, value)
        case {"do": "begin", "game": game} if game in navigation.games:
            return _begin(game, fields, navigation)
        case {"do": "shuffle"}:
            return Shuffle()
        case {"do": verb, "name": name} if verb in EDITS:
            return Edit(verb, (checked_name(name),))
        case {"do": verb, "first": first, "second": second} if verb == NAME_TEAMS:
            return Edit(verb, _team_names(first, second))
    raise Malformed("The box does not know that message.")


def _press(press: str, seat: str | None) -> Tap | Command:
    if key := re.fullmatch(r"key ([1-4]) ([1-4])", press):
        return Tap(Key(int(key[1]) - 1, int(key[2]) - 1), seat)
    if press in ("pause", "resume"):
        return Command(press)
    if press in [button.value for button in Button]:
        return Tap(Button(press), seat)
    raise Malformed(f"press must be {PRESSES}, not {quoted(press)}.")


def _begin(game: str, fields: dict[str, str], navigation: Navigation) -> Begin:
    choices = {}
    for option in navigation.games[game].options(navigation.records.lineup):
        if (text := fields.get(option.name)) is not None:
            if (value := option.read(text)) is None:
                raise Malformed(f"{option.label} cannot be {quoted(text)}.")
            choices[option.name] = value
    return Begin(game, choices)


def _team_names(first: str, second: str) -> tuple[str, ...]:
    """Two blanks leave them to the settings."""
    if not (first.strip() or second.strip()):
        return ()
    names = distinct([checked_name(first), checked_name(second)])
    if len(names) < 2:
        raise Malformed("The teams need two different names.")
    return names


def checked_name(text: str) -> str:
    name = tidy(text)
    if not (NAME.longest and 0 < len(name) <= NAME.longest):
        raise Malformed(f"A name has from 1 to {NAME.longest} characters.")
    if why_undrawable(name):
        raise Malformed("The box's screen can show only Latin, Greek and Cyrillic letters, and no emoji.")
    return name
