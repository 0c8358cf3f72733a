"""The parts, and which pin each one is on."""

from collections import Counter
from typing import cast

from sandless.backend import Button
from sandless.files.mistakes import Where
from sandless.gamekit.settings import Choice, Entry, OrWord, Setting, Several, Values, YesNo, whole
from sandless.wiring import (
    I2C,
    SPI,
    SPI_PINS,
    BuzzerWiring,
    DisplayWiring,
    KeypadWiring,
    LedWiring,
    Wiring,
    pin_name,
    usual_column_offset,
)

AUTO = "auto"
PIN = whole(0, 27, "a BCM pin number")
FOUR_PINS = Several(PIN, 4, 4, "four BCM pin numbers")
ADDRESS = OrWord(
    whole(0x3C, 0x3D),
    {AUTO: None, "3c": 0x3C, "3d": 0x3D},  # i2cdetect prints them with no 0x
    "auto, 0x3C or 0x3D (0x3C for a panel marked 0x78)",
)
FITTED = OrWord(YesNo(), {"none": False})
LED_COLOURS = ("red", "green", "blue")

PARTS = (
    *(Setting(f"buttons.{button.value}", PIN, "Its pin") for button in Button),
    Setting("buttons.active_high", YesNo(), "Whether a pressed button reads high"),
    Setting("buzzer.pin", PIN, "Its pin"),
    Setting("buzzer.kind", Choice(("passive", "active")), "A passive one plays tunes"),
    Setting("buzzer.active_high", YesNo(), "Whether it sounds while its pin is high"),
    Setting("display.driver", Choice(("ssd1306", "ssd1309", "sh1106")), "The panel's controller"),
    Setting("display.bus", Choice(("i2c", "spi")), "How it is wired"),
    Setting("display.address", ADDRESS, "Its address on I2C"),
    Setting("display.i2c_port", whole(0, 99), "The N of /dev/i2c-N"),
    Setting("display.chip_select", whole(0, 1), "CE0 or CE1, on SPI"),
    Setting("display.dc_pin", PIN, "Its DC pin, on SPI"),
    Setting("display.reset_pin", OrWord(PIN, {AUTO: AUTO, "none": None}), "Its reset pin"),
    Setting("display.column_offset", OrWord(whole(0, 4), {AUTO: AUTO}), "Where its glass begins"),
    Setting("display.upside_down", YesNo(), "How it is mounted"),
    Setting("display.contrast", whole(0, 255), "How bright it is"),
    Setting("keypad.fitted", FITTED, "Whether there is one"),
    Setting("keypad.rows", FOUR_PINS, "Top to bottom"),
    Setting("keypad.columns", FOUR_PINS, "Left to right"),
    Setting("led.fitted", FITTED, "Whether there is one"),
    *(Setting(f"led.{colour}", PIN, "Its pin") for colour in LED_COLOURS),
    Setting("led.active_high", YesNo(), "True for a common cathode"),
    Setting("gpio_chip", OrWord(whole(0, 999), {AUTO: None}), "The N of /dev/gpiochipN"),
)

I2C_PINS = {0: (0, 1), 1: (2, 3)}  # by port; an overlay may put any other port anywhere
USUAL_RESET_PIN = 25


class _Pins:
    """Who has which pin."""

    def __init__(self, root: Values) -> None:
        self._findings = root.findings
        self.owners: dict[int, tuple[str, Where | None]] = {}
        self.named = Counter[int]()  # with the pins whose clashes are not the owner's to mend
        self.for_bus: dict[int, str] = {}

    @property
    def disputed(self) -> frozenset[int]:
        return frozenset(pin for pin, times in self.named.items() if times > 1 or pin in self.for_bus)

    def take(self, section: Values, key: str, *pins: int) -> None:
        self.named.update(pins)
        if key in section.refused:  # these are the shipped pins, which the owner is moving away from
            return
        entry = section.entries[key]
        name, here = section.name(key), entry.where if entry.own else None
        for pin in pins:
            if pin in self.for_bus:
                why = f"{name} is {pin_name(pin)}, which the display's {self.for_bus[pin]} bus needs."
                self._findings.refuse(entry.where, f"{why} Choose another pin.")
            elif pin in self.owners:
                other, there = self.owners[pin]
                users = f"in {name}" if other == name else f"by {other} and by {name}"
                why = f"{pin_name(pin)} is used twice, {users}."
                self._findings.refuse(here or there or entry.where, f"{why} Give each its own pin.")
            else:
                self.owners[pin] = name, here

    def read(self, section: Values, key: str) -> int:
        pin: int = section.get(key)
        self.take(section, key, pin)
        return pin


