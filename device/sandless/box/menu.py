"""The menu: Correct chooses, Pass goes to the next item or value, and Dispute goes back."""

from enum import Enum, auto
from typing import NamedTuple, cast

from sandless.backend import Button
from sandless.box import setup
from sandless.box.items import CarryOn, Item
from sandless.box.lobby import Games, Lobby
from sandless.box.setup import Setup, SetupAction, SetupScreen
from sandless.gamekit.game import Game
from sandless.gamekit.options import Choices, Option, Value, after, complete
from sandless.gamekit.party import Party


class Home(NamedTuple):
    item: Item | CarryOn | str


class Options(NamedTuple):
    game: Game
    options: tuple[Option, ...]
    choices: Choices
    row: int = 0

    @property
    def pages(self) -> list[list[Item | Option]]:
        """Any extras have a second, which opens with Start too, so that they cost no presses to get past."""
        extras = [option for option in self.options if option.is_extra]
        usual = [option for option in self.options if not option.is_extra]
        return [[Item.START, *page] for page in ((usual, extras) if extras else (usual,))]

    @property
    def rows(self) -> list[Item | Option]:
        return [row for page in self.pages for row in page]

    @property
    def item(self) -> Item | Option:
        return self.rows[self.row]


class Choosing(NamedTuple):
    """An option is open, and Pass steps through its values."""

    behind: Options
    item: Option
    value: Value


class Replacing(NamedTuple):
    """Start was chosen, and would discard the game of that kind that is set aside."""

    behind: Options
    item: Item = Item.START


class Topics(NamedTuple):
    item: str


class Lesson(NamedTuple):
    game: Game
    page: int = 0


class Picking(NamedTuple):
    """The players whom the box knows. They take their turns in the order in which they are picked."""

    item: int | Item  # a person's id


class Power(Enum):
    ASKING = auto()
    GOING_OFF = auto()

    @property
    def item(self) -> Item:
        return Item.POWER_OFF


Menu = Home | Options | Choosing | Replacing | Topics | Lesson | Picking | SetupScreen | Power


class Begin(NamedTuple):
    game: str
    choices: Choices


class Shuffle:
    """New teams were asked for."""


MenuAction = Begin | CarryOn | Shuffle | Party | SetupAction


def home(games: Games) -> Home:
    return Home(next(iter(games)))


def home_items(lobby: Lobby) -> list[Item | CarryOn | str]:
    aside = [CarryOn(name) for name in lobby.games if name in lobby.aside]
    players = [Item.PLAYERS] if lobby.records.party.people else []
    return [*lobby.games, *aside, Item.HOW_TO_PLAY, *players, Item.SETUP, Item.POWER_OFF]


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
        case Replacing(behind):
            return Replacing(cast(Options, renew(behind, lobby)))
        case Picking() | Home(Item.PLAYERS) if not lobby.records.party.people:
            return home(lobby.games)
        case Picking(picked) if picked not in (rows := by_id(lobby.records.party)):
            return Picking(rows[0])
    return menu


def press(menu: Menu, button: Button, lobby: Lobby) -> Menu | MenuAction:
    if isinstance(menu, SetupScreen):
        return setup.press(menu, button, setup.IN_THE_MENU) or Home(Item.SETUP)
    games, party = lobby.games, lobby.records.party
    match menu, button:
        case Home(str(name)), Button.CORRECT:
            options = lobby.options(games[name])
            return Options(games[name], options, complete(options, lobby.records.chosen(name)))
        case Home(CarryOn() as carry_on), Button.CORRECT:
            return carry_on
        case Home(Item.HOW_TO_PLAY), Button.CORRECT:
            return Topics(next(iter(games)))
        case Home(Item.SETUP), Button.CORRECT:
            return Setup()
        case Home(Item.POWER_OFF), Button.CORRECT:
            return Power.ASKING
        case Home(Item.PLAYERS), Button.CORRECT:
            return Picking(by_id(party)[0])
        case Home(selected), Button.PASS:
            return Home(after(selected, home_items(lobby)))
        case Home(), Button.DISPUTE:
            return home(games)

        case Options(game, _, choices, item=Item.START) as behind, Button.CORRECT:
            return Replacing(behind) if game.name in lobby.aside else Begin(game.name, choices)
        case Options(choices=choices, item=Option() as option) as behind, Button.CORRECT:
            return Choosing(behind, option, choices[option.name])
        case Options(row=row, rows=rows) as listing, Button.PASS:
            return listing._replace(row=(row + 1) % len(rows))
        case Options(game), Button.DISPUTE:
            return Home(game.name)

        case Choosing(behind, option, value), Button.CORRECT:
            return behind._replace(choices={**behind.choices, option.name: value})
        case Choosing(behind, option, value), Button.PASS:
            return Choosing(behind, option, after(value, option.values, option.short))
        case Choosing(behind), Button.DISPUTE:
            return behind

        case Replacing(behind), _:
            return Begin(behind.game.name, behind.choices) if button is Button.CORRECT else behind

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

        case Power.ASKING, _:
            return Power.GOING_OFF if button is Button.CORRECT else Home(Item.POWER_OFF)
        case Power.GOING_OFF, Button.DISPUTE:  # a box that somehow stays on must not be stranded
            return Home(Item.POWER_OFF)
    return menu
