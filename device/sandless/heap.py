"""Keeps a process with many threads within a cap on its address space."""

import sys
from contextlib import suppress

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Stops glibc from reserving 64 MB for each thread that starts later. Python runs only one at a time."""
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError):  # another C library has neither the habit nor the call
            from ctypes import CDLL

            CDLL(None).mallopt(M_ARENA_MAX, 1)
