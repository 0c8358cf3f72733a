"""A script's `expect`: the value that it wants, and whether `show` has it."""

import json
import re
from typing import NamedTuple, Self

COMMENT = re.compile(r"(?:^|\s)#.*")


class Unmet(Exception):
    """An `expect` found another value."""


class Expectation(NamedTuple):
    written: str
    value: object

    @classmethod
    def read(cls, text: str) -> Self:
        """JSON or bare words, and perhaps a comment. Raises ValueError for JSON that is broken."""
        if not text.startswith(("[", "{", '"')):
            written = COMMENT.sub("", text).strip()
            try:
                return cls(written, json.loads(written.lower()))
            except ValueError:
                return cls(written, written)
        try:
            value, end = json.JSONDecoder().raw_decode(text)  # first, since a string may hold a "#"
        except RecursionError:
            raise ValueError("nested too deeply") from None
        if COMMENT.sub("", text[end:]).strip():
            raise ValueError("more follows the value")
        return cls(text[:end], value)

    def check(self, key: str, shown: object) -> None:
        """Raises Unmet. A bare word matches in any case, even one that looks like a number."""
        printed = json.dumps(shown, ensure_ascii=False)
        is_word = isinstance(shown, str) and shown.casefold() == self.written.casefold()
        if not is_word and not _same(json.loads(printed), self.value):
            raise Unmet(f"expected {key} to be {self.written}, but it is {printed}.")


def _same(one: object, other: object) -> bool:
    """As JSON has it, where 1 is 1.0 and is not true."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    return one == other and isinstance(one, bool) == isinstance(other, bool)
