"""What can be known about a case without printing it. Each check yields the faults that it finds."""

from collections.abc import Iterator
from itertools import combinations
from math import radians, sin

import numpy as np
from manifold3d import Manifold

from case import stl
from case.shapes import Array, areas, triangles

BED = 210
OVERHANG = 45


def print_faults(name: str, part: Manifold) -> Iterator[str]:
    """Checks a part that lies on the bed, as a slicer will read it from its file."""
    surface = stl.decode(stl.encode(triangles(part)))
    if edges := open_edges(surface):
        yield f"the {name} is not watertight, at {edges} edges"
    if (pieces := len(part.decompose())) != 1:
        yield f"the {name} is in {pieces} pieces"
    if (size := np.ptp(surface, axis=(0, 1)).max()) > BED:
        yield f"the {name} is {size:.0f} mm across, and the bed is {BED}"
    if (area := overhang(surface)) > 1:
        yield f"the {name} needs support under {area:.0f} mm²"


def open_edges(surface: Array) -> int:
    """Counts the edges that are not met by exactly one edge running the other way."""
    points, corners = np.unique(surface.reshape(-1, 3), axis=0, return_inverse=True)
    start = corners.reshape(-1, 3)
    end = np.roll(start, 1, axis=1)
    edges, counts = np.unique(start * len(points) + end, return_counts=True)
    return int(((counts > 1) | ~np.isin(edges, end * len(points) + start)).sum())


def overhang(surface: Array) -> float:
    """The area off the bed that leans out too far. A bridge counts, however short."""
    outwards = areas(surface)
    area = np.linalg.norm(outwards, axis=1)
    too_flat = -outwards[:, 2] > area * sin(radians(OVERHANG))
    return float(area[too_flat & (surface[:, :, 2].max(axis=1) > 0.02)].sum())


def clashes(solids: dict[str, Manifold]) -> Iterator[str]:
    """Any two solids may touch, but not overlap."""
    for (first, one), (second, other) in combinations(solids.items(), 2):
        if (shared := (one ^ other).volume()) > 0.05:
            yield f"the {first} and the {second} overlap by {shared:.1f} mm³"
