"""The three occasions for a report: the service has stopped, an install has failed, or the box asks."""

import os
import signal
import subprocess
import sys

from . import alarm, causes, log, text
from .system import ROOT, WRAPPER, output, read, save

REPORT, RECORDING = "sandless-report.txt", "sandless-recording.jsonl"
FAILURES = ROOT / "run/sandless-failures"  # one line for each since the Pi was switched on
KEEPS_RESTARTING = 3  # failures
MOST_CAUSES = 5  # that get a report in one boot, to spare the card


def stopped() -> None:
    """Runs after every stop of the service, with systemd's account of it in the environment."""
    if (result := os.environ.get("SERVICE_RESULT", "success")) == "success":
        return
    lines = list(log.cleared(log.journal()))
    said = "\n".join(line.text for line in log.latest_run(lines))
    cause = causes.of_failure(said, result, os.environ.get("EXIT_STATUS", ""))
    failures = [*read(FAILURES).splitlines(), cause.what]
    times = failures.count(cause.what)
    if times <= KEEPS_RESTARTING:
        FAILURES.write_text("\n".join(failures))

    is_new = times == 1 and len(set(failures)) <= MOST_CAUSES
    if not alarm.show(cause) and is_new:
        alarm.beep()
    if times == KEEPS_RESTARTING:
        cause = cause._replace(what=f"{cause.what} The box keeps restarting.")
    if is_new or times == KEEPS_RESTARTING:
        save(REPORT, text.report(cause, text.findings(), lines))


def install() -> None:
    """An install from the card has failed. If an older box is playing, its panel is left alone."""
    lines = list(log.cleared(log.installers()))
    cause = causes.of_failed_install("\n".join(line.text for line in lines))
    save(REPORT, text.report(cause, text.findings(), lines))
    is_playing = output("systemctl", "is-active", "sandless.service") == "active"
    if not (is_playing or alarm.show(cause)):
        alarm.beep()


def serve() -> None:
    """Takes one word from the box, and answers with what is on the card now."""
    request, findings = sys.stdin.readline(100).strip(), text.findings()
    cause = causes.of_no_panel(findings) if request == "no-panel" else causes.of_request(findings)
    save(REPORT, text.report(cause, findings, list(log.cleared(log.journal()))))
    print(REPORT, flush=True)
    if request == "with-game" and (recording := _recording()):
        save(RECORDING, recording)
        print(RECORDING)


def _recording() -> str:
    """It is read as the service's user, so that root follows no link of that user's making."""
    copy = ROOT / "run/sandless/recording.copy"
    if subprocess.run([WRAPPER, "recording", copy], capture_output=True).returncode:
        return ""
    recording = output("setpriv", "--reuid=sandless", "--regid=sandless", "--init-groups", "cat", copy)
    copy.unlink()
    return recording


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a beep is never left on
    try:
        {"stopped": stopped, "install": install, "serve": serve}[sys.argv[1]]()
    except OSError as error:
        sys.exit(f"Report: it cannot be written, since {error}.")
