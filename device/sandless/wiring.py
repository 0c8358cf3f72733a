"""The parts of a box, and which pin each one is on."""

from typing import NamedTuple

from sandless.backend import Button


class BuzzerWiring(NamedTuple):
    pin: int
    passive: bool
    active_high: bool


class I2C(NamedTuple):
    port: int
    address: int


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
