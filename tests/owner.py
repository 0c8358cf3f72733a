"""An owner's files, written to a folder and read as the box reads them."""

import pytest

from sandless.assembly import load_settings
from sandless.settings.load import BrokenSettings

CATEGORIES = ["Nature", "Object", "Action", "World", "Person", "Random"]
HEADER = ",".join(CATEGORIES) + "\n"
SUBJECTS = tuple(f"Topic {number}" for number in range(16))


def lines(*entries):
    return "".join(f"{entry}\n" for entry in entries)


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def load(self, settings=""):
        return load_settings(self.write("box.yaml", settings))

    def mistakes(self, settings):
        with pytest.raises(BrokenSettings) as broken:
            self.load(settings)
        return self._shortened(broken.value.mistakes)

    def warnings(self, settings=""):
        return self._shortened(self.load(settings).warnings)

    def naming(self, deck, game="articulate"):
        """Writes the deck, and gives settings that name it."""
        self.write("deck.csv", deck)
        return f"{game}:\n  deck: deck.csv\n"

    def deck(self, deck, game="articulate"):
        return self.load(self.naming(deck, game)).offers[game].decks["box"]

    def _shortened(self, messages):
        return [str(message).replace(f"{self.path}/", "") for message in messages]
