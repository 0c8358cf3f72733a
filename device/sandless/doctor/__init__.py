"""`sandless doctor`: checks a newly wired box, and gives the cure for whatever is wrong with it."""

import signal
import sys
from pathlib import Path

from sandless.backend import Fault
from sandless.doctor import checks
from sandless.doctor.report import Report
from sandless.doctor.tour import Tour
from sandless.wiring import Wiring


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
        if sys.platform != "win32":  # a dropped SSH session must not leave the buzzer sounding, nor a key
            signal.signal(signal.SIGHUP, signal.default_int_handler)
            signal.signal(signal.SIGQUIT, signal.default_int_handler)
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        Tour(report, wiring, pins, panel).take()
    else:
        checks.stuck_buttons(report, wiring, pins)
        report.skip("Parts", "Run the doctor in a terminal to try the picture, the buzzer and each button.")

    if report.failed:
        raise Fault(f"the doctor found trouble with: {', '.join(report.failed)}. The cures are above.")
    report.say("No check failed.")
