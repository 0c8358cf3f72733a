"""The 4x4 keypad.

At rest every row is pulled low, so any key makes an edge on its column. The keys are then scanned until
all are up again. A row is never driven high, so two keys at once short nothing.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from queue import SimpleQueue

from sandless.backend import NOISE, Edge, Key
from sandless.hardware.clock import sleep_until
from sandless.hardware.pins import Pins, Switch
from sandless.wiring import KeypadWiring

POLL_INTERVAL = 0.01  # seconds; a second key in a column makes no edge, so held keys are polled


class Keypad:
    def __init__(self, pins: Pins, wiring: KeypadWiring, post: Callable[[Edge], None]) -> None:
        self._pins, self._wiring = pins, wiring
        self._rows = [pins.drain(pin) for pin in wiring.rows]
        self._driving = threading.Lock()  # held while any row is changed
        self._columns = [pins.switch(pin) for pin in wiring.columns]
        self._post = post
        self._column_edges = SimpleQueue[int]()

    def listen(self) -> None:
        for column in self._columns:
            column.watch(lambda _, at: self._column_edges.put(at))
        threading.Thread(target=self._run, name="keypad", daemon=True).start()

    @contextmanager
    def as_inputs(self) -> Iterator[dict[int, Switch]]:
        """Gives its eight pins, by number, as inputs. Meanwhile it has no rows to scan, and hears no key."""
        with self._driving:
            self._rows = []
        try:
            rows = {pin: self._pins.switch(pin) for pin in self._wiring.rows}
            yield rows | dict(zip(self._wiring.columns, self._columns, strict=True))
        finally:
            self._rows = [self._pins.drain(pin) for pin in self._wiring.rows]
            self._pull_rows(low=True)

    def _run(self) -> None:
        while True:
            self._pull_rows(low=True)
            at = self._wait_for_a_key()
            self._pull_rows(low=False)
            self._follow_keys(at)

    def _wait_for_a_key(self) -> int:
        """Blocks until a column is closed, and gives when. An edge is not enough: the scan makes its own."""
        at = rested = time.monotonic_ns()
        while not any(column.closed for column in self._columns):
            at = self._column_edges.get()
            sleep_until(at + NOISE)
        return max(at, rested)

    def _follow_keys(self, at: int) -> None:
        held: set[Key] = set()
        while True:
            keys = self._scan()
            if _may_have_a_ghost(keys):
                keys &= held
            for key in sorted(keys ^ held):
                self._post(Edge(key, key in keys, at))
            held = keys
            while not self._column_edges.empty():
                self._column_edges.get()
            # Even with no key found: a column shorted to ground must not set us spinning.
            time.sleep(POLL_INTERVAL)
            if not held:
                return
            at = time.monotonic_ns()

    def _scan(self) -> set[Key]:
        grounded = self._closed_columns()  # with no row pulled, that can only be a fault
        keys = set()
        with self._driving:
            for number, row in enumerate(self._rows):
                row.hold(on=True)
                keys |= {Key(number, column) for column in self._closed_columns() - grounded}
                row.hold(on=False)
        return keys

    def _closed_columns(self) -> set[int]:
        return {number for number, column in enumerate(self._columns) if column.closed}

    def _pull_rows(self, low: bool) -> None:
        with self._driving:
            for row in self._rows:
                row.hold(on=low)


def _may_have_a_ghost(keys: set[Key]) -> bool:
    """Whether four keys form a rectangle. Any three close the fourth, and nothing tells which that is."""
    return any(
        a.row != b.row and a.column != b.column and {Key(a.row, b.column), Key(b.row, a.column)} <= keys
        for a, b in combinations(keys, 2)
    )
