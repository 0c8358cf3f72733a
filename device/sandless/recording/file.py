"""A recording's file: a heading, and then lines of JSON, each after its checksum.

A line is `["open", now, lights and state]` or `["step", now, events]`. There is another opening after a
restart. The box's own file may stop anywhere, as a kill leaves it. A copy ends with `["end", checksum]`.
"""

import json
import os
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any
from zlib import crc32

from sandless import __version__
from sandless.backend import Fault
from sandless.files.mistakes import Mistake, Where, quoted
from sandless.files.state_files import FILE_MODE, RECORDING
from sandless.files.text import MB, ordinary, read_bytes
from sandless.log import log

FORMAT = "sandless recording"
LARGEST = 64 * MB  # far more than the box writes


def heading(game_id: str) -> bytes:
    return json.dumps({"format": FORMAT, "version": __version__, "game": game_id}).encode() + b"\n"


def line(*value: object) -> bytes:
    text = json.dumps(value, separators=(",", ":")).encode()
    return b"%08x %b\n" % (crc32(text), text)


def sound_part(data: bytes) -> bytes:
    """The heading, and the lines up to the first that is damaged or cut short."""
    first, *lines = data.splitlines(keepends=True) or [b""]
    return b"".join([first, *takewhile(_is_sound, lines)])


def _is_sound(text: bytes) -> bool:
    return text[:9] == b"%08x " % crc32(text[9:-1])


def copy_out(folder: Path, target: Path) -> None:
    """Copies the state folder's recording, even while the box is writing it. Raises a Fault or a Mistake."""
    try:
        data = sound_part(whole := (folder / RECORDING).read_bytes())
    except FileNotFoundError:
        data = whole = b""
    except PermissionError:
        raise Fault(f"cannot read the recording in {folder}. Try it with sudo.") from None
    if (count := data.count(b"\n")) < 2:
        raise Fault(f"there is no recording in {folder}. The box makes one as soon as a game begins.")
    if whole.count(b"\n") > count:
        log(f"{folder / RECORDING}:{count + 1}: warning: this line is damaged, so the copy ends before it.")
    _write_copy(target, data + line("end", crc32(data)))


def _write_copy(target: Path, data: bytes) -> None:
    """It is private, since it has people's names, and replaces nothing but an earlier copy."""
    try:
        if target.is_file() and target.stat().st_size and not _is_whole(read_bytes(target, LARGEST)):
            raise Mistake(
                Where(str(target)), "exists, and is not a copy of a recording. Choose another name."
            )
        with open(target, "wb", opener=partial(os.open, mode=FILE_MODE)) as file:
            file.write(data)
    except OSError as error:
        raise Mistake(Where(str(target)), f"cannot be written: {error.strerror}. Check its folder.") from None


def _is_whole(data: bytes) -> bool:
    before = data[: data.rfind(b"\n", 0, -1) + 1]
    return data == before + line("end", crc32(before))


def lines(path: Path) -> Iterator[list[Any]]:
    """A copy's lines, but for its heading and its end. Raises a Mistake."""
    where, data = Where(str(path)), read_bytes(ordinary(path), LARGEST)
    first, *rest = data.splitlines(keepends=True) or [b""]
    try:
        top = json.loads(first)
    except (ValueError, RecursionError):
        top = None
    if not isinstance(top, dict) or top.get("format") != FORMAT:
        raise Mistake(
            where, "is not a recording, or its first line is damaged. Make one with `sandless recording`."
        )
    if top.get("version") != __version__:
        made_by = quoted(str(top.get("version")))
        raise Mistake(
            where,
            f"was made by version {made_by} of sandless, and this is {__version__}. Replay it with that.",
        )
    if not _is_whole(data):
        raise Mistake(where, "is damaged or cut short. Copy it out again with `sandless recording`.")
    return (json.loads(each[9:]) for each in rest[:-1])
