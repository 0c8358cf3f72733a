"""The pause menu, which is the same for every game."""

from typing import NamedTuple

from sandless.backend import Button
from sandless.box.match import Table
from sandless.box.menu import SOUND, NextVolume
from sandless.gamekit.options import Option, Value, after
from sandless.gamekit.play import Move

RESUME, UNDO, QUIT = "Resume", "Undo", "Quit"


class Paused(NamedTuple):
    table: Table
    selected: str = RESUME
    remark: str | None = None  # what the last press did


class Quitting(NamedTuple):
    table: Table

    @property
    def selected(self) -> str:
        return QUIT


class Adjusting(NamedTuple):
    """The game's adjustable option is open, and Pass steps through its values."""

    table: Table
    option: Option
    value: Value

    @property
    def selected(self) -> str:
        return self.option.label


Pause = Paused | Quitting | Adjusting


class Adjust(NamedTuple):
    """A new value was chosen."""

    table: Table
    move: Move
    remark: str


class Quit:
    """Quitting was confirmed."""


def items(table: Table) -> list[str]:
    option = table.play.adjustable
    return [RESUME, UNDO, SOUND, QUIT, *([option.label] if option else [])]


def press(pause: Pause, button: Button) -> Pause | Table | Adjust | Quit | NextVolume:
    """A bare table is the game resumed."""
    match pause, button:
        case Paused(table, selected), Button.CORRECT:
            return _choose(table, selected)
        case Paused(table, selected), Button.PASS:
            return Paused(table, after(selected, items(table)))

        case Quitting(table), _:
            return Quit() if button is Button.CORRECT else Paused(table, QUIT)

        case Adjusting(table, option, value), Button.PASS:
            return Adjusting(table, option, after(value, option.values))
        case Adjusting(table, option, value), Button.CORRECT if value != option.default:
            move = Move(table.play.adjust(value), f"{option.label} changed")
            return Adjust(table, move, f"{option.label}: {value}")
        case Adjusting(table, option), _:
            return Paused(table, option.label)
    return pause.table


def _choose(table: Table, selected: str) -> Pause | Table | NextVolume:
    if selected == UNDO:
        remark = f"Took back: {table.past.deed}" if table.past else "Nothing to undo"
        return Paused(table.undo(), UNDO, remark)
    if selected == SOUND:
        return NextVolume()
    if selected == QUIT:
        return Quitting(table)
    if (option := table.play.adjustable) and selected == option.label:
        return Adjusting(table, option, option.default)
    return table
