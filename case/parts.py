"""The printed parts. Each is made where it sits in the box, and `for_printing` lays it on the bed."""

from math import cos, dist, radians, sin

from manifold3d import Manifold

from case import design as d
from case.design import PLATE, SEAM, WALL, Design
from case.lettering import word
from case.shapes import at, block, hull, rod, tapered, union

M3_PILOT, M2_5_PILOT = 2.6, 2.1  # a machine screw cuts its own thread in these
THROUGH = 200.0  # longer than any cut needs to be


def assembled(design: Design) -> dict[str, Manifold]:
    return {
        "shell": shell(design),
        "base": base(design),
        "bezel": design.on_face(at(bezel(design), d.SCREEN)),
        "clamp": design.on_face(at(clamp(design), d.SCREEN)),
    }


def for_printing(design: Design, parts: dict[str, Manifold]) -> dict[str, Manifold]:
    """The assembled parts and the test print, each with its flat side on the bed."""
    face_down = 180 - d.SLOPE
    turns = {"shell": face_down, "base": 0, "bezel": face_down, "clamp": -d.SLOPE, "test-print": 180}
    laid = {}
    for name, part in (parts | {"test-print": trial(design)}).items():
        # Slivers thinner than an STL's precision would leave holes in it.
        turned = part.rotate((turns[name], 0, 0)).as_original().simplify(0.01)
        laid[name] = turned.translate([-low for low in turned.bounding_box()[:3]])
    return laid


def shell(design: Design) -> Manifold:
    """The face and the walls, with the ribs and posts that stiffen them."""
    outside = _body(design, 0)
    inside = _body(design, WALL) ^ design.on_face(block(999, 999, -THROUGH, -PLATE))
    ribs = at(block(999, WALL, -PLATE - 9, -1), (0, d.RIB))
    cuts = at(_button_hole(design), *d.BUTTONS.values()) + lettering(design)
    cuts += at(_bezel_outline(0.1 + design.slack / 2, 0.5, -PLATE - 0.6), d.SCREEN)
    if design.keypad:
        ribs += at(block(WALL, 999, -PLATE - 9, -1), (d.SCREEN[0] + 65, 0))
        cuts += at(_tail_slot(design), d.TAIL)

    webs = union(_web(design, x, y) for x, y in design.wall_posts)
    posts = at(rod(d.POST, PLATE, THROUGH), *design.posts)
    stiffening = (design.on_face(ribs) + webs + posts) ^ _body(design, WALL / 2)
    pilots = at(rod(M3_PILOT + design.slack, 0, PLATE + 10), *design.posts)
    return outside - inside + stiffening - design.on_face(cuts) - pilots - _vents(design) - _card_gap(design)


def lettering(design: Design) -> Manifold:
    """The grooves in the face."""
    labels = union(at(word(name, 3.6, 1.0), (x, y - 24.5)) for name, (x, y) in d.BUTTONS.items())
    return labels + at(word("sandless", 6.4, 1.6), (d.KEYPAD[0], 17)) if design.keypad else labels


def base(design: Design) -> Manifold:
    """A tray that carries the Pi, with a way in for its power and its card."""
    centre = (design.width / 2, d.DEPTH / 2)
    edge = [(inset, -height) for inset, height in _edge(0)]
    tray = tapered(design.width, d.DEPTH, d.CORNER, *edge, (0, SEAM - 0.8), (0.6, SEAM))
    tray -= tapered(design.width, d.DEPTH, d.CORNER, (WALL, PLATE), (WALL, THROUGH))
    standoffs = at(_standoff().translate((0, 0, PLATE)), *d.PI_HOLES)
    pilots = at(rod(M2_5_PILOT + design.slack, 1, d.PI_HEIGHT), *d.PI_HOLES)
    vents = at(block(2.4, 18, -1, PLATE + 1, 1.1), *((x, -3) for x in range(-24, 7, 6)))
    power = at(block(13, 12, PLATE + 1, THROUGH), (d.POWER_X, 21))
    screws = at(_countersunk(design), *design.posts)
    tray = at(tray, centre) + at(standoffs, design.pi)
    return tray - at(pilots + vents + power, design.pi) - screws - _card_gap(design)


def bezel(design: Design) -> Manifold:
    """The plate that holds the panel, the buzzer and the LED. A slap only pushes it into its seat."""
    panel = design.panel
    width, length = (side + 0.4 + design.slack for side in panel.glass)
    fence = block(width + 2.4, length + 2.4, -PLATE - 1, -1) - block(width, length, -THROUGH, 0)
    fence -= block(width - 8, THROUGH, -THROUGH, 0) + block(THROUGH, length - 8, -THROUGH, 0)
    # The posts stop short of the clamp, so that its screws pull the bezel tight.
    posts = at(rod(7, -d.CLAMP_DEPTH + 0.6, -1), *design.clamp_screws)
    plate = (
        _bezel_outline(0, 0, -PLATE) + at(fence, (0, -panel.rise)) + posts + at(_buzzer_cup(design), d.BUZZER)
    )

    width, length = (side + 2 * 3.4 for side in panel.picture)
    cuts = tapered(width, length, 3, (-0.4, 0.5), (2.4, -PLATE)) + block(
        width - 4.8, length - 4.8, -4, 0, 0.6
    )
    cuts += at(rod(M3_PILOT + design.slack, -THROUGH, -PLATE - 2), *design.clamp_screws) + at(
        _grille(), d.BUZZER
    )
    if design.led:
        plate += at(rod(9, -6.5, -1), d.LED)
        cuts += at(_led_hole(design), d.LED)
    return plate - cuts


