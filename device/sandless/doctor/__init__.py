"""`sandless doctor`: checks a newly wired box, and gives the cure for whatever is wrong with it."""

import signal
import sys
from pathlib import Path

from sandless.backend import Fault
from sandless.doctor import checks
from sandless.doctor.report import Report
from sandless.doctor.self_test import SelfTest
from sandless.hardware.pi import Pi
from sandless.hardware.pins import Pins
from sandless.wiring import DisplayWiring, Wiring


def examine(wiring: Wiring, state_folder: Path) -> None:
    """Goes on after a failure, as far as it can, and raises a Fault at the end."""
    report = Report()
    is_a_pi = checks.model(report)
    pins = checks.chip(report, wiring)
    if pins and not checks.free_pins(report, wiring, pins):
        pins = None
    # On any other machine, something else may be listening at the panel's address.
    panel = checks.display(report, wiring.display, pins) if is_a_pi or pins else None
    checks.state_folder(report, state_folder)

    if pins is None:
        report.skip("Parts", "The buzzer, buttons and the rest cannot be tried without their pins.")
    elif sys.stdin and sys.stdin.isatty():
        _try_parts(report, wiring, pins, panel)
    else:
        checks.stuck_buttons(report, wiring, pins)
        report.skip("Parts", "Run the doctor in a terminal to try the picture, the buzzer and each button.")

    if report.failed:
        raise Fault(f"the doctor found trouble with: {', '.join(report.failed)}. The cures are above.")
    report.conclude()


def _try_parts(report: Report, wiring: Wiring, pins: Pins, panel: DisplayWiring | None) -> None:
    def on_lost(error: Exception) -> None:
        if panel:
            report.fail("Panel", f"It stopped answering: {error}.", "Reseat its wires, and keep them short.")

    if sys.platform != "win32":  # a dropped SSH session must not leave the buzzer sounding
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    with Pi(wiring, pins) as pi:
        pi.use_panel(panel or wiring.display, on_lost)
        pi.listen()
        SelfTest(pi, wiring, report).diagnose(with_picture=panel is not None)
