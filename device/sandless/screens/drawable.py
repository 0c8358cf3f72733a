"""Whether the OLED can show an owner's text, and what it shows if not."""

from functools import cache

from sandless.screens.canvas import CARD
from sandless.screens.font import PLAIN
from sandless.screens.typeset import fits, nearest

# Measuring is slow, so most entries are judged by their length. In the smallest font a card has five lines
# of at least 25 characters, and wrapping wastes at most one line of each two.
SURELY_FITS = 75
NEVER_FITS = 200


@cache
def _has(character: str) -> bool:
    return all(font.has(character) for font in PLAIN)


def _fits_a_card(text: str) -> bool:
    if len(text) <= SURELY_FITS:
        return True
    return len(text) <= NEVER_FITS and fits("".join(filter(_has, text)), CARD, PLAIN[-1:])


def why_undrawable(text: str) -> str | None:
    if not _fits_a_card(text):
        return "it is too long for the screen"
    if text.isascii() and text.isprintable():
        return None
    missing = next((character for character in text if not _has(character)), None)
    return missing and f"the screen's fonts have no U+{ord(missing):04X}"


def legible(text: str, instead: str) -> str:
    """The nearest that the fonts can draw, unless a letter or all of it would be lost."""
    if text.isascii():
        return text
    near = nearest(text, PLAIN[-1])
    return near if near.count("?") == text.count("?") and any(map(str.isalnum, near)) else instead
