"""The parts of a box, and which pin each one is on."""

from typing import NamedTuple

from sandless.backend import Button

I2C_HERTZ = 400_000
PANEL_ADDRESSES = (0x3C, 0x3D)
SPI_PINS = (7, 8, 9, 10, 11)

# By GPIO number, from 0.
HEADER_PINS = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13
)  # fmt: skip


def pin_name(gpio: int) -> str:
    """Always both ways: a maker who takes GPIO 17 for header pin 17 joins a button to 3.3 V."""
    return f"GPIO {gpio} (header pin {HEADER_PINS[gpio]})"


def usual_column_offset(driver: str) -> int:
    return 2 if driver == "sh1106" else 0  # its 132 columns are centred on 128 of glass


class BuzzerWiring(NamedTuple):
    pin: int
    passive: bool
    active_high: bool


class I2C(NamedTuple):
    port: int
    address: int | None  # None looks at both

    @property
    def addresses(self) -> tuple[int, ...]:
        return PANEL_ADDRESSES if self.address is None else (self.address,)


class SPI(NamedTuple):
    chip_select: int
    dc_pin: int


class DisplayWiring(NamedTuple):
    driver: str
    bus: I2C | SPI
    reset_pin: int | None
    column_offset: int
    upside_down: bool
    contrast: int


class KeypadWiring(NamedTuple):
    rows: tuple[int, ...]
    columns: tuple[int, ...]


class LedWiring(NamedTuple):
    pins: tuple[int, ...]  # red, green, blue
    active_high: bool


class Wiring(NamedTuple):
    chip: int | None  # None finds it by its label
    buttons: dict[Button, int]
    buzzer: BuzzerWiring
    display: DisplayWiring
    keypad: KeypadWiring | None
    led: LedWiring | None
    parts: dict[int, str]  # every pin that the box claims, and the setting that names it
    buttons_active_high: bool = False
    # Settings with mistakes in them are still played on, so they say what cannot be trusted.
    disputed: frozenset[int] = frozenset()  # given to two parts: to drive one could short a button
    doubtful: frozenset[int] = frozenset()  # outputs whose off level is a guess
