"""Text into a rectangle. It wraps, then shrinks, and as a last resort is cut short; it never clips."""

from bisect import bisect
from enum import Enum
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, normalize

from sandless.backend import HEIGHT
from sandless.screens.font import Font, Ink, Style


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Align(Enum):
    """In halves of the spare width."""

    LEFT = 0
    CENTRE = 1
    RIGHT = 2


class Words(NamedTuple):
    text: str
    ink: Ink
    width: int


def fits(text: str, area: Area, style: Style) -> bool:
    return _lay_out(text, area, style) is not None


@lru_cache(maxsize=256)
def typeset(text: str, area: Area, style: Style, align: Align) -> Words:
    if not any(font.has(text.replace("\n", "")) for font in reversed(style)):
        text = nearest(text, style[-1])
    if (layout := _lay_out(text, area, style)) is None:
        text = _cut_short(text, area, style)
        layout = _lay_out(text, area, style) or (style[-1], [])
    font, lines = layout
    widths = [font.width(line) for line in lines]
    top = area.y + (area.height - len(lines) * font.height) // 2
    ink = 0
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = area.x + (area.width - width) * align.value // 2
        ink |= font.ink(line) << x * HEIGHT + top + number * font.height
    return Words(text.replace("\n", " "), ink, max(widths, default=0))


def nearest(text: str, font: Font) -> str:
    """What the font can draw of it: a letter loses the accents that the font lacks, and an emoji goes."""

    def drawn(character: str) -> str:
        parts = normalize("NFD", character)
        forms = (normalize("NFC", parts[:count]) for count in range(len(parts), 0, -1))
        return next(filter(font.has, forms), "?" if category(character)[0] in "LN" else "")

    if text.isascii() and text.isprintable():
        return text
    lines = ("".join(map(drawn, line)).split() for line in text.split("\n"))
    return "\n".join(map(" ".join, lines)) or "?"


def _lay_out(text: str, area: Area, style: Style) -> tuple[Font, list[str]] | None:
    """The largest font that holds the text. Words are split only where no readable font holds them whole."""
    *readable, tiny = style
    attempts = [(font, split_words) for split_words in (False, True) for font in readable]
    for font, split_words in [*attempts, (tiny, False), (tiny, True)]:
        most = area.height // font.height
        if most and font.has(text.replace("\n", "")):
            lines = _wrap(text, font, area.width, split_words)
            if lines and len(lines) <= most:
                return font, lines
    return None


def _wrap(text: str, font: Font, width: int, split_words: bool) -> list[str] | None:
    lines = []
    for paragraph in text.split("\n"):
        while (room := font.room(paragraph, width)) < len(paragraph):
            cut = max(paragraph.rfind(" ", 0, room + 1), paragraph.rfind("-", 1, room) + 1)
            if cut <= 0 and not (split_words and room):
                return None
            cut = cut if cut > 0 else room
            lines.append(paragraph[:cut].rstrip())
            paragraph = paragraph[cut:].lstrip()
        lines.append(paragraph)
    return lines


def _cut_short(text: str, area: Area, style: Style) -> str:
    """The text without its middle, since "Things that...at the beach" says more than either end alone."""
    tiny = style[-1]
    text = nearest(text, tiny)
    if fits(text, area, style):
        return text

    def shortened(kept: int) -> str:
        return f"{text[: kept // 3].rstrip()}...{text[len(text) - kept + kept // 3 :].lstrip()}"

    too_many = bisect(range(len(text)), False, key=lambda kept: not fits(shortened(kept), area, (tiny,)))
    return shortened(too_many - 1) if too_many else ""