def read_wiring(root: Values) -> Wiring:
    """The wiring, playable even with mistakes: each button has a pin, and the other parts give way."""
    buttons, buzzer = root.section("buttons"), root.section("buzzer")
    may_be_lost = bool(root.findings.mistakes) and not buzzer.entries["active_high"].own
    pins = _Pins(root)
    display = _display(root.section("display"), pins)
    wiring = Wiring(
        chip=root.get("gpio_chip"),
        buttons=_buttons(buttons, pins),
        buttons_active_high=buttons.get("active_high"),
        buzzer=BuzzerWiring(
            pins.read(buzzer, "pin"), buzzer.get("kind") == "passive", buzzer.get("active_high")
        ),
        display=display,
        keypad=_keypad(root.section("keypad"), pins),
        led=_led(root.section("led"), pins),
        parts={pin: name for pin, (name, _) in pins.owners.items()},
        disputed=pins.disputed,
        doubtful=frozenset([buzzer.get("pin")] if may_be_lost else []),
    )
    if wiring.keypad and wiring.disputed.intersection(wiring.keypad.rows + wiring.keypad.columns):
        return wiring._replace(keypad=None)
    return wiring


def _buttons(section: Values, pins: _Pins) -> dict[Button, int]:
    """A button that has another's pin, or the bus's, goes back to its shipped one."""
    named = {button: pins.read(section, button.value) for button in Button}
    shipped = {button: cast(Entry, section.entries[button.value]).shipped for button in Button}
    taken = [*named.values(), *pins.for_bus]
    chosen = {button: pin if taken.count(pin) == 1 else shipped[button] for button, pin in named.items()}
    if len(set(chosen.values())) < len(Button):
        chosen = shipped
    pins.named.update(set(chosen.values()) - set(named.values()))
    return chosen


def _display(section: Values, pins: _Pins) -> DisplayWiring:
    bus: I2C | SPI
    if section.get("bus") == "spi":
        pins.for_bus = dict.fromkeys(SPI_PINS, "SPI")
        bus = SPI(section.get("chip_select"), pins.read(section, "dc_pin"))
    else:
        bus = I2C(section.get("i2c_port"), section.get("address"))
        pins.for_bus = dict.fromkeys(I2C_PINS.get(bus.port, ()), "I2C")
    driver, reset_pin, offset = map(section.get, ("driver", "reset_pin", "column_offset"))
    if reset_pin == AUTO:
        reset_pin = USUAL_RESET_PIN if isinstance(bus, SPI) else None
    if reset_pin is not None:
        pins.take(section, "reset_pin", reset_pin)
    if offset == AUTO:
        offset = usual_column_offset(driver)
    return DisplayWiring(driver, bus, reset_pin, offset, section.get("upside_down"), section.get("contrast"))


def _is_fitted(section: Values) -> bool:
    """A part is fitted once the owner's file gives it a section, unless that says otherwise."""
    said = section.entries["fitted"].own or "fitted" in section.refused
    return bool(section.get("fitted")) if said else section.own


def keypad_pins(section: Values) -> KeypadWiring:
    """The keypad's pins, whether it is fitted or not."""
    return KeypadWiring(section.get("rows"), section.get("columns"))


def _keypad(section: Values, pins: _Pins) -> KeypadWiring | None:
    if not _is_fitted(section):
        return None
    for lines in ("rows", "columns"):
        pins.take(section, lines, *section.get(lines))
    return keypad_pins(section)


def led_pins(section: Values) -> LedWiring:
    """The LED's pins, whether it is fitted or not."""
    return LedWiring(tuple(map(section.get, LED_COLOURS)), section.get("active_high"))


def _led(section: Values, pins: _Pins) -> LedWiring | None:
    if not _is_fitted(section):
        return None
    for colour in LED_COLOURS:
        pins.read(section, colour)
    return led_pins(section)
