"""The backend for a real Pi: gpiozero on gpiod, lgpio's pulses, luma, and systemd's socket.

`pi` puts the parts together. docs/hardware.md says why the libraries are used as they are.
"""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

# luma's buses import Pillow for drawing that the box never asks of them, so it loads only if it is used.
if "PIL.Image" not in sys.modules and (_spec := find_spec("PIL.Image")) and _spec.loader:
    _spec.loader = LazyLoader(_spec.loader)
    _image = sys.modules[_spec.name] = vars(sys.modules["PIL"])["Image"] = module_from_spec(_spec)
    _spec.loader.exec_module(_image)
