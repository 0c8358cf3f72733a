"""Commands and listings about the Pi and its parts. Hardware is imported late, so the rest work anywhere."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from sandless.assembly import load_settings
from sandless.backend import Fault
from sandless.cli.arguments import state_folder
from sandless.cli.startup import sound_files
from sandless.screens.picture import message
from sandless.wiring import I2C, I2C_HERTZ, SPI, Wiring, pin_name


def doctor(options: Namespace) -> None:
    from sandless.doctor import examine

    folder = state_folder(options)
    settings = load_settings(options.config, folder) if options.unattended else sound_files(options).settings
    examine(settings.wiring, folder, options.unattended)


def silence(options: Namespace) -> None:
    from sandless.hardware import failsafe

    failsafe.silence(load_settings(options.config, state_folder(options)).wiring)


def card(options: Namespace) -> None:
    from sandless.card import finding, prepare  # kept out of the box's start-up

    print(prepare(options.folder or finding.confirmed_card(), options.country, options.machine))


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
