"""What the case must hold, as solids in their places: for the checks, and for the pictures."""

from manifold3d import Manifold

from case import design as d
from case.design import PLATE, Design
from case.shapes import at, block, hull, rod

PI_TOP = d.PI_HEIGHT + 1.4
LEAD = 22.0  # a jumper lead's plug, and the bend of its wire
CONNECTOR = 13.3  # how far a spade connector and the bend of its wire reach past a button's tab


def components(design: Design) -> dict[str, Manifold]:
    """Everything that is bought."""
    on_face = {f"{name} button": at(_button(design), place) for name, place in d.BUTTONS.items()}
    on_face["panel"] = at(_panel(design.panel), d.SCREEN)
    on_face["buzzer"] = at(at(rod(12, -PLATE - 9.5, -PLATE), d.BUZZER), d.SCREEN)
    if design.led:
        led = rod(5.8, -7.5, -6.5) + rod(5, -7, -0.4) + Manifold.sphere(2.49, 24).translate((0, 0, -0.4))
        on_face["LED"] = at(at(led, d.LED), d.SCREEN)
    if design.keypad:
        on_face["keypad"] = at(block(*d.KEYPAD_SIZE, 0, 0.8, 3), d.KEYPAD)
        on_face["keypad"] += at(block(20, 0.6, -20, 0.6), (d.TAIL[0], d.TAIL[1] - 0.2))
    clamp_screw = _screw().translate((0, 0, -d.CLAMP_DEPTH - PLATE))
    on_face["clamp's screws"] = at(at(clamp_screw, *design.clamp_screws), d.SCREEN)

    placed = {name: design.on_face(solid) for name, solid in on_face.items()}
    placed |= {name: at(solid, design.pi) for name, solid in _pi().items()}
    return placed | {
        "breadboard": at(block(47, 35, PLATE, PLATE + 9.5, 1.5), design.breadboard),
        "base's screws": at(_screw(), *design.posts),
        "feet": at(rod(10, -3.5, 0, 12), *design.feet),
    }


def spaces(design: Design) -> dict[str, Manifold]:
    """What must stay empty: for plugs and wires, for the card to come out, and for the picture to be seen."""
    panel, back = design.panel, -PLATE - design.panel.thickness
    across, up = (side / 2 - 2 for side in panel.board)
    pins = at(block(18, 2.6, back - 2.5 - LEAD, back), (0, up))
    if panel.board[0] > 50:  # the large boards may have their pins at either side instead
        pins += at(block(2.6, 18, back - 2.5 - LEAD, back), (-across, 0), (across, 0))
    leads = at(pins, (0, -panel.rise)) + at(block(3, 10.2, -14 - LEAD, -PLATE - 9.5), d.BUZZER)
    if design.led:
        leads += at(block(3, 10.2, -12 - LEAD, -7.5), d.LED)
    # From anywhere within 40 degrees of straight on, which spreads the view by 4.2 mm in 5.
    spread = block(panel.picture[0] + 8.4, panel.picture[1] + 8.4, 1.99, 2, 4.2)
    view = hull(block(*panel.picture, -PLATE, 0.01 - PLATE), spread)
    nut = rod(design.button_hole + 6, -PLATE - 7, -PLATE) - rod(design.button_hole, -20, 0)
    connectors = block(14, 8, -design.button_depth, CONNECTOR - design.button_depth)
    on_face = {
        "bezel's leads": at(leads, d.SCREEN),
        "view of the picture": at(view, d.SCREEN),
        "buttons' nuts": at(nut, *d.BUTTONS.values()),
        "buttons' wires": at(connectors, *d.BUTTONS.values()),
    }
    if design.keypad:
        on_face["keypad's plug"] = at(block(21, 2.8, -35, -20), d.TAIL)
    on_pi = {
        "Pi's leads": at(block(51, 5.1, PI_TOP + 8.5, PI_TOP + 2.5 + LEAD), (0, -11.5)),
        "power plug": at(block(12, 40, PI_TOP - 2.7, PI_TOP + 5.3), (d.POWER_X, 16.5 + 20)),
        "card's way out": at(block(30, 15, PI_TOP - 5, PI_TOP + 6), (35.2 + 15, d.CARD_Y)),
    }
    return (
        {name: design.on_face(solid) for name, solid in on_face.items()}
        | {name: at(solid, design.pi) for name, solid in on_pi.items()}
        | {"breadboard's leads": at(block(43, 28, PLATE + 9.5, PLATE + 9.5 + 18), design.breadboard)}
    )


def _button(design: Design) -> Manifold:
    body, tips = design.button_hole - 0.5, CONNECTOR - design.button_depth
    flange = rod(body + 3.2, 0, 2) + rod(body + 3.2, 2, 3.4, body + 0.5)
    plunger = rod(body - 5.5, 0, 6) + rod(body - 5.5, 6, 7, body - 7.5)
    switch = block(14, 12, tips + 6, -19) + at(block(0.5, 2.8, tips, -19), (-3, 0), (3, 0))
    return flange + plunger + rod(body, -20, 1) + switch


def _panel(panel: d.Panel) -> Manifold:
    back = -PLATE - panel.thickness
    return at(block(*panel.glass, back, -PLATE) + block(*panel.board, back, back + 1.2, 1), (0, -panel.rise))


def _pi() -> dict[str, Manifold]:
    """A Zero 2 W with its header, centred on the origin."""
    grid = [(2.54 * (column - 9.5), 2.54 * row) for column in range(20) for row in (-0.5, 0.5)]
    header = block(51, 5.1, PI_TOP, PI_TOP + 2.5) + at(block(0.7, 0.7, PI_TOP, PI_TOP + 8.5), *grid)
    usb = at(block(8, 5.6, PI_TOP, PI_TOP + 2.7), (d.POWER_X, 13.5), (-8.9, 13.5))
    hdmi = at(block(11.2, 7.5, PI_TOP, PI_TOP + 3.4), (20.1, 12))
    holder = at(block(11.5, 12, PI_TOP, PI_TOP + 1.5), (25, d.CARD_Y))
    solder = at(block(51, 5.1, d.PI_HEIGHT - 2, d.PI_HEIGHT), (0, -11.5))
    screw = rod(1.8, PI_TOP - 6, PI_TOP + 1) + rod(5, PI_TOP, PI_TOP + 1.8)
    return {
        "Pi": block(65, 30, d.PI_HEIGHT, PI_TOP, 3) + solder - at(rod(2.75, 0, 20), *d.PI_HOLES),
        "Pi's header": at(header, (0, -11.5)),
        "Pi's sockets": usb + hdmi + holder,
        "card": at(block(15, 11, PI_TOP + 0.3, PI_TOP + 1.3, 0.8), (27.3, d.CARD_Y)) - holder,
        "Pi's screws": at(screw, *d.PI_HOLES),
    }


def _screw() -> Manifold:
    """A countersunk M3 x 10 screw that goes up from z = 0, without the thread that bites into the plastic."""
    return rod(2.3, 0, 10) + rod(5.6, 0, 1.65, 2.3)
