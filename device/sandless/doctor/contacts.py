"""The buttons and keys, debounced as in play, for a caller that waits for one thing at a time."""

import time
from collections.abc import Iterator
from queue import Empty, SimpleQueue

from sandless.backend import SECOND, Control, Edge
from sandless.box.debounce import BOUNCE, Debouncer
from sandless.hardware.buttons import Buttons
from sandless.hardware.keypad import Keypad
from sandless.hardware.pins import Pins
from sandless.wiring import Wiring

SETTLING = 0.2  # seconds, in which the keypad finds any key that is already down


class Contacts:
    def __init__(self, wiring: Wiring, pins: Pins) -> None:
        self._raw = SimpleQueue[Edge]()
        self._debouncer = Debouncer()
        self._buttons = Buttons(pins, wiring, self._raw.put)
        self._buttons.listen()
        if wiring.keypad:
            Keypad(pins, wiring.keypad, self._raw.put).listen()
        for button in self._buttons.held:
            self._raw.put(Edge(button, True, time.monotonic_ns()))
        for _ in self._edges(SETTLING):
            pass

    @property
    def held(self) -> set[Control]:
        return {edge.control for edge in self._debouncer.counted.values() if edge.down}

    def next_press(self, seconds: float) -> Control | None:
        return next((edge.control for edge in self._edges(seconds) if edge.down), None)

    def comes_up(self, control: Control, seconds: float) -> bool:
        return control not in self.held or any(control not in self.held for _ in self._edges(seconds))

    def _edges(self, seconds: float) -> Iterator[Edge]:
        """Clean edges, until that long has passed."""
        limit = time.monotonic() + seconds
        while (left := limit - time.monotonic()) > 0:
            try:
                raw = self._raw.get(timeout=BOUNCE / SECOND if self._debouncer.waiting else left)
            except Empty:
                raw = None
            now = raw.at if raw else time.monotonic_ns()
            lasted = []
            while self._debouncer.has_lasted(now):
                lasted.append(self._debouncer.waiting[0])
                self._debouncer = self._debouncer.accept()
            if raw:
                self._debouncer = self._debouncer.take_edge(raw)
            yield from lasted
