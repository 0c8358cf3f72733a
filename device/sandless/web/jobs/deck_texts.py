"""The owner's decks as the box's own CSV, for a download, the editor or a backup."""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from sandless.decks.own_csv import as_csv
from sandless.decks.reading import LARGEST_DECK
from sandless.files import state_files
from sandless.files.mistakes import Mistake, quoted
from sandless.files.text import printable, tidy
from sandless.gamekit.catalogue import Source
from sandless.gamekit.options import BOX
from sandless.gamekit.refusal import Refusal
from sandless.web.jobs.resources import Resources


def text_of(box: Resources, name: str) -> str:
    try:
        return as_csv(box.shelf.deck(box.scan().readings[name][0]))
    except (KeyError, Mistake):
        raise Refusal("There is no such deck.") from None


def texts(box: Resources) -> Iterator[tuple[str, str]]:
    """Each of the owner's decks, by a name of its own. They are read one at a time."""
    scan, uploaded = box.scan(), set(map(str, state_files.decks(box.folder).values()))
    sources = {source.path: (name, source) for name, source in scan.catalogue.decks.items()}
    for source in chain(*(decks.get(BOX, ()) for decks in scan.catalogue.shipped.values())):
        if source.outline and not source.outline.shipped:  # the settings name it, perhaps as another is named
            sources.setdefault(source.path, (printable(tidy(Path(source.path).stem)), source))
    damaged = {source.path for source, reading in scan.readings.values() if reading.damaged}
    wanted, given = {name.casefold() for name, _ in sources.values()}, set[str]()
    for path, (name, source) in sources.items():
        numbered = (f"{name} {number}" for number in count(2))
        names = chain([name], (each for each in numbered if each.casefold() not in wanted))
        for text in _within_limit(_text(box, source, is_own_csv=path in uploaded and path not in damaged)):
            given.add(own := next(each for each in names if each not in given))
            yield own, text


def _text(box: Resources, source: Source, is_own_csv: bool) -> bytes:
    try:
        return Path(source.path).read_bytes() if is_own_csv else as_csv(box.shelf.deck(source)).encode()
    except (OSError, Mistake):
        raise Refusal(f"{quoted(Path(source.path).name)} can no longer be read. Try again.") from None


def _within_limit(data: bytes) -> Iterator[str]:
    """A file can grow as it is written as CSV. Then it is cut into decks that each have its first line."""
    header = data[: data.find(b"\n") + 1]
    start, room = len(header), LARGEST_DECK - len(header)
    while len(data) - start > room and (end := data.rfind(b"\n", start, start + room) + 1):
        yield (header + data[start:end]).decode()
        start = end
    yield (header + data[start:]).decode()
