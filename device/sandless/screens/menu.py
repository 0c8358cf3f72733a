"""The menu and the pause menu."""

from collections.abc import Sequence

from sandless.backend import WIDTH
from sandless.box import menu, pause, setup
from sandless.box.items import CarryOn, Item, label_of
from sandless.box.menu import Choosing, Home, Lesson, Menu, Options, Picking, Power, Replacing, Topics
from sandless.box.navigation import Navigation
from sandless.box.pause import Answering, Pause, Paused, Quitting, SettingUp
from sandless.box.setup import Joining, Reporting, Setup, SetupScreen
from sandless.gamekit.options import Option, Value
from sandless.gamekit.party import TEAM_KEYS, Party, Person
from sandless.gamekit.play import Correction
from sandless.gamekit.sounds import Volume
from sandless.screens.canvas import BODY, Canvas, strip
from sandless.screens.font import BOLD, LARGE, PLAIN, SMALL
from sandless.screens.room import draw_hotspot, draw_pages
from sandless.screens.typeset import Align, Area

VOLUMES = {Volume.LOUD: "loud", Volume.TIMEOUT: "timeout only", Volume.OFF: "off"}
ROW_HEIGHT = 10
ABOUT_A_REPORT = 'It goes on the card, with no names. "With game" adds the last game and its names.'

Listed = Item | CarryOn | Correction | str


def draw_menu(canvas: Canvas, view: Menu, navigation: Navigation) -> None:
    match view:
        case Home(item):
            canvas.header("sandless")
            _items(canvas, menu.home_items(navigation.lobby), item, navigation)
            canvas.labels("", "Next", "Choose")
        case Options():
            _options(canvas, view)
        case Choosing(_, option, value):
            _value(canvas, option.label, value, option.values, option.short)
        case Picking(picked):
            _players(canvas, navigation.party, picked)
        case Replacing(behind):
            _question(canvas, "Start afresh?", f"The unfinished {behind.game.title} will be lost.", "Start")
        case Setup() | Joining() | Reporting():
            _setup(canvas, view, setup.IN_THE_MENU, navigation)
        case Topics(name):
            canvas.header(Item.HOW_TO_PLAY.value)
            _items(canvas, list(navigation.games), name, navigation)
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
        case Paused(_, selected, remark):
            canvas.header("Paused", score)
            _items(canvas, pause.items(navigation.corrections), selected, navigation, 3 if remark else 4)
            canvas.write(remark or "", strip(47, 8), SMALL)
            label = label_of(selected)
            verb = "Choose" if label.endswith("?") else label.split()[0]
            verb = "Change" if _state_of(selected, navigation) else verb
            canvas.labels("Resume", "Next", verb)
        case SettingUp(_, screen):
            _setup(canvas, screen, setup.IN_A_PAUSE, navigation)
        case Quitting(match):
            loss = "Only its result will be kept." if match.play.result else "This game will not be kept."
            _question(canvas, "Quit?", loss, "Quit")
        case Answering(_, correction, value) if correction.current:
            _value(canvas, correction.label, value, list(dict(correction.answers)), correction.short)
        case Answering(_, correction, value):
            canvas.header(correction.label)
            answers = dict(correction.answers)
            _list(canvas, [(label, "") for label in answers.values()], list(answers).index(value))
            canvas.labels("Back", "Next", "Choose")


def _options(canvas: Canvas, view: Options) -> None:
    """One page at a time, so that Start is on the screen once."""
    pages = view.pages
    number, row = (0, view.row) if view.row < len(pages[0]) else (1, view.row - len(pages[0]))
    canvas.header(view.game.title, f"{number + 1}/{len(pages)}" if len(pages) > 1 else "")
    rows = [
        (each.label, str(view.choices[each.name])) if isinstance(each, Option) else (each.value, "")
        for each in pages[number]
    ]
    _list(canvas, rows, row)
    canvas.labels("Back", "Next", "Start" if view.item is Item.START else "Change")


