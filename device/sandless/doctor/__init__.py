"""`sandless doctor`: checks a newly wired box, and gives the cure for whatever is wrong with it."""

import signal
import sys
from pathlib import Path

from sandless.backend import Button, Fault
from sandless.doctor import checks, diagnosis, outputs
from sandless.doctor.maker import Maker
from sandless.doctor.presses import KEYS, ask_for_each
from sandless.doctor.report import Report
from sandless.doctor.screens import Screen
from sandless.hardware.pi import Pi
from sandless.hardware.pins import Pins
from sandless.hardware.spare_pins import SparePins
from sandless.wiring import DisplayWiring, Wiring

PATTERN_SECONDS, DEAD_TIMEOUT = 3.0, 15.0


def examine(wiring: Wiring, state_folder: Path, is_unattended: bool = False) -> None:
    """Goes on after a failure, as far as it can, and raises a Fault at the end."""
    report = Report()
    is_a_pi = checks.model(report)
    pins = checks.chip(report, wiring)
    if is_unattended and checks.service_is_running():
        report.skip("Pins", "The box is using them.")
        pins = None
    if pins and not checks.free_pins(report, wiring, pins):
        pins = None
    # On any other machine, something else may be listening at the panel's address.
    panel = checks.display(report, wiring.display, pins) if is_a_pi or pins else None
    checks.state_folder(report, state_folder)
    checks.polkit(report)

    if pins is None:
        report.skip("Parts", "The buzzer, buttons and the rest cannot be tried without their pins.")
    elif sys.stdin and sys.stdin.isatty() and not is_unattended:
        _try_parts(report, wiring, pins, panel)
    else:
        checks.stuck_buttons(report, wiring, pins)
        report.skip("Parts", "Run the doctor in a terminal to try the picture, the buzzer and each button.")

    if report.failed:
        raise Fault(f"the doctor found trouble with: {', '.join(report.failed)}. The cures are above.")
    report.conclude()


def _try_parts(report: Report, wiring: Wiring, pins: Pins, panel: DisplayWiring | None) -> None:
    """The self-test's steps, printing each cure where that would ask and learn."""

    def on_lost(error: Exception) -> None:
        if panel:
            report.fail("Panel", f"It stopped answering: {error}.", "Reseat its wires, and keep them short.")

    if sys.platform != "win32":  # a dropped SSH session must not leave the buzzer sounding
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    with Pi(wiring, pins) as pi, SparePins(pins, wiring) as spare:
        pi.use_panel(panel or wiring.display, on_lost=on_lost)
        pi.listen()
        maker = Maker(pi, wiring.buttons, spare)
        if panel:
            _show_pattern(maker, report)
        outputs.show_buzzer(maker, report, wiring.buzzer)
        if wiring.led:
            outputs.show_led(maker, report, wiring.led)
        heard = ask_for_each(maker, report, wiring, list(Button), DEAD_TIMEOUT)
        diagnosis.of_buttons(report, wiring.buttons, heard)
        if wiring.keypad:
            report.say("Now the keypad, from its top left. If a key does nothing, any button skips it.")
            diagnosis.of_keys(report, wiring.keypad, ask_for_each(maker, report, wiring, KEYS, DEAD_TIMEOUT))


def _show_pattern(maker: Maker, report: Report) -> None:
    maker.show(Screen("Test pattern", "The border should be whole on all four sides."))
    report.look(
        "Picture",
        "The test pattern's border should be whole on all four sides.",
        "Noise, or only a strip: set display: {driver: sh1106}, or ssd1306 or ssd1309.",
        "A side missing, or a stripe down one edge: set display: {column_offset: 0}, or 2.",
        "Upside down: set display: {upside_down: true}. Dark: check DC, CS and RES, if it has them.",
    )
    maker.linger(PATTERN_SECONDS)
