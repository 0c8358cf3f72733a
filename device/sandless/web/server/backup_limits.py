"""How much one backup's file may hold. A download and a restore both count with this, so they agree."""

from collections.abc import Iterable

from sandless.files.text import KB, MB
from sandless.gamekit.play import Json

MOST_DECKS, MOST_GAMES, MOST_RULES = 500, 100_000, 2000
LARGEST_GAME = LARGEST_RULES = 512 * KB  # as JSON
# The box keeps a total for each name, a chart for each kind of game and a best score for each set of options.
MOST_NAMES, MOST_KINDS, LARGEST_OPTIONS = 10_000, 100, 1 * MB


class Tally:
    """Counts decks and games. Each method gives the limit that has now been passed, if one has."""

    def __init__(self) -> None:
        self._decks = self._games = self._options_size = 0
        self._names, self._kinds, self._options = set[str](), set[str](), set[str]()

    def add_deck(self) -> str | None:
        self._decks += 1
        return f"{MOST_DECKS} decks" if self._decks > MOST_DECKS else None

    def add_game(self, game: Json) -> str | None:
        self._games += 1
        self._kinds.add(game["game"])
        self._names.update(_names(game))
        if (options := f"{game['game']}{game['options']}") not in self._options:
            self._options.add(options)
            self._options_size += len(options)
        if self._games > MOST_GAMES:
            return f"{MOST_GAMES:,} finished games"
        if len(self._kinds) > MOST_KINDS:
            return f"{MOST_KINDS} kinds of game"
        if len(self._names) > MOST_NAMES:
            return f"{MOST_NAMES:,} different names in its games"
        if self._options_size > LARGEST_OPTIONS:
            return f"{LARGEST_OPTIONS // MB} MB of different options in its games"
        return None


def _names(game: Json) -> Iterable[str]:
    return (player.get(key, "") for player in game.get("players", ()) for key in ("name", "team"))
