"""The header's pins that nothing uses, where the self-test listens for a button on the wrong one."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Self

from sandless.backend import MILLISECOND, Fault
from sandless.hardware.pins import Pins, Switch, peripherals
from sandless.wiring import HEADER_PINS, SPI, SPI_PINS, Wiring

ALWAYS_BUSES = (0, 1, 2, 3)  # a HAT's memory, and I2C
SERIAL_PINS = (14, 15)  # the firmware may give them to the serial port, with no word in the device tree
POLL_INTERVAL = 10 * MILLISECOND


def spare_pins(wiring: Wiring) -> set[int]:
    """Those of no part, bus or peripheral. Another program may still hold one."""
    used = {*ALWAYS_BUSES, *peripherals.owners(), *wiring.parts, *wiring.disputed}
    # A setting with a mistake in it leaves its part on the shipped pin, which `parts` does not list.
    used |= {*wiring.buttons.values(), wiring.buzzer.pin, wiring.display.reset_pin or 0}
    if wiring.keypad:
        used |= {*wiring.keypad.rows, *wiring.keypad.columns}
    if wiring.led:
        used |= {*wiring.led.pins}
    if isinstance(wiring.display.bus, SPI):
        used |= {*SPI_PINS, wiring.display.bus.dc_pin}
    if os.path.exists("/dev/serial0"):
        used |= {*SERIAL_PINS}
    return set(range(len(HEADER_PINS))) - used


class SparePins:
    """Claims them, as inputs only. They are polled, since lgpio can go deaf once a watched pin is freed."""

    def __init__(self, pins: Pins, wiring: Wiring) -> None:
        self._pins = pins
        self._switches: dict[int, Switch] = {}
        for number in spare_pins(wiring):
            with suppress(Fault):  # it is busy
                self._switches[number] = pins.switch(number, wiring.buttons_active_high)
        self._lent: Mapping[int, Switch] = {}
        self._closed_for: dict[int, int] = {}  # how many polls, for each pin that has ever been open
        self.due: int | None = 0  # when to `poll`

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @contextmanager
    def along_with(self, lent: Mapping[int, Switch]) -> Iterator[None]:
        """Polls these too, which stay their owner's."""
        self._lent, self.due = lent, 0
        try:
            yield
        finally:
            self._lent = {}

    def poll(self, now: int) -> list[int]:
        """The pins that have just been pressed: closed at two polls running, which no spike or bounce is.

        One that is simply held low, as by an LED that the settings do not know of, is never pressed.
        """
        if self.due is None or now < self.due:
            return []
        switches = {**self._switches, **self._lent}
        self.due = now + POLL_INTERVAL if switches else None
        for number, switch in switches.items():
            if not switch.closed:
                self._closed_for[number] = 0
            elif number in self._closed_for:
                self._closed_for[number] += 1
        return [number for number in switches if self._closed_for.get(number) == 2]

    def release(self, but: Collection[int] = ()) -> None:
        for number in self._switches.keys() - set(but):
            self._pins.release(number)
            del self._switches[number]
