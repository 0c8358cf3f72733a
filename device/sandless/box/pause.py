"""The pause menu, which is the same for every game."""

from typing import NamedTuple

from sandless.backend import Button
from sandless.box.match import Match
from sandless.box.menu import Item, NextVolume
from sandless.gamekit.options import Option, Value, after
from sandless.gamekit.play import Move


class Paused(NamedTuple):
    match: Match
    item: Item | Option = Item.RESUME
    remark: str | None = None  # what the last press did


class Quitting(NamedTuple):
    match: Match
    item: Item = Item.QUIT


class Adjusting(NamedTuple):
    """The game's adjustable option is open, and Pass steps through its values."""

    match: Match
    item: Option
    value: Value


Pause = Paused | Quitting | Adjusting


class Adjust(NamedTuple):
    """A new value was chosen."""

    match: Match
    move: Move
    remark: str


class Quit:
    """Quitting was confirmed."""


def items(match: Match) -> list[Item | Option]:
    option = match.play.adjustable
    return [Item.RESUME, Item.UNDO, Item.SOUND, Item.QUIT, *([option] if option else [])]


def undo(match: Match) -> Paused:
    return Paused(
        match.undo(), Item.UNDO, f"Took back: {match.past.action}" if match.past else "Nothing to undo"
    )


def press(pause: Pause, button: Button) -> Pause | Match | Adjust | Quit | NextVolume:
    """A bare match is the game resumed."""
    match pause, button:
        case Paused(match, Item.UNDO), Button.CORRECT:
            return undo(match)
        case Paused(_, Item.SOUND), Button.CORRECT:
            return NextVolume()
        case Paused(match, Item.QUIT), Button.CORRECT:
            return Quitting(match)
        case Paused(match, Option() as option), Button.CORRECT:
            return Adjusting(match, option, option.default)
        case Paused(match, item), Button.PASS:
            return Paused(match, after(item, items(match)))

        case Quitting(match), _:
            return Quit() if button is Button.CORRECT else Paused(match, Item.QUIT)

        case Adjusting(match, option, value), Button.PASS:
            return Adjusting(match, option, after(value, option.values))
        case Adjusting(match, option, value), Button.CORRECT if value != option.default:
            move = Move(match.play.adjust(value), f"{option.label} changed")
            return Adjust(match, move, f"{option.label}: {value}")
        case Adjusting(match, option), _:
            return Paused(match, option)
    return pause.match
