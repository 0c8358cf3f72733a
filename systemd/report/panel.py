"""The panel, on either bus, through the kernel alone."""

import fcntl
import json
import os
import struct
import time
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple, Self

from . import gpio, picture
from .system import ROOT

NOTE = ROOT / "var/lib/sandless/panel.json"  # which the box leaves as it starts
LARGEST_NOTE = 1000  # bytes

COMMANDS, PIXELS = 0x00, 0x40  # on I2C, a message's first byte
NO_OPERATION, DISPLAY_ON, PAGE = 0xE3, 0xAF, 0xB0
# All three controllers take this: the charge pump on, written page by page, and neither way flipped.
SET_UP = bytes([0x8D, 0x14, 0x20, 0x02, 0xA1, 0xC8, 0xA6, 0x81, 0x7F])
SH1106_COLUMNS = 132  # on the others the last four wrap round, on to the picture's dark margin
RESET_PULSE, RESET_RECOVERY = 0.1, 0.15  # seconds
SPI_HERTZ = 4_000_000

# From the kernel's i2c-dev.h and spidev.h.
I2C_TRANSFER, SET_SPI_SPEED = 0x0707, 0x40046B04

Message = tuple[int, bytes]  # COMMANDS or PIXELS, and which


class Panel(NamedTuple):
    """How it is wired and mounted. With no note from the box, it is taken to be as shipped."""

    i2c_port: int | None = 1  # none on SPI
    address: int | None = None  # none looks at both
    chip_select: int = 0
    dc_pin: int | None = None
    reset_pin: int | None = None
    column_offset: int = 0
    upside_down: bool = False

    @classmethod
    def noted(cls) -> Self:
        """The service's user writes the note, so root follows no link there, and takes only small numbers."""
        with suppress(OSError, ValueError, TypeError, RecursionError):
            with open(os.open(NOTE, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                panel = cls(**json.loads(file.read(LARGEST_NOTE)))
            if all(each is None or (isinstance(each, int) and 0 <= each < 128) for each in panel):
                return panel
        return cls()

    def answers(self) -> bool:
        """It leaves the picture alone. SPI acknowledges nothing, so a panel there never answers."""
        return self.i2c_port is not None and self._send_on_i2c([(COMMANDS, bytes([NO_OPERATION]))])

    def show(self, columns: picture.Columns) -> bool:
        """Says whether it answered."""
        messages = list(self._messages(picture.turned_over(columns) if self.upside_down else columns))
        with suppress(OSError), ExitStack() as pins:
            if self.reset_pin is not None:
                _reset(pins.enter_context(gpio.output(self.reset_pin, at_rest=1)))
            if self.i2c_port is not None:
                return self._send_on_i2c(messages)
            if self.dc_pin is not None:
                self._send_on_spi(messages, pins.enter_context(gpio.output(self.dc_pin, at_rest=0)))
        return False

    def _messages(self, columns: picture.Columns) -> Iterator[Message]:
        yield COMMANDS, SET_UP
        for page in range(picture.HEIGHT // 8):
            pixels = bytes(self.column_offset or 0) + bytes(column >> 8 * page & 0xFF for column in columns)
            yield COMMANDS, bytes([PAGE | page, 0x00, 0x10])
            yield PIXELS, pixels.ljust(SH1106_COLUMNS, b"\0")
        yield COMMANDS, bytes([DISPLAY_ON])

    def _send_on_i2c(self, messages: list[Message]) -> bool:
        for address in [self.address] if self.address else [0x3C, 0x3D]:
            with suppress(OSError), open(ROOT / f"dev/i2c-{self.i2c_port}", "r+b", buffering=0) as bus:
                for kind, content in messages:
                    data = array("B", [kind, *content])
                    heading = array("B", struct.pack("HHHP", address, 0, len(data), data.buffer_info()[0]))
                    fcntl.ioctl(bus, I2C_TRANSFER, struct.pack("PI0P", heading.buffer_info()[0], 1))
                return True
        return False

    def _send_on_spi(self, messages: list[Message], drive_dc: gpio.Drive) -> None:
        with open(ROOT / f"dev/spidev0.{self.chip_select}", "r+b", buffering=0) as bus:
            fcntl.ioctl(bus, SET_SPI_SPEED, struct.pack("I", SPI_HERTZ))
            for kind, content in messages:
                drive_dc(kind == PIXELS)
                bus.write(content)


def _reset(drive: gpio.Drive) -> None:
    for level, seconds in ((0, RESET_PULSE), (1, RESET_RECOVERY)):
        drive(level)
        time.sleep(seconds)
