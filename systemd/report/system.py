"""The Pi's folders and commands."""

import os
import subprocess
from pathlib import Path

ROOT = Path(os.environ.get("SANDLESS_TEST_ROOT") or "/")
BOOT = ROOT / "boot/firmware"
PROGRAM = ROOT / "opt/sandless/bin/sandless"
WRAPPER = ROOT / "usr/local/bin/sandless"  # which runs the program as the service's user
COMMAND_TIMEOUT = 30  # seconds


def output(*command: str | Path) -> str:
    """What a command prints, which is nothing if it is missing or hangs."""
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=COMMAND_TIMEOUT)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace").strip()


def read(path: Path) -> str:
    """A file's text, which is nothing if it cannot be read."""
    try:
        return path.read_text("utf-8", errors="replace").strip("\0\n")
    except OSError:
        return ""


def save(name: str, text: str) -> None:
    """Writes to the boot partition as the installer does, so that a power cut harms nothing there.

    Raises an OSError.
    """
    if not (BOOT / "config.txt").exists():
        raise OSError("the boot partition is not mounted")
    script = 'source "$0" && save "$1" || { rm -f "$1.new"; exit 1; }'
    command = ["bash", "-c", script, str(Path(__file__).parents[1] / "changes.sh"), str(BOOT / name)]
    if subprocess.run(command, input=f"{text}\n".encode()).returncode:
        raise OSError("the card is full or read-only")
