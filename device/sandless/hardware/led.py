"""The RGB LED."""

from sandless.backend import UNLIT, Light
from sandless.hardware.pins import Pins
from sandless.wiring import LedWiring

PULSE_HERTZ = 200  # too quick to flicker
FULL = 255


class Led:
    def __init__(self, pins: Pins, wiring: LedWiring) -> None:
        self._outputs = [pins.pulsed_output(pin, wiring.active_high) for pin in wiring.pins]
        self.pins, self.light = wiring.pins, UNLIT

    def show(self, light: Light) -> None:
        if light == self.light:
            return
        self.light = light
        for output, level in zip(self._outputs, light, strict=True):
            if level in (0, FULL):
                output.hold(level == FULL)
            else:
                output.pulse(PULSE_HERTZ, level / FULL)
