"""Says what the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

LIBRARIES = ("gpiozero", "lgpio", "luma.oled", "pillow")


def describe() -> str:
    model = re.search(r"^(?:model name|Model)\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"Machine: {model[1] if model else 'unknown processor'} ({platform.machine()}), "
        f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f} at the start; "
        f"Linux {platform.release().split('-')[0]}, Python {platform.python_version()}, {libraries}.\n\n"
        "No real Pi was used: the programs ran on the virtual Pi, which models time on the wire but not a "
        "Pi's slower processor or SD card, nor the panel's own refresh. Limits are judged on medians."
    )
