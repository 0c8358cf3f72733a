"""The teams' names, where there is little room for them."""

from collections.abc import Sequence
from unicodedata import combining, normalize

LONGEST = 11


def marks(names: Sequence[str]) -> list[str]:
    """A letter for each team's tokens: its initial, unless both have the same."""
    first, second = map(_letters, initials := _initials(names))
    return initials if first and second and first != second else ["A", "B"]


def short_names(names: Sequence[str], has_tokens: bool) -> list[str]:
    """The names for a header. If the tokens' letters are not their initials, each has its letter too."""
    short = list(map(_plain, names))
    if max(map(len, short)) > LONGEST:
        short = [word if len(word) <= LONGEST else f"{word[: LONGEST - 1]}." for word in _keywords(names)]
    if _letters(short[0]) == _letters(short[1]) or (has_tokens and marks(names) != _initials(names)):
        return [f"{mark}:{name}" for mark, name in zip(marks(names), short, strict=True)]
    return short


def _letters(text: str) -> str:
    """What the OLED is sure to draw: no accent or emoji, and no alphabet that comes after Cyrillic."""
    return "".join(each for each in normalize("NFD", text) if each < "\u0500" and not combining(each)).strip()


def _plain(name: str) -> str:
    return name.removeprefix("Team ").removeprefix("The ")


def _initials(names: Sequence[str]) -> list[str]:
    return [word[0].upper() for word in _keywords(names)]


def _keywords(names: Sequence[str]) -> list[str]:
    """The longest word of each name that the other lacks."""
    first, second = (_plain(name).split() for name in names)
    pairs = (first, second), (second, first)
    return [max(words, key=lambda word: (word not in other, len(word))) for words, other in pairs]
