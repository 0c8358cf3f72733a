"""The rows of the menus, and their labels."""

from enum import Enum
from typing import NamedTuple

from sandless.gamekit.game import title_of
from sandless.gamekit.options import Option
from sandless.gamekit.play import Correction


class Item(Enum):
    """The items that are no game's own, with their labels."""

    HOW_TO_PLAY = "How to play"
    PLAYERS = "Who plays"
    SETUP = "Setup"
    POWER_OFF = "Power off"
    SOUND = "Sound"
    PAGES = "TV and phones"
    WIFI = "Own Wi-Fi"
    SELF_TEST = "Self-test"
    REPORT = "Report"
    SHUFFLE = "Shuffle teams"
    START = "Start"
    RESUME = "Resume"
    UNDO = "Undo"
    QUIT = "Quit"


class CarryOn(NamedTuple):
    """The row of a game that has been set aside, and the action of choosing it."""

    game: str

    @property
    def label(self) -> str:
        return "Carry on"


def label_of(item: Item | CarryOn | Option | Correction | str) -> str:
    """A string is a game's name."""
    if isinstance(item, str):
        return title_of(item)
    return item.value if isinstance(item, Item) else item.label
