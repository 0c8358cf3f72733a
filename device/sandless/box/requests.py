"""One message for each thing that can be asked of the loop. `remote` carries them out.

Their fields are named as the sockets name them, and hold only what JSON can.
"""

from typing import NamedTuple

from sandless.box.records import RuleKey
from sandless.gamekit.options import Value
from sandless.gamekit.party import Group
from sandless.gamekit.play import Json


class Press(NamedTuple):
    press: str  # a button, "key ROW COLUMN", "pause" or "resume"


class GiveName(NamedTuple):
    name: str
    same: str = ""  # any text is a yes to being the person whom another device has


class TakeSeat(NamedTuple):
    value: str


class LendPhone(NamedTuple):
    """To the describer, for this turn."""

    back: str = ""  # any text takes it back, if it has not shown the card


class AddWord(NamedTuple):
    word: str
    name: str = ""  # of somebody with no phone, who has borrowed this one


class MendWord(NamedTuple):
    value: str  # as it stands
    word: str


class DeleteWord(NamedTuple):
    value: str


class MakeCorrection(NamedTuple):
    key: str
    value: str
    typed: str = ""  # any text says that the value is a name, which the box may not know yet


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


class PasteNames(NamedTuple):
    """The link reads the list, and gives the loop AddNames."""

    names: str
    instead: str = ""  # any text sits everybody else out


class SitOut(NamedTuple):
    name: str


class Forget(NamedTuple):
    name: str


class Rename(NamedTuple):
    name: str
    value: str  # the new one


class SitOutAbsent(NamedTuple):
    pass


class SetHandicap(NamedTuple):
    name: str
    game: str
    key: str
    value: str  # blank for what everybody else has


class GoEarlier(NamedTuple):
    name: str
    place: str = ""  # from 1, as the page showed it


class ChangeTeam(NamedTuple):
    name: str
    team: str = ""  # the letter of the one that the page showed them in
    value: str = ""  # the letter of the one to join, if not the next


class ShuffleTeams(NamedTuple):
    teams: str = ""  # how many, if not as many as there are


class SaveGroup(NamedTuple):
    """Of those who play now."""

    name: str
    replace: str = ""  # any text is a yes to replacing the group of that name


class BringGroup(NamedTuple):
    name: str


class DeleteGroup(NamedTuple):
    name: str


class NameTeams(NamedTuple):
    first: str
    second: str


class SetClock(NamedTuple):
    value: str  # milliseconds since 1970, a space, and minutes east of Greenwich


class RemoveDevice(NamedTuple):
    device: int


# Only the daemon's own threads send the rest.


class AddNames(NamedTuple):
    names: tuple[str, ...]
    instead: str
    remarks: tuple[str, ...]  # on how the list was read


class KeepAdmissions(NamedTuple):
    saved: Json


class ClearWords(NamedTuple):
    pass


class RenameDeck(NamedTuple):
    """Whatever chose the deck by its old name goes on choosing it."""

    old: str
    new: str


class DropResult(NamedTuple):
    """The host is deleting this game from the history, so Undo must not bring it back."""

    id: str


class NoteRules(NamedTuple):
    """What the host has done to the house rules, for a later restore to respect."""

    edited: tuple[RuleKey, ...] = ()
    offered: dict[str, str] | None = None  # in place of `Records.offered_rules`
    is_reset: bool = False


class SavedWord(NamedTuple):
    text: str
    author: str | None  # a name
    is_played: bool


class AddBackup(NamedTuple):
    """What a backup has of a party that this box lacks."""

    known: tuple[str, ...]
    joining: tuple[tuple[str, int | None], ...]  # those of them who play, each for that team or the smallest
    team_count: int  # at least
    groups: tuple[Group, ...] = ()
    words: tuple[SavedWord, ...] = ()


class SetParty(NamedTuple):
    """What house rules, from the form or a backup, say of the party. An empty field changes nothing."""

    known: tuple[str, ...] = ()
    playing: tuple[str, ...] = ()
    second_team: tuple[str, ...] | None = None
    team_names: tuple[str, ...] = ()
    handicaps: tuple[tuple[tuple[str, str, str], Value | None], ...] = ()


# These carry a moment, since what they mean depends on the screen. The others name what they are about.
Timely = Press | MakeCorrection | LendPhone | BeginGame | CarryOnGame | Undo | QuitGame
WordsAsk = AddWord | MendWord | DeleteWord
GuestsAsk = Press | GiveName | TakeSeat | LendPhone | WordsAsk | MakeCorrection
PersonsAsk = SitOut | Forget | Rename | GoEarlier | ChangeTeam
GroupsAsk = SaveGroup | BringGroup | DeleteGroup
PagesAsk = (
    GuestsAsk
    | PersonsAsk
    | GroupsAsk
    | Join
    | PasteNames
    | SitOutAbsent
    | SetHandicap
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
Ask = (
    PagesAsk
    | AddNames
    | KeepAdmissions
    | ClearWords
    | RenameDeck
    | DropResult
    | SetParty
    | NoteRules
    | AddBackup
)


class Sender(NamedTuple):
    """As the server vouches for it. A program has no device."""

    device: int | None = None
    is_host: bool = False
    page: str = "host"  # or play, or table

    @property
    def referees(self) -> bool:
        """In the game, a host has a host's say only on the host's page."""
        return self.is_host and self.page == "host"


class Request(NamedTuple):
    number: int
    ask: Ask
    sender: Sender = Sender(is_host=True)
    moment: str | None = None
