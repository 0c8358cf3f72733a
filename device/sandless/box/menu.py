"""The menu: Correct chooses, Pass goes to the next item or value, and Dispute goes back."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from sandless.backend import Button
from sandless.box.records import Records
from sandless.gamekit.game import Game, title_of
from sandless.gamekit.options import Choices, Option, Value, after, complete

Games = Mapping[str, Game]


class Item(Enum):
    """The items that are no game's own, with their labels."""

    HOW_TO_PLAY = "How to play"
    SOUND = "Sound"
    POWER_OFF = "Power off"
    START = "Start"
    RESUME = "Resume"
    UNDO = "Undo"
    QUIT = "Quit"


def label_of(item: Item | Option | str) -> str:
    """A string is a game's name."""
    return (
        item.value if isinstance(item, Item) else item.label if isinstance(item, Option) else title_of(item)
    )


class Home(NamedTuple):
    item: Item | str


class Options(NamedTuple):
    game: Game
    choices: Choices
    item: Item | Option = Item.START


class Choosing(NamedTuple):
    """An option is open, and Pass steps through its values."""

    options: Options
    item: Option
    value: Value


class Topics(NamedTuple):
    item: str


class Lesson(NamedTuple):
    game: Game
    page: int = 0


class Power(Enum):
    ASKING = auto()
    GOING_OFF = auto()

    @property
    def item(self) -> Item:
        return Item.POWER_OFF


Menu = Home | Options | Choosing | Topics | Lesson | Power


class Begin(NamedTuple):
    game: str
    choices: Choices


class NextVolume:
    """Sound was chosen."""


def home(games: Games) -> Home:
    return Home(next(iter(games)))


def home_items(games: Games) -> list[Item | str]:
    return [*games, Item.HOW_TO_PLAY, Item.SOUND, Item.POWER_OFF]


def option_items(game: Game) -> list[Item | Option]:
    return [Item.START, *game.options]


def press(menu: Menu, button: Button, games: Games, records: Records) -> Menu | Begin | NextVolume:
    match menu, button:
        case Home(str(name)), Button.CORRECT:
            return Options(games[name], complete(games[name].options, records.choices.get(name, {})))
        case Home(Item.HOW_TO_PLAY), Button.CORRECT:
            return Topics(next(iter(games)))
        case Home(Item.SOUND), Button.CORRECT:
            return NextVolume()
        case Home(Item.POWER_OFF), Button.CORRECT:
            return Power.ASKING
        case Home(item), Button.PASS:
            return Home(after(item, home_items(games)))
        case Home(), Button.DISPUTE:
            return home(games)

        case Options(game, choices, Item.START), Button.CORRECT:
            return Begin(game.name, choices)
        case Options(_, choices, Option() as option) as options, Button.CORRECT:
            return Choosing(options, option, choices[option.name])
        case Options(game, choices, selected), Button.PASS:
            return Options(game, choices, after(selected, option_items(game)))
        case Options(game), Button.DISPUTE:
            return Home(game.name)

        case Choosing(options, option, value), Button.CORRECT:
            return options._replace(choices={**options.choices, option.name: value})
        case Choosing(options, option, value), Button.PASS:
            return Choosing(options, option, after(value, option.values))
        case Choosing(options), Button.DISPUTE:
            return options

        case Topics(name), Button.CORRECT:
            return Lesson(games[name])
        case Topics(name), Button.PASS:
            return Topics(after(name, list(games)))
        case Topics(), Button.DISPUTE:
            return Home(Item.HOW_TO_PLAY)

        case Lesson(game, page), _:
            page += -1 if button is Button.DISPUTE else 1
            return Lesson(game, page) if 0 <= page < len(game.lesson) else Topics(game.name)

        case Power.ASKING, _:
            return Power.GOING_OFF if button is Button.CORRECT else Home(Item.POWER_OFF)
        case Power.GOING_OFF, Button.DISPUTE:  # a box that somehow stays on must not be stranded
            return Home(Item.POWER_OFF)
    return menu
