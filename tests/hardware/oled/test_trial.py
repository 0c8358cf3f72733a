"""Each driver on each controller, straight into the virtual Pi's model of the panel."""

from functools import partial
from itertools import permutations

import pytest

from sandless.assembly import load_settings
from sandless.backend import Frame
from sandless.doctor import screens
from sandless.doctor.self_test import PANELS
from sandless.hardware.oled import bus
from sandless.hardware.oled.panel import Panel
from sandless.hardware.oled.trial import TrialPanel
from sandless.wiring import SPI
from tests.hardware.wired import glass_showing
from tests.virtual_pi import panel as model

GLASSES = [("ssd1306", 0), ("ssd1309", 0), ("sh1106", 2), ("sh1106", 0)]
SHIPPED = load_settings(None).wiring.display
ON_TRIAL = partial(TrialPanel, screens.backdrop().pixels)


class Wires:
    def __init__(self, chip):
        self.chip, self.data = chip, chip.take_pixels

    def connect(self):
        pass

    def command(self, *codes):
        self.chip.take_commands(bytes(codes))


def show(chip, kind, driver, offset, *shown):
    panel = kind(Wires(chip), SHIPPED._replace(driver=driver, column_offset=offset))
    for screen in shown:
        panel.show(Frame(screen.draw().pixels))
    return chip.glass()


def has_both_sides(glass):
    return set(glass[::128] + glass[127::128]) == {0xFF}


@pytest.mark.parametrize(("controller", "offset"), GLASSES)
def test_on_trial_only_the_right_driver_looks_clean_whatever_was_tried_before(controller, offset):
    for order in permutations(PANELS):
        chip = model.Panel(controller, offset)
        for tried in order * 2:
            glass = show(chip, ON_TRIAL, *tried, screens.FIRST)
            is_right = tried == (controller.replace("1309", "1306"), offset)
            assert (glass == glass_showing(screens.FIRST)) == has_both_sides(glass) == is_right


@pytest.mark.parametrize(("controller", "offset"), GLASSES)
def test_an_sh1106s_driver_draws_on_any_controller_and_follows_changes(controller, offset):
    chip = model.Panel(controller, offset)
    show(chip, ON_TRIAL, "sh1106", 2, screens.FIRST)
    assert show(chip, Panel, "sh1106", offset, screens.FIRST, screens.DONE) == glass_showing(screens.DONE)


def test_the_model_reads_two_bits_of_the_addressing_mode():
    chip = model.Panel("ssd1309")
    chip.take_commands(b"\xaf\xa1\xc8\x20\x10")
    chip.take_pixels(bytes(range(256)) * 4)
    assert chip.glass() == bytes(range(256)) * 4


def test_spi_is_no_faster_than_an_sh1106_allows(monkeypatch):
    opened = []
    monkeypatch.setattr(bus, "spi", lambda **options: opened.append(options))
    pins = type("Pins", (), {"output": lambda *_: None})()
    bus.Bus(pins, SHIPPED._replace(driver="sh1106", bus=SPI(0, 24))).connect()
    assert opened[0]["bus_speed_hz"] == 4_000_000
