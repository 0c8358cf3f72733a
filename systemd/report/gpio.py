"""The header's pins as outputs, through the kernel alone."""

import fcntl
import os
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .system import ROOT

# From the kernel's gpio.h.
GET_CHIP_INFO, GET_LINE, SET_VALUES = 0x8044B401, 0xC250B407, 0xC010B40F
OUTPUT, FIRST_LEVELS = 1 << 3, 2
# The pin, who has it, its flags, one attribute with its value and mask, how many pins, and their descriptor.
LINE_REQUEST = struct.Struct("I252x32sQI20xI4xQQ216xI24xi")
HEADER_CHIPS = (b"pinctrl-rp1", b"pinctrl-bcm2711", b"pinctrl-bcm2835")

Drive = Callable[[int], None]  # sets a pin's level


@contextmanager
def output(pin: int, at_rest: int) -> Iterator[Drive]:
    """The pin begins and ends at rest. Raises an OSError."""
    with open(_claim(pin, at_rest), "rb") as line:

        def drive(level: int) -> None:
            fcntl.ioctl(line, SET_VALUES, struct.pack("QQ", level, 1))

        try:
            yield drive
        finally:
            drive(at_rest)


def _claim(pin: int, level: int) -> int:
    for name in os.listdir(ROOT / "dev"):
        if name.startswith("gpiochip"):
            with open(ROOT / "dev" / name, "r+b", buffering=0) as chip:
                if fcntl.ioctl(chip, GET_CHIP_INFO, bytes(68))[32:64].rstrip(b"\0") in HEADER_CHIPS:
                    request = LINE_REQUEST.pack(pin, b"sandless", OUTPUT, 1, FIRST_LEVELS, level, 1, 1, 0)
                    return int(LINE_REQUEST.unpack(fcntl.ioctl(chip, GET_LINE, request))[-1])
    raise OSError("no GPIO chip is a Raspberry Pi's")
