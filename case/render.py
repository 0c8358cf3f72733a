"""A small renderer: a depth buffer for the camera, and one for each of many lights to give soft shadows."""

from typing import NamedTuple

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor

from case.shapes import Array, areas, triangles

LIGHTS = 48
SHADOW_MAP = 600  # pixels across
DISTANCE = 750  # of the camera, in millimetres


class Painted(NamedTuple):
    solid: Manifold
    colour: str
    glows: bool = False


def render(scene: list[Painted], turn: float, tilt: float, width: int) -> Image.Image:
    """The scene on a white table, seen from so many degrees to the right and above."""
    meshes = [triangles(item.solid.calculate_normals(25)) for item in scene]
    owners = np.repeat(np.arange(len(scene)), [len(mesh) for mesh in meshes])
    surface, normals = np.split(np.concatenate(meshes), 2, axis=2)
    low, high = surface.min(axis=(0, 1)), surface.max(axis=(0, 1))
    surface, table = surface - (low + high) / 2, (low - high)[2] / 2

    # Drawn at twice the size, and reduced to smooth the edges.
    camera = _axes(turn, tilt)
    seen = surface @ camera.T
    seen = np.dstack([seen[..., :2], np.ones(seen.shape[:2])]) * DISTANCE / (DISTANCE - seen[..., 2:])
    corner, extent = seen.min(axis=(0, 1))[:2] - 22, np.ptp(seen, axis=(0, 1))[:2] + 44
    scale = 2 * width / extent[0]
    seen[..., :2] = (seen[..., :2] - corner) * scale
    size = (2 * width, 2 * round(extent[1] * scale / 2))
    nearness, hit = _rasterise(seen, *size)

    # Find the point in the scene, and its normal, for each pixel.
    pixels = np.indices(size[::-1]).reshape(2, -1)[::-1].T + 0.5
    rays = np.column_stack([pixels / scale + corner, np.full(len(pixels), -DISTANCE)]) @ camera
    eye, solid = camera[2] * DISTANCE, hit >= 0
    points = eye + rays * np.where(solid, 1 / nearness.clip(1e-9), (table - eye[2]) / rays[:, 2])[:, None]
    to_corners = surface[hit[solid]] - points[solid, None]
    weights = np.linalg.norm(np.cross(np.roll(to_corners, 1, 1), np.roll(to_corners, 2, 1)), axis=2)
    facing = np.tile([0.0, 0, 1], (len(pixels), 1))
    facing[solid] = np.einsum("pc,pcx->px", weights + 1e-12, normals[hit[solid]])
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)

    # Each of the four pixels that will be merged gets different lights, which smooths the shadows.
    light, shares = np.zeros(len(pixels)), pixels.astype(int) % 2 @ (1, 2)
    for share in range(4):
        light[shares == share] = _light(
            surface, points[shares == share], facing[shares == share], turn, share
        )

    paint = np.array([ImageColor.getrgb(item.colour) for item in scene]) / 255
    owner = owners[hit[solid]]
    glows = np.array([item.glows for item in scene])[owner, None]
    shine = (facing[solid] @ _axes(turn - 25, 55)[2]).clip(0) ** 24 * 0.035
    # The shadow fades out before it reaches the edge of the picture.
    border = (np.minimum(pixels, size - pixels).min(axis=1) / (20 * scale)).clip(0, 1)
    colour = np.repeat((1 - (1 - light) * border * (2 - border))[:, None], 3, axis=1)
    lit = paint[owner] ** 2.2 * (0.14 + 0.9 * light[solid, None]) + (shine * light[solid])[:, None]
    colour[solid] = np.where(glows, paint[owner] ** 2.2, lit)
    encoded = (colour.clip(0, 1) ** (1 / 2.2) * 255).round().astype(np.uint8)
    return Image.fromarray(encoded.reshape(size[1], size[0], 3)[::-1]).reduce(2)


def _axes(turn: float, tilt: float) -> Array:
    """Right, up and towards a viewer who is so many degrees round from the front and above the table."""
    turn, tilt = np.radians([turn, tilt])
    right = np.array([np.cos(turn), np.sin(turn), 0])
    towards = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
    return np.array([right, np.cross(towards, right), towards])


def _light(surface: Array, points: Array, facing: Array, turn: float, share: int) -> Array:
    """How much of a sky, brightest over the viewer's left shoulder, each point sees. The open table has 1."""
    radius = np.linalg.norm(surface, axis=2).max()
    scale, brightest = SHADOW_MAP / (2 * radius), _axes(turn - 50, 45)[2]
    lifted = points + facing * 1.5 / scale  # so that a surface casts no shadow on itself
    light, total = np.zeros(len(points)), 0.0
    for n in range(LIGHTS):
        # An even spiral, which each share turns and raises a little.
        axes = _axes(n * 137.508 + share * 90, np.degrees(np.arcsin((n + (share + 0.5) / 4) / LIGHTS)))
        depth, _ = _rasterise((surface @ axes.T + radius) * scale, SHADOW_MAP, SHADOW_MAP)
        x, y, z = (axes @ lifted.T + radius) * scale
        column, row = (v.clip(0, SHADOW_MAP - 1).astype(int) for v in (x, y))
        blocker = depth[row * SHADOW_MAP + column]
        strength = 1 + 5 * max(0, axes[2] @ brightest) ** 4
        light += strength * (facing @ axes[2]).clip(0) * ((z >= blocker) | (blocker == 0))
        total += strength * axes[2, 2]
    return light / total


def _rasterise(surface: Array, width: int, height: int) -> tuple[Array, NDArray[np.int64]]:
    """For each pixel, the greatest z of a triangle that covers it, and which that is: or else 0 and -1."""
    outwards = areas(surface)
    (front,) = np.nonzero(outwards[:, 2] > 1e-9)
    x, y, z = surface[front].transpose(2, 0, 1)
    which, rows = _spans(y.min(axis=1), y.max(axis=1), height)

    # Where each row crosses its triangle's edges. Going anticlockwise, those on the left run down.
    run, rise = (np.roll(v, -1, axis=1)[which] - v[which] for v in (x, y))
    crossings = x[which] + (rows[:, None] + 0.5 - y[which]) * run / np.where(rise == 0, 1, rise)
    left, right = (
        np.where(rise < 0, crossings, 0).max(axis=1),
        np.where(rise > 0, crossings, width).min(axis=1),
    )
    span, columns = _spans(left, right, width)

    dx, dy = (-outwards[front, :2] / outwards[front, 2:])[which].T
    start = z[which, 0] + (0.5 - x[which, 0]) * dx + (rows + 0.5 - y[which, 0]) * dy
    depths, pixels = start[span] + columns * dx[span], rows[span] * width + columns
    nearest, hit = np.zeros(width * height), np.full(width * height, -1)
    np.maximum.at(nearest, pixels, depths)
    won = depths == nearest[pixels]
    hit[pixels[won]] = front[which[span[won]]]
    return nearest, hit


def _spans(low: Array, high: Array, limit: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every pixel whose centre lies in one of the ranges: the range's index, and the pixel's."""
    first, end = (np.ceil(v - 0.5).clip(0, limit).astype(np.int64) for v in (low, high))
    counts = (end - first).clip(0)
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + (first - np.cumsum(counts) + counts)[which]
