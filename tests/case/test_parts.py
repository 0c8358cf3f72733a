import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

if not os.environ.get("CI"):
    pytest.importorskip("manifold3d", reason="the case extra is not installed")

import numpy as np
from manifold3d import CrossSection

from case import checks, parts, stl
from case import design as d
from case.components import components, spaces
from case.design import PANELS, Design
from case.shapes import areas, at, block, hull, rod, triangles

COMMITTED = Path(__file__).parents[2] / "case/stl"
DEFAULT = Design()
DESIGNS = {
    "default": DEFAULT,
    "1.3-inch": Design(PANELS["1.3"]),
    "no keypad": Design(keypad=False),
    "0.96-inch alone": Design(PANELS["0.96"], keypad=False, led=False),
    "tight printer": Design(slack=0.5),
    "long 24 mm buttons": Design(button_hole=24.3, button_depth=65),
}
every_design = pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)


@cache
def box(design):
    return parts.assembled(design) | components(design)


@cache
def printed(design):
    return parts.for_printing(design, parts.assembled(design))


def meets(one, other):
    return (one ^ other).volume() > 0.05


def outwards(solid, distance):
    """Moves a solid at right angles to the face."""
    slope = np.radians(d.SLOPE)
    return solid.translate((0, -distance * np.sin(slope), distance * np.cos(slope)))


# Printing


@every_design
def test_each_part_is_one_watertight_piece_that_fits_the_bed_and_needs_no_supports(design):
    assert [fault for item in printed(design).items() for fault in checks.print_faults(*item)] == []


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda shell: shell.scale((1.02, 1, 1)), "is 212 mm across"),
        (lambda shell: shell + block(5, 5, 0, 5).translate((200, 150, 0)), "is in 2 pieces"),
        (lambda shell: shell - block(20, 20, 0, 0.4).translate((165, 40, 0)), "needs support under 400 mm²"),
        (lambda shell: shell.rotate((180, 0, 0)).translate((0, 0, shell.bounding_box()[5])), "needs support"),
        (lambda _: at(block(2, 2, 0, 2), (0, 0), (2, 2)), "is not watertight"),
    ],
    ids=["too wide", "a loose piece", "a recess in the face", "face up", "four faces on one edge"],
)
def test_a_part_that_would_not_print_is_caught(spoil, fault):
    assert fault in " ".join(checks.print_faults("shell", spoil(printed(DEFAULT)["shell"])))


def test_a_missing_or_reversed_triangle_is_caught():
    surface = triangles(printed(DEFAULT)["clamp"])
    assert checks.open_edges(surface[1:]) == 3
    assert checks.open_edges(np.concatenate([surface[:1, ::-1], surface[1:]])) == 3


@pytest.mark.parametrize(("lean", "caught"), [(44, False), (46, True)])
def test_a_wall_may_lean_by_45_degrees(lean, caught):
    cone = rod(10, 0, 10, 10 + 20 * np.tan(np.radians(lean)))
    assert (checks.overhang(triangles(cone)) > 0) == caught


# Fit


@every_design
def test_the_parts_clear_every_component_and_leave_room_for_wires_power_card_and_picture(design):
    assert list(checks.clashes(box(design) | spaces(design))) == []


@pytest.mark.parametrize(
    ("wrong", "clash"),
    [
        (Design(button_hole=29.5), "the shell and the pass button"),
        (Design(slack=-0.4), "the bezel and the buzzer"),
        (Design(slack=-0.4), "the bezel and the LED"),
        (Design(PANELS["1.3"]), "the bezel and the view of the picture"),
        (Design(replace(PANELS["2.42"], thickness=3)), "the clamp and the panel"),
    ],
)
def test_a_case_made_for_other_components_is_caught(wrong, clash):
    assert clash in " ".join(checks.clashes(box(DEFAULT) | spaces(DEFAULT) | parts.assembled(wrong)))


@pytest.mark.parametrize("space", ["power plug", "card's way out"])
def test_a_wall_with_no_way_through_is_caught(space):
    tray = box(DEFAULT)["base"].hull()
    closed = tray - at(block(DEFAULT.width - 2, d.DEPTH - 2, 1, 20), (DEFAULT.width / 2, d.DEPTH / 2))
    assert space in " ".join(checks.clashes({"base": closed} | spaces(DEFAULT)))


def comes_apart(solids):
    return not any(
        meets(outwards(solids["bezel"] + solids["buzzer"], distance), solids["shell"])
        or meets(outwards(solids["clamp"] + solids["panel"], -distance), solids["shell"])
        or meets(solids["shell"].translate((0, 0, distance)), solids["base"] + solids["Pi"])
        for distance in (0.5, 2, 5, 9, 14)
    )


