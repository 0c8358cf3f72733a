"""The parts as they look on the table: on a 170-point breadboard, and leg by leg."""

from collections.abc import Iterator, Mapping

from tools.svg import FAINT, circle, line, rectangle, resistor, text

# Each part's holes. The + or the stripe comes first, and a transistor is collector, base, emitter.
BUZZER = {
    "supply": ("a1",),
    "signal": ("a14",),
    "emitter": ("a17",),
    "buzzer": ("a5", "a9"),
    "diode": ("b5", "b9"),
    "wire": ("b11", "b17"),
    "1 kΩ across": ("c5", "c9"),
    "10 kΩ": ("c10", "c17"),
    "47 Ω": ("d1", "d5"),
    "1 kΩ": ("d10", "d14"),
    "transistor": ("e9", "e10", "e11"),
}
LED_COLUMNS = {"red": (1, 5), "green": (7, 11), "blue": (13, 17)}  # from the Pi, and to the LED

PITCH, LEFT, TOP = 36, 112, 170
LEG, RED, ORANGE, BLACK = "#888", "#d32f2f", "#b35400", "#222"
LIGHTS = {"red": RED, "green": "#1a7f37", "blue": "#1560bd"}

Ends = Mapping[str, tuple[str, int]]  # by wire: what its header pin carries, and that pin's number


def place(hole: str) -> tuple[int, int]:
    row = "abcde  fghij".index(hole[0])
    return LEFT + PITCH * (int(hole[1:]) - 1), TOP + PITCH * row


def board(ends: Ends, led_resistors: Mapping[str, str]) -> Iterator[str]:
    yield text(400, 22, "The five holes of a column are joined: a to e, and f to j.", size=18)
    yield rectangle(LEFT - 50, TOP - 42, 16 * PITCH + 100, 11 * PITCH + 84, "#f7f5ef", "#bbb")
    yield rectangle(LEFT - 50, TOP + 5 * PITCH + 8, 16 * PITCH + 100, 20, "#e4e0d5", "none")
    for row in "abcdefghij":
        yield text(LEFT - 34, place(f"{row}1")[1], row, fill=FAINT)
        yield "".join(circle(*place(f"{row}{column}"), 3, "#ccc", "#ccc") for column in range(1, 18))
    for column in range(1, 18):
        yield text(place(f"a{column}")[0] - 5, TOP - 24, column, "end", FAINT, 12)
    yield from _buzzer(ends)
    for colour, (start, end) in LED_COLUMNS.items():
        yield _across(f"h{start}", f"h{end}") + resistor(
            *_middle(f"h{start}", f"h{end}"), led_resistors[colour]
        )
        yield _lead(f"j{start}", 624, LIGHTS[colour], *_pin(ends[colour]))
        yield _lead(f"j{end}", 624, LIGHTS[colour], "LED's", f"{colour} leg")
    carries, pin = ends["cathode"]
    yield text(
        400, 684, f"The LED's longest leg goes straight to {carries}, on header pin {pin}.", fill=FAINT
    )


