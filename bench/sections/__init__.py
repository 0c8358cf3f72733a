"""Each section measures one thing and gives Markdown. Its `measure` docstring is printed above that."""

from collections.abc import Callable

from ..plan import Plan
from . import (
    backup,
    begin,
    buzzer,
    changes,
    crowded,
    decks,
    games,
    history,
    idle,
    large,
    late,
    launch,
    league,
    mash,
    pages,
    press,
    stall,
)

SECTIONS: dict[str, Callable[[Plan], str]] = {
    "press": press.measure,
    "buzzer": buzzer.measure,
    "launch": launch.measure,
    "begin": begin.measure,
    "idle": idle.measure,
    "crowded": crowded.measure,
    "mash": mash.measure,
    "stall": stall.measure,
    "games": games.measure,
    "late": late.measure,
    "history": history.measure,
    "decks": decks.measure,
    "large": large.measure,
    "changes": changes.measure,
    "pages": pages.measure,
    "league": league.measure,
    "backup": backup.measure,
}
