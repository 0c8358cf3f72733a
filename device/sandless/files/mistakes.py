"""What is wrong with something a person wrote, where, and what to do about it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_EMOJI = "[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
_EMOJI_JOINER = f"(?<={_EMOJI})\u200d(?={_EMOJI})"


class Where(NamedTuple):
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Mistake(Exception):
    def __init__(self, where: Where, what: str) -> None:
        super().__init__(f"{where}: {what}")
        self.where, self.what = where, what


class Findings:
    """Mistakes are collected, so that the owner hears of them all at once."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []
        self.warnings: list[str] = []

    def refuse(self, where: Where, what: str) -> None:
        self.mistakes.append(Mistake(where, what))

    def warn(self, where: Where, what: str) -> None:
        self.warnings.append(f"{where}: warning: {what}")


def quoted(text: str) -> str:
    """Someone's text, made safe for a terminal or a log."""
    joiners = {found.start() for found in re.finditer(_EMOJI_JOINER, text[:61])}
    shown = "".join(c if c.isprintable() or n in joiners else ascii(c)[1:-1] for n, c in enumerate(text[:60]))
    return f'"{shown}..."' if len(text) > 60 else f'"{shown}"'


def one_of(names: Iterable[object], joiner: str = "or") -> str:
    *most, last = map(str, names)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def all_of(names: Iterable[object]) -> str:
    return one_of(names, "and")


def nearest(name: str, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for this import

    spellings = {known.lower(): known for known in names}
    return next((spellings[near] for near in get_close_matches(name[:60].lower(), spellings, n=1)), None)


def suggest(name: str, names: Iterable[str]) -> str:
    names = list(names)
    return f'Did you mean "{near}"?' if (near := nearest(name, names)) else f"Use {one_of(names)}."
