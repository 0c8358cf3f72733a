"""The header's pins, through gpiozero's pin layer.

gpiozero's devices are not used: a Button wakes a thread ten times a second, and an output device lets
its pin float at exit. An output claimed here goes straight to its level, and stays at its last.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from sandless.backend import MINUTE, SECOND, Fault
from sandless.hardware.pins.chip import find_chip
from sandless.hardware.pins.lgpio_pulses import LgpioPulses
from sandless.hardware.pins.libraries import factory_class, load_lgpio
from sandless.hardware.pins.thread_pulses import ThreadOutput
from sandless.wiring import Wiring, pin_name

STOP_THE_SERVICE = "sudo systemctl stop sandless"
LAST_PULLED_UP = 8  # from power-on. The higher pins are pulled down


class Busy(Fault):
    """Something else holds a pin."""

    def __init__(self, pin: str) -> None:
        self.pin = pin
        super().__init__(
            f"{pin} is busy. If the box's service has it: {STOP_THE_SERVICE}. Otherwise stop "
            "the program or the config.txt overlay that holds it, or choose another pin."
        )


class Switch:
    """An input that is pulled up and closes to ground, or, if active high, the other way round."""

    def __init__(self, pin: Any, active_high: bool) -> None:
        self._pin, self._active_high = pin, active_high
        pin.input_with_pull("down" if active_high else "up")

    @property
    def closed(self) -> bool:
        return bool(self._pin.state) == self._active_high

    def watch(self, on_edge: Callable[[bool, int], None]) -> None:
        """Calls `on_edge` with whether it closed, and when. One thread runs them all, so be brief."""

        def changed(ticks: float, level: int) -> None:
            now, stamp = time.monotonic_ns(), round(ticks * SECOND)
            on_edge(bool(level) == self._active_high, stamp if now - MINUTE < stamp <= now else now)

        self._pin.when_changed = self._changed = changed  # gpiozero holds it only weakly


class Output(Protocol):
    def hold(self, on: bool) -> None: ...


class PulsedOutput(Output, Protocol):
    def pulse(self, hertz: int, share_on: float) -> None: ...


class _Driven:
    def __init__(self, pin: Any, active_high: bool) -> None:
        self._pin, self._active_high = pin, active_high
        pin.output_with_state(not active_high)

    def hold(self, on: bool) -> None:
        self._pin.state = on == self._active_high


class _LetGoWhenOff:
    """An output that floats when off: a drain, or a part whose off level is left to its own resistor."""

    def __init__(self, pin: Any, active_high: bool) -> None:
        self._pin, self._active_high = pin, active_high
        self.hold(False)

    def hold(self, on: bool) -> None:
        if on:
            self._pin.output_with_state(self._active_high)
        else:
            self._pin.input_with_pull("floating")


class _NeverDriven:
    def hold(self, on: bool) -> None:
        pass


class Pins:
    """Claims pins. Every output begins switched off, and a drain let go."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._chip = find_chip(wiring.chip)
        self.pulses: LgpioPulses | None = None  # once a pin needs them
        factory = factory_class()
        try:
            self._factory = factory(self._chip)
        except factory.errors as error:
            cure = "Add this user to the group gpio and log in again."
            raise Fault(f"/dev/gpiochip{self._chip} cannot be opened: {error}. {cure}") from None

    def name(self, number: int) -> str:
        part = self._wiring.parts.get(number)
        return f"{pin_name(number)} for {part}" if part else pin_name(number)

    def switch(self, number: int, active_high: bool = False) -> Switch:
        with self._claiming(number, *self._factory.errors):
            return Switch(self._factory.pin(number), active_high)

    def output(self, number: int, active_high: bool = True) -> Output:
        if number in self._wiring.disputed:
            return _NeverDriven()
        kind = _LetGoWhenOff if number in self._wiring.doubtful else _Driven  # its off level may be a guess
        with self._claiming(number, *self._factory.errors):
            return kind(self._factory.pin(number), active_high)

    def pulsed_output(self, number: int, active_high: bool) -> PulsedOutput:
        """An output that can pulse. Only this loads lgpio, whose thread then wakes 50 times a second."""
        if number in self._wiring.disputed | self._wiring.doubtful or (lgpio := load_lgpio()) is None:
            return ThreadOutput(self.output(number, active_high).hold)
        with self._claiming(number, lgpio.error):
            self.pulses = self.pulses or LgpioPulses(lgpio, self._chip)
            return self.pulses.claim(number, active_high)

    def drain(self, number: int) -> Output:
        """A pin that pulls to ground when on and lets go when off, so that two can safely be joined."""
        with self._claiming(number, *self._factory.errors):
            return _LetGoWhenOff(self._factory.pin(number), active_high=False)

    def release(self, number: int) -> None:
        """Leaves a pin as it is at power-on, and free to be claimed afresh. It must not be watched."""
        if number in self._wiring.disputed:  # it was never driven, and a button may have it
            return
        if self.pulses:
            self.pulses.release(number)
        with self._claiming(number, *self._factory.errors):
            pin = self._factory.pin(number)
            pin.input_with_pull("up" if number <= LAST_PULLED_UP else "down")
            pin.release()

    @contextmanager
    def _claiming(self, number: int, *errors: type[Exception]) -> Iterator[None]:
        from gpiozero import GPIOZeroError  # slow to import, and needless where there is no chip

        try:
            yield
        except (GPIOZeroError, *errors) as error:
            if "busy" in str(error):
                raise Busy(self.name(number)) from None
            raise Fault(f"{self.name(number)} cannot be used: {error}. Check it, and gpio_chip.") from None
