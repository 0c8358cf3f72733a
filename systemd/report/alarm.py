"""Shows on the panel that the box has stopped, or beeps, through the kernel alone.

It knows only what config.txt says of the wiring. So it draws the right way up, and only on I2C.
"""

import fcntl
import os
import re
import struct
import time
from array import array
from contextlib import suppress
from pathlib import Path

from .system import BOOT, ROOT, read

PICTURE = Path(__file__).with_name("alarm.txt")  # drawn by tools/alarm_picture.py
ADDRESSES = (0x3C, 0x3D)
COMMANDS, PIXELS = b"\x00", b"\x40"
NO_OPERATION, DISPLAY_ON, PAGE = 0xE3, 0xAF, 0xB0
# All three controllers take this: the charge pump on, written page by page, and neither way flipped.
SET_UP = bytes([0x8D, 0x14, 0x20, 0x02, 0xA1, 0xC8, 0xA6, 0x81, 0x7F])
SH1106_COLUMNS = 132  # on the others the last four wrap round, on to the picture's blank margin

HERTZ = 2000
BEEPS = (0.6, 0.6, 0.6)  # in seconds. A box with no panel plays long, short, short
GAP = 0.3

# From the kernel's i2c-dev.h and gpio.h.
I2C_TRANSFER, GET_CHIP_INFO, GET_LINE, SET_VALUES = 0x0707, 0x8044B401, 0xC250B407, 0xC010B40F
OUTPUT, FIRST_LEVELS = 1 << 3, 2
# The pin, who has it, its flags, one attribute with its value and mask, how many pins, and their descriptor.
LINE_REQUEST = struct.Struct("I252x32sQI20xI4xQQ216xI24xi")
HEADER_CHIPS = (b"pinctrl-rp1", b"pinctrl-bcm2711", b"pinctrl-bcm2835")


def show(keep_picture: bool) -> bool:
    """Says whether a panel answered."""
    for address in ADDRESSES:
        with suppress(OSError), open(ROOT / "dev/i2c-1", "r+b", buffering=0) as bus:
            for message in [COMMANDS + bytes([NO_OPERATION])] if keep_picture else _messages():
                _send(bus.fileno(), address, message)
            return True
    return False


def _send(bus: int, address: int, message: bytes) -> None:
    data = array("B", message)
    heading = array("B", struct.pack("HHHP", address, 0, len(data), data.buffer_info()[0]))
    fcntl.ioctl(bus, I2C_TRANSFER, struct.pack("PI0P", heading.buffer_info()[0], 1))


def _messages() -> list[bytes]:
    rows, messages = PICTURE.read_text().split(), [COMMANDS + SET_UP]
    for page in range(8):
        columns = zip(*rows[8 * page : 8 * page + 8], strict=True)
        pixels = bytes(sum((each == "#") << bit for bit, each in enumerate(column)) for column in columns)
        messages += [
            COMMANDS + bytes([PAGE | page, 0x00, 0x10]),
            PIXELS + pixels.ljust(SH1106_COLUMNS, b"\0"),
        ]
    return [*messages, COMMANDS + bytes([DISPLAY_ON])]


def beep() -> None:
    """Plays a tone, which sounds either kind of buzzer, on the pin that config.txt keeps silent."""
    block = read(BOOT / "config.txt").partition("# BEGIN sandless")[2].partition("# END sandless")[0]
    if not (silent := re.search(r"^gpio=(\d+)=op,d([lh])", block, re.MULTILINE)):
        return
    off = int(silent[2] == "h")
    with suppress(OSError), open(_claim(int(silent[1]), off), "rb") as line:
        try:
            for seconds in BEEPS:
                for level in [1 - off, off] * round(HERTZ * seconds):
                    fcntl.ioctl(line, SET_VALUES, struct.pack("QQ", level, 1))
                    time.sleep(0.5 / HERTZ)
                time.sleep(GAP)
        finally:
            fcntl.ioctl(line, SET_VALUES, struct.pack("QQ", off, 1))


def _claim(pin: int, level: int) -> int:
    """Gives the descriptor of the header's pin, as an output at that level. Raises an OSError."""
    for name in os.listdir(ROOT / "dev"):
        if name.startswith("gpiochip"):
            with open(ROOT / "dev" / name, "r+b", buffering=0) as chip:
                if fcntl.ioctl(chip, GET_CHIP_INFO, bytes(68))[32:64].rstrip(b"\0") in HEADER_CHIPS:
                    request = LINE_REQUEST.pack(pin, b"sandless", OUTPUT, 1, FIRST_LEVELS, level, 1, 1, 0)
                    return int(LINE_REQUEST.unpack(fcntl.ioctl(chip, GET_LINE, request))[-1])
    raise OSError("no GPIO chip is a Raspberry Pi's")
