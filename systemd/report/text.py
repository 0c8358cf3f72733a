"""The report itself."""

import os
import platform
import re
import textwrap
import time

from . import log
from .causes import Cause
from .system import PROGRAM, ROOT, WRAPPER, output, read

LIBRARIES = r"(gpiozero|gpiod|luma_\w+|pillow|pyyaml|sandless|tornado)-(.*)\.dist-info"


def findings() -> str:
    return output(WRAPPER, "doctor", "--unattended")


def report(cause: Cause, findings: str, lines: list[log.Line]) -> str:
    """`lines` must have been cleared."""
    date, uptime = time.strftime("%Y-%m-%d %H:%M"), time.monotonic()
    when = f"Written {date} by the Pi's clock, {uptime:.0f} s after it was switched on."
    opening = [f"Cause: {cause.what}", f"Cure: {cause.cure}", when]
    sections = {
        "The doctor's findings": findings or "The doctor could not be run.",
        "Versions": "\n".join(f"{name}: {version or 'unknown'}" for name, version in _versions().items()),
        "The end of the log": log.printed(lines) or "It is empty.",
    }
    parts = [textwrap.fill(each, 100, break_on_hyphens=False, break_long_words=False) for each in opening]
    return "\n\n".join([*parts, *(f"== {title}\n\n{body}" for title, body in sections.items())])


def _versions() -> dict[str, str]:
    """The libraries' are read from the names of their folders, since the program may not run."""
    folders = PROGRAM.resolve().parents[1].glob("lib/*/site-packages/*")
    libraries = (re.fullmatch(LIBRARIES, each.name, re.IGNORECASE) for each in sorted(folders))
    system = re.search(r'PRETTY_NAME="(.*)"', read(ROOT / "etc/os-release"))
    return {
        "sandless": "",
        "Pi": read(ROOT / "sys/firmware/devicetree/base/model"),
        "System": system[1] if system else "",
        "Kernel": f"{os.uname().release} {os.uname().machine}",
        "Python": platform.python_version(),
    } | {found[1]: found[2] for found in libraries if found}
