"""The maker's guide must describe the settings that are shipped."""

import re
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from gpiozero.pins.pi import PiBoardInfo

from sandless.assembly import load_settings
from sandless.wiring import HEADER_PINS, pin_name
from tools import breadboard, wiring

PROJECT = Path(__file__).parents[1]
GUIDE = (PROJECT / "wiring.md").read_text("utf-8")


@pytest.fixture
def box():
    return yaml.safe_load((PROJECT / "config/box.yaml").read_text("utf-8"))


def test_the_tables_and_diagrams_match_the_shipped_settings(box):
    for path, contents in wiring.generate(box, GUIDE).items():
        assert (PROJECT / path).read_text("utf-8") == contents, f"{path} is stale: run python -m tools.wiring"


def test_moving_a_pin_changes_the_table_and_every_diagram(box):
    before = wiring.generate(box, GUIDE)
    box["buttons"]["correct"] = 15
    after = wiring.generate(box, GUIDE)
    assert "| Buttons | Correct | GPIO 15 | **10** |" in after["wiring.md"]
    same = {path for path in before if after[path] == before[path]}
    assert same == {"docs/pictures/wiring-breadboard.svg", "docs/pictures/wiring-legs.svg"}  # no button there


def test_the_breadboard_joins_what_the_circuit_joins_and_no_hole_is_used_twice():
    holes = [hole for legs in breadboard.BUZZER.values() for hole in legs]
    assert len(set(holes)) == len(holes)
    assert {hole[0] for hole in holes} <= set("abcde")  # so a column is one strip
    near, far = (int(hole[1:]) for hole in breadboard.BUZZER["wire"])
    strips = defaultdict(set)
    for part, legs in breadboard.BUZZER.items():
        for leg, hole in enumerate(legs if part != "wire" else ()):
            strips[near if int(hole[1:]) == far else int(hole[1:])].add(f"{part}.{leg}")
    assert sorted(map(sorted, strips.values())) == sorted(
        map(
            sorted,
            [
                ["supply.0", "47 Ω.0"],
                ["47 Ω.1", "buzzer.0", "diode.0", "1 kΩ across.0"],
                ["buzzer.1", "diode.1", "1 kΩ across.1", "transistor.0"],
                ["transistor.1", "1 kΩ.0", "10 kΩ.0"],
                ["1 kΩ.1", "signal.0"],
                ["transistor.2", "10 kΩ.1", "emitter.0"],
            ],
        )
    )


def test_moving_an_spi_pin_changes_its_table(box):
    box["display"]["chip_select"] = 1
    assert "| OLED | CS | GPIO 7 | **26** |" in wiring.generate(box, GUIDE)["wiring.md"]


def test_two_parts_cannot_share_a_pin_on_either_bus(box):
    box["led"]["red"] = box["display"]["dc_pin"]
    with pytest.raises(ValueError, match="share"):
        wiring.generate(box, GUIDE)


def test_the_circuits_are_drawn_for_the_kinds_of_part_that_are_shipped(box):
    display, buzzer = box["display"], box["buzzer"]
    assert (display["driver"], display["bus"], display["address"]) == ("ssd1306", "i2c", "auto")
    assert display["i2c_port"] == 1
    assert (buzzer["kind"], buzzer["active_high"], box["led"]["active_high"]) == ("passive", True, True)


def test_the_header_agrees_with_gpiozeros():
    pins = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins  # a Pi 4
    names = {"3V3": "3.3 V", "5V": "5 V", "GND": "ground", "GPIO0": "reserved", "GPIO1": "reserved"}
    expected = {
        number: names.get(pin.name, pin.name.replace("GPIO", "GPIO ")) for number, pin in pins.items()
    }
    assert expected == wiring.CARRIES
    assert [pins[position].name for position in HEADER_PINS] == [f"GPIO{gpio}" for gpio in range(28)]


def test_the_guide_names_a_pin_both_ways_or_not_at_all():
    prose = re.sub(r"<!-- generated.*?<!-- end -->", "", GUIDE, flags=re.DOTALL)
    named = re.findall(r"(?:GPIO|BCM) (\d+)( \(header pin \d+\))?", prose)
    assert named
    assert all(f"GPIO {gpio}{rest}" == pin_name(int(gpio)) for gpio, rest in named)


@pytest.mark.parametrize("example", sorted(set(re.findall(r"\b\w+: \{.*?\}", GUIDE))))
def test_the_box_starts_with_every_setting_that_the_guide_offers(start, example):
    assert start(settings=example).play()["screen"] == "menu"


@pytest.mark.parametrize("game", ["Articulate", "Password"])
def test_the_guides_presses_start_the_first_game(start, game):
    [presses] = re.findall(rf"\| Start {game} \| (.*) \|", GUIDE)
    shown = start().play(presses.lower().replace(",", ";"))
    assert (shown["game"], shown["screen"]) == (game.lower(), "ready")


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_the_guide_wires_every_pin_that_the_box_claims(box, tmp_path, bus):
    config = tmp_path / "box.yaml"
    config.write_text(f"display: {{bus: {bus}}}\nkeypad: {{fitted: true}}\nled: {{fitted: true}}")
    claimed = {wiring.HEADER[bcm] for bcm in load_settings(config).wiring.parts}
    oled = wiring.oled_on_spi(box) if bus == "spi" else wiring.oled_on_i2c()
    assert claimed <= {wire.pin for wire in oled + wiring.other_parts(box)}


def test_every_picture_in_the_guide_is_well_formed():
    pictures = re.findall(r"\((docs/pictures/.*?\.svg)\)", GUIDE)
    assert pictures
    for path in pictures:
        ElementTree.parse(PROJECT / path)
