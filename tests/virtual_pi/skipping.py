"""Lets a test move a program's clock forward, instead of waiting. `VirtualPi.skip` is the other half.

This file is run in the program before its own imports. Each skip is a line in a file: the real moment at
which it was made, and its length. So an edge is dated correctly, however late the program hears of it.
"""

import importlib
import os
import queue
import time
from contextlib import suppress
from pathlib import Path

from gpiozero.pins.pi import PiPin

POLL_INTERVAL = 0.01  # seconds; how soon a waiting thread notices a skip

_SKIPS = Path(os.environ["VIRTUAL_PI"], "skips")
_real_ns, _report_edge = time.monotonic_ns, PiPin._call_when_changed


def _with_skips(moment: int) -> int:
    skips = (map(int, line.split()) for line in _SKIPS.read_text().split("\n")[:-1])
    return moment + sum(length for made, length in skips if made <= moment)


class SimpleQueue(queue.SimpleQueue):
    """Its timeout is on the clock that skips."""

    def get(self, block=True, timeout=None):
        if block and timeout:
            limit = time.monotonic() + timeout
            while (timeout := max(0, limit - time.monotonic())) > POLL_INTERVAL:
                with suppress(queue.Empty):
                    return super().get(timeout=POLL_INTERVAL)
        return super().get(block, timeout)


time.monotonic_ns = lambda: _with_skips(_real_ns())
time.monotonic = lambda: time.monotonic_ns() / 1e9
queue.SimpleQueue = SimpleQueue
PiPin._call_when_changed = lambda pin, at, level: _report_edge(pin, _with_skips(round(at * 1e9)) / 1e9, level)
importlib.import_module("sandless.daemon").LONGEST_STALL = float("inf")  # a skip is no stall
