"""Writes a backup's file, as docs/routes.md describes it. A box that one file cannot hold needs several."""

import json
from collections.abc import Iterator
from zlib import crc32

from sandless.files.packed import Packed
from sandless.files.text import KB
from sandless.gamekit.play import Json
from sandless.web.backup_content import PLAYERS, Content, as_json
from sandless.web.server import limits
from sandless.web.server.backup_limits import Tally

FORMAT, VERSION = (
    "sandless backup",
    2,
)  # a file that needs nothing new is of version 1, which any release opens
WRAPPING = KB  # more than the file's own keys take

_canonical = json.JSONEncoder(sort_keys=True).encode


def checksum(content: Content) -> int:
    """The CRC-32 of what `json.dumps(content, sort_keys=True)` would write, without holding all of that."""

    def texts() -> Iterator[str]:
        yield '{"decks": {'
        for number, name in enumerate(sorted(content.decks)):
            yield f'{", " * bool(number)}{_canonical(name)}: "'
            yield from (_canonical(stretch)[1:-1] for stretch in content.decks[name])
            yield '"'
        yield '}, "history": ['
        for number, text in enumerate(content.history):
            yield ", " * bool(number) + _canonical(json.loads(text))
        yield f'], "players": {_canonical(content.players)}, "rules": {_canonical(content.rules)}}}'

    crc = 0
    for text in texts():
        crc = crc32(text.encode(), crc)
    return crc


def write(content: Content, crc: int) -> Iterator[str]:
    """The file's text, a little at a time. Save it as UTF-8."""
    version = VERSION if content.players.keys() - set(PLAYERS) else 1
    yield f'{{"format":{as_json(FORMAT)},"version":{version},"crc":{crc},"content":'
    yield f'{{"players":{as_json(content.players)},"history":['
    yield from ("," * bool(number) + text for number, text in enumerate(content.history))
    yield f'],"rules":{as_json(content.rules)},"decks":{{'
    for number, (name, stretches) in enumerate(content.decks.items()):
        yield f'{"," * bool(number)}{as_json(name)}:"'
        yield from (as_json(stretch)[1:-1] for stretch in stretches)
        yield '"'
    yield "}}}"


class Parts:
    """Shares a box's decks and games out among as few files as will hold them, and keeps only one file's.

    Each is a whole backup, with the players and the rules.
    """

    def __init__(self, wanted: int) -> None:
        """Files are numbered from 1."""
        self.content, self.count = Content(), 1
        self.edition = 0  # changes if the decks or the games do, and so may have moved to another file
        self._wanted, self._tally, self._size, self._shared_size = wanted, Tally(), 0, WRAPPING
        self._deck: tuple[str, Packed] | None = None  # one whose end may be yet to come

    def add(self, piece: Json | None) -> None:
        """Takes each piece, and then None."""
        if piece is None:
            self._end_deck()
            return
        self.content.add(piece | {"decks": {}, "history": []})
        if piece["players"] or piece["rules"]:
            self._shared_size += len(as_json([piece["players"], piece["rules"]]).encode())
        for name, stretch in piece["decks"].items():
            if not self._deck or self._deck[0] != name:
                self._end_deck()
                self._deck = name, Packed()
            self._deck[1].append(stretch)
        for game in piece["history"]:
            self._end_deck()
            size = self._measure(text := as_json(game)) + 1
            if self._tally.add_game(game) or not self._has_room(size):
                self._begin_file().add_game(game)
            self._size += size
            if self.count == self._wanted:
                self.content.history.append(text)

    def _end_deck(self) -> None:
        if self._deck:
            (name, stretches), self._deck = self._deck, None
            size = sum(self._measure(as_json(text)) for text in (name, *stretches)) + 2
            if self._tally.add_deck() or not self._has_room(size):
                self._begin_file().add_deck()
            self._size += size
            if self.count == self._wanted:
                self.content.decks[name] = stretches

    def _measure(self, text: str) -> int:
        self.edition = crc32(data := text.encode(), self.edition)
        return len(data)

    def _has_room(self, size: int) -> bool:
        return self._shared_size + self._size + size <= limits.LARGEST_BACKUP

    def _begin_file(self) -> Tally:
        self.count, self._tally, self._size = self.count + 1, Tally(), 0
        return self._tally
