"""The state in the words of a script's `show`."""

from sandless.backend import SECOND
from sandless.box.match import Table
from sandless.box.navigation import Console
from sandless.gamekit.phases import Tally


def report(console: Console) -> dict[str, object]:
    view, table = console.view, console.table
    shown: dict[str, object] = dict.fromkeys(["screen", "game", "round", "remaining", "result", "tally"])
    if isinstance(view, Table):
        shown |= {"screen": view.play.phase.screen, "selected": None}
    else:
        shown |= {"screen": "paused" if table else "menu", "selected": view.selected}
    if table is None:
        return shown
    play = table.play
    return shown | {
        "game": table.game,
        "remaining": None if table.turn_left is None else table.turn_left / SECOND,
        "result": play.result.outcome if play.result else None,
        "tally": play.phase.count if isinstance(play.phase, Tally) else None,
        **play.report(),
    }
