"""The owner's own files of cards, which the host can look at as a grid and say how to read."""

from base64 import b64encode
from pathlib import Path

from sandless.decks.reading import LARGEST_DECK
from sandless.files import state_files
from sandless.files.mistakes import Mistake
from sandless.files.text import ordinary, read_bytes
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.jobs.resources import Resources


def fetch(box: Resources, name: str) -> Json:
    path = _path(box, name)
    try:
        data = read_bytes(ordinary(path), LARGEST_DECK)
    except Mistake as mistake:
        raise Refusal(f"{name} {mistake.what}", MALFORMED) from None
    return {"data": b64encode(data).decode(), "layout": box.shelf.layout(path)}


def remember(box: Resources, name: str, layout: str) -> None:
    """Nothing changes if the deck would be skipped, or would stop the box from starting."""
    path = _path(box, name)
    old, before = box.shelf.layout(path), set(map(str, box.scan().findings.mistakes))
    box.shelf.remember(path, layout)
    scan = box.shelf.scan(box.settings.games)
    mistakes = [mistake for mistake in scan.findings.mistakes if str(mistake) not in before]
    mistakes += [scan.skipped[name][1]] if name in scan.skipped else []
    if mistakes:
        box.shelf.remember(path, old)
    box.scan()
    if mistakes:
        raise Refusal(f"Read that way, it {mistakes[0].what}")


def _path(box: Resources, name: str) -> Path:
    scan = box.scan()
    if name in scan.skipped:
        return scan.skipped[name][0]
    if name in scan.readings and name not in state_files.decks(box.folder):
        return Path(scan.readings[name][0].path)
    raise Refusal("There is no such file.")
