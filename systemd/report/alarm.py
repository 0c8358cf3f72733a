"""Tells whoever is at the box that it has stopped: on the panel, or with beeps."""

import re
import time
from contextlib import suppress

from . import gpio, picture
from .causes import Cause
from .panel import Panel
from .system import BOOT, read

HERTZ = 2000
BEEPS = (0.6, 0.6, 0.6)  # in seconds. A box with no panel plays long, short, short
GAP = 0.3


def show(cause: Cause) -> bool:
    """Says whether a panel is known to show it."""
    panel = Panel.noted()
    return panel.answers() if cause.is_on_panel else panel.show(picture.draw(cause.headline))


def beep() -> None:
    """Plays a tone, which sounds either kind of buzzer, on the pin that config.txt keeps silent."""
    block = read(BOOT / "config.txt").partition("# BEGIN sandless")[2].partition("# END sandless")[0]
    if not (silent := re.search(r"^gpio=(\d+)=op,d([lh])", block, re.MULTILINE)):
        return
    off = int(silent[2] == "h")
    with suppress(OSError), gpio.output(int(silent[1]), at_rest=off) as drive:
        for seconds in BEEPS:
            for level in [1 - off, off] * round(HERTZ * seconds):
                drive(level)
                time.sleep(0.5 / HERTZ)
            time.sleep(GAP)
