"""The state in the words of a script's `show`."""

from sandless.backend import SECOND
from sandless.box.items import label_of
from sandless.box.match import Match
from sandless.box.menu import Lesson, Menu, Picking
from sandless.box.navigation import Navigation
from sandless.box.pause import Answering, Pause
from sandless.gamekit.party import Party
from sandless.gamekit.phases import Tally


def report(navigation: Navigation) -> dict[str, object]:
    view, match = navigation.view, navigation.match
    shown: dict[str, object] = dict.fromkeys(["screen", "game", "round", "remaining", "result", "tally"])
    if isinstance(view, Match):
        shown |= {"screen": view.play.phase.screen, "selected": None}
    else:
        shown |= {"screen": "paused" if match else "menu", "selected": _selected(view, navigation.party)}
    if match is None:
        return shown
    play = match.play
    return shown | {
        "game": match.game,
        "remaining": None if match.turn_left_shown is None else match.turn_left_shown / SECOND,
        "result": play.result.outcome if play.result else None,
        "tally": play.phase.count if isinstance(play.phase, Tally) else None,
        **play.report(),
    }


def _selected(view: Menu | Pause, party: Party) -> str:
    match view:
        case Lesson(game, page):
            return game.lesson[page].title
        case Picking(int(id)):
            return next(person.name for person in party.people if person.id == id)
        case Answering(_, correction, value) if correction.current is None:
            return dict(correction.answers)[value]
    assert not isinstance(view, Lesson) and not isinstance(view.item, int)  # noqa: PT018
    return label_of(view.item)
