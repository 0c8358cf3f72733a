"""Setup, which both the menu and a pause open: the sound, the pages, Wi-Fi, the self-test and a report."""

from collections.abc import Sequence
from typing import NamedTuple

from sandless.backend import Button
from sandless.box.items import Item
from sandless.gamekit.options import after

IN_A_PAUSE = (Item.SOUND, Item.PAGES, Item.WIFI, Item.REPORT)
IN_THE_MENU = (Item.SOUND, Item.PAGES, Item.WIFI, Item.SELF_TEST, Item.REPORT)


class Setup(NamedTuple):
    item: Item = Item.SOUND


class Joining(NamedTuple):
    """How to join the pages, or the box's own Wi-Fi."""

    item: Item


class Reporting(NamedTuple):
    """Asks whether to write a report, and whether the game's recording is to go with it."""

    item: Item = Item.REPORT


SetupScreen = Setup | Joining | Reporting


class NextVolume:
    """Sound was chosen."""


class Switch(NamedTuple):
    """The pages, or the box's own Wi-Fi."""

    item: Item
    on: bool


class SelfTest:
    """Self-test was chosen."""


class WriteReport(NamedTuple):
    with_game: bool


SetupAction = NextVolume | Switch | SelfTest | WriteReport


def press(screen: SetupScreen, button: Button, items: Sequence[Item]) -> SetupScreen | SetupAction | None:
    """None leaves Setup."""
    match screen, button:
        case Setup(Item.SOUND), Button.CORRECT:
            return NextVolume()
        case Setup(Item.SELF_TEST), Button.CORRECT:
            return SelfTest()
        case Setup(Item.REPORT), Button.CORRECT:
            return Reporting()
        case Setup(item), Button.CORRECT:
            return Switch(item, on=True)
        case Setup(item), Button.PASS:
            return Setup(after(item, items))

        case Joining(item), Button.PASS:
            return Switch(item, on=False)
        case Joining(Item.WIFI), Button.CORRECT:
            return Joining(Item.PAGES)
        case Reporting(), Button.CORRECT | Button.PASS:
            return WriteReport(with_game=button is Button.PASS)
        case Joining(item) | Reporting(item), _:
            return Setup(item)
    return None
