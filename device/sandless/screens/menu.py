"""The menu and the pause menu."""

from collections.abc import Mapping, Sequence
from typing import Any

from sandless.backend import WIDTH
from sandless.box import menu, pause
from sandless.box.menu import Choosing, Home, Item, Lesson, Menu, Options, Power, Topics, label_of
from sandless.box.navigation import Navigation
from sandless.box.pause import Adjusting, Pause, Paused, Quitting
from sandless.gamekit.options import Option, Value
from sandless.gamekit.sounds import Volume
from sandless.screens.canvas import BODY, Canvas, strip
from sandless.screens.font import BOLD, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area

VOLUMES = {Volume.LOUD: "loud", Volume.TIMEOUT: "timeout only", Volume.OFF: "off"}
ROW_HEIGHT = 10

Listed = Item | Option | str


def draw_menu(canvas: Canvas, view: Menu, navigation: Navigation) -> None:
    match view:
        case Home(item):
            canvas.header("sandless")
            _list(
                canvas,
                {each: _state_of(each, navigation) for each in menu.home_items(navigation.games)},
                item,
            )
            canvas.labels("", "Next", "Change" if item is Item.SOUND else "Choose")
        case Options(game, choices, selected):
            canvas.header(game.title)
            _list(
                canvas, {Item.START: "", **{each: str(choices[each.name]) for each in game.options}}, selected
            )
            canvas.labels("Back", "Next", "Start" if selected is Item.START else "Change")
        case Choosing(_, option, value):
            _value(canvas, option.label, value, option.values)
        case Topics(name):
            canvas.header(label_of(Item.HOW_TO_PLAY))
            _list(canvas, dict.fromkeys(navigation.games, ""), name)
            canvas.labels("Back", "Next", "Read")
        case Lesson(game, page):
            pages = len(game.lesson)
            canvas.header(game.lesson[page].title)
            canvas.write(game.lesson[page].text, BODY, PLAIN, Align.LEFT)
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
            items = {each: _state_of(each, navigation) for each in pause.items(match)}
            _list(canvas, items, selected, rows=3 if remark else 4)
            canvas.write(remark or "", strip(47, 8), SMALL)
            canvas.labels("Resume", "Next", "Change" if items[selected] else label_of(selected))
        case Quitting(match):
            loss = "Only its result will be kept." if match.play.result else "This game will not be kept."
            _question(canvas, "Quit?", loss, "Quit")
        case Adjusting(_, option, value):
            _value(canvas, option.label, value, option.values)


def _state_of(item: Listed, navigation: Navigation) -> str:
    """What stands beside the item's label."""
    if isinstance(item, Option):
        return str(item.default)
    return VOLUMES[navigation.volume] if item is Item.SOUND else ""


def _list(canvas: Canvas, states: Mapping[Any, str], selected: Listed, rows: int = 4) -> None:
    """Items and their states, with a scroll bar if they do not all fit."""
    items = list(states)
    first = max(0, min(items.index(selected) - rows + 2, len(items) - rows))
    scrolls = len(items) > rows
    for number, item in enumerate(items[first : first + rows]):
        row = Area(0, BODY.y + number * ROW_HEIGHT, WIDTH - 4 * scrolls, ROW_HEIGHT)
        canvas.pair(label_of(item), states[item], row._replace(x=3, width=row.width - 6), PLAIN)
        if item == selected:
            canvas.flip(row)
    if scrolls:
        share = rows * ROW_HEIGHT / len(items)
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
