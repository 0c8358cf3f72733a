"""The wires to the panel, through luma's serial interfaces."""

import errno
import time
from enum import Enum, auto
from typing import Any

from luma.core.error import DeviceNotFoundError, Error
from luma.core.interface.serial import i2c, spi

from sandless.hardware.pins import Output, Pins
from sandless.wiring import I2C, SPI, DisplayWiring

# A loose wire raises luma's own error in a command, but the system's in pixel data.
BusError = (Error, OSError)

# In seconds. The controllers ask for microseconds, but some modules miss a reset that is shorter than this.
RESET_PULSE, RESET_RECOVERY = 0.1, 0.15
NO_OPERATION = 0xE3
SPI_HERTZ = 4_000_000  # an SH1106's limit. Panels are often mislabelled, so it holds for all


class Answer(Enum):
    PANEL = auto()
    NOTHING = auto()
    BUSY = auto()  # a kernel driver holds the address, so nothing was sent


def probe(port: int, address: int) -> Answer:
    """Finds what is at an I2C address, without disturbing a panel's picture."""
    try:
        serial = i2c(port=port, address=address)
        try:
            serial.command(NO_OPERATION)
        finally:
            serial.cleanup()
    except BusError as error:
        return Answer.BUSY if isinstance(error, OSError) and error.errno == errno.EBUSY else Answer.NOTHING
    return Answer.PANEL


class _DcPin:
    """As much of RPi.GPIO as luma needs, since the real one fails on a Pi 5."""

    LOW, HIGH, OUT = False, True, None

    def __init__(self, output: Output) -> None:
        self._output = output

    def setup(self, _pin: int, _direction: None) -> None:
        pass

    def output(self, _pin: int, level: bool) -> None:
        self._output.hold(level)


class Bus:
    """Claims its pins at once, but opens the bus only in `connect`, which may be tried again and again."""

    def __init__(self, pins: Pins, wiring: DisplayWiring) -> None:
        self._wiring = bus = wiring.bus
        self._dc = None if isinstance(bus, I2C) else _DcPin(pins.output(bus.dc_pin))
        self._reset = None if wiring.reset_pin is None else pins.output(wiring.reset_pin, active_high=False)
        self._serial: Any = None

    def connect(self) -> None:
        if self._reset:
            for held, seconds in ((True, RESET_PULSE), (False, RESET_RECOVERY)):
                self._reset.hold(held)
                time.sleep(seconds)
        if isinstance(bus := self._wiring, I2C):
            self._open_i2c(bus)
        else:
            self._serial = self._serial or self._open_spi(bus)

    def answers(self) -> bool:
        """Whether there is a panel. SPI acknowledges nothing, so there it is enough that the bus opens."""
        try:
            self.connect()
            self.command(NO_OPERATION)
        except BusError:
            return False
        return True

    def command(self, *codes: int) -> None:
        self._serial.command(*codes)

    def data(self, pixels: bytes) -> None:
        self._serial.data(list(pixels))

    def _open_i2c(self, bus: I2C) -> None:
        """Opens the first address that answers, since another panel may have been plugged in."""
        answering = (address for address in bus.addresses if probe(bus.port, address) is Answer.PANEL)
        serial = i2c(port=bus.port, address=next(answering, bus.addresses[0]))
        if self._serial:
            self._serial.cleanup()
        self._serial = serial

    def _open_spi(self, bus: SPI) -> Any:
        try:
            # luma only tests the number for truth, and so would take pin 0 for none.
            return spi(
                gpio=self._dc, device=bus.chip_select, bus_speed_hz=SPI_HERTZ, gpio_DC=True, gpio_RST=None
            )
        except ImportError:
            raise DeviceNotFoundError("SPI needs the spidev package") from None