def _setup(canvas: Canvas, screen: SetupScreen, items: Sequence[Item], navigation: Navigation) -> None:
    match screen:
        case Setup(item):
            canvas.header(Item.SETUP.value)
            _items(canvas, items, item, navigation)
            canvas.labels("Back", "Next", "Change" if item is Item.SOUND else "Choose")
        case Joining(Item.WIFI):
            draw_hotspot(canvas, navigation.hotspot, navigation.room)
        case Joining():
            draw_pages(canvas, navigation.room, navigation.hotspot)
        case Reporting():
            canvas.header("Write a report?")
            canvas.write(ABOUT_A_REPORT, BODY, PLAIN)
            canvas.labels("Back", "With game", "Write")


def _players(canvas: Canvas, party: Party, picked: int | Item) -> None:
    def place(person: Person) -> str:
        if not person.playing:
            return "out"
        return f"no. {party.playing.index(person) + 1}, team {TEAM_KEYS[person.team]}"

    canvas.header(Item.PLAYERS.value)
    people, row = sorted(party.people), menu.by_id(party).index(picked)
    _list(canvas, [*((person.name, place(person)) for person in people), (Item.SHUFFLE.value, "")], row)
    verb = "Shuffle" if picked is Item.SHUFFLE else "Out" if people[row].playing else "In"
    canvas.labels("Back", "Next", verb)


def _state_of(item: Listed, navigation: Navigation) -> str:
    """What stands beside the item's label."""
    match item:
        case Correction():
            return item.current or ""
        case CarryOn(game):
            return label_of(game)
        case Item.PAGES:
            return "on" if navigation.serving else "off"
        case Item.REPORT if navigation.reporting:
            return "writing..."
        case Item.WIFI:
            return "off" if navigation.hotspot.name is None else "on"
    return VOLUMES[navigation.volume] if item is Item.SOUND else ""


def _items(
    canvas: Canvas, items: Sequence[Listed], selected: Listed, navigation: Navigation, room: int = 4
) -> None:
    rows = [(label_of(item), _state_of(item, navigation)) for item in items]
    _list(canvas, rows, items.index(selected), room)


def _list(canvas: Canvas, rows: Sequence[tuple[str, str]], selected: int, room: int = 4) -> None:
    """Labels and their values, with a scroll bar if they do not all fit."""
    first = max(0, min(selected - room + 2, len(rows) - room))
    scrolls = len(rows) > room
    for number, (label, value) in enumerate(rows[first : first + room]):
        area = Area(0, BODY.y + number * ROW_HEIGHT, WIDTH - 4 * scrolls, ROW_HEIGHT)
        canvas.pair(label, value, area._replace(x=3, width=area.width - 6), PLAIN)
        if first + number == selected:
            canvas.flip(area)
    if scrolls:
        share = room * ROW_HEIGHT / len(rows)
        canvas.flip(Area(WIDTH - 2, BODY.y + round(first * share), 2, max(1, int(room * share))))


def _value(canvas: Canvas, label: str, value: Value, values: Sequence[Value], short: int) -> None:
    """Draws one value, over a dot for each of the values, or over how to reach the far ones."""
    canvas.header(label)
    canvas.write(str(value), strip(16, 30), LARGE)
    if 0 < short < len(values):
        canvas.write(f"Hold Next for {values[short]} to {values[-1]}", strip(47, 8), SMALL)
    elif (step := min(6, (WIDTH - 4) // len(values))) > 3:
        for number, each in enumerate(values):
            x = (WIDTH - step * len(values)) // 2 + step * number
            canvas.flip(Area(x, 48, 4, 4) if each == value else Area(x + 1, 49, 2, 2))
    canvas.labels("Back", "Next", "Choose")


def _question(canvas: Canvas, question: str, warning: str, yes: str) -> None:
    canvas.header(question)
    canvas.write(warning, BODY, BOLD)
    canvas.labels("No", "No", yes)
