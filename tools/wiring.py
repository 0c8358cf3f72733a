"""Writes wiring.md's wire tables and diagrams from config/box.yaml: `python -m tools.wiring`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from sandless.settings.wiring import USUAL_RESET_PIN
from sandless.wiring import HEADER_PINS
from tools import breadboard
from tools.svg import FAINT, INK, circle, line, picture, rectangle, resistor, text

PROJECT = Path(__file__).parents[1]

HEADER = {gpio: pin for gpio, pin in enumerate(HEADER_PINS) if gpio > 1}  # 0 and 1 are kept for HATs
CARRIES = (
    {pin: f"GPIO {bcm}" for bcm, pin in HEADER.items()}
    | dict.fromkeys([1, 17], "3.3 V")
    | dict.fromkeys([2, 4], "5 V")
    | dict.fromkeys([6, 9, 14, 20, 25, 30, 34, 39], "ground")
    | dict.fromkeys([27, 28], "reserved")
)

COLOURS = {
    "OLED": "#1560bd",
    "Buttons": "#1a7f37",
    "Buzzer": "#b35400",
    "Keypad": "#7b3fb5",
    "LED": "#c2185b",
}
BUTTONS = {"Dispute": "#e53935", "Pass": "#fdd835", "Correct": "#43a047"}
LED_RESISTORS = {"red": "330 Ω", "green": "100 Ω", "blue": "100 Ω"}  # green and blue drop about 3 V

Settings = dict[str, Any]


@dataclass(frozen=True)
class Wire:
    part: str
    terminal: str
    pin: int  # on the header


def oled_on_i2c() -> list[Wire]:
    pins = {"GND": 6, "VCC": 1, "SCL": HEADER[3], "SDA": HEADER[2]}
    return [Wire("OLED", terminal, pin) for terminal, pin in pins.items()]


def oled_on_spi(box: Settings) -> list[Wire]:
    display = box["display"]
    pins = {
        "GND": 6,
        "VCC": 1,
        "CLK (SCL, SCK, D0)": HEADER[11],
        "DIN (SDA, MOSI, D1)": HEADER[10],
        "RES (RST)": HEADER[USUAL_RESET_PIN if display["reset_pin"] == "auto" else display["reset_pin"]],
        "DC": HEADER[display["dc_pin"]],
        "CS": HEADER[(8, 7)[display["chip_select"]]],
    }
    return [Wire("OLED", terminal, pin) for terminal, pin in pins.items()]


def other_parts(box: Settings) -> list[Wire]:
    rows, columns = box["keypad"]["rows"], box["keypad"]["columns"]
    return [
        *(Wire("Buttons", name, HEADER[box["buttons"][name.lower()]]) for name in BUTTONS),
        Wire("Buttons", "common", 9),
        Wire("Buzzer", "signal", HEADER[box["buzzer"]["pin"]]),
        Wire("Buzzer", "supply", 17),
        Wire("Buzzer", "emitter", 14),
        *(Wire("Keypad", f"row {n}", HEADER[bcm]) for n, bcm in enumerate(rows, 1)),
        *(Wire("Keypad", f"column {n}", HEADER[bcm]) for n, bcm in enumerate(columns, 1)),
        *(Wire("LED", colour, HEADER[box["led"][colour]]) for colour in LED_RESISTORS),
        Wire("LED", "cathode", 25),
    ]


def table(wires: list[Wire]) -> str:
    rows = [f"| {wire.part} | {wire.terminal} | {CARRIES[wire.pin]} | **{wire.pin}** |\n" for wire in wires]
    return "| Part | Wire | Carries | Header pin |\n|---|---|---|---|\n" + "".join(rows)


def header_pin(x: int, y: int, wire: Wire) -> str:
    colour = COLOURS[wire.part]
    return circle(x, y, 13, colour, colour) + text(x, y, wire.pin, fill="white")


def lead(y: int, wire: Wire, onward: str) -> str:
    """A wire from its header pin, at the left of a circuit, along the path `onward`."""
    label = text(76, y, CARRIES[wire.pin], "end", size=13)
    return line(f"M95 {y} {onward}") + header_pin(95, y, wire) + label


# The header: each wire leaves on its own row, so none cross.


def header(wires: list[Wire]) -> Iterator[str]:
    yield text(400, 24, "The Pi's header from above, with the SD card's end at the top", size=18)
    yield text(360, 56, "inner row, towards the processor", "end", FAINT)
    yield text(440, 56, "outer row, at the board's edge", "start", FAINT)
    yield rectangle(362, 72, 76, 648, "#eee")
    wired = {wire.pin: wire for wire in wires}
    if len(wired) < len(wires):
        raise ValueError("two wires share a header pin")
    for pin in range(1, 41):
        side = -1 if pin % 2 else 1
        x, y = 400 + 18 * side, 92 + 32 * ((pin - 1) // 2)
        if wire := wired.get(pin):
            colour = COLOURS[wire.part]
            yield line(f"M{x} {y} h{28 * side} m{62 * side} 0 h{50 * side}", colour, width=3)
            yield header_pin(x, y, wire)
            yield text(x + 59 * side, y, CARRIES[pin], size=13)
            yield rectangle(x + 255 * side - 115, y - 13, 230, 26, colour, colour)
            yield text(x + 255 * side, y, f"{wire.part}: {wire.terminal}", fill="white", size=15)
        else:
            yield circle(x, y, 13, "white", "#ccc") + text(x, y, pin, fill=FAINT)
            yield text(x + 59 * side, y, CARRIES[pin], fill=FAINT, size=12)
    yield text(400, 742, "Never wire the buzzer or the LED straight to these pins: each has a circuit.")
    yield text(400, 764, "The keypad and the LED are optional.")


# The circuits, each in its own frame of 440 by 340.


def buttons(wires: dict[str, Wire]) -> Iterator[str]:
    for y, (name, colour) in zip((90, 155, 220), BUTTONS.items(), strict=True):
        yield lead(y, wires[name], "H220 m50 0 H370")
        yield circle(220, y, fill="white") + circle(270, y, fill="white")
        yield line(f"M215 {y - 12} h60 m-30 0 v-10") + rectangle(231, y - 32, 28, 11, colour)
        yield text(120, y - 12, name, "start")
    yield lead(280, wires["common"], "H370 V90") + circle(370, 155) + circle(370, 220)
    yield text(220, 320, "No resistors: the Pi has its own pull-ups.", fill=FAINT)


def buzzer(wires: dict[str, Wire]) -> Iterator[str]:
    yield lead(60, wires["supply"], "H370 V150 H220 V60 M300 60 V185 L278 200")
    yield resistor(155, 60, "47 Ω") + resistor(220, 105, "1 kΩ")
    yield circle(300, 105, 27, "white") + text(300, 105, "buzzer")
    yield text(312, 72, "+", size=16) + text(312, 139, "-", size=18)
    yield line("M359 116 h22 l-11 -20 z m0 -20 h22", fill=INK)
    yield text(384, 94, "stripe", "start", size=12) + text(376, 131, "1N4148", "start", size=13)
    yield lead(210, wires["signal"], "H278 M220 210 V280")
    yield resistor(155, 210, "1 kΩ") + resistor(220, 246, "10 kΩ")
    yield lead(280, wires["emitter"], "H300 V235 L278 220")
    yield circle(288, 210, 29, "none") + line("M278 193 v34", width=4)
    yield line("M299 234 l-10 -2 l5 -7 z", fill=INK)
    yield text(308, 172, "collector", "start", size=13) + text(308, 250, "emitter", "start", size=13)
    yield text(243, 199, "base", size=13) + text(326, 210, "NPN: BC337", "start")
    for x, y in (220, 60), (300, 60), (300, 150), (220, 210), (220, 280):
        yield circle(x, y)
    yield text(220, 320, "For an active buzzer, put a wire in place of the 47 Ω.", fill=FAINT)


def keypad(wires: dict[str, Wire]) -> Iterator[str]:
    for n in range(4):
        yield lead(62 + 32 * n, wires[f"row {n + 1}"], "H385")
        yield lead(196 + 30 * n, wires[f"column {n + 1}"], f"H{250 + 45 * n} V62")
        yield text(120, 52 + 32 * n, f"row {n + 1}: tail pin {n + 1}", "start", size=12)
        yield text(120, 186 + 30 * n, f"column {n + 1}: tail pin {n + 5}", "start", size=12)
    for n, key in enumerate("123A456B789C*0#D"):
        x, y = 250 + 45 * (n % 4), 62 + 32 * (n // 4)
        yield rectangle(x - 15, y - 12, 30, 24, "#eee") + text(x, y, key)
    yield text(220, 320, "Count from the left, keys facing you and tail hanging down.", fill=FAINT)


def led(wires: dict[str, Wire]) -> Iterator[str]:
    for y, (colour, value) in zip((90, 155, 220), LED_RESISTORS.items(), strict=True):
        yield lead(y, wires[colour], "H370") + resistor(180, y, value)
        yield line(f"M280 {y - 11} v22 l20 -11 z m20 0 v22", fill=colour) + text(290, y - 23, colour)
    yield lead(280, wires["cathode"], "H370 V90") + circle(370, 155) + circle(370, 220)
    yield text(245, 268, "common cathode: the longest leg", size=13)
    yield text(220, 320, "A common anode shares the buzzer's 3.3 V pin instead.", fill=FAINT)


def circuits(wires: list[Wire]) -> Iterator[str]:
    yield text(455, 22, "A number in a circle is a pin on the header. A dot is a joint.", size=18)
    drawings = {"Buttons": buttons, "Buzzer": buzzer, "Keypad": keypad, "LED": led}
    for n, (part, draw) in enumerate(drawings.items()):
        yield f'<g transform="translate({10 + 450 * (n % 2)} {44 + 350 * (n // 2)})">'
        yield rectangle(0, 0, 440, 340, stroke=COLOURS[part]) + text(14, 22, part, "start", COLOURS[part], 18)
        yield from draw({wire.terminal: wire for wire in wires if wire.part == part})
        yield "</g>"


def generate(box: Settings, guide: str) -> dict[str, str]:
    """Each generated file's text, by its path in the project."""
    i2c, spi, parts = oled_on_i2c(), oled_on_spi(box), other_parts(box)
    ends = {wire.terminal: (CARRIES[wire.pin], wire.pin) for wire in parts}
    for name, wires in {"wires": i2c + parts, "spi": spi}.items():
        before, start, rest = guide.partition(f"<!-- generated: {name} -->")
        guide = f"{before}{start}\n\n{table(wires)}\n{rest[rest.index('<!-- end -->') :]}"
    return {
        "wiring.md": guide,
        "docs/pictures/wiring.svg": picture("Wiring with an I2C panel", 800, 786, header(i2c + parts)),
        "docs/pictures/wiring-spi.svg": picture("Wiring with an SPI panel", 800, 786, header(spi + parts)),
        "docs/pictures/wiring-circuits.svg": picture("Each part's circuit", 910, 744, circuits(parts)),
        "docs/pictures/wiring-breadboard.svg": picture(
            "The buzzer's driver and the LED's resistors", 800, 700, breadboard.board(ends, LED_RESISTORS)
        ),
        "docs/pictures/wiring-legs.svg": picture("Which leg is which", 800, 290, breadboard.legs()),
    }


def main() -> None:
    box = yaml.safe_load((PROJECT / "config/box.yaml").read_text("utf-8"))
    for path, contents in generate(box, (PROJECT / "wiring.md").read_text("utf-8")).items():
        (PROJECT / path).write_text(contents, "utf-8")


if __name__ == "__main__":
    main()