def clamp(design: Design) -> Manifold:
    """A cross that presses the panel to the bezel, and the bezel into the shell.

    Its arms run to the corners, because panels have their pins in the middle of one edge or another.
    """
    back, front = -d.CLAMP_DEPTH - PLATE, -d.CLAMP_DEPTH
    centre, knuckle = (0, -design.panel.rise), rod(7, back, front)
    cross = at(block(18, 12, back, -PLATE - design.panel.thickness - d.FOAM, 3), centre)
    for x, y in design.clamp_screws:
        foot = (59 if x > 0 else -59, y)
        cross += hull(at(knuckle, centre, (x, y))) + at(rod(9, back, front), (x, y))
        cross += hull(at(knuckle, (x, y)), at(block(4, 7, back, front, 1), foot))
        cross += at(block(4, 7, back, -PLATE, 1), foot)
    return cross - at(_countersunk(design).translate((0, 0, back)), *design.clamp_screws)


def trial(design: Design) -> Manifold:
    """A small plate with one of each hole, to try the real components in before a long print."""
    plate = at(block(64, 48, -PLATE, 0, 5), (10, -3))
    plate += at(_buzzer_cup(design), (30, 10)) + at(rod(9, -6.5, -1), (25, -6))
    plate += at(rod(d.POST, -PLATE - 8, -1), (35, -8))
    plate += at(_standoff().rotate((180, 0, 0)).translate((0, 0, -PLATE)), (35, -20))
    cuts = _button_hole(design) + at(_grille(), (30, 10)) + at(_led_hole(design), (25, -6))
    cuts += at(rod(M3_PILOT + design.slack, -THROUGH, -1), (35, -8))
    cuts += at(rod(M2_5_PILOT + design.slack, -THROUGH, -1), (35, -20))
    return plate - cuts - at(_tail_slot(design), (14, -21.5))


def _edge(inset: float, until: int = 0) -> list[tuple[float, float]]:
    """The steps of a rounded edge below z = 0, or of a surface so far inside it."""
    angles = (radians(44 + (until - 44) * step / 8) for step in range(9))
    radius = d.EDGE - inset
    return [(d.EDGE - radius * cos(angle), radius * sin(angle) - d.EDGE_DEPTH) for angle in angles]


def _body(design: Design, inset: float) -> Manifold:
    """The shell as a solid. One that is set in goes on down through the base."""
    top = tapered(design.width, d.LENGTH, d.CORNER, *_edge(inset, until=-d.SLOPE))
    steps = [(inset, SEAM + 0.8), (inset, 0) if inset else (0.6, SEAM)]
    bottom = tapered(design.width, d.DEPTH, d.CORNER, *steps)
    middle = design.width / 2
    return hull(design.on_face(at(top, (middle, d.LENGTH / 2))), at(bottom, (middle, d.DEPTH / 2)))


def _web(design: Design, x: float, y: float) -> Manifold:
    """Joins a post to the wall beside it."""
    nearest = min((0, y), (design.width, y), (x, 0), (x, d.DEPTH), key=lambda wall: dist(wall, (x, y)))
    return hull(at(rod(d.POST - 2, SEAM + 0.4, THROUGH), (x, y), nearest))


def _vents(design: Design) -> Manifold:
    """Slots in the back wall above the Pi, pointed so that they need no bridge."""
    slot = hull(block(2.4, 10, 30, 48), block(0.01, 10, 28, 50))
    return at(slot, *((design.pi[0] + x, d.DEPTH) for x in range(-24, 19, 6)))


def _card_gap(design: Design) -> Manifold:
    """Room for a finger below the card and a thumb above it."""
    arch = rod(18, -5, 5).rotate((0, 90, 0)).translate((0, 0, SEAM - 2))
    return at(hull(arch, block(10, 18, -1, 0)), (design.width, design.pi[1] + d.CARD_Y))


def _bezel_outline(play: float, top: float, bottom: float) -> Manifold:
    """The bezel's edge, or its seat's. It narrows towards the inside."""
    return tapered(*d.BEZEL, 8, (-play, top), (-play, -0.6), (0.8 * (-0.6 - bottom) - play, bottom))


def _button_hole(design: Design) -> Manifold:
    """The face is thinned to 2.4 mm around it, for a snap-in button's clips."""
    hole = design.button_hole + design.slack
    return rod(hole, -PLATE - 1, 1) + rod(hole + 4.1, -PLATE - 1, -2.4)


def _tail_slot(design: Design) -> Manifold:
    return block(22.5 + design.slack, 3.4 + design.slack, -PLATE - 1, 1, 0.8)


def _buzzer_cup(design: Design) -> Manifold:
    return rod(15.2, -PLATE - 6, -1) - rod(12.3 + design.slack, -THROUGH, 0)


def _grille() -> Manifold:
    ring = [(3.6 * cos(radians(angle)), 3.6 * sin(radians(angle))) for angle in range(30, 390, 60)]
    return at(rod(2.1, -PLATE - 1, 1), (0, 0), *ring)


def _led_hole(design: Design) -> Manifold:
    return rod(5.2 + design.slack, -THROUGH, 1)


def _standoff() -> Manifold:
    return rod(5.8, -1, d.PI_HEIGHT - PLATE)


def _countersunk(design: Design) -> Manifold:
    """For an M3 screw that goes up from z = 0."""
    shank = 3.3 + design.slack
    return rod(shank, -1, PLATE + 0.1) + rod(shank + 3.2, -0.1, 1.8, shank - 0.5)
