"""The files that the box writes for itself, beside its store. An owner's own are never rewritten.

They hold players' names and the host's key, so only the box's user may read them.
"""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

HOUSE_RULES, LEARNT, DECKS = "house-rules.yaml", "learnt.yaml", "decks"
RECORDING, LAYOUTS = "recording.jsonl", "deck-layouts.json"
SELF_TEST_DUE, PANEL = "self-test.due", "panel.json"
FILE_MODE, FOLDER_MODE = 0o600, 0o700

Content = str | bytes | Iterable[str]

_OWN_FILE = (
    r"sandless(\.good|\.damaged-\d+)?\.sqlite3(-wal|-shm|-journal)?|sandless\.salvaged"
    r"|(house-rules|learnt)\.(yaml|new)"
)
_OWN_DECK = r"([0-9a-f]{2})+\.(csv|new)"


def deck_path(folder: Path, name: str) -> Path:
    """The name is written in hexadecimal, so that nothing typed on a phone becomes a path."""
    return folder / DECKS / f"{name.encode().hex()}.csv"


def decks(folder: Path) -> dict[str, Path]:
    """Those that came from a phone, by name."""
    found = {}
    with suppress(OSError):
        for path in (folder / DECKS).glob("*.csv"):
            with suppress(ValueError):
                found[bytes.fromhex(path.stem).decode()] = path
    return dict(sorted(found.items()))


def report_damage(path: Path, title: str, lines: Sequence[int], may_write: bool) -> str:
    """Keeps a copy of a damaged file, before anything can write over it. Gives a sentence for the host."""
    where = f" at line {', '.join(map(str, lines[:5]))}{', ...' * (len(lines) > 5)}" if lines else ""
    said = f"{title} was damaged{where}. {'Its other lines hold' if lines else 'It cannot be played'}."
    with suppress(OSError):
        aside = path.with_stem(f"{path.stem}.damaged-{crc32(data := path.read_bytes()):08x}")
        if may_write and not aside.exists():
            write(aside, data)
        if aside.exists():
            said += f" A copy is kept as {aside.name}."
    return said


def make_folder(folder: Path) -> None:
    """Makes it and any missing parents, all private. One that exists keeps its mode."""
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(FOLDER_MODE, exist_ok=True)
            _set_mode(each, FOLDER_MODE)


def create(path: Path) -> None:
    """Makes an empty private file, or raises FileExistsError."""
    path.touch(FILE_MODE, exist_ok=False)
    _set_mode(path, FILE_MODE)


def _set_mode(path: Path, mode: int) -> None:
    """Gives back any of the owner's rights that the umask took."""
    with suppress(PermissionError):  # FAT has no modes
        path.chmod(mode)


def tighten(folder: Path) -> None:
    """Makes private the box's own files, which an older release may have left readable to all."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if re.fullmatch(_OWN_FILE, name):
                _make_private(folder / name)
        names = [] if (folder / DECKS).is_symlink() else os.listdir(folder / DECKS)
        own = [name for name in names if re.fullmatch(_OWN_DECK, name)]
        for name in own:
            _make_private(folder / DECKS / name)
        if own and own == names:  # otherwise the folder may be the owner's, beside their box.yaml
            _make_private(folder / DECKS)


def _make_private(path: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            try:
                mode = os.fstat(descriptor).st_mode
                private = mode & (FOLDER_MODE if stat.S_ISDIR(mode) else FILE_MODE)
                if private != stat.S_IMODE(mode):
                    os.fchmod(descriptor, private)
            finally:
                os.close(descriptor)


def write(path: Path, content: Content) -> None:
    """Replaces the file atomically. Text is written as UTF-8."""
    with draft(path, content) as written:
        adopt(written, path)


@contextmanager
def draft(path: Path, content: Content) -> Iterator[Path]:
    """Writes the file's next version beside it. Unless that is adopted, it is thrown away."""
    written = path.with_suffix(".new")
    try:
        make_folder(path.parent)
        written.unlink(missing_ok=True)
        create(written)
        with written.open("wb") as file:
            for chunk in [content] if isinstance(content, str | bytes) else content:
                file.write(chunk if isinstance(chunk, bytes) else chunk.encode())
            file.flush()
            os.fsync(file.fileno())
        yield written
    finally:
        with suppress(OSError):
            written.unlink()


def adopt(written: Path, path: Path) -> None:
    """Puts a draft in the file's place. A power cut leaves the old file or the new."""
    written.replace(path)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Makes a rename or a deletion in that folder outlast a power cut."""
    with suppress(PermissionError):  # Windows cannot open a folder
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
