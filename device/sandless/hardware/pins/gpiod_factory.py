"""A gpiozero pin factory on gpiod. It sleeps until an edge comes, where lgpio polls 1,800 times a second."""

import selectors
import threading
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from sandless.backend import SECOND

BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
EDGE_BUFFER_SIZE = 1024  # the most that the kernel keeps while the program is held up. Unasked, it keeps 16.


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    errors = (OSError, ValueError)

    def __init__(self, chip: int) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.chip = gpiod.Chip(f"/dev/gpiochip{chip}")
        self._watched = selectors.DefaultSelector()
        self._thread = threading.Thread(target=self._relay_edges, name="edges", daemon=True)

    def watch(self, descriptor: int, pin: "GpiodPin") -> None:
        self._watched.register(descriptor, selectors.EVENT_READ, pin)
        if self._thread.ident is None:
            self._thread.start()

    def _relay_edges(self) -> None:
        while True:
            for ready, _ in self._watched.select():
                ready.data.relay_edges()


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """As much of a pin as the box uses. It is claimed with its first use, so an output never floats first."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._request: Any = None
        self._bias = Bias.DISABLED

    def output_with_state(self, state: bool) -> None:
        self._configure(direction=Direction.OUTPUT, output_value=Value(int(state)))

    def input_with_pull(self, pull: str) -> None:
        self._bias = BIASES[pull]
        self._configure(direction=Direction.INPUT, bias=self._bias)

    def release(self) -> None:
        self._request.release()
        self._request = None

    def relay_edges(self) -> None:
        for edge in self._request.read_edge_events():
            self._call_when_changed(edge.timestamp_ns / SECOND, edge.event_type is edge.Type.RISING_EDGE)

    def _get_state(self) -> bool:
        return self._request.get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        self._request.set_value(self._number, Value.ACTIVE if value else Value.INACTIVE)

    def _enable_event_detect(self) -> None:
        self._configure(direction=Direction.INPUT, bias=self._bias, edge_detection=Edge.BOTH)
        self.factory.watch(self._request.fd, self)

    def _configure(self, **settings: Any) -> None:
        lines = {self._number: gpiod.LineSettings(**settings)}
        if self._request:
            self._request.reconfigure_lines(lines)
        else:
            self._request = self.factory.chip.request_lines(lines, "sandless", EDGE_BUFFER_SIZE)
