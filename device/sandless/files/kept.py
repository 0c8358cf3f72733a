"""The files that the box writes for itself, beside its store. An owner's own are never rewritten."""

import os
from contextlib import suppress
from pathlib import Path

HOUSE_RULES, LEARNT, DECKS = "house-rules.yaml", "learnt.yaml", "decks"


def deck_path(folder: Path, name: str) -> Path:
    """The name is written in hexadecimal, so that nothing typed on a phone becomes a path."""
    return folder / DECKS / f"{name.encode().hex()}.csv"


def decks(folder: Path) -> dict[str, Path]:
    found = {}
    with suppress(OSError):
        for path in (folder / DECKS).glob("*.csv"):
            with suppress(ValueError):
                found[bytes.fromhex(path.stem).decode()] = path
    return dict(sorted(found.items()))


def draft(path: Path, text: str) -> Path:
    """Writes the file's next version beside it, for `adopt`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with (written := path.with_suffix(".new")).open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    return written


def adopt(written: Path, path: Path) -> None:
    """A power cut leaves the old file or the new."""
    written.replace(path)
    with suppress(PermissionError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
