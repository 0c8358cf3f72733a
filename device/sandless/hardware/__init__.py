"""The backend for a real Pi: gpiozero on lgpio, luma.oled, and systemd's socket.

`board` puts the parts together. docs/hardware.md says why the libraries are used as they are.
"""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec


def _load_pillow_lazily() -> None:
    """luma imports Pillow for drawing that the box never asks of it, so let it load only if it is used."""
    for name in ("Image", "ImageChops", "ImageDraw"):
        if f"PIL.{name}" not in sys.modules and (spec := find_spec(f"PIL.{name}")) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(sys.modules["PIL"], name, module)


_load_pillow_lazily()
