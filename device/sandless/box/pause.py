"""The pause menu, which is the same for every game."""

from typing import NamedTuple

from sandless.backend import Button
from sandless.box.match import Match
from sandless.box.menu import SOUND, NextVolume
from sandless.gamekit.options import Option, Value, after
from sandless.gamekit.play import Move

RESUME, UNDO, QUIT = "Resume", "Undo", "Quit"


class Paused(NamedTuple):
    match: Match
    selected: str = RESUME
    remark: str | None = None  # what the last press did


class Quitting(NamedTuple):
    match: Match

    @property
    def selected(self) -> str:
        return QUIT


class Adjusting(NamedTuple):
    """The game's adjustable option is open, and Pass steps through its values."""

    match: Match
    option: Option
    value: Value

    @property
    def selected(self) -> str:
        return self.option.label


Pause = Paused | Quitting | Adjusting


class Adjust(NamedTuple):
    """A new value was chosen."""

    match: Match
    move: Move
    remark: str


class Quit:
    """Quitting was confirmed."""


def items(match: Match) -> list[str]:
    option = match.play.adjustable
    return [RESUME, UNDO, SOUND, QUIT, *([option.label] if option else [])]


def press(pause: Pause, button: Button) -> Pause | Match | Adjust | Quit | NextVolume:
    """A bare match is the game resumed."""
    match pause, button:
        case Paused(match, selected), Button.CORRECT:
            return _choose(match, selected)
        case Paused(match, selected), Button.PASS:
            return Paused(match, after(selected, items(match)))

        case Quitting(match), _:
            return Quit() if button is Button.CORRECT else Paused(match, QUIT)

        case Adjusting(match, option, value), Button.PASS:
            return Adjusting(match, option, after(value, option.values))
        case Adjusting(match, option, value), Button.CORRECT if value != option.default:
            move = Move(match.play.adjust(value), f"{option.label} changed")
            return Adjust(match, move, f"{option.label}: {value}")
        case Adjusting(match, option), _:
            return Paused(match, option.label)
    return pause.match


def _choose(match: Match, selected: str) -> Pause | Match | NextVolume:
    if selected == UNDO:
        remark = f"Took back: {match.past.action}" if match.past else "Nothing to undo"
        return Paused(match.undo(), UNDO, remark)
    if selected == SOUND:
        return NextVolume()
    if selected == QUIT:
        return Quitting(match)
    if (option := match.play.adjustable) and selected == option.label:
        return Adjusting(match, option, option.default)
    return match
