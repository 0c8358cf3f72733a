"""A held Pass runs through a long list in the menu or a pause, and stops at its end."""

from collections.abc import Sequence
from typing import TypeVar

from sandless.box.menu import Choosing, Picking, by_id
from sandless.box.pause import Answering
from sandless.gamekit.options import after
from sandless.gamekit.party import Party

LONGEST_SHORT_LIST = 12

T = TypeVar("T")


def scrolled(view: object, party: Party) -> Choosing | Answering | Picking | None:
    """The screen after one repeat of Pass. None where Pass does not repeat."""
    match view:
        case Choosing(behind, option, value):
            if (later := _further(value, option.values, option.short)) is not None:
                return Choosing(behind, option, later)
        case Answering(match, correction, value):
            if (answer := _further(value, list(dict(correction.answers)), correction.short)) is not None:
                return Answering(match, correction, answer)
        case Picking(picked):
            if (row := _further(picked, by_id(party))) is not None:
                return Picking(row)
    return None


def _further(current: T, values: Sequence[T], short: int = 0) -> T | None:
    """A hold begins with a press. If that has gone round the first `short` values, it goes on past them."""
    if len(values) <= (short or LONGEST_SHORT_LIST) or current == values[-1]:
        return None
    return values[short] if short and current == values[0] else after(current, values)
