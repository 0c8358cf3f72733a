"""The picture of the box, of which only what changes is redrawn."""

from collections.abc import Mapping, Set
from typing import NamedTuple

import pygame
from PIL import Image

from sandless.backend import HEIGHT, WIDTH, Brightness, Control, Frame, Key
from sandless_sim.glass import image_of
from sandless_sim.window.brush import Brush, Colour
from sandless_sim.window.layout import CONTROLS, GRILLE_GLOW, HINT, LED_GLOW, Layout, Spot
from sandless_sim.window.lettering import Lettering, Side
from sandless_sim.window.parts import (
    AMBER,
    CHALK,
    UNLIT_GLASS,
    draw_button,
    draw_buzzing,
    draw_case,
    draw_key,
    draw_led,
)
from sandless_sim.window.switches import Switch

GLOW: dict[Brightness, Colour] = {
    Brightness.FULL: (226, 242, 255),
    Brightness.DIM: (84, 94, 106),
    Brightness.BLANK: UNLIT_GLASS,
}


class Look(NamedTuple):
    """All that there is to see of the box."""

    frame: Frame
    switches: Set[Switch]
    pressed: Set[Control]
    is_buzzing: bool
    hint: str
    status: str = ""  # takes the hint's place


class Face:
    """The box at one size, with or without its keypad."""

    def __init__(self, layout: Layout, has_keypad: bool, legends: Mapping[Key, str]) -> None:
        self.layout, self.has_keypad, self._legends = layout, has_keypad, legends
        self._drawn: Look | None = None
        self._case = pygame.Surface(layout.size)
        if layout.cramped:
            self._case.fill(UNLIT_GLASS)
        else:
            draw_case(Brush(self._case, layout), has_keypad)
        self.surface = self._case.copy()

    def draw(self, look: Look) -> None:
        if look == self._drawn:
            return
        if not self.layout.cramped:
            self._draw_parts(Brush(self.surface, self.layout), look, self._drawn)
        self.surface.blit(pygame.transform.scale(_oled(look), self.layout.oled.size), self.layout.oled)
        self._drawn = look

    def _draw_parts(self, brush: Brush, look: Look, drawn: Look | None) -> None:
        if not drawn or (look.frame.light, look.switches) != (drawn.frame.light, drawn.switches):
            self._wipe(LED_GLOW)
            if Switch.LED in look.switches:
                draw_led(brush, look.frame.light)
        if not drawn or look.is_buzzing != drawn.is_buzzing:
            self._wipe(GRILLE_GLOW)
            if look.is_buzzing:
                draw_buzzing(brush)
        for control in look.pressed ^ drawn.pressed if drawn else CONTROLS:
            self._wipe(CONTROLS[control].grown(0.8))
            if not isinstance(control, Key):
                draw_button(brush, control, control in look.pressed)
            elif self.has_keypad:
                draw_key(brush, control, self._legends[control], control in look.pressed)
        if not drawn or (look.hint, look.status) != (drawn.hint, drawn.status):
            self._wipe(HINT.grown(1.5))
            text, colour = (look.status, AMBER) if look.status else (look.hint, CHALK)
            Lettering(self.layout, HINT.height).write(self.surface, HINT, text, colour, Side.MIDDLE)

    def _wipe(self, spot: Spot) -> None:
        rect = self.layout.place(spot)
        self.surface.blit(self._case, rect, rect)


def _oled(look: Look) -> pygame.Surface:
    image = Image.new("RGB", (WIDTH, HEIGHT), UNLIT_GLASS)
    if Switch.PANEL in look.switches:
        image.paste(GLOW[look.frame.brightness], mask=image_of(look.frame))
    if Switch.UPSIDE_DOWN in look.switches:
        image = image.transpose(Image.Transpose.ROTATE_180)
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")
