"""The menu and the pause menu."""

from collections.abc import Sequence

from sandless.backend import WIDTH
from sandless.box import menu, pause
from sandless.box.menu import SOUND, START, Choosing, Home, Lesson, Menu, Options, Power, Topics
from sandless.box.navigation import Navigation
from sandless.box.pause import Adjusting, Pause, Paused, Quitting
from sandless.gamekit.options import Value
from sandless.gamekit.sounds import Volume
from sandless.screens.canvas import BODY, Canvas, strip
from sandless.screens.font import BOLD, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area

VOLUMES = {Volume.LOUD: "loud", Volume.TIMEOUT: "timeout only", Volume.OFF: "off"}
ROW_HEIGHT = 10


def draw_menu(canvas: Canvas, view: Menu, navigation: Navigation) -> None:
    match view:
        case Home(selected):
            canvas.header("sandless")
            _list(canvas, _with_volume(menu.home_items(navigation.listings), navigation), selected)
            canvas.labels("", "Next", "Change" if selected == SOUND else "Choose")
        case Options(listing, choices, option):
            canvas.header(listing.title)
            values = {each.label: str(choices[each.name]) for each in listing.offer.options}
            _list(canvas, {START: "", **values}, view.selected)
            canvas.labels("Back", "Next", "Change" if option else "Start")
        case Choosing(_, option, value):
            _value(canvas, option.label, value, option.values)
        case Topics(listing):
            canvas.header(menu.HOW_TO_PLAY)
            _list(canvas, {each.title: "" for each in navigation.listings}, listing.title)
            canvas.labels("Back", "Next", "Read")
        case Lesson(listing, page):
            pages = len(listing.lesson)
            canvas.header(listing.lesson[page].title)
            canvas.write(listing.lesson[page].text, BODY, PLAIN, Align.LEFT)
            canvas.labels("Back", "", f"More ({page + 1}/{pages})" if page + 1 < pages else "Done")
        case Power.ASKING:
            warning = "To switch on again, unplug the box and plug it back in."
            _question(canvas, "Power off?", warning, "Power off")
        case Power.GOING_OFF:
            canvas.header("Goodbye")
            canvas.write("Unplug when the Pi's green light has stopped flashing.", BODY, PLAIN)


def draw_pause(canvas: Canvas, view: Pause, navigation: Navigation, score: str) -> None:
    match view:
        case Paused(match, selected, remark):
            canvas.header("Paused", score)
            items = _with_volume(pause.items(match), navigation)
            if option := match.play.adjustable:
                items[option.label] = str(option.default)
            _list(canvas, items, selected, rows=3 if remark else 4)
            canvas.write(remark or "", strip(47, 8), SMALL)
            canvas.labels("Resume", "Next", "Change" if items[selected] else selected)
        case Quitting(match):
            loss = "Only its result will be kept." if match.play.result else "This game will not be kept."
            _question(canvas, "Quit?", loss, "Quit")
        case Adjusting(_, option, value):
            _value(canvas, option.label, value, option.values)


def _with_volume(labels: Sequence[str], navigation: Navigation) -> dict[str, str]:
    return {label: VOLUMES[navigation.volume] if label == SOUND else "" for label in labels}


def _list(canvas: Canvas, items: dict[str, str], selected: str, rows: int = 4) -> None:
    """Labels and their values, with a scroll bar if they do not all fit."""
    labels = list(items)
    first = max(0, min(labels.index(selected) - rows + 2, len(labels) - rows))
    scrolls = len(labels) > rows
    for number, label in enumerate(labels[first : first + rows]):
        row = Area(0, BODY.y + number * ROW_HEIGHT, WIDTH - 4 * scrolls, ROW_HEIGHT)
        canvas.pair(label, items[label], row._replace(x=3, width=row.width - 6), PLAIN)
        if label == selected:
            canvas.flip(row)
    if scrolls:
        share = rows * ROW_HEIGHT / len(labels)
        canvas.flip(Area(WIDTH - 2, BODY.y + round(first * share), 2, int(rows * share)))


def _value(canvas: Canvas, label: str, value: Value, values: Sequence[Value]) -> None:
    canvas.header(label)
    canvas.write(str(value), strip(16, 30), LARGE)
    if value in values:
        canvas.write(f"({values.index(value) + 1} of {len(values)})", strip(46, 8), SMALL)
    canvas.labels("Back", "Next", "Choose")


def _question(canvas: Canvas, question: str, warning: str, yes: str) -> None:
    canvas.header(question)
    canvas.write(warning, BODY, BOLD)
    canvas.labels("No", "No", yes)
