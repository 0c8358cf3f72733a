"""How two buttons reach any free position of Password's board. None is the "take it back" stop."""

from sandless.gamekit.options import after

from .rules import Place


def along_row(cursor: Place | None, free: list[Place]) -> Place | None:
    return cursor and after(cursor, [place for place in free if place[0] == cursor[0]])


def down_a_row(cursor: Place | None, free: list[Place], may_take_back: bool) -> Place | None:
    if cursor is None:
        return free[0]
    below = (place for place in free if place[0] > cursor[0])
    return next(below, None if may_take_back else free[0])
