"""Loads the GPIO libraries. The box is best with both gpiod and lgpio, and plays with either."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from sandless.backend import Fault


def factory_class() -> Any:
    """The pin factory: gpiod's, or else lgpio's. gpiozero's own search hides every error but the last."""
    try:
        from sandless.hardware.pins.gpiod_factory import GpiodFactory
    except ImportError as error:  # Bookworm's gpiod, with the old interface, ends here too
        if load_lgpio() is None:
            cure = 'On a Pi: sudo apt install python3-lgpio. Elsewhere, install sandless with its "pi" extra.'
            raise Fault(f"neither gpiod nor lgpio can be loaded: {error}. {cure}") from None
        from sandless.hardware.pins.lgpio_factory import LgpioFactory

        return LgpioFactory
    return GpiodFactory


@cache
def load_lgpio() -> Any:
    """The lgpio module, or None if it cannot be loaded."""
    try:
        with _scratch_folder():
            import lgpio
    except (ImportError, OSError):
        return None
    return lgpio if hasattr(lgpio, "tx_pwm") else None  # one release of it is an empty module


@contextmanager
def _scratch_folder() -> Iterator[None]:
    """A temporary folder for importing lgpio, which moves into LG_WD and makes a pipe there."""
    for parent in filter(None, (os.environ.get("RUNTIME_DIRECTORY"), "/dev/shm", "/tmp")):
        folder = Path(parent, f"sandless-{os.urandom(8).hex()}")
        with suppress(OSError):
            folder.mkdir(mode=0o700)
            break
    os.environ["LG_WD"] = str(folder)
    here = os.path.realpath("/proc/self/cwd")
    try:
        yield
    finally:
        with suppress(OSError):
            for pipe in folder.iterdir():
                pipe.unlink()
            folder.rmdir()
            os.chdir(here)
