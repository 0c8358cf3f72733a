"""What is done to the parts when there is no game: the settings are broken, or the daemon has died."""

from contextlib import suppress

from sandless.backend import Frame
from sandless.hardware.oled.bus import Bus, BusError
from sandless.hardware.oled.panel import Panel
from sandless.hardware.pins import Pins
from sandless.wiring import SPI, Wiring


def leave_message(wiring: Wiring, pixels: bytes) -> None:
    """Put a picture on the OLED that outlasts the program, if the panel can safely be reached."""
    display = wiring.display
    if isinstance(display.bus, SPI) and _is_shared(display.bus.dc_pin, wiring):
        return
    if _is_shared(display.reset_pin, wiring):
        display = display._replace(reset_pin=None)
    with suppress(*BusError):
        Panel(Bus(Pins(wiring), display), display).show(Frame(pixels))


def silence(wiring: Wiring, broken: bool) -> None:
    """In broken settings, active high may be only the default. Then it is left to the buzzer's resistor."""
    buzzer = wiring.buzzer
    if broken and (buzzer.active_high or _is_shared(buzzer.pin, wiring)):
        Pins(wiring).drain(buzzer.pin)
    else:
        Pins(wiring).output(buzzer.pin, buzzer.active_high)


def _is_shared(pin: int | None, wiring: Wiring) -> bool:
    """Broken settings may give two parts one pin. Driving it could sound the buzzer, or short a button."""
    display, keypad, led = wiring.display, wiring.keypad, wiring.led
    named = [
        *wiring.buttons.values(),
        wiring.buzzer.pin,
        display.reset_pin,
        *([display.bus.dc_pin] if isinstance(display.bus, SPI) else []),
        *((*keypad.rows, *keypad.columns) if keypad else []),
        *(led.pins if led else []),
    ]
    return named.count(pin) > 1
