"""Words cut as V-shaped grooves, which print face down with nothing to bridge."""

from functools import cache
from itertools import pairwise
from math import cos, radians, sin

from manifold3d import Manifold

from case.shapes import Point, at, hull, union


def arc(x: float, y: float, start: int, end: int, across: float = 1, up: float = 1) -> list[Point]:
    steps = abs(end - start) // 30
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + across * cos(angle), y + up * sin(angle)) for angle in angles]


# Each letter is a list of strokes. A small letter stands from 0 to 2.
BOWL = arc(1, 1, 0, 360)
LETTERS: dict[str, list[list[Point]]] = {
    "a": [BOWL, [(2, 0), (2, 2)]],
    "c": [arc(1, 1, 45, 315)],
    "d": [BOWL, [(2, 0), (2, 3.1)]],
    "e": [[(0, 1), *arc(1, 1, 0, 315)]],
    "i": [[(0, 0), (0, 2)], [(0, 2.85), (0, 2.95)]],
    "l": [[(0, 0), (0, 3.1)]],
    "n": [[(0, 0), (0, 2)], [*arc(0.85, 1.15, 180, 0, 0.85, 0.85), (1.7, 0)]],
    "o": [BOWL],
    "p": [BOWL, [(0, -1.1), (0, 2)]],
    "r": [[(0, 0), (0, 2)], arc(0.9, 1.1, 180, 80, 0.9, 0.9)],
    "s": [arc(0.7, 1.5, 30, 240, 0.68, 0.5) + arc(0.7, 0.5, 60, -150, 0.7, 0.5)],
    "t": [[(0.4, 2.8), *arc(1, 0.6, 180, 280, 0.6, 0.6)], [(0, 2), (1.1, 2)]],
    "u": [[(1.7, 0), (1.7, 2)], [(0, 2), *arc(0.85, 0.85, 180, 360, 0.85, 0.85)]],
}


def groove(points: list[Point], width: float) -> Manifold:
    """The cut along a line, in a surface at z = 0."""
    cutter = Manifold.cylinder(width * 0.7, 0, width * 0.6, 8).translate((0, 0, -width * 0.7 / 1.2))
    return union(hull(at(cutter, start), at(cutter, end)) for start, end in pairwise(points))


@cache
def word(text: str, height: float, width: float) -> Manifold:
    """The cut for a word, centred on x = 0, whose small letters are so high and its strokes so wide."""
    scale, left, cuts = height / 2, 0.0, []
    for letter in text:
        strokes = LETTERS[letter]
        cuts += [groove([(left + x * scale, y * scale) for x, y in stroke], width) for stroke in strokes]
        right = left + scale * max(x for stroke in strokes for x, _ in stroke)
        left = right + width + 0.45 * scale
    return at(union(cuts), (-right / 2, 0))
