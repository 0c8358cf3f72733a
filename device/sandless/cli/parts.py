"""The commands and listings that concern the parts. Hardware is imported late, so the rest work anywhere."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from sandless.assembly import load_settings
from sandless.backend import Fault
from sandless.cli.arguments import state_folder
from sandless.cli.startup import sound_settings
from sandless.screens.picture import message
from sandless.wiring import I2C, SPI, BuzzerWiring, Wiring


def doctor(options: Namespace) -> None:
    from sandless.doctor import examine

    examine(sound_settings(options).wiring, state_folder(options))


def silence(options: Namespace) -> None:
    from sandless.hardware import failsafe

    settings = load_settings(options.config, state_folder(options))
    failsafe.silence(settings.wiring, broken=bool(settings.mistakes))


def show_on_oled(wiring: Wiring, title: str, text: str) -> None:
    """The box has no other screen."""
    from sandless.hardware.failsafe import leave_message

    with suppress(Fault):
        leave_message(wiring, message(title, text).pixels)


def boot_line(buzzer: BuzzerWiring) -> str:
    """Has the firmware drive the buzzer's pin to its silent level from power-on."""
    return f"gpio={buzzer.pin}=op,{'dl' if buzzer.active_high else 'dh'}"


def listing(wiring: Wiring) -> dict[str, list[str]]:
    """For `sandless check`: lines under their titles."""
    return {
        "pins (BCM numbers)": [f"{pin:2}  {part}" for pin, part in wiring.parts.items()],
        "parts": list(_parts(wiring)),
    }


def _parts(wiring: Wiring) -> Iterator[str]:
    buzzer, display = wiring.buzzer, wiring.display
    yield f"buzzer: {'passive' if buzzer.passive else 'active'}, sounds when {_level(buzzer.active_high)}"
    mounting = ", upside down" if display.upside_down else ""
    yield f"display: {display.driver} on {_bus(display.bus)}{mounting}"
    yield f"picture: column offset {display.column_offset}, contrast {display.contrast}"
    yield f"keypad: {'fitted' if wiring.keypad else 'none'}"
    yield f"led: {f'lit when {_level(wiring.led.active_high)}' if wiring.led else 'none'}"


def _bus(bus: I2C | SPI) -> str:
    if isinstance(bus, I2C):
        return f"I2C port {bus.port} at 0x{bus.address:02X}"
    return f"SPI, CE{bus.chip_select}"


def _level(high: bool) -> str:
    return "high" if high else "low"
