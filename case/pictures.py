"""The manual's pictures: the same solids as are printed and checked, painted."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from manifold3d import CrossSection, Manifold
from PIL import Image, ImageDraw, ImageFont

from case import design as d
from case.components import components
from case.design import Design
from case.parts import lettering
from case.render import Painted, render
from case.shapes import at, block, union
from sandless_sim.cli import main as simulate

CREAM, CHARCOAL, BLACK, STEEL = "#f0e7d3", "#3c4048", "#17181c", "#a9adb3"

# Each thing's colour, and how far the exploded view lifts it. Those in the shell come first.
LOOKS = {
    "dispute button": ("#e5382f", 232),
    "pass button": ("#ffc41f", 232),
    "correct button": ("#2aad55", 232),
    "bezel": (CHARCOAL, 244),
    "LED": ("#35d067", 244),
    "buzzer": (BLACK, 244),
    "keypad": ("#2a2c32", 216),
    "shell": (CREAM, 184),
    "panel": ("#2a62ad", 82),
    "clamp": ("#e8792b", 52),
    "clamp's screws": (STEEL, 38),
    "Pi's screws": (STEEL, 80),
    "Pi": ("#2f8f4e", 66),
    "Pi's header": (BLACK, 66),
    "Pi's sockets": (STEEL, 66),
    "card": ("#d23c32", 66),
    "breadboard": ("#f6f6f2", 26),
    "base": (CHARCOAL, 22),
    "base's screws": (STEEL, 0),
    "feet": (BLACK, 3.5),
}
IN_THE_SHELL = list(LOOKS)[: list(LOOKS).index("Pi's screws")]


def pictures(design: Design, parts: dict[str, Manifold]) -> Iterator[tuple[str, Image.Image]]:
    solids = parts | components(design)
    things = [(name, Painted(solid, LOOKS[name][0], glows=name == "LED")) for name, solid in solids.items()]
    things += _details(design)
    whole = [thing for _, thing in things]
    apart = [thing._replace(solid=thing.solid.translate((0, 0, LOOKS[name][1]))) for name, thing in things]
    yield "assembled", render(whole, turn=-20, tilt=36, width=1100)
    yield "exploded", render(apart, turn=-20, tilt=22, width=680)
    yield "back", render(whole, turn=142, tilt=26, width=600)
    under = [thing for name, thing in things if name in IN_THE_SHELL]
    over = [thing._replace(solid=thing.solid.rotate((-d.SLOPE, 180, 0))) for thing in under]
    yield "inside", render(over, turn=8, tilt=62, width=640)


def _details(design: Design) -> Iterator[tuple[str, Painted]]:
    """What is only for show, each with the name of the thing that it is on."""
    paint = lettering(design).trim_by_plane((0, 0, -1), 0.05)
    yield "shell", Painted(design.on_face(paint), "#5a5c62")
    panel = design.panel
    glass = at(block(*panel.glass, -d.PLATE, 0.05 - d.PLATE), (0, -panel.rise))
    picture = _pixels(_screenshot(), panel.picture[0] / 128).translate((0, 0, -d.PLATE))
    yield "panel", Painted(design.on_face(at(glass, d.SCREEN)), "#07080b", glows=True)
    yield "panel", Painted(design.on_face(at(picture, d.SCREEN)), "#dcf0ff", glows=True)
    if design.keypad:
        places = [
            (d.KEYPAD[0] + 15.6 * (x - 1.5), d.KEYPAD[1] + 17 * (1.5 - y))
            for y, x in product(range(4), repeat=2)
        ]
        legends = union(
            at(_legend(key), place) for key, place in zip("123A456B789C*0#D", places, strict=True)
        )
        yield "keypad", Painted(design.on_face(at(block(12.6, 13.6, 0.8, 1.2, 2), *places)), "#4d7fb8")
        yield "keypad", Painted(design.on_face(legends.translate((0, 0, 1.2))), "#ffffff")


def _screenshot() -> Image.Image:
    """The box's own screen, in the middle of a turn."""
    with TemporaryDirectory() as folder:
        script, picture = Path(folder, "turn.txt"), Path(folder, "turn.png")
        script.write_text(f"correct\nwait 3\ncorrect\ncorrect\nwait 3\nshot {picture}\n", encoding="utf-8")
        simulate(["--script", str(script), "--game", "articulate", "--cards", "box", "--seed", "1"])
        with Image.open(picture) as shot:
            return shot.convert("L")


def _legend(key: str) -> Manifold:
    image = Image.new("L", (60, 60))
    ImageDraw.Draw(image).text((30, 30), key, 255, ImageFont.load_default(48), "mm", stroke_width=1)
    return _pixels(image, 0.15)


def _pixels(image: Image.Image, pitch: float) -> Manifold:
    """An image's bright pixels as a thin solid, centred on the origin."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) - np.array(image.size) / 2
    bright = np.argwhere(np.asarray(image)[::-1].T > 127)
    return CrossSection([square + pixel for pixel in bright]).simplify(0.01).scale(pitch).extrude(0.1)
