"""Text that changes often: quick to draw, and measured so that it never leaves its place."""

from enum import Enum

import pygame

from sandless_sim.window.brush import Colour
from sandless_sim.window.layout import Layout, Spot


class Side(Enum):
    LEFT = "midleft"
    MIDDLE = "center"
    RIGHT = "midright"


class Lettering:
    """Type of one height, in the plan's units."""

    def __init__(self, layout: Layout, height: float) -> None:
        self._layout, self._font = layout, pygame.font.Font(None, max(4, layout.length(1.2 * height)))

    def width(self, text: str) -> float:
        return self._font.size(_printable(text))[0] / self._layout.unit

    def write(
        self, surface: pygame.Surface, spot: Spot, text: str, colour: Colour, side: Side = Side.LEFT
    ) -> None:
        """What is too long for the spot ends in an ellipsis."""
        text = _printable(text[:200])
        while len(text) > 1 and self.width(text) > spot.width:
            text = text[:-2].rstrip() + "…"
        if self.width(text):
            line, place = self._font.render(text, True, colour), self._layout.place(spot)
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


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() and ord(each) < 0x10000 else "?" for each in text)
