"""What a backup holds, and the pieces in which that crosses the link between the daemon and the server.

A piece has the keys of the file's `content`, with some of the games and the next stretch of some decks' text.
Each is small enough to be parsed without holding up a press. A small backup is one piece.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256

from sandless.box.requests import SavedWord
from sandless.files.packed import Packed
from sandless.files.text import tidy
from sandless.gamekit.play import Json

PIECE = 64 * 1024  # characters, after which no more is added to one
PLAYERS = ("known", "playing", "second_team", "team_names")  # lists of names. Any other key needs version 2

as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Content:
    def __init__(self) -> None:
        self.players: Json = {}  # the lists in PLAYERS, and any `later_teams`, `groups` and `words`
        self.history = Packed()  # each game's JSON
        self.rules: dict[str, str] = {}
        self.decks: dict[str, Packed] = {}  # each one's text, in stretches

    def add(self, piece: Json) -> None:
        self.players |= piece["players"]
        self.rules |= piece["rules"]
        self.history.extend(it if isinstance(it, str) else as_json(it) for it in piece["history"])
        for name, stretch in piece["decks"].items():
            self.decks.setdefault(name, Packed()).append(stretch)


def pieces(
    players: Json, rules: Json, decks: Iterable[tuple[str, Iterable[str]]], history: Iterable[Json | str]
) -> Iterator[Json]:
    """The first has the players and the rules. Then come the decks, and then the games.

    A game may be given as its JSON, which spares both ends from parsing it.
    """
    piece, size = _piece(players, rules), 0
    for name, stretches in decks:
        for stretch in stretches:
            if size >= PIECE:
                yield piece
                piece, size = _piece({}, {}), 0
            piece["decks"][name] = piece["decks"].get(name, "") + stretch
            size += len(stretch)
    for game in history:
        if size >= PIECE:
            yield piece
            piece, size = _piece({}, {}), 0
        piece["history"].append(game)
        size += len(str(game))
    yield piece


def write_word(word: SavedWord) -> Json:
    """In Base64, so that a host who opens the file does not read the guests' secrets by accident."""
    return {"base64": b64encode(word.text.encode()).decode(), "author": word.author, "played": word.is_played}


def read_word(saved: Json) -> SavedWord:
    """Raises a KeyError, a TypeError or a ValueError if it is not as `write_word` gives it."""
    text = b64decode(saved["base64"], validate=True).decode()
    return SavedWord(tidy(text), saved["author"], saved["played"])


def stretches_of(text: str) -> Iterator[str]:
    return (text[start : start + PIECE] for start in range(0, len(text), PIECE))


def fingerprint(stretches: Iterable[str]) -> str:
    """The same for two decks only if their text is."""
    digest = sha256()
    for stretch in stretches:
        digest.update(stretch.encode())
    return digest.hexdigest()


def _piece(players: Json, rules: Json) -> Json:
    return {"players": players, "history": [], "rules": rules, "decks": {}}
