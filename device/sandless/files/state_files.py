"""The files that the box writes for itself, beside its store. An owner's own are never rewritten."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

HOUSE_RULES, LEARNT, DECKS = "house-rules.yaml", "learnt.yaml", "decks"
TONIGHT = "tonight"  # the deck of the guests' own words
A_NIGHT = 12 * 3600  # seconds


def deck_path(folder: Path, name: str) -> Path:
    """The name is written in hexadecimal, so that nothing typed on a phone becomes a path."""
    return folder / DECKS / f"{name.encode().hex()}.csv"


def decks(folder: Path) -> dict[str, Path]:
    """By name. Last night's words are left out."""
    found = {}
    with suppress(OSError):
        for path in (folder / DECKS).glob("*.csv"):
            with suppress(ValueError, OSError):
                name = bytes.fromhex(path.stem).decode()
                if name != TONIGHT or time.time() - path.stat().st_mtime < A_NIGHT:
                    found[name] = path
    return dict(sorted(found.items()))


def write(path: Path, text: str) -> None:
    with draft(path, text) as written:
        adopt(written, path)


@contextmanager
def draft(path: Path, text: str) -> Iterator[Path]:
    """Writes the file's next version beside it. Unless that is adopted, it is thrown away."""
    written = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with written.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        yield written
    finally:
        with suppress(OSError):
            written.unlink()


def adopt(written: Path, path: Path) -> None:
    """A power cut leaves the old file or the new."""
    written.replace(path)
    with suppress(PermissionError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
