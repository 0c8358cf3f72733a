"""Compiles the stand-in kernel, and says when this machine cannot."""

import functools
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).with_name("kernel")
# Fortifying, the default of some compilers, would define `open` before libc.c can.
FLAGS = ["-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-U_FORTIFY_SOURCE"]


def why_unavailable() -> str | None:
    """Why the virtual Pi cannot run here, or None if it can."""
    if sys.platform != "linux":
        return "the virtual Pi needs Linux"
    if shutil.which("cc") is None:
        return "the virtual Pi needs a C compiler, as `cc`"
    # Looked for and not imported, since importing lgpio starts a thread and leaves a FIFO behind.
    if not any(map(importlib.util.find_spec, ("gpiod", "lgpio"))):
        return "the virtual Pi needs gpiod or lgpio: pip install -e '.[pi]'"
    return None


@functools.cache
def kernel_library() -> bytes:
    """The shared library's content. It holds one board, so each board loads a copy of its own."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "kernel.so")
        subprocess.run(["cc", *FLAGS, "-o", library, *sorted(SOURCES.glob("*.c"))], check=True)
        return library.read_bytes()
