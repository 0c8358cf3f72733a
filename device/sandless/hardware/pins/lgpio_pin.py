"""gpiozero's lgpio pin, less its two blips. Import it only once lgpio has been loaded."""

import lgpio
from gpiozero.pins.lgpio import LGPIOPin


class GlitchFreePin(LGPIOPin):  # type: ignore[misc]
    """gpiozero goes low on its way to any level or any pulses, and that clicks an active-low buzzer."""

    def output_with_state(self, state: bool) -> None:
        lgpio.gpio_claim_output(self.factory._handle, self._number, int(state))

    def pulse(self, hertz: int, share_high: float) -> None:
        self._pwm = hertz, round(100 * share_high)
        lgpio.tx_pwm(self.factory._handle, self._number, *self._pwm)
