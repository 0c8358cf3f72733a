"""Finds the GPIO chip behind the 40-pin header. Its number changes between kernels; its label does not."""

import os
import struct
import sys
from pathlib import Path

from sandless.backend import Fault

LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
NOT_A_PI = "To play without a Pi, run sandless-sim."

# Opening each chip with lgpio would cost 100 ms to close it, so the kernel is asked directly.
_GET_CHIP_INFO = 0x8044B401
_CHIP_INFO = struct.Struct("32s32sI")  # name, label, lines


def find_chip(wanted: int | None) -> int:
    """The N of /dev/gpiochipN."""
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in Path("/dev").glob("gpiochip[0-9]*"))
    if not numbers:
        raise Fault(f"this machine has no GPIO chip, so it is not a Raspberry Pi. {NOT_A_PI}")
    if wanted is not None:
        if wanted not in numbers:
            raise Fault(f"there is no /dev/gpiochip{wanted}. Set gpio_chip to auto, or to one of {numbers}.")
        return wanted
    labels = {number: label_of(number) for number in numbers}
    for number, label in labels.items():
        if label in LABELS:
            return number
    if None in labels.values():
        cure = "On a Pi, add this user to the group gpio and log in again."
        raise Fault(f"there is no permission to open /dev/gpiochip*. {cure} {NOT_A_PI}")
    found = ", ".join(f"{number} is {label}" for number, label in labels.items())
    raise Fault(f"no GPIO chip is a Raspberry Pi's ({found}). If one is, set gpio_chip to it. {NOT_A_PI}")


def label_of(number: int) -> str | None:
    """The kernel's label for a chip, or None if it cannot be opened."""
    assert sys.platform != "win32"
    import fcntl  # not on Windows, where no chip is ever found

    try:
        descriptor = os.open(f"/dev/gpiochip{number}", os.O_RDWR)
        try:
            info = fcntl.ioctl(descriptor, _GET_CHIP_INFO, bytes(_CHIP_INFO.size))
        finally:
            os.close(descriptor)
    except OSError:
        return None
    label: bytes = _CHIP_INFO.unpack(info)[1]
    return label.partition(b"\0")[0].decode(errors="replace")
