"""What is wrong with the wires, given what was heard when each button or key was asked for."""

from collections.abc import Mapping

from sandless.backend import Button, Control, Key
from sandless.doctor.report import Report
from sandless.wiring import KeypadWiring, Wiring, pin_name

Contact = int | Key  # a button is known by its pin, which may be the wrong one
Heard = Mapping[Control, Contact | None]

PLACES = {Button.DISPUTE: "red, left", Button.PASS: "yellow, middle", Button.CORRECT: "green, right"}


def name_of(control: Control) -> str:
    if isinstance(control, Key):
        return f"row {control.row + 1}, column {control.column + 1}"
    return f"{control.value.title()} ({PLACES[control]})"


def stuck(report: Report, wiring: Wiring, control: Control) -> None:
    if isinstance(control, Key):
        cure = "Look for a crease, or two wires that touch."
        report.fail("Keypad", f"Stuck down: {name_of(control)}.", cure)
    else:
        cure = "Use COM and NO, or diagonally opposite legs."
        other_way = f"buttons: {{active_high: {str(not wiring.buttons_active_high).lower()}}}"
        finding = f"{_wired(control, wiring.buttons)} is stuck down."
        report.fail("Buttons", finding, cure, f"If all three are, and they are modules, set {other_way}")


def of_buttons(report: Report, pins: Mapping[Button, int], heard: Heard) -> None:
    found = {button: heard[button] for button in Button if button in heard}
    moved = {asked: got for asked, got in found.items() if isinstance(got, int) and got != pins[asked]}
    by_pin = {pin: button for button, pin in pins.items()}
    for asked, got in found.items():
        if got is None:
            cure = "Check its wire, and the buttons' common wire."
            report.fail("Buttons", f"{_wired(asked, pins)} is dead: no press was heard.", cure)
        elif asked not in moved:
            report.ok("Buttons", f"{_wired(asked, pins)} works")
        elif other := by_pin.get(moved[asked]):
            report.fail("Buttons", f"{asked.value.title()} is swapped: it acts as {_wired(other, pins)}.")
        else:
            report.fail("Buttons", misplaced(asked, moved[asked], pins))
    if moved and len({*{**pins, **moved}.values()}) == len(pins):
        numbers = ", ".join(f"{asked.value}: {pin}" for asked, pin in moved.items())
        report.cure(f"Move the wires, or set buttons: {{{numbers}}}")
    elif moved:
        report.cure("Check the wires against wiring.md, and run the doctor again.")


def misplaced(button: Button, pin: int, pins: Mapping[Button, int]) -> str:
    return f"{button.value.title()} is on {pin_name(pin)}, and belongs on {pin_name(pins[button])}."


def part_on(pin: int, wiring: Wiring) -> str | None:
    """The part that has this pin, so that no button can be left there."""
    parts = {
        "buzzer": (wiring.buzzer.pin,),
        "LED": wiring.led.pins if wiring.led else (),
        "keypad": wiring.keypad.rows + wiring.keypad.columns if wiring.keypad else (),
    }
    return next((name for name, pins in parts.items() if pin in pins), None)


def of_keys(report: Report, wiring: KeypadWiring, heard: Heard) -> None:
    asked = [key for key in heard if isinstance(key, Key)]
    found = {key: got for key in asked if isinstance(got := heard[key], Key)}
    if dead := [key for key in asked if key not in found]:
        report.fail("Keypad", f"Dead, by row and column: {_listed(dead)}.", *_loose_wires(wiring, dead))
    if moved := {key: got for key, got in found.items() if got != key}:
        swaps = ", ".join(f"{_listed([key])} acts as {_listed([got])}" for key, got in moved.items())
        if order := true_order(wiring, heard):
            cure = f"Set keypad: {{rows: {list(order.rows)}, columns: {list(order.columns)}}}"
        else:
            cure = "Check the tail's wires against wiring.md, and try again."
        report.fail("Keypad", f"Swapped, by row and column: {swaps}.", cure)
    if found and not (dead or moved):
        report.ok("Keypad", f"{len(found)} keys work")


def _loose_wires(wiring: KeypadWiring, dead: list[Key]) -> list[str]:
    cures = [
        f"Check the wire of {line} {number + 1}, on {pin_name(pin)}."
        for line, pins in (("row", wiring.rows), ("column", wiring.columns))
        for number, pin in enumerate(pins)
        if sum(getattr(key, line) == number for key in dead) == len(pins)
    ]
    return [*cures, "Check that all eight pins of the tail are connected, in order."]


def true_order(wiring: KeypadWiring, heard: Heard) -> KeypadWiring | None:
    """The keypad's real pins, if the presses show them: each line is on the one pin its keys share."""
    joined = {
        key: {wiring.rows[got.row], wiring.columns[got.column]}
        for key, got in heard.items()
        if isinstance(got, Key)
    }
    order = []
    for line in ("row", "column"):
        for number in range(4):
            pairs = [pair for key, pair in joined.items() if getattr(key, line) == number]
            shared = set.intersection(*pairs) if pairs else set()
            order += list(shared) if len(shared) == 1 else []
    return KeypadWiring(tuple(order[:4]), tuple(order[4:])) if len(set(order)) == 8 else None


def _wired(button: Button, pins: Mapping[Button, int]) -> str:
    return f"{button.value.title()} on {pin_name(pins[button])}"


def _listed(keys: list[Key]) -> str:
    return ", ".join(f"({key.row + 1}, {key.column + 1})" for key in keys)
