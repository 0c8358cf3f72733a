"""One message for each thing that can be asked of the loop. `remote` carries them out.

Their fields are named as the sockets name them, and hold only what JSON can.
"""

from typing import NamedTuple

from sandless.gamekit.options import Value
from sandless.gamekit.play import Json


class Press(NamedTuple):
    press: str  # a button, "key ROW COLUMN", "pause" or "resume"


class GiveName(NamedTuple):
    name: str
    same: str = ""  # any text is a yes to being the person whom another device has


class TakeSeat(NamedTuple):
    value: str


class AddWord(NamedTuple):
    word: str


class MakeCorrection(NamedTuple):
    key: str
    value: str


class BeginGame(NamedTuple):
    game: str
    options: dict[str, str]
    confirm: str = ""  # any text is a yes to discarding an unfinished game of that kind


class CarryOnGame(NamedTuple):
    game: str


class Undo(NamedTuple):
    pass


class QuitGame(NamedTuple):
    pass


class LookUp(NamedTuple):
    value: str


class Join(NamedTuple):
    name: str


class SitOut(NamedTuple):
    name: str


class Forget(NamedTuple):
    name: str


class GoEarlier(NamedTuple):
    name: str


class ChangeTeam(NamedTuple):
    name: str


class ShuffleTeams(NamedTuple):
    pass


class NameTeams(NamedTuple):
    first: str
    second: str


class SetClock(NamedTuple):
    value: str  # milliseconds since 1970, a space, and minutes east of Greenwich


class RemoveDevice(NamedTuple):
    device: int


# Only the daemon's own jobs send the rest.


class KeepAdmissions(NamedTuple):
    saved: Json


class ClearWords(NamedTuple):
    pass


class DropResult(NamedTuple):
    """The host is deleting this game from the history, so Undo must not bring it back."""

    id: str


class SetParty(NamedTuple):
    """What the form of house rules or a backup says about the party. An empty field changes nothing."""

    known: tuple[str, ...] = ()
    playing: tuple[str, ...] = ()
    second_team: tuple[str, ...] | None = None
    team_names: tuple[str, ...] = ()
    handicaps: tuple[tuple[tuple[str, str, str], Value | None], ...] = ()


GuestsAsk = Press | GiveName | TakeSeat | AddWord | MakeCorrection
PersonsAsk = SitOut | Forget | GoEarlier | ChangeTeam
PagesAsk = (
    GuestsAsk
    | PersonsAsk
    | Join
    | BeginGame
    | CarryOnGame
    | Undo
    | QuitGame
    | LookUp
    | ShuffleTeams
    | NameTeams
    | SetClock
    | RemoveDevice
)
Ask = PagesAsk | KeepAdmissions | ClearWords | DropResult | SetParty


class Sender(NamedTuple):
    """As the server vouches for it. A program has no device."""

    device: int | None = None
    is_host: bool = False
    is_seated: bool = False  # it came from the player's page, so the device's seat applies


class Request(NamedTuple):
    number: int
    ask: Ask
    sender: Sender = Sender(is_host=True)
    moment: str | None = None