@every_design
def test_the_box_comes_apart(design):
    assert comes_apart(box(design))


def test_a_bezel_that_cannot_be_lifted_out_is_caught():
    lug = DEFAULT.on_face(at(block(118, 6, -8, -5), d.SCREEN))
    assert not meets(lug, box(DEFAULT)["shell"])
    assert not comes_apart(box(DEFAULT) | {"bezel": box(DEFAULT)["bezel"] + lug})


def loose(solids):
    """The things that could move a little, some way that they should not."""
    sideways = [(0.7, 0, 0), (-0.7, 0, 0), (0, 0.7, 0), (0, -0.7, 0)]
    seats = {"pass button": "shell", "bezel": "shell", "panel": "bezel", "buzzer": "bezel", "shell": "base"}
    found = {
        name
        for name, seat in seats.items()
        if not all(meets(solids[name].translate(way), solids[seat]) for way in sideways)
    }
    stops = [("bezel", -0.7, "shell"), ("clamp", 0.2, "shell"), ("panel", -d.FOAM - 0.2, "clamp")]
    return found | {name for name, way, stop in stops if not meets(outwards(solids[name], way), solids[stop])}


@every_design
def test_nothing_is_loose(design):
    assert loose(box(design)) == set()


def test_a_loose_button_or_panel_is_caught():
    assert loose(box(DEFAULT) | {"shell": parts.shell(Design(button_hole=32))}) == {"pass button"}
    assert loose(box(DEFAULT) | {"panel": box(DESIGNS["1.3-inch"])["panel"]}) == {"panel"}


# Being slapped


def unsupported(shell, base):
    """The buttons with nothing within 35 mm that stands on the floor and reaches all the way to the face."""
    found = []
    for name, place in d.BUTTONS.items():
        column = DEFAULT.on_face(at(rod(70, -1, 0), place)).project()
        for height in (d.PLATE - 0.1, d.PLATE + 0.1, *range(5, 40, 2)):
            column ^= (base if height < d.PLATE else shell).slice(height)
        if column.area() < 30:
            found.append(name)
    return found


def test_a_slap_on_any_button_goes_straight_down_to_the_floor():
    shell, base = box(DEFAULT)["shell"], box(DEFAULT)["base"]
    assert unsupported(shell, base) == []
    assert "pass" in unsupported(shell - at(rod(9, 0, d.PLATE + 0.5), *DEFAULT.pillars), base)


def tips(design, feet):
    """Whether a push at right angles to the face, anywhere on a button, lands outside the feet."""
    pushed = design.on_face(at(rod(33.2, 0, 1), *d.BUTTONS.values()))
    landing = hull(pushed, outwards(pushed, -200)).slice(-3.5)
    return (landing - CrossSection.hull_points(feet).offset(5)).area() > 0


@pytest.mark.parametrize("design", [DEFAULT, DESIGNS["no keypad"]])
def test_a_slap_does_not_tip_the_box(design):
    assert not tips(design, design.feet)
    assert tips(design, [(max(x, 25), y) for x, y in design.feet])


@every_design
def test_the_shell_can_flex_without_touching_the_pi(design):
    solids = box(design)
    pi = solids["Pi"] + solids["Pi's header"] + solids["Pi's sockets"] + solids["card"]
    assert pi.min_gap(solids["shell"], 2) > 1
    assert pi.translate((0, 1.5, 5)).min_gap(solids["shell"], 2) < 1


# The committed files


def measure(surface):
    volume = (areas(surface) * surface[:, 0]).sum() / 3
    return [volume, *surface.min(axis=(0, 1)), *surface.max(axis=(0, 1))]


def matches(name, part):
    volume, *bounds = measure(stl.decode((COMMITTED / f"{name}.stl").read_bytes()))
    return abs(volume - part.volume()) < 5 and bounds == pytest.approx(part.bounding_box(), abs=0.02)


def test_the_committed_files_are_the_default_case():
    assert {path.stem for path in COMMITTED.iterdir()} == set(printed(DEFAULT))
    stale = [name for name, part in printed(DEFAULT).items() if not matches(name, part)]
    assert stale == [], "run: python -m case --out case/stl --pictures docs/pictures"


def test_a_stale_file_is_caught():
    assert not matches("shell", printed(Design(button_hole=30.6))["shell"])
    assert not matches("base", printed(DEFAULT)["base"].translate((0.1, 0, 0)))
