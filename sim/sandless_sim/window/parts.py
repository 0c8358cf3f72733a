"""How each part of the box looks."""

from math import cos, sin, tau

import pygame

from sandless.backend import UNLIT, Button, Key, Light
from sandless_sim.window.brush import BLACK, WHITE, Brush, Colour, Outline, mix
from sandless_sim.window.layout import CAPTION, CASE, CONTROLS, GLASS, GRILLE, KEYPAD, LED, NAME, Spot

TABLE: Colour = (38, 44, 54)
CHALK: Colour = (176, 184, 197)
CARD: Colour = (24, 28, 36)
PAPER: Colour = (232, 236, 242)
FAINT: Colour = (132, 142, 158)
AMBER: Colour = (250, 186, 80)
WOOD: Colour = (178, 124, 74)
PLATE: Colour = (243, 237, 224)
INK: Colour = (66, 61, 56)
PLASTIC: Colour = (40, 42, 47)
STEEL: Colour = (176, 176, 178)
UNLIT_GLASS: Colour = (5, 7, 11)
CAPS: dict[Button, Colour] = {
    Button.DISPUTE: (220, 52, 46),
    Button.PASS: (250, 196, 32),
    Button.CORRECT: (38, 170, 84),
}

RIGHT: Outline = ((0, 0.37), (0.5, 0.37), (0.5, 0.08), (1, 0.5), (0.5, 0.92), (0.5, 0.63), (0, 0.63))
WAVE: Outline = [
    *((sin(tau * step / 24), step / 12) for step in range(13)),
    *((0.5 * sin(tau * step / 24), step / 12) for step in range(12, -1, -1)),
]
ARROWS: dict[Button, Outline] = {
    Button.DISPUTE: [(1 - x, y) for x, y in RIGHT],
    Button.PASS: [(y, x) for x, y in RIGHT],
    Button.CORRECT: RIGHT,
}


def draw_case(brush: Brush, has_keypad: bool) -> None:
    """All that never changes."""
    brush.surface.fill(TABLE)
    brush.haze(CASE.lowered(4), 9, 2, BLACK, 0.6)
    brush.slab(CASE.lowered(3.5), 9, mix(WOOD, BLACK, 0.45))
    brush.slab(CASE, 9, mix(WOOD, WHITE, 0.15), WOOD)
    brush.slab(CASE.grown(-2.5), 6.5, mix(WOOD, BLACK, 0.4))
    brush.slab(CASE.grown(-3), 6, mix(PLATE, WHITE, 0.4), mix(PLATE, WOOD, 0.12))
    for across in (-1, 1):
        for down in (-1, 1):
            x, y = CASE.x + across * (CASE.width / 2 - 7.5), CASE.y + down * (CASE.height / 2 - 7.5)
            _draw_screw(brush, Spot(x, y, 3.5, 3.5))

    _draw_recess(brush, GLASS, UNLIT_GLASS)
    if has_keypad:
        _draw_recess(brush, KEYPAD, PLASTIC)
        brush.write(CAPTION, "PASSWORD BOARD", mix(INK, PLATE, 0.3))
    else:
        _draw_blanking_plate(brush, KEYPAD)
    _draw_grille(brush, INK)
    for button in Button:
        spot = CONTROLS[button]
        brush.haze(spot.lowered(1), spot.width, 0.8, BLACK, 0.45)
        brush.disc(spot, mix(PLASTIC, WHITE, 0.2), PLASTIC)
        brush.disc(spot.grown(-1.6), BLACK)
        brush.write(spot.lowered(18.5)._replace(height=5.5), button.name, INK)
    brush.write(NAME, " ".join("SANDLESS"), mix(WOOD, BLACK, 0.25))


def draw_buzzing(brush: Brush) -> None:
    """The grille glows, with waves on either side."""
    colour = mix(AMBER, CAPS[Button.DISPUTE], 0.55)
    brush.haze(GRILLE.grown(0.5), GRILLE.width, 1, AMBER, 0.75)
    _draw_grille(brush, mix(colour, BLACK, 0.15))
    for side in (-1, 1):
        for reach, height in ((11, 7), (13.8, 11)):
            wave = [(0.5 + side * (x - 0.5), y) for x, y in WAVE]
            brush.sign(Spot(GRILLE.x + side * reach, GRILLE.y, 2.4, height), wave, colour)


