"""Where each part of the box lies, in a window of any size."""

from math import dist
from typing import NamedTuple

from pygame import Rect

from sandless.backend import HEIGHT, WIDTH, Button, Control, Key

Size = tuple[int, int]
Point = tuple[int, int]


class Spot(NamedTuple):
    """A place on the plan, by its centre. The plan's unit is about one pixel of the OLED."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> "Spot":
        return self._replace(width=self.width + 2 * margin, height=self.height + 2 * margin)

    def lowered(self, drop: float) -> "Spot":
        return self._replace(y=self.y + drop)

    def part(self, start: float, width: float) -> "Spot":
        """A stretch of it, from `start` along its width."""
        return self._replace(x=self.x - self.width / 2 + start + width / 2, width=width)

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2


PLAN_WIDTH, PLAN_HEIGHT = 256, 156
PANE_WIDTH, TIME_LINE_HEIGHT = 124, 12  # what each adds to the plan
CASE = Spot(128, 71, 244, 132)
GLASS = Spot(86, 52, WIDTH + 8, HEIGHT + 8)
KEYPAD = Spot(202, 52, 72, 72)
CAPTION = Spot(202, 94, 72, 4)
LED = Spot(185.5, 109, 7, 7)
LED_GLOW = LED.grown(8)
GRILLE = Spot(218.5, 109, 14, 14)
GRILLE_GLOW = Spot(GRILLE.x, GRILLE.y, 32, 22)
NAME = Spot(202, 125.5, 72, 7)
HINT = Spot(128, 148.5, 244, 4.6)
TIME_LINE = Spot(128, 159, 240, 11)
PLAY = TIME_LINE.part(0, 9)._replace(height=9)
TRACK = TIME_LINE.part(15, 182)._replace(height=1.6)
SWITCHES = [Spot(285.5 + 57 * column, 124.5 + 6.4 * row, 51, 6.4) for column in range(2) for row in range(4)]

# Each button lies under its label on the OLED's bottom line.
CONTROLS: dict[Control, Spot] = {
    **{button: Spot(GLASS.x + 48 * (place - 1), 107, 27, 27) for place, button in enumerate(Button)},
    **{
        Key(row, column): Spot(KEYPAD.x + 16.5 * (column - 1.5), KEYPAD.y + 16.5 * (row - 1.5), 14.5, 14.5)
        for row in range(4)
        for column in range(4)
    },
}


def opening_size(desktop: Size, has_time_line: bool = False) -> Size:
    """Large, with room left for the title bar and the taskbar."""
    width, height = Layout(desktop, has_time_line=has_time_line).plan
    unit = max(1, min(5, int(0.9 * desktop[0] / width), int(0.9 * desktop[1] / height)))
    return width * unit, height * unit


def size_with_pane(layout: "Layout", has_pane: bool, desktop: Size) -> Size:
    """The size that keeps the box as large as it is, or as near as the desktop allows."""
    width, height = layout._replace(has_pane=has_pane).plan
    unit = min(max(1, layout.unit), max(desktop[0], layout.size[0]) / width)
    return round(width * unit), round(height * unit)


class Layout(NamedTuple):
    """The plan, stretched to fit the window and centred in it."""

    size: Size
    has_pane: bool = False
    has_time_line: bool = False

    @property
    def plan(self) -> Size:
        return PLAN_WIDTH + PANE_WIDTH * self.has_pane, PLAN_HEIGHT + TIME_LINE_HEIGHT * self.has_time_line

    @property
    def pane(self) -> Spot:
        return Spot(PLAN_WIDTH + PANE_WIDTH / 2 - 4, self.plan[1] / 2, PANE_WIDTH - 6, self.plan[1] - 10)

    @property
    def unit(self) -> float:
        return min(self.size[0] / self.plan[0], self.size[1] / self.plan[1])

    @property
    def cramped(self) -> bool:
        """The box would be too small for its OLED, so the OLED is shown alone."""
        return self.unit < 1

    @property
    def oled(self) -> Rect:
        """Always a whole number of times its real size, so that every pixel is the same square."""
        room = Rect((0, 0), self.size) if self.cramped else self.place(GLASS.grown(-1))
        scale = max(1, min(room.width // WIDTH, room.height // HEIGHT))
        oled = Rect(0, 0, WIDTH * scale, HEIGHT * scale)
        oled.center = room.center
        return oled

    def length(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def place(self, spot: Spot) -> Rect:
        width, height = self.length(spot.width), self.length(spot.height)
        x = self.size[0] / 2 + (spot.x - self.plan[0] / 2) * self.unit
        y = self.size[1] / 2 + (spot.y - self.plan[1] / 2) * self.unit
        return Rect(round(x - width / 2), round(y - height / 2), width, height)

    def is_on(self, spot: Spot, point: Point) -> bool:
        return not self.cramped and self.place(spot).collidepoint(point)

    def switch_at(self, point: Point) -> int | None:
        """Its place in the pane."""
        places = (place for place, spot in enumerate(SWITCHES) if self.has_pane and self.is_on(spot, point))
        return next(places, None)

    def control_at(self, point: Point) -> Control | None:
        if self.cramped:
            return None
        for control, spot in CONTROLS.items():
            rect = self.place(spot)
            off_a_round_cap = isinstance(control, Button) and dist(point, rect.center) > rect.width / 2
            if rect.collidepoint(point) and not off_a_round_cap:
                return control
        return None
