"""The teams' names, where there is little room for them."""

from collections.abc import Sequence

LONGEST = 11


def marks(names: Sequence[str]) -> list[str]:
    """A letter for each team's tokens: its initial, unless both have the same."""
    initials = _initials(names)
    return initials if initials[0] != initials[1] else ["A", "B"]


def short_names(names: Sequence[str], has_tokens: bool) -> list[str]:
    """If the tokens' letters are not the teams' own, each name has its letter as a key."""
    short = list(map(_plain, names))
    if max(map(len, short)) > LONGEST:
        short = [word if len(word) <= LONGEST else f"{word[: LONGEST - 1]}." for word in _keywords(names)]
    if short[0] == short[1] or (has_tokens and marks(names) != _initials(names)):
        return [f"{mark}:{name}" for mark, name in zip(marks(names), short, strict=True)]
    return short


def _plain(name: str) -> str:
    return name.removeprefix("Team ").removeprefix("The ")


def _initials(names: Sequence[str]) -> list[str]:
    return [word[0].upper() for word in _keywords(names)]


def _keywords(names: Sequence[str]) -> list[str]:
    """The longest word of each name that the other lacks."""
    first, second = (_plain(name).split() for name in names)
    pairs = (first, second), (second, first)
    return [max(words, key=lambda word: (word not in other, len(word))) for words, other in pairs]
