"""The list of games. docs/add-a-game.md shows how to add one."""

from typing import NamedTuple

from sandless.gamekit.form import Form
from sandless.games.articulate import saved as articulate_saved
from sandless.games.articulate import screens as articulate_screens
from sandless.games.articulate import settings as articulate_settings
from sandless.games.password import saved as password_saved
from sandless.games.password import screens as password_screens
from sandless.games.password import settings as password_settings
from sandless.games.timer import saved as timer_saved
from sandless.games.timer import screens as timer_screens
from sandless.games.timer import settings as timer_settings
from sandless.screens.picture import Artist
from sandless.settings.load import ReadOffer


class Game(NamedTuple):
    title: str
    read: ReadOffer  # its section of the settings gives its options and its play
    artist: Artist
    form: Form


# By the name that `--game`, the settings and the store use, in the menu's order.
GAMES = {
    "articulate": Game(
        "Articulate", articulate_settings.read, articulate_screens.ARTIST, articulate_saved.FORM
    ),
    "password": Game("Password", password_settings.read, password_screens.ARTIST, password_saved.FORM),
    "timer": Game("Timer", timer_settings.read, timer_screens.ARTIST, timer_saved.FORM),
}
