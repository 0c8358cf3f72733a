"""gpiozero's own factory, for where gpiod cannot be installed. Import it only once lgpio has been loaded."""

from contextlib import suppress
from typing import Any

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from gpiozero.pins.local import LocalPiPin


class LgpioFactory(LGPIOFactory):  # type: ignore[misc]
    errors = (lgpio.error,)

    def __init__(self, chip: int) -> None:
        super().__init__(chip)
        self.pin_class = LgpioPin


class LgpioPin(LGPIOPin):  # type: ignore[misc]
    """A pin that goes straight to its level. gpiozero's floats and goes low first, sounding a buzzer."""

    def __init__(self, factory: LgpioFactory, info: Any) -> None:
        LocalPiPin.__init__(self, factory, info)  # which, unlike LGPIOPin, claims nothing
        self._pwm = self._bounce = self._callback = None
        self._edges = lgpio.BOTH_EDGES

    def output_with_state(self, state: bool) -> None:
        lgpio.gpio_claim_output(self.factory._handle, self._number, int(state))
        self.state = state  # a claim leaves an output that is already ours as it was

    def input_with_pull(self, pull: str) -> None:
        flags = {"up": lgpio.SET_PULL_UP, "down": lgpio.SET_PULL_DOWN, "floating": lgpio.SET_PULL_NONE}
        with suppress(lgpio.error):  # it may not be ours yet
            lgpio.gpio_free(self.factory._handle, self._number)  # or an input would keep its old pull
        lgpio.gpio_claim_input(self.factory._handle, self._number, flags[pull])

    def release(self) -> None:
        lgpio.gpio_free(self.factory._handle, self._number)
