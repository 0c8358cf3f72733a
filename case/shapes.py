"""The plain solids that the rest is made of. Lengths are in millimetres and angles in degrees."""

from collections.abc import Iterable

import numpy as np
from manifold3d import CircularQuality, CrossSection, Manifold, OpType
from numpy.typing import NDArray

Point = tuple[float, float]
Array = NDArray[np.float64]

ROUND = CircularQuality(min_angle=6, min_edge_length=0.8)


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def hull(*solids: Manifold) -> Manifold:
    return Manifold.batch_hull(solids)


def at(solid: Manifold, *places: Point) -> Manifold:
    """A copy of the solid at each place."""
    return union(solid.translate((x, y, 0)) for x, y in places)


def corners(width: float, length: float) -> list[Point]:
    return [(x * width / 2, y * length / 2) for x in (-1, 1) for y in (-1, 1)]


def rod(diameter: float, low: float, high: float, top_diameter: float | None = None) -> Manifold:
    """An upright cylinder between two heights, or a cone if its top has a diameter of its own."""
    top = diameter if top_diameter is None else top_diameter
    return Manifold.cylinder(high - low, diameter / 2, top / 2, ROUND).translate((0, 0, low))


def block(width: float, length: float, low: float, high: float, radius: float = 0) -> Manifold:
    """A block between two heights, centred on the origin, with its upright edges rounded."""
    outline = CrossSection.square((width - 2 * radius, length - 2 * radius), center=True)
    return outline.offset(radius, quality=ROUND).extrude(high - low).translate((0, 0, low))


def tapered(width: float, length: float, radius: float, *steps: tuple[float, float]) -> Manifold:
    """A rounded block whose outline is set in by so much at each height: steps of (inset, height)."""
    rings = []
    for inset, height in steps:
        quarter = np.linspace(0, np.pi / 2, 13 if radius > 4 else 5)
        arc = (radius - inset) * np.column_stack([np.cos(quarter), np.sin(quarter)])
        for side in corners(2, 2):
            ring = side * (arc + np.array([width / 2 - radius, length / 2 - radius]))
            rings.append(np.column_stack([ring, np.full(len(ring), height)]))
    return Manifold.hull_points(np.concatenate(rings))


def triangles(solid: Manifold) -> Array:
    """The solid's surface, indexed by triangle, corner, then x, y, z and any other properties."""
    mesh = solid.to_mesh64()
    return np.asarray(mesh.vert_properties[mesh.tri_verts], np.float64)


def areas(surface: Array) -> Array:
    """For each triangle, a vector that points outwards and is as long as its area."""
    return np.cross(surface[:, 1] - surface[:, 0], surface[:, 2] - surface[:, 0]) / 2
