"""Tones and mixed colours, timed by lgpio's thread.

That thread keeps a record for each pin that pulses. When it drops the newest, it overlooks the others for
20 ms, then asks to sleep for less than no time, and now and then spins on the refusal for ever. So a pin
that is done keeps its record, at a steady level, until all are done. Then they stop, the oldest first.
"""

import time
from typing import Any, NamedTuple

from sandless.backend import SECOND, Fault

RESTING_HERTZ = 200  # a new tone waits for the end of such a cycle
CHECK_INTERVAL = SECOND // 2
HUNG_AFTER = 3  # checks, and not time, so that a program that was suspended is not taken for hung


class LgpioPulses:
    def __init__(self, lgpio: Any, chip: int) -> None:
        self._lgpio = lgpio
        self._handle = lgpio.gpiochip_open(chip)
        self._records: dict[int, bool | None] = {}  # oldest first, each with its level if it is resting
        self._claimed: set[int] = set()
        self._room_when_empty = 0
        self._checks = 0
        self.due: int | None = None  # when to `check`

    def claim(self, number: int, active_high: bool) -> "LgpioOutput":
        self._lgpio.gpio_claim_output(self._handle, number, int(not active_high))
        self._claimed.add(number)
        return LgpioOutput(self, number, active_high)

    def release(self, number: int) -> None:
        """Frees the pin, if it was claimed here. No pin may be pulsing."""
        if number in self._claimed:
            self._claimed.remove(number)
            self._lgpio.gpio_free(self._handle, number)

    def pulse(self, number: int, hertz: int, share_high: float) -> None:
        if self._queues_are_empty():
            self._checks, self.due = 0, time.monotonic_ns() + CHECK_INTERVAL
        room = self._lgpio.tx_pwm(self._handle, number, hertz, 100 * share_high)
        if number not in self._records:  # a new record is not queued, so queue something for `check` to miss
            self._room_when_empty = room
            self._lgpio.tx_pwm(self._handle, number, hertz, 100 * share_high)
        self._records[number] = None

    def hold(self, number: int, high: bool) -> None:
        if number not in self._records:
            self._lgpio.gpio_write(self._handle, number, int(high))
        elif any(level is None for other, level in self._records.items() if other != number):
            self.pulse(number, RESTING_HERTZ, high)
            self._records[number] = high
        else:
            records, self._records, self.due = self._records | {number: high}, {}, None
            for each, level in records.items():
                self._lgpio.tx_pwm(self._handle, each, 0, 0)
                self._lgpio.gpio_write(self._handle, each, int(bool(level)))

    def check(self) -> None:
        """Raises a Fault if lgpio's thread has hung. Otherwise a change is queued for one cycle at most."""
        if self._queues_are_empty():
            self.due = None
            return
        self._checks += 1
        self.due = time.monotonic_ns() + CHECK_INTERVAL
        if self._checks >= HUNG_AFTER:
            raise Fault("lgpio's pulses have hung, and only a restart brings them back.")

    def _queues_are_empty(self) -> bool:
        rooms = (self._lgpio.tx_room(self._handle, number, self._lgpio.TX_PWM) for number in self._records)
        return all(room >= self._room_when_empty for room in rooms)


class LgpioOutput(NamedTuple):
    pulses: LgpioPulses
    number: int
    active_high: bool

    def hold(self, on: bool) -> None:
        self.pulses.hold(self.number, on == self.active_high)

    def pulse(self, hertz: int, share_on: float) -> None:
        self.pulses.pulse(self.number, hertz, share_on if self.active_high else 1 - share_on)
