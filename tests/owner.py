"""An owner's files, written to a folder and read as the box reads them."""

from textwrap import indent

from sandless.assembly import load_files
from sandless.gamekit.word_decks import words_in
from sandless.games import DEFAULTS
from sandless.games.articulate.decks import Board
from sandless.games.password.decks import subjects
from sandless.settings.load import SHIPPED

CATEGORIES = ["Nature", "Object", "Action", "World", "Person", "Random"]
HEADER = ",".join(CATEGORIES) + "\n"
THEMES = ["animals", "christmas", "films", "food", "mime", "music", "sayings", "sport"]
SUBJECTS = tuple(f"Topic {number}" for number in range(16))


def lines(*entries):
    return "".join(f"{entry}\n" for entry in entries)


def cards_of(files, game, name):
    """What a game would deal from that deck or mix: Articulate's piles, Password's subjects, or words."""
    offered = files.lobby.decks(rules := files.settings.games[game])
    sources = offered.get(name) or [source for part in name.split("+") for source in offered[part]]
    decks = [files.shelf.deck(source) for source in sources]
    if game == "articulate":
        return Board.read(rules.values).piles(decks)
    return subjects(decks) if game == "password" else words_in(decks, rules.values)


def decks_of(files, game):
    """The same for each deck that the game offers, by name."""
    return {name: cards_of(files, game, name) for name in files.lobby.decks(files.settings.games[game])}


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, settings=""):
        return load_files(self.write("box.yaml", settings))

    def load(self, settings=""):
        loaded = self.read(settings)
        assert loaded.mistakes == []
        return loaded

    def meaning(self, settings=""):
        """All that the settings come to, as data that compares by value."""
        loaded = self.load(settings)
        in_force = loaded.settings
        rules = [
            game.values.plain() | {"deck": decks_of(loaded, name)} for name, game in in_force.games.items()
        ]
        return in_force.wiring, in_force.values.get("lights"), in_force.preferences, rules

    def mistakes(self, settings):
        return self._shortened(self.read(settings).mistakes)

    def warnings(self, settings=""):
        return self._shortened(self.load(settings).warnings)

    def naming(self, deck, game="articulate"):
        """Writes the deck, and gives settings that name it."""
        self.write("deck.csv", deck)
        return f"{game}:\n  deck: deck.csv\n"

    def deck(self, deck, game="articulate"):
        """Articulate's piles, or Password's subjects."""
        cards = cards_of(self.load(self.naming(deck, game)), game, "box")
        return tuple(cards) if game == "password" else cards

    def _shortened(self, messages):
        return [str(message).replace(f"{self.path}/", "") for message in messages]


def shipped_settings():
    """Every shipped value, as one file of an owner's."""
    games = (f"{name}:\n{indent(path.read_text(), '  ')}" for name, path in DEFAULTS.items())
    return (SHIPPED / "box.yaml").read_text() + "".join(games)
