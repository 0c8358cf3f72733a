"""Reads a large JSON file one small value at a time, since parsed whole it can take 25 times its size."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sandless.files.text import KB

FIRST_WINDOW, LONGEST_KEY = 2 * KB, 4 * KB

_SPACE = re.compile(rb"[ \t\r\n]*")
# It ends inside no character, escape or surrogate pair: a long run is cut only where a character begins.
_STRETCH = re.compile(rb'(?:[^"\\]{1,60}[\x80-\xbf]{0,3}|\\u[dD][89abAB]..\\u....|\\u....|\\[^u]){1,1024}')
STRING = rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_decode = json.JSONDecoder().raw_decode


def _nested(levels: int) -> bytes:
    """A pattern for a list or an object that is at most so deep. It checks only that the brackets close."""
    inner = STRING + b"|" + _nested(levels - 1) if levels > 1 else STRING
    return rb'[\[{][^][{}"]*+(?:(?:' + inner + rb')[^][{}"]*+)*+[\]}]'


_RUN = re.compile(rb"(?:[\s,]*+" + _nested(8) + rb"){1,200}+")


class Excess(Exception):
    """A value is past a limit. The message follows "it"."""


class Walker:
    """A place in UTF-8 JSON. Each method reads on from there, and raises ValueError if the JSON is not so."""

    def __init__(self, data: bytes | bytearray) -> None:
        self._data, self._at = data, 0

    def keys(self) -> Iterator[str]:
        """Goes through an object. The caller reads each key's value."""
        for _ in self._members(b"{", b"}"):
            if not isinstance(key := self.value(LONGEST_KEY), str):
                raise ValueError("a key is not text")
            self._expect(b":")
            yield key

    def items(self) -> Iterator[None]:
        """Goes through a list. The caller reads each item."""
        return self._members(b"[", b"]")

    def runs(self) -> Iterator[bytes]:
        """Passes quickly over a list of objects, and gives its text, some whole items at a time."""
        self._expect(b"[")
        while found := _RUN.match(self._data, self._at):
            self._at = found.end()
            yield bytes(found[0])
        self._expect(b"]")

    def value_and_text(self, largest: int) -> tuple[Any, str]:
        start, value = self._at, self.value(largest)
        return value, self._data[start : self._at].decode().strip()

    def value(self, largest: int) -> Any:
        """Any value of at most so many bytes."""
        self._skip_space()
        for size in (min(FIRST_WINDOW, largest), min(8 * FIRST_WINDOW, largest), largest):
            window = self._data[self._at : self._at + size + 1]
            try:
                value, end = _decode(window.decode("latin-1"))  # so that its places are the bytes'
            except json.JSONDecodeError:
                continue
            except RecursionError:
                raise Excess("is nested too deeply") from None
            except ValueError:
                raise Excess("has a number that is thousands of figures long") from None
            if end <= size:  # or it may be a number that the window has cut
                self._at += end
                return value if window[:end].isascii() else json.loads(window[:end].decode())
        if len(window) > largest:
            raise Excess(f"is broken, or is larger than {largest // KB} KB")
        raise ValueError("it is not JSON")

    def stretches(self) -> Iterator[str]:
        """A string of any length, a part at a time."""
        self._expect(b'"')
        while found := _STRETCH.match(self._data, self._at):
            self._at = found.end()
            yield json.loads(f'"{found[0].decode()}"')
        self._expect(b'"')

    def end(self) -> None:
        self._skip_space()
        if self._at < len(self._data):
            raise ValueError("there is more after the end")

    def _members(self, opening: bytes, closing: bytes) -> Iterator[None]:
        self._expect(opening)
        if not self._take(closing):
            yield
            while self._take(b","):
                yield
            self._expect(closing)

    def _expect(self, mark: bytes) -> None:
        if not self._take(mark):
            raise ValueError(f"{mark.decode()} is missing")

    def _take(self, mark: bytes) -> bool:
        self._skip_space()
        self._at += (is_there := self._data.startswith(mark, self._at))
        return is_there

    def _skip_space(self) -> None:
        if space := _SPACE.match(self._data, self._at):
            self._at = space.end()