def _buzzer(ends: Ends) -> Iterator[str]:
    for wire, colour in (("supply", RED), ("signal", ORANGE), ("emitter", BLACK)):
        yield _lead(BUZZER[wire][0], 110, colour, *_pin(ends[wire]))
    for part in ("47 Ω", "1 kΩ across", "1 kΩ", "10 kΩ"):
        yield _across(*BUZZER[part]) + resistor(*_middle(*BUZZER[part]), part.removesuffix(" across"))
    yield _across(*BUZZER["wire"], colour=BLACK)

    x, y = _middle(*BUZZER["diode"])
    yield _across(*BUZZER["diode"]) + rectangle(x - 38, y - 10, 76, 20, "#f3b48b")
    yield rectangle(x - 34, y - 10, 5, 20, BLACK) + text(x + 6, y, "1N4148", size=13)

    (plus, y), (minus, _) = map(place, BUZZER["buzzer"])
    x = (plus + minus) // 2
    yield line(f"M{plus} {y} V80 H{x}", RED, width=4) + line(f"M{minus} {y} V80 H{x}", BLACK, width=4)
    yield circle(plus, y, 5, RED, RED) + circle(minus, y, 5) + circle(x, 80, 34, BLACK)
    yield text(x, 80, "buzzer", fill="white") + text(plus + 18, 66, "+", size=20)

    x, y = place(BUZZER["transistor"][1])
    for hole, letter, spread in zip(BUZZER["transistor"], "CBE", (-18, 0, 18), strict=True):
        foot, _ = place(hole)
        yield line(f"M{foot} {y} L{x + spread} {y + 46}", LEG, width=3) + circle(foot, y, 5, LEG, LEG)
        yield text(foot - 14, y, letter, size=13)
    yield line(f"M{x - 36} {y + 72} a36 44 0 0 1 72 0 z", fill=BLACK) + text(x, y + 56, "BC337", fill="white")
    yield text(x + 46, y + 80, "flat face towards row f", "start", size=13)


def _pin(end: tuple[str, int]) -> tuple[str, str]:
    return end[0], f"header pin {end[1]}"


def _middle(start: str, end: str) -> tuple[int, int]:
    return (place(start)[0] + place(end)[0]) // 2, place(start)[1]


def _across(start: str, end: str, *, colour: str = LEG) -> str:
    (left, y), (right, _) = place(start), place(end)
    feet = "".join(circle(x, y, 5, colour, colour) for x in (left, right))
    return line(f"M{left} {y} H{right}", colour, width=3) + feet


def _lead(hole: str, to: int, colour: str, *label: str) -> str:
    """A jumper lead that leaves the board, with two lines at its end."""
    x, y = place(hole)
    first = to - 32 if to < y else to + 14
    words = "".join(text(x, first + 17 * n, words, fill=colour, size=12) for n, words in enumerate(label))
    return line(f"M{x} {y} V{to}", colour, width=4) + circle(x, y, 5, colour, colour) + words


def legs() -> Iterator[str]:
    yield text(130, 24, "BC337, flat face towards you", size=16)
    yield from _legs(130, 52, {"collector": 90, "base": 90, "emitter": 90})
    yield rectangle(85, 55, 90, 70, BLACK) + text(130, 90, "BC337", fill="white", size=18)

    yield text(390, 24, "RGB LED, common cathode", size=16)
    yield from _legs(390, 46, {"red": 80, "cathode": 125, "green": 102, "blue": 80})
    yield line("M350 115 V90 a40 40 0 0 1 80 0 V115 h6 v10 h-92 v-10 z", fill="#eee")

    yield text(660, 24, "1N4148", size=16) + line("M580 70 H740", LEG, width=3)
    yield rectangle(625, 58, 70, 24, "#f3b48b") + rectangle(631, 58, 7, 24, BLACK)
    yield text(660, 104, "The stripe goes to the buzzer's +.", size=13)
    yield text(660, 146, "Buzzer", size=16) + line("M645 200 v58 M675 200 v40", LEG, width=3)
    yield rectangle(628, 164, 64, 44, BLACK) + text(645, 186, "+", fill="white", size=18)
    yield text(660, 274, "The + is marked, or has the longer leg.", size=13)


def _legs(middle: int, apart: int, lengths: Mapping[str, int]) -> Iterator[str]:
    """Splayed, so that each has room for its name."""
    for number, (name, length) in enumerate(lengths.items()):
        offset = 2 * number - (len(lengths) - 1)
        x = middle + offset * apart // 2
        yield line(f"M{middle + 11 * offset} 125 v15 L{x} 165 V{125 + length}", LEG, width=3)
        yield text(x, 139 + length, name, fill=LIGHTS.get(name, BLACK), size=13)
