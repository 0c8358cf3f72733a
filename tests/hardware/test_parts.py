"""What the settings make of the parts, and what `sandless check` says of them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandless.assembly import load_settings
from sandless.backend import Button
from sandless.cli import main

PIN = st.sampled_from([2, 4, 5, 9, 17, 18, 22, 25, 27, 99])


@pytest.fixture
def check(tmp_path, capsys):
    def check(settings, *flags):
        (config := tmp_path / "box.yaml").write_text(settings)
        assert main(["check", "--config", str(config), *flags]) == 0
        return capsys.readouterr().out

    return check


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ("", ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "gpio=18=op,dl"]),
        ("display: {bus: spi}\nbuzzer: {pin: 4, active_high: false}", ["dtparam=spi=on", "gpio=4=op,dh"]),
    ],
)
def test_the_boot_config_switches_on_only_the_panels_own_bus(check, settings, lines):
    assert check(settings, "--boot-config").splitlines() == lines


def test_every_pin_is_listed_both_ways(check):
    listing = check("keypad: true\nled: true\ndisplay: {bus: spi}").split("\n\n")[0].splitlines()[1:]
    assert len(listing) == 17
    assert all(re.fullmatch(r"  GPIO \d+ \(header pin \d+\) +[a-z_.]+", line) for line in listing)
    assert "  GPIO 17 (header pin 11)  buttons.correct" in listing


@given(st.lists(PIN, min_size=7, max_size=7))
def test_whatever_pins_clash_each_button_has_its_own_and_no_output_is_left_on_another_parts(
    tmp_path_factory, pins
):
    config = tmp_path_factory.getbasetemp() / "clash.yaml"
    config.write_text(
        "buttons: {{dispute: {}, pass: {}, correct: {}}}\nbuzzer: {{pin: {}}}\nled: {{red: {}}}\n"
        "display: {{reset_pin: {}}}\nkeypad: {{rows: [{}, 6, 13, 19]}}".format(*pins)
    )
    wiring = load_settings(config).wiring
    outputs = [wiring.buzzer.pin, *wiring.led.pins, wiring.display.reset_pin]
    driven = [pin for pin in outputs if pin not in wiring.disputed]
    driven += wiring.keypad.rows if wiring.keypad else ()
    used = [*driven, *wiring.buttons.values(), 2, 3]
    assert len(set(used)) == len(used)
    assert not set(driven) & set(pins[:3])


def test_only_the_button_that_clashes_goes_back_to_its_shipped_pin(tmp_path):
    (config := tmp_path / "box.yaml").write_text("buttons: {dispute: 5, correct: 27}")
    assert load_settings(config).wiring.buttons == {Button.DISPUTE: 5, Button.PASS: 27, Button.CORRECT: 17}


@pytest.mark.parametrize(
    ("written", "addresses"), [("auto", "0x3C or 0x3D"), ("'0x3c'", "0x3C"), ("3D", "0x3D"), ("60", "0x3C")]
)
def test_an_address_may_be_written_as_any_tool_prints_it(check, written, addresses):
    assert f"at {addresses}\n" in check(f"display: {{address: {written}}}", "--all")
