"""Gives a backup's file as UTF-8, however an editor has saved it.

`files.text.decode` would hold all of the text at once, at up to four bytes for each character.
"""

import codecs
import json
from collections.abc import Iterator
from contextlib import suppress

from sandless.files.text import CHARSETS, KB, MB
from sandless.gamekit.refusal import Refusal
from sandless.web.server import limits

CHUNK = 256 * KB
CODE_PAGES = [name for name in CHARSETS if name.startswith("cp125")]  # what Notepad calls ANSI


def readings(data: bytearray) -> Iterator[bytearray]:
    """One, if it is Unicode. Otherwise one for each code page that fits, and each empties the one before."""
    unicode, text = json.detect_encoding(data), bytearray()
    for charset in (unicode, *CODE_PAGES) if unicode == "utf-8" else (unicode,):
        with suppress(UnicodeError):
            if charset.startswith("utf-8"):
                for _ in _decode(data, charset):
                    pass  # it is only checked, and needs no copy
                yield data
                return
            for chunk in _decode(data, charset):
                text += chunk.encode()
                if len(text) > limits.LARGEST_BACKUP:
                    raise too_large()
            yield text
        text.clear()


def too_large() -> Refusal:
    return Refusal(f"That is larger than the limit of {limits.LARGEST_BACKUP // MB} MB.", 413)


def _decode(data: bytearray, charset: str) -> Iterator[str]:
    chunks = (bytes(data[start : start + CHUNK]) for start in range(0, len(data), CHUNK))
    return codecs.iterdecode(chunks, charset)
