"""What was read of each deck, kept in the state folder so that a launch reads no deck that it has seen.

An entry is lines of JSON, each after its checksum. The first has the outline, or the refusal. The rest have
the whole deck, in pieces so small that reading one does not hold up the loop. An empty line ends it.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from os import SEEK_END
from pathlib import Path
from threading import Lock
from typing import Any
from zlib import crc32

from sandless.decks.entries import BATCH, Entries
from sandless.decks.headings import Headings
from sandless.decks.reading import LARGEST_DECK, Reading
from sandless.files import state_files
from sandless.files.mistakes import Mistake, Where
from sandless.files.text import KB, ordinary, read_bytes
from sandless.gamekit.cards import Deck

READER_VERSION = 7  # raise it whenever the same bytes would be read, or kept, differently
FOLDER = "deck-cache"
SMALL = 32 * KB  # the box's own CSV up to this size is not worth an entry


class DeckCache:
    """Reads decks, from their entries where it can.

    `is_own` says that a file is the box's own CSV. A `layout` is the host's answer for any other, as text.
    """

    def __init__(self, folder: Path | None, may_write: bool = True) -> None:
        self._folder, self._may_write = folder and folder / FOLDER, may_write
        self._asked: set[str] = set()
        self._writing = Lock()  # two threads would share an entry's draft

    def outline(self, path: Path, headings: Headings, is_own: bool, layout: str = "") -> Reading:
        """The whole deck's reading, with the outline as its deck. Raises a Mistake."""
        reading = self._reading(path, headings, is_own, layout, whole=False)
        return reading._replace(deck=reading.deck.outline())

    def deck(self, path: Path, headings: Headings, is_own: bool, layout: str = "") -> Deck:
        """The whole deck. Raises a Mistake."""
        return self._reading(path, headings, is_own, layout, whole=True).deck

    def sweep(self) -> None:
        """Deletes the entries that this object has not been asked for."""
        if self._folder and self._may_write:
            with suppress(OSError):
                for entry in self._folder.iterdir():
                    if entry.stem not in self._asked:
                        entry.unlink()

    def _entry(self, data: bytes, headings: Headings, is_own: bool, layout: str) -> Path | None:
        if not self._folder or (is_own and len(data) <= SMALL):
            return None
        known = (
            None
            if is_own
            else [dict(headings.categories), dict(headings.colours), sorted(headings.own), layout]
        )
        # Only accidents need telling apart, and hashlib would add a third to the time of a hit.
        key = f"{crc32(data):08x}-{len(data)}-{READER_VERSION}-{crc32(repr(known).encode()):08x}"
        self._asked.add(key)
        return self._folder / f"{key}.jsonl"

    def _reading(self, path: Path, headings: Headings, is_own: bool, layout: str, whole: bool) -> Reading:
        """Reads a deck or its entry. An entry holds no file's name, so each message is given it here."""
        data = read_bytes(ordinary(path), LARGEST_DECK)
        entry = self._entry(data, headings, is_own, layout)
        if not (found := entry and _load(entry, whole)):
            found = _read(data, headings, is_own, layout)
            lacks_library = isinstance(found, Mistake) and isinstance(found.__cause__, ImportError)
            if entry and self._may_write and not lacks_library:
                with self._writing, suppress(OSError):
                    state_files.write(entry, _lines(found))
        if isinstance(found, Mistake):
            raise Mistake(Where(str(path), found.where.line), found.what)
        deck = found.deck._replace(where=Where(str(path), found.deck.where.line))
        return found._replace(deck=deck, warnings=tuple(f"{path}{each}" for each in found.warnings))


def _read(data: bytes, headings: Headings, is_own: bool, layout: str) -> Reading | Mistake:
    try:
        if is_own:  # only a miss pays for these imports
            from sandless.decks.own_csv import read_own

            return read_own(data, "", headings)
        from sandless.decks.layout import Layout
        from sandless.decks.reader import read_deck

        return read_deck(data, "", headings, Layout.from_text(layout))
    except Mistake as mistake:
        return mistake.with_traceback(None)  # whose frames hold all that was read


def _lines(found: Reading | Mistake) -> Iterator[str]:
    """An entry's text, a line at a time to save memory."""
    if isinstance(found, Mistake):
        yield _line([[found.where, found.what], None])
        return
    deck: Any = found.deck
    yield _line([None, [deck.outline(), *found[1:]]])
    for field, part in enumerate(deck[1:-2], 1):
        for key, piece in _pieces(part):
            yield _line([field, key, piece])
    yield "\n"


def _pieces(part: Any) -> Iterator[tuple[str | None, object]]:
    """One of a deck's fields in batches: slices of each list under its key, or some of a dict's texts."""
    if isinstance(part, dict) and isinstance(next(iter(part.values()), None), str):
        items = iter(part.items())
        while piece := dict(islice(items, BATCH)):
            yield None, piece
        return
    for key, words in part.items() if isinstance(part, dict) else [(None, part)]:
        for start in range(0, len(words) or 1, BATCH):
            yield key, words[start : start + BATCH]


def _load(entry: Path, whole: bool) -> Reading | Mistake | None:
    """What an entry holds, or nothing if it is missing, damaged or cut short."""
    with suppress(OSError, ValueError), entry.open("rb") as file:
        refusal, reading = _value(file.readline())
        if refusal:
            return Mistake(Where(*refusal[0]), refusal[1])
        (where, *outline), *rest = reading
        deck: Any = Deck(Where(*where), *outline)
        if whole:
            deck = Deck.empty(deck.where)._replace(subjects=Entries(), on_board=deck.on_board)
            for field, key, piece in map(_value, iter(file.readline, b"\n")):
                if isinstance(piece, dict):
                    deck[field].update(piece)
                else:
                    empty = Entries() if deck[field] is deck.words else []
                    (deck[field] if key is None else deck[field].setdefault(key, empty)).extend(piece)
        file.seek(-2, SEEK_END)
        if file.read() == b"\n\n":
            return Reading._make([deck, *(tuple(each) if isinstance(each, list) else each for each in rest)])
    return None


def _line(value: object) -> str:
    text = json.dumps(value)
    return f"{crc32(text.encode()):08x} {text}\n"


def _value(line: bytes) -> Any:
    if int(line[:8], 16) != crc32(line[9:].rstrip()):
        raise ValueError("the checksum does not match")
    return json.loads(line[9:].decode())
