"""The pause menu, which is the same for every game but for the game's own corrections."""

from collections.abc import Iterable
from typing import NamedTuple

from sandless.backend import Button
from sandless.box import setup
from sandless.box.items import Item
from sandless.box.match import Match
from sandless.box.setup import Setup, SetupAction, SetupScreen
from sandless.gamekit.options import after
from sandless.gamekit.play import Correction


class Paused(NamedTuple):
    match: Match
    item: Item | Correction = Item.RESUME
    remark: str | None = None  # what the last press did


class Quitting(NamedTuple):
    match: Match
    item: Item = Item.QUIT


class Answering(NamedTuple):
    """A correction is open, and Pass steps through its answers."""

    match: Match
    item: Correction
    value: str


class SettingUp(NamedTuple):
    """Setup is open, with the game waiting behind it."""

    match: Match
    screen: SetupScreen

    @property
    def item(self) -> Item:
        return self.screen.item


Pause = Paused | Quitting | Answering | SettingUp


class Answer(NamedTuple):
    correction: Correction
    value: str


class Quit:
    """Quitting was confirmed."""


class TakeBack:
    """Undo was chosen."""


PauseAction = Answer | Quit | TakeBack | SetupAction


def items(corrections: Iterable[Correction]) -> list[Item | Correction]:
    return [Item.RESUME, Item.UNDO, *(each for each in corrections if each.on_box), Item.SETUP, Item.QUIT]


def undo(match: Match) -> Paused:
    remark = f"Took back: {match.past.action}" if match.past else "Nothing to undo"
    return Paused(match.undo(), Item.UNDO, remark)


def ask(match: Match, correction: Correction) -> Answering:
    return Answering(match, correction, correction.current or correction.answers[0][0])


def press(pause: Pause, button: Button, corrections: Iterable[Correction]) -> Pause | Match | PauseAction:
    """A bare match is the game resumed."""
    match pause, button:
        case Paused(_, Item.UNDO), Button.CORRECT:
            return TakeBack()
        case Paused(match, Item.SETUP), Button.CORRECT:
            return SettingUp(match, Setup())
        case Paused(match, Item.QUIT), Button.CORRECT:
            return Quitting(match)
        case Paused(match, Correction() as correction), Button.CORRECT:
            return ask(match, correction)
        case Paused(match, item), Button.PASS:
            return Paused(match, after(item, items(corrections)))

        case SettingUp(match, screen), _:
            result = setup.press(screen, button, setup.IN_A_PAUSE) or Paused(match, Item.SETUP)
            return SettingUp(match, result) if isinstance(result, SetupScreen) else result

        case Quitting(match), _:
            return Quit() if button is Button.CORRECT else Paused(match, Item.QUIT)

        case Answering(match, correction, value), Button.PASS:
            return Answering(
                match, correction, after(value, list(dict(correction.answers)), correction.short)
            )
        case Answering(_, correction, value), Button.CORRECT if value != correction.current:
            return Answer(correction, value)
        case Answering(match, correction), _:
            return Paused(match, correction if correction.on_box else Item.RESUME)
    return pause.match
