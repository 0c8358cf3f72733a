"""The parts, and which pin each one is on."""

from sandless.backend import I2C, SPI, Button, BuzzerWiring, DisplayWiring, KeypadWiring, LedWiring, Wiring
from sandless.files.mistakes import Where
from sandless.settings.schema import FLAG, Kind, choice, several, whole
from sandless.settings.section import Section

PIN = whole(0, 27, "a BCM pin number")
FOUR_PINS = several(PIN, 4, 4, "four BCM pin numbers")
ADDRESS = Kind(
    "0x3C or 0x3D (0x3C for a panel marked 0x78)",
    whole(0x3C, 0x3D).or_word({"3c": 0x3C, "3d": 0x3D}).convert,  # as i2cdetect prints them
)
FITTED = FLAG.or_word({"none": False})

I2C_PINS = {0: (0, 1), 1: (2, 3)}  # by port; an overlay may put any other port anywhere
SPI_PINS = (7, 8, 9, 10, 11)
USUAL_RESET_PIN = 25


class _Pins:
    """Who has which pin."""

    def __init__(self, root: Section) -> None:
        self._findings = root.findings
        self._owners: dict[int, tuple[str, Where | None]] = {}
        self._for_bus: dict[int, str] = {}

    @property
    def parts(self) -> dict[int, str]:
        return {pin: name for pin, (name, _) in self._owners.items()}

    def reserve(self, pins: tuple[int, ...], bus: str) -> None:
        self._for_bus |= dict.fromkeys(pins, bus)

    def take(self, section: Section, key: str, *pins: int) -> None:
        if section.was_refused(key):  # these are the shipped pins, which the owner is moving away from
            return
        name, here = section.name(key), section.where(key) if section.own(key) else None
        for pin in pins:
            if pin in self._for_bus:
                why = f"{name} is pin {pin}, which the display's {self._for_bus[pin]} bus needs."
                self._findings.refuse(section.where(key), f"{why} Choose another pin.")
            elif pin in self._owners:
                other, there = self._owners[pin]
                users = f"in {name}" if other == name else f"by {other} and by {name}"
                why = f"pin {pin} is used twice, {users}."
                self._findings.refuse(here or there or section.where(key), f"{why} Give each its own pin.")
            self._owners.setdefault(pin, (name, here))

    def read(self, section: Section, key: str) -> int:
        self.take(section, key, pin := section.get(key, PIN))
        return pin


def read_wiring(root: Section) -> Wiring:
    pins = _Pins(root)
    display = _display(root.section("display"), pins)
    buttons, buzzer = root.section("buttons"), root.section("buzzer")
    return Wiring(
        chip=root.get("gpio_chip", whole(0, 999).or_word({"auto": None})),
        buttons={button: pins.read(buttons, button.value) for button in Button},
        buzzer=BuzzerWiring(
            pin=pins.read(buzzer, "pin"),
            passive=buzzer.get("kind", choice("passive", "active")) == "passive",
            active_high=buzzer.get("active_high", FLAG),
        ),
        display=display,
        keypad=_keypad(root, pins),
        led=_led(root, pins),
        parts=pins.parts,
    )


def _display(section: Section, pins: _Pins) -> DisplayWiring:
    driver = section.get("driver", choice("ssd1306", "ssd1309", "sh1106"))
    i2c = I2C(section.get("i2c_port", whole(0, 99)), section.get("address", ADDRESS))
    spi = SPI(section.get("chip_select", whole(0, 1)), section.get("dc_pin", PIN))
    on_spi = section.get("bus", choice("i2c", "spi")) == "spi"
    if on_spi:
        pins.reserve(SPI_PINS, "SPI")
        pins.take(section, "dc_pin", spi.dc_pin)
    else:
        pins.reserve(I2C_PINS.get(i2c.port, ()), "I2C")
    words = {"auto": USUAL_RESET_PIN if on_spi else None, "none": None}
    reset_pin = section.get("reset_pin", PIN.or_word(words))
    if reset_pin is not None:
        pins.take(section, "reset_pin", reset_pin)
    usual_offset = 2 if driver == "sh1106" else 0  # its 132 columns are centred on 128 of glass
    return DisplayWiring(
        driver=driver,
        bus=spi if on_spi else i2c,
        reset_pin=reset_pin,
        column_offset=section.get("column_offset", whole(0, 4).or_word({"auto": usual_offset})),
        upside_down=section.get("upside_down", FLAG),
        contrast=section.get("contrast", whole(0, 255)),
    )


def _optional(root: Section, key: str) -> tuple[Section, bool]:
    """A part is fitted once the owner's file gives it a section, unless that says otherwise."""
    section, own = root.section(key, shorthand="fitted"), root.own(key)
    if section.own("fitted"):
        return section, section.get("fitted", FITTED)
    return section, own is not None and own.value is not None


def _keypad(root: Section, pins: _Pins) -> KeypadWiring | None:
    section, fitted = _optional(root, "keypad")
    keypad = KeypadWiring(section.get("rows", FOUR_PINS), section.get("columns", FOUR_PINS))
    if not fitted:
        return None
    pins.take(section, "rows", *keypad.rows)
    pins.take(section, "columns", *keypad.columns)
    return keypad


def _led(root: Section, pins: _Pins) -> LedWiring | None:
    section, fitted = _optional(root, "led")
    colours = {colour: section.get(colour, PIN) for colour in ("red", "green", "blue")}
    led = LedWiring(tuple(colours.values()), section.get("active_high", FLAG))
    if not fitted:
        return None
    for colour, pin in colours.items():
        pins.take(section, colour, pin)
    return led
