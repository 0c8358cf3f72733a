"""How much one backup's file may hold. A download and a restore both count with this, so they agree."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from sandless.files.text import KB, MB
from sandless.gamekit.play import Json
from sandless.web.server.json_walker import STRING

MOST_DECKS, MOST_GAMES, MOST_RULES = 500, 100_000, 2000
LARGEST_GAME = LARGEST_RULES = 512 * KB  # as JSON
LARGEST_PLAYERS = 1 * MB  # with their groups and words
# The box keeps a total for each name, a chart for each kind of game and a best score for each set of options.
MOST_NAMES, MOST_KINDS, LARGEST_OPTIONS = 10_000, 100, 1 * MB

_NAMES = re.compile(rb'"(?:name|team)"\s*:\s*(%b)' % STRING).findall
_KINDS = re.compile(rb'"game"\s*:\s*(%b)' % STRING).findall
_OPTIONS = re.compile(rb'"options"\s*:\s*(\{(?:[^"{}]++|%b){0,2000}+\})' % STRING).findall


class Tally:
    """Counts decks and games. Each method gives the limit that has now been passed, if one has."""

    def __init__(self) -> None:
        self._decks = self._games = self._options_size = 0
        self._names, self._kinds, self._options = set[object](), set[object](), set[object]()

    def add_deck(self) -> str | None:
        self._decks += 1
        return f"{MOST_DECKS} decks" if self._decks > MOST_DECKS else None

    def add_game(self, game: Json) -> str | None:
        self._games += 1
        self._kinds.add(game["game"])
        self._names.update(_names(game))
        if (options := (game["game"], str(game["options"]))) not in self._options:
            self._options.add(options)
            self._options_size += len(options[1])
        return self._passed()

    def add_unread(self, games: bytes) -> str | None:
        """Counts games in their JSON, which is many times quicker. A tally is given one kind or the other."""
        self._games += games.count(b'"key":')
        self._kinds.update(_KINDS(games))
        self._names.update(set(_NAMES(games)) - {b'""'})
        for options in set(_OPTIONS(games)) - self._options:
            self._options.add(options)
            with suppress(ValueError, RecursionError):  # the reading will say what is wrong
                self._options_size += len(str(json.loads(options)))
        return self._passed()

    def _passed(self) -> str | None:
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
    return filter(None, (player.get(key) for player in game.get("players", ()) for key in ("name", "team")))
