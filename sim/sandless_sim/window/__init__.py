"""The box in a pygame window."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # read as pygame is imported

from sandless_sim.window.backend import Window
from sandless_sim.window.switches import as_configured

__all__ = ["Window", "as_configured"]
