"""Commands and listings about the Pi and its parts. Hardware is imported late, so the rest work anywhere."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from sandless.assembly import load_settings
from sandless.backend import Fault
from sandless.cli.arguments import state_folder
from sandless.cli.startup import sound_files
from sandless.files.state_files import LEARNT
from sandless.screens.picture import message
from sandless.settings.rules import Settings
from sandless.settings.wiring import keypad_pins
from sandless.wiring import I2C, I2C_HERTZ, SPI, Wiring, pin_name

if TYPE_CHECKING:
    from sandless.hardware.pi import Pi

# Set in the environment, or a stuck button would start one self-test after another.
JUST_TESTED = "SANDLESS_JUST_TESTED"


def doctor(options: Namespace) -> None:
    from sandless.doctor import examine

    examine(sound_files(options).settings.wiring, state_folder(options))


def silence(options: Namespace) -> None:
    from sandless.hardware import failsafe

    failsafe.silence(load_settings(options.config, state_folder(options)).wiring)


def card(options: Namespace) -> None:
    from sandless.card import prepare  # kept out of the box's start-up

    print(prepare(options.folder, options.country, options.machine))


def held_at_power_on(pi: "Pi") -> bool:
    return JUST_TESTED not in os.environ and bool(pi.buttons.held_steadily())


def self_test(pi: "Pi", settings: Settings, options: Namespace) -> None:
    from sandless.doctor.self_test import SelfTest

    folder, keypad = state_folder(options), keypad_pins(settings.values.section("keypad"))
    test = SelfTest(pi, settings.wiring)
    test.learn(folder / LEARNT, lambda: load_settings(options.config, folder).wiring, keypad)


def start_again() -> NoReturn:
    """Frees every pin and reads what was learnt, as the same process, so that systemd sees no stop."""
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {**os.environ, JUST_TESTED: "1"})


def show_on_oled(wiring: Wiring, title: str, text: str) -> None:
    """Leaves a message on the OLED, since the box has no other screen."""
    from sandless.hardware.failsafe import leave_message

    with suppress(Fault):
        leave_message(wiring, message(title, text).pixels)


def boot_config(wiring: Wiring) -> str:
    """Every line that config.txt needs. Only the panel's own bus is switched on, since a bus takes pins."""
    on_spi = isinstance(wiring.display.bus, SPI)
    bus = ["dtparam=spi=on"] if on_spi else ["dtparam=i2c_arm=on", f"dtparam=i2c_arm_baudrate={I2C_HERTZ}"]
    silent = "dl" if wiring.buzzer.active_high else "dh"  # the firmware drives the pin so from power-on
    return "\n".join([*bus, f"gpio={wiring.buzzer.pin}=op,{silent}"])


def listing(wiring: Wiring) -> dict[str, list[str]]:
    """For `sandless check`: lines under their titles."""
    return {
        "pins": [f"{pin_name(pin):25}{part}" for pin, part in wiring.parts.items()],
        "parts": list(_parts(wiring)),
    }


def _parts(wiring: Wiring) -> Iterator[str]:
    buzzer, display = wiring.buzzer, wiring.display
    yield f"buttons: pressed when {_level(wiring.buttons_active_high)}"
    yield f"buzzer: {'passive' if buzzer.passive else 'active'}, sounds when {_level(buzzer.active_high)}"
    mounting = ", upside down" if display.upside_down else ""
    yield f"display: {display.driver} on {_bus(display.bus)}{mounting}"
    yield f"picture: column offset {display.column_offset}, contrast {display.contrast}"
    yield f"keypad: {'fitted' if wiring.keypad else 'none'}"
    yield f"led: {f'lit when {_level(wiring.led.active_high)}' if wiring.led else 'none'}"


def _bus(bus: I2C | SPI) -> str:
    if isinstance(bus, I2C):
        return f"I2C port {bus.port} at {' or '.join(f'0x{address:02X}' for address in bus.addresses)}"
    return f"SPI, CE{bus.chip_select}"


def _level(high: bool) -> str:
    return "high" if high else "low"
