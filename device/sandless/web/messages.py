"""One message for each of the daemon's `jobs`, and how these and the loop's requests cross the stream."""

from typing import Any, NamedTuple, get_args

from sandless.box.requests import PagesAsk
from sandless.gamekit.play import Json


class ShowRules(NamedTuple):
    typed: dict[str, str] = {}  # by field, if a form that was refused is being shown again


class SaveRules(NamedTuple):
    texts: dict[str, str]  # by field


class ResetRules(NamedTuple):
    pass


class ListDecks(NamedTuple):
    pass


class ShowDeck(NamedTuple):
    name: str


class SaveDeck(NamedTuple):
    name: str
    text: str  # in the box's own CSV
    replaces: str


class TryDeck(NamedTuple):
    """Asks what saving it would do."""

    name: str
    outline: str  # in the box's own CSV
    replaces: str


class FetchDeckFile(NamedTuple):
    name: str  # of a deck in a folder, or one that the settings name


class RememberLayout(NamedTuple):
    name: str
    layout: str  # as `Layout.as_text` gives it


class DeleteDeck(NamedTuple):
    name: str


class ShowLeague(NamedTuple):
    pass


class ListGames(NamedTuple):
    page: int  # from 1, which has the newest


class DeleteGame(NamedTuple):
    key: str


class ExportGames(NamedTuple):
    pass


class ExportStandings(NamedTuple):
    pass


class ShowBackup(NamedTuple):
    """Gives the box's date, and the rules that wait for the host to pick."""


class MakeBackup(NamedTuple):
    """Gives the backup's first piece."""


class ContinueBackup(NamedTuple):
    """Gives its next piece, or None."""


class HoldPiece(NamedTuple):
    """One of a backup that is to be restored, other than its last."""

    piece: Json
    number: int  # from 0


class Restore(NamedTuple):
    last: Json  # piece
    number: int = 0
    rewritten: dict[str, str] = {}  # each deck's fingerprint, as this release would write it


class TakeRules(NamedTuple):
    picked: dict[str, str]  # a backup's values, by field, in place of the box's own. A blank keeps that
    shown: dict[str, str] = {}  # the box's own, as the page had them


class ShowWifi(NamedTuple):
    pass


class JoinWifi(NamedTuple):
    name: str
    password: str
    country: str


class SaveDevices(NamedTuple):
    saved: Json


Job = (
    ShowRules
    | SaveRules
    | ResetRules
    | ListDecks
    | ShowDeck
    | SaveDeck
    | TryDeck
    | FetchDeckFile
    | RememberLayout
    | DeleteDeck
    | ShowLeague
    | ListGames
    | DeleteGame
    | ExportGames
    | ExportStandings
    | ShowBackup
    | MakeBackup
    | ContinueBackup
    | HoldPiece
    | Restore
    | TakeRules
    | ShowWifi
    | JoinWifi
    | SaveDevices
)
Message = PagesAsk | Job
_KINDS = {kind.__name__: kind for kind in get_args(Message)}


def encode(message: Message) -> list[Any]:
    return [type(message).__name__, *message]


def decode(sent: list[Any]) -> Message:
    message: Message = _KINDS[sent[0]](*sent[1:])
    return message
