"""Setup, which both the menu and a pause open: the sound, the pages, the box's Wi-Fi and the self-test."""

from collections.abc import Sequence
from typing import NamedTuple

from sandless.backend import Button
from sandless.box.items import Item
from sandless.gamekit.options import after

IN_A_PAUSE = (Item.SOUND, Item.PAGES, Item.WIFI)
IN_THE_MENU = (*IN_A_PAUSE, Item.SELF_TEST)


class Setup(NamedTuple):
    item: Item = Item.SOUND


class Joining(NamedTuple):
    """How to join the pages, or the box's own Wi-Fi."""

    item: Item


SetupScreen = Setup | Joining


class NextVolume:
    """Sound was chosen."""


class Switch(NamedTuple):
    """The pages, or the box's own Wi-Fi."""

    item: Item
    on: bool


class SelfTest:
    """Self-test was chosen."""


SetupAction = NextVolume | Switch | SelfTest


def press(screen: SetupScreen, button: Button, items: Sequence[Item]) -> SetupScreen | SetupAction | None:
    """None leaves Setup."""
    match screen, button:
        case Setup(Item.SOUND), Button.CORRECT:
            return NextVolume()
        case Setup(Item.SELF_TEST), Button.CORRECT:
            return SelfTest()
        case Setup(item), Button.CORRECT:
            return Switch(item, on=True)
        case Setup(item), Button.PASS:
            return Setup(after(item, items))

        case Joining(item), Button.PASS:
            return Switch(item, on=False)
        case Joining(Item.WIFI), Button.CORRECT:
            return Joining(Item.PAGES)
        case Joining(item), _:
            return Setup(item)
    return None
