"""What a page may ask of the box. The server says who asks, and what a guest may do is decided here."""

from enum import Enum
from functools import reduce
from typing import NamedTuple
from zlib import crc32

from sandless.backend import Control
from sandless.box import pause
from sandless.box.match import Match
from sandless.box.menu import Begin, Games, Shuffle
from sandless.box.navigation import Navigation, Preferences, Reaction
from sandless.box.pause import Answer, Quit
from sandless.box.room import SHARED
from sandless.gamekit.phases import Running, Timed
from sandless.gamekit.play import Json, Leave
from sandless.gamekit.players import MOST_KNOWN, Lineup


class Tap(NamedTuple):
    control: Control
    seat: str | None = None


class Command(Enum):
    PAUSE = "pause"
    RESUME = "resume"
    UNDO = "undo"
    QUIT = "quit"


class Reply(NamedTuple):
    """To one of the game's questions."""

    key: str
    value: str


class Edit(NamedTuple):
    """Of the line-up."""

    verb: str
    names: tuple[str, ...]


Order = Tap | Command | Reply | Edit | Begin | Shuffle


class Request(NamedTuple):
    number: int
    order: Order
    by_host: bool = False
    moment: str | None = None


class Admissions(NamedTuple):
    """Who the server has let in, to be kept for it."""

    saved: Json


class NewSettings(NamedTuple):
    """For the games that begin from now on."""

    games: Games
    preferences: Preferences


class Refusal(Exception):
    """The message is for the page."""


EDITS = {
    "join": Lineup.join,
    "sit_out": Lineup.sit_out,
    "forget": Lineup.forget,
    "go_earlier": Lineup.go_earlier,
    "change_team": Lineup.change_team,
}
NAME_TEAMS = "name_teams"


def moment(navigation: Navigation) -> str:
    """Changes whenever a press would come to mean something else: a new screen, turn or card."""
    if (match := navigation.match) is None:
        return "menu"
    game, is_paused = (navigation.seed, match.serial), navigation.playing is None
    facts = game, is_paused, match.play.phase.screen, _occasion(match), match.play.moment
    return f"{crc32(repr(facts).encode()):08x}"


def _occasion(match: Match) -> object:
    """What tells this showing of a screen from the last, such as one verdict from the next."""
    match match.play.phase:
        case Running(ends):
            return ends
        case Timed():  # presses put off its end, and mean the same all through it
            return None
    return match.past and match.past.number, match.clock


def check(navigation: Navigation, request: Request) -> None:
    """Raises a Refusal unless the request can be carried out."""
    match, order = navigation.match, request.order
    if request.moment not in (None, moment(navigation)):
        raise Refusal("Too late: the game has moved on.")
    if not (request.by_host or _is_for_guests(navigation, order)):
        raise Refusal("Only the host can do that.")
    if match is None and isinstance(order, Tap | Command | Reply):
        raise Refusal("No game is under way.")
    match order:
        case Tap() if not navigation.playing:
            raise Refusal("The game is paused.")
        case Tap(control, str(seat)) if match and seat != SHARED and not match.play.may_press(seat, control):
            raise Refusal("That is for the other team to press.")
        case Begin() if match and not match.play.is_over:
            raise Refusal("A game is under way. Quit it first.")
        case Edit("join", (name,)) if len(navigation.records.lineup.join(name).known) > MOST_KNOWN:
            raise Refusal(f"The box knows {MOST_KNOWN} players already. The host can have it forget some.")
        case Reply():
            _answer(navigation, order)


def carry_out(navigation: Navigation, order: Order) -> Reaction:
    match, lineup = navigation.match, navigation.records.lineup
    match order:
        case Tap(control):
            return navigation.press(control)
        case Command.PAUSE:
            return Reaction(navigation.pause())
        case Command.RESUME if match and not navigation.playing:
            return navigation.carry_out(match)
        case Command.UNDO if match:
            return navigation.carry_out(pause.undo(match))
        case Command.QUIT:
            return navigation.carry_out(Quit())
        case Reply():
            return navigation.carry_out(_answer(navigation, order))
        case Edit(verb, names) if verb == NAME_TEAMS:
            return navigation.carry_out(lineup._replace(team_names=names))
        case Edit(verb, names):
            return navigation.carry_out(reduce(EDITS[verb], names, lineup))
        case Begin() | Shuffle():
            return navigation.carry_out(order)
    return Reaction(navigation)


def _is_for_guests(navigation: Navigation, order: Order) -> bool:
    match = navigation.match
    match order:
        case Tap(control):
            return match is None or match.play.press(control, match.clock) is not Leave.TO_MENU
        case Reply():
            return _answer(navigation, order).question.for_guests
        case Edit(verb):
            return verb == "join"
    return order in (Command.PAUSE, Command.RESUME)


def _answer(navigation: Navigation, reply: Reply) -> Answer:
    for question in navigation.match.play.questions(navigation.records.lineup) if navigation.match else ():
        if question.key == reply.key and reply.value in dict(question.answers):
            return Answer(question, reply.value)
    raise Refusal("That cannot be done now.")