def draw_led(brush: Brush, light: Light) -> None:
    lit = light != UNLIT
    if lit:
        brush.haze(LED.grown(2), LED.width, 1.6, light, 0.7)
    brush.disc(LED.grown(1), mix(STEEL, WHITE, 0.4), mix(STEEL, BLACK, 0.4))
    lens = light if lit else mix(STEEL, PLATE, 0.6)
    brush.disc(LED, mix(lens, BLACK, 0.2), lens)
    brush.haze(LED.grown(-2.2).lowered(-0.8), LED.width, 0.6, WHITE, 0.85)


def icon() -> pygame.Surface:
    surface = pygame.Surface((128, 128), pygame.SRCALPHA)
    pygame.draw.rect(surface, PLATE, (0, 8, 128, 112), border_radius=20)
    pygame.draw.rect(surface, UNLIT_GLASS, (14, 22, 100, 46), border_radius=8)
    for place, colour in enumerate(CAPS.values()):
        pygame.draw.circle(surface, colour, (28 + 36 * place, 94), 15)
    return surface


def draw_button(brush: Brush, button: Button, pressed: bool) -> None:
    colour = mix(CAPS[button], BLACK, 0.18 * pressed)
    side = CONTROLS[button].grown(-2.2)
    cap = side.grown(-0.5) if pressed else side.lowered(-1.6)
    brush.disc(side, mix(colour, BLACK, 0.45))
    brush.disc(cap, mix(colour, WHITE, 0.4), mix(colour, BLACK, 0.12))
    brush.disc(cap.grown(-1.4), mix(colour, BLACK, 0.06), mix(colour, WHITE, 0.14))
    brush.sign(cap._replace(width=9, height=9), ARROWS[button], mix(colour, BLACK, 0.62))


def draw_key(brush: Brush, key: Key, legend: str, pressed: bool) -> None:
    colour = mix(PLATE, WOOD, 0.6 * pressed)
    side = CONTROLS[key].grown(-0.4).lowered(0.5)
    cap = side if pressed else side.lowered(-1.2)
    brush.slab(side, 2.4, mix(colour, BLACK, 0.42))
    brush.slab(cap, 2.4, mix(colour, WHITE, 0.6), mix(colour, BLACK, 0.1))
    brush.slab(cap.grown(-1), 1.8, mix(colour, BLACK, 0.05), colour)
    brush.write(cap._replace(height=7), legend, INK)


def _draw_recess(brush: Brush, spot: Spot, floor: Colour) -> None:
    brush.slab(spot.grown(1.5).lowered(0.5), 4.5, WHITE)
    brush.slab(spot.grown(1.5), 4.5, mix(PLASTIC, BLACK, 0.3), mix(PLASTIC, WHITE, 0.15))
    brush.slab(spot, 3, floor)


def _draw_blanking_plate(brush: Brush, spot: Spot) -> None:
    brush.slab(spot.grown(1.5).lowered(0.5), 4.5, WHITE)
    brush.slab(spot.grown(1.5), 4.5, mix(PLATE, WOOD, 0.55))
    brush.slab(spot.grown(1), 4, mix(PLATE, WOOD, 0.1), mix(PLATE, WOOD, 0.22))
    for across in (-1, 1):
        for down in (-1, 1):
            x, y = spot.x + across * (spot.width / 2 - 4), spot.y + down * (spot.height / 2 - 4)
            _draw_screw(brush, Spot(x, y, 3, 3))


def _draw_screw(brush: Brush, spot: Spot) -> None:
    brush.disc(spot, mix(STEEL, WHITE, 0.3), mix(STEEL, BLACK, 0.25))
    brush.sign(spot, ((0.14, 0.72), (0.72, 0.14), (0.86, 0.28), (0.28, 0.86)), mix(STEEL, BLACK, 0.5))


def _draw_grille(brush: Brush, colour: Colour) -> None:
    for ring, holes in enumerate((1, 6, 12)):
        for hole in range(holes):
            reach, angle = ring * GRILLE.width / 4, tau * hole / holes
            brush.disc(Spot(GRILLE.x + reach * cos(angle), GRILLE.y + reach * sin(angle), 1.8, 1.8), colour)
