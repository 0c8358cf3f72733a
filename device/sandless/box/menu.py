"""The menu: Correct chooses, Pass goes to the next item or value, and Dispute goes back."""

from enum import Enum, auto
from typing import NamedTuple, cast

from sandless.backend import Button
from sandless.box.lobby import Games, Lobby
from sandless.gamekit.game import Game, title_of
from sandless.gamekit.options import Choices, Option, Value, after, complete
from sandless.gamekit.party import Party
from sandless.gamekit.play import Correction


class Item(Enum):
    """The items that are no game's own, with their labels."""

    HOW_TO_PLAY = "How to play"
    SOUND = "Sound"
    POWER_OFF = "Power off"
    PAGES = "TV and phones"
    WIFI = "Own Wi-Fi"
    SELF_TEST = "Self-test"
    PLAYERS = "Who plays"
    SHUFFLE = "Shuffle teams"
    START = "Start"
    RESUME = "Resume"
    UNDO = "Undo"
    QUIT = "Quit"


def label_of(item: Item | Option | Correction | str) -> str:
    """A string is a game's name."""
    if isinstance(item, str):
        return title_of(item)
    return item.value if isinstance(item, Item) else item.label


class Home(NamedTuple):
    item: Item | str


class Options(NamedTuple):
    game: Game
    options: tuple[Option, ...]
    choices: Choices
    row: int = 0

    @property
    def rows(self) -> list[Item | Option]:
        extras = [option for option in self.options if option.is_extra]
        usual = (option for option in self.options if not option.is_extra)
        return [Item.START, *usual, *([Item.START] if extras else []), *extras]

    @property
    def item(self) -> Item | Option:
        return self.rows[self.row]


class Choosing(NamedTuple):
    """An option is open, and Pass steps through its values."""

    behind: Options
    item: Option
    value: Value


class Topics(NamedTuple):
    item: str


class Lesson(NamedTuple):
    game: Game
    page: int = 0


class Picking(NamedTuple):
    """The players whom the box knows. They take their turns in the order in which they are picked."""

    item: int | Item  # a person's id


class Joining(NamedTuple):
    """How to join the pages, or the box's own Wi-Fi."""

    item: Item


class Power(Enum):
    ASKING = auto()
    GOING_OFF = auto()

    @property
    def item(self) -> Item:
        return Item.POWER_OFF


Menu = Home | Options | Choosing | Topics | Lesson | Picking | Joining | Power


class Begin(NamedTuple):
    game: str
    choices: Choices


class NextVolume:
    """Sound was chosen."""


class Shuffle:
    """New teams were asked for."""


class Switch(NamedTuple):
    """The pages, or the box's own Wi-Fi."""

    item: Item
    on: bool


class SelfTest:
    pass


MenuAction = Begin | NextVolume | Shuffle | Party | Switch | SelfTest


def home(games: Games) -> Home:
    return Home(next(iter(games)))


def home_items(lobby: Lobby) -> list[Item | str]:
    players = [Item.PLAYERS] if lobby.records.party.people else []
    return [
        *lobby.games,
        Item.HOW_TO_PLAY,
        Item.SOUND,
        Item.POWER_OFF,
        Item.PAGES,
        Item.WIFI,
        Item.SELF_TEST,
        *players,
    ]


def by_id(party: Party) -> list[int | Item]:
    """The rows of Who plays, which stay in their places as people are picked."""
    return [*sorted(person.id for person in party.people), Item.SHUFFLE]


def renew(menu: Menu, lobby: Lobby) -> Menu:
    """The same place, with what has been chosen so far, once the party, rules or decks have changed."""
    match menu:
        case Options(game, old, choices, row):
            game = lobby.games[game.name]
            chosen = {each.name: choices[each.name] for each in old if choices[each.name] != each.default}
            options = lobby.options(game)
            renewed = Options(game, options, complete(options, chosen))
            return renewed._replace(row=min(row, len(renewed.rows) - 1))
        case Choosing(behind, option, value):
            renewed = cast(Options, renew(behind, lobby))
            now = next((each for each in renewed.options if each.name == option.name), None)
            return Choosing(renewed, now, value if now.allows(value) else now.default) if now else renewed
        case Picking() | Home(Item.PLAYERS) if not lobby.records.party.people:
            return home(lobby.games)
        case Picking(picked) if picked not in (rows := by_id(lobby.records.party)):
            return Picking(rows[0])
    return menu


def press(menu: Menu, button: Button, lobby: Lobby) -> Menu | MenuAction:
    games, party = lobby.games, lobby.records.party
    match menu, button:
        case Home(str(name)), Button.CORRECT:
            options = lobby.options(games[name])
            return Options(games[name], options, complete(options, lobby.records.chosen(name)))
        case Home(Item.HOW_TO_PLAY), Button.CORRECT:
            return Topics(next(iter(games)))
        case Home(Item.SOUND), Button.CORRECT:
            return NextVolume()
        case Home(Item.POWER_OFF), Button.CORRECT:
            return Power.ASKING
        case Home(Item.PAGES | Item.WIFI as item), Button.CORRECT:
            return Switch(item, on=True)
        case Home(Item.SELF_TEST), Button.CORRECT:
            return SelfTest()
        case Home(Item.PLAYERS), Button.CORRECT:
            return Picking(by_id(party)[0])
        case Home(selected), Button.PASS:
            return Home(after(selected, home_items(lobby)))
        case Home(), Button.DISPUTE:
            return home(games)

        case Options(game, _, choices, item=Item.START), Button.CORRECT:
            return Begin(game.name, choices)
        case Options(choices=choices, item=Option() as option) as behind, Button.CORRECT:
            return Choosing(behind, option, choices[option.name])
        case Options(row=row, rows=rows) as listing, Button.PASS:
            return listing._replace(row=(row + 1) % len(rows))
        case Options(game), Button.DISPUTE:
            return Home(game.name)

        case Choosing(behind, option, value), Button.CORRECT:
            return behind._replace(choices={**behind.choices, option.name: value})
        case Choosing(behind, option, value), Button.PASS:
            return Choosing(behind, option, after(value, option.values))
        case Choosing(behind), Button.DISPUTE:
            return behind

        case Topics(name), Button.CORRECT:
            return Lesson(games[name])
        case Topics(name), Button.PASS:
            return Topics(after(name, list(games)))
        case Topics(), Button.DISPUTE:
            return Home(Item.HOW_TO_PLAY)

        case Lesson(game, page), _:
            page += -1 if button is Button.DISPUTE else 1
            return Lesson(game, page) if 0 <= page < len(game.lesson) else Topics(game.name)

        case Picking(int(id)), Button.CORRECT if person := party.person(id):
            return party.sit_out(person) if person.playing else party.join(person.name)
        case Picking(Item.SHUFFLE), Button.CORRECT:
            return Shuffle()
        case Picking(picked), Button.PASS:
            return Picking(after(picked, by_id(party)))
        case Picking(), Button.DISPUTE:
            return Home(Item.PLAYERS)

        case Joining(item), Button.PASS:
            return Switch(item, on=False)
        case Joining(Item.WIFI), Button.CORRECT:
            return Joining(Item.PAGES)
        case Joining(item), _:
            return Home(item)

        case Power.ASKING, _:
            return Power.GOING_OFF if button is Button.CORRECT else Home(Item.POWER_OFF)
        case Power.GOING_OFF, Button.DISPUTE:  # a box that somehow stays on must not be stranded
            return Home(Item.POWER_OFF)
    return menu
