"""What a maker may choose, and where everything goes.

There are two frames, both with x to the right from the case's left side. In the table's, y runs back
from the front and z up from the underside. In the face's, y runs up the slope and z out of the face,
so whatever is inside the case has a negative z. `Design.on_face` goes from the second to the first.
"""

from dataclasses import dataclass
from math import cos, radians, sin

from manifold3d import Manifold

from case.shapes import Point, corners


@dataclass(frozen=True)
class Panel:
    picture: Point
    glass: Point
    thickness: float  # from the front of the glass to the back of the board
    rise: float  # of the picture's centre above the glass's
    board: Point  # the largest that is sold

    @property
    def picture_fits(self) -> bool:
        return self.picture[0] < self.glass[0] and self.picture[1] + 2 * abs(self.rise) < self.glass[1]


PANELS = {
    "2.42": Panel(picture=(55.01, 27.49), glass=(62.6, 39.2), thickness=6.9, rise=3, board=(71, 48)),
    "1.3": Panel(picture=(29.42, 14.7), glass=(34.5, 23), thickness=3, rise=2, board=(35.5, 33.7)),
    "0.96": Panel(picture=(21.74, 10.86), glass=(26.7, 19.26), thickness=3, rise=2, board=(27.3, 27.8)),
}

# The body
SLOPE = 15
WALL = 2.4
PLATE = 3.0  # the thickness of the face, the floor, the bezel and the clamp
SEAM = 13.0  # the height at which the shell meets the base
CORNER = 14.0  # the radius of the corners, seen from above
EDGE = 7.0  # the radius of the top and bottom edges
EDGE_DEPTH = EDGE * sin(radians(44))  # a printer cannot start a curve flat, so it is cut short
POST = 8.0

# The face
LENGTH = 124.0
MARGIN = 10.5
BEZEL = (112.0, 54.0)
SCREEN = (MARGIN + BEZEL[0] / 2, LENGTH - MARGIN - BEZEL[1] / 2)
BUTTONS = {
    "dispute": (SCREEN[0] - 39, 34.0),
    "pass": (SCREEN[0], 34.0),
    "correct": (SCREEN[0] + 39, 34.0),
}
RIB = 55.0  # between the buttons and the bezel
KEYPAD_SIZE = (69.0, 76.0)
KEYPAD = (MARGIN + BEZEL[0] + 6 + KEYPAD_SIZE[0] / 2, LENGTH - MARGIN - KEYPAD_SIZE[1] / 2)
TAIL = (KEYPAD[0], KEYPAD[1] - KEYPAD_SIZE[1] / 2)

# The bezel, from the centre of the picture
BUZZER = (-45.0, 0.0)
LED = (45.0, 0.0)
CLAMP_DEPTH = 15.0  # from the face to the clamp's arms
FOAM = 2.5  # squeezed between the clamp and the panel, over the parts on its back

# The floor
DEPTH = 2 * EDGE + (LENGTH - 2 * EDGE) * cos(radians(SLOPE))
PI_HEIGHT = PLATE + 3
PI_HOLES = corners(58, 23)
POWER_X = -21.5  # from the Pi's centre, with its sockets to the back and its card to the right
CARD_Y = -1.9


@dataclass(frozen=True)
class Design:
    panel: Panel = PANELS["2.42"]
    keypad: bool = True
    led: bool = True
    button_hole: float = 30.5
    button_depth: float = 45.0  # below the face, with its connectors and the bend of their wires
    slack: float = 0.0  # added to the width of every hole that something must fit

    @property
    def width(self) -> float:
        return MARGIN + (KEYPAD[0] + KEYPAD_SIZE[0] / 2 if self.keypad else MARGIN + BEZEL[0])

    @property
    def clamp_screws(self) -> list[Point]:
        """On the bezel, around the glass."""
        return [(x, y - self.panel.rise) for x, y in corners(83, 36)]

    @property
    def pi(self) -> Point:
        """As far into the back right corner as its curve allows."""
        return self.width - WALL - 3 - 65 / 2, DEPTH - WALL - 3 - 30 / 2

    @property
    def breadboard(self) -> Point:
        return (KEYPAD[0], DEPTH - 55) if self.keypad else (36, DEPTH - 31)

    @property
    def wall_posts(self) -> list[Point]:
        """These fit just inside the base's wall, and so line the shell up with it."""
        side = WALL + 0.2 + POST / 2
        front = [(30, side), (self.width - 30, side)]
        back = [(SCREEN[0] - 24, DEPTH - side)] + ([(self.width - 82, DEPTH - side)] if self.keypad else [])
        return [*front, *back, (side, RIB - 3), (self.width - side, DEPTH - 46 if self.keypad else RIB - 3)]

    @property
    def pillars(self) -> list[Point]:
        """Between the buttons and just behind them, to take a slap straight down to the floor."""
        return [(SCREEN[0] + side * 19.5, (RIB - 1) * cos(radians(SLOPE))) for side in (-1, 1)]

    @property
    def posts(self) -> list[Point]:
        return self.wall_posts + self.pillars

    @property
    def feet(self) -> list[Point]:
        """One in each corner, and one between the pillars."""
        outer = [(self.width / 2 + x, DEPTH / 2 + y) for x, y in corners(self.width - 24, DEPTH - 18)]
        return [*outer, (SCREEN[0], self.pillars[0][1])]

    def on_face(self, solid: Manifold) -> Manifold:
        """Moves a solid to the face, which is as low as the buttons' wires allow."""
        s, c = sin(radians(SLOPE)), cos(radians(SLOPE))
        forward = EDGE * c + EDGE_DEPTH * s - EDGE
        height = PLATE + 2 + self.button_depth * c - BUTTONS["pass"][1] * s
        if not self.keypad:
            height += 7  # the Pi and the breadboard are then under the panel, and all three have leads
        return solid.rotate((SLOPE, 0, 0)).translate((0, -forward, height))
