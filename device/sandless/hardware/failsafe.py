"""What is done to the parts when there is no game: the settings are broken, or the daemon has died."""

from contextlib import suppress

from sandless.backend import Frame
from sandless.hardware.oled.bus import Bus, BusError
from sandless.hardware.oled.panel import Panel
from sandless.hardware.pins import Pins
from sandless.wiring import Wiring


def leave_message(wiring: Wiring, pixels: bytes) -> None:
    """Put a picture on the OLED that outlasts the program."""
    with suppress(*BusError):
        Panel(Bus(Pins(wiring), wiring.display), wiring.display).show(Frame(pixels))


def silence(wiring: Wiring) -> None:
    """Leaves the buzzer's pin as `run` does between notes. If another part has that pin too, lets it go."""
    pins, buzzer = Pins(wiring), wiring.buzzer
    if buzzer.pin in wiring.disputed and buzzer.pin in wiring.parts:  # a bus's pin is in no part
        pins.drain(buzzer.pin)
    else:
        pins.output(buzzer.pin, buzzer.active_high)
