"""Text that changes often: quick to draw, and measured so that it never leaves its place."""

from enum import Enum
from functools import lru_cache

import pygame

from sandless_sim.window.brush import FINE, Colour
from sandless_sim.window.layout import Layout, Spot

REMEMBERED = 256  # lines


class Side(Enum):
    LEFT = "midleft"
    MIDDLE = "center"
    RIGHT = "midright"


class Lettering:
    """Type of one height, in the plan's units."""

    def __init__(self, layout: Layout, height: float) -> None:
        self._layout, self._font = layout, pygame.font.Font(None, max(4, layout.length(1.2 * height * FINE)))
        self._line = lru_cache(REMEMBERED)(self._render)

    def width(self, text: str) -> float:
        return self._font.size(_printable(text))[0] / FINE / self._layout.unit

    def write(
        self, surface: pygame.Surface, spot: Spot, text: str, colour: Colour, side: Side = Side.LEFT
    ) -> None:
        """What is too long for the spot ends in an ellipsis."""
        text = _printable(text[:200])
        while len(text) > 1 and self.width(text) > spot.width:
            text = text[:-2].rstrip() + "…"
        if self.width(text):
            line, place = self._line(text, colour), self._layout.place(spot)
            surface.blit(line, line.get_rect(**{side.value: getattr(place, side.value)}))

    def wrap(self, text: str, width: float, most: int) -> list[str]:
        """The last line takes all that is left."""
        lines: list[str] = []
        for word in text.split():
            if lines and (len(lines) == most or self.width(f"{lines[-1]} {word}") <= width):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _render(self, text: str, colour: Colour) -> pygame.Surface:
        """Drawn large and reduced, for even spacing. Every line has one height, so that they stand level."""
        fine = self._font.render(text, True, colour)
        width, height = fine.get_width() // FINE + 1, self._font.get_height() // FINE + 3
        sheet = pygame.Surface((width * FINE, height * FINE), pygame.SRCALPHA)
        sheet.fill((*colour, 0))
        sheet.blit(fine, (0, FINE + 1))
        return pygame.transform.smoothscale(sheet, (width, height))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() and ord(each) < 0x10000 else "?" for each in text)
