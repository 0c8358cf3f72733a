"""The three buttons. Their edges go to the box raw, since debouncing them here would delay a press."""

import time
from collections.abc import Callable
from functools import partial

from sandless.backend import Button, Edge
from sandless.hardware.pins import Pins
from sandless.wiring import Wiring

SPIKE_SECONDS = 0.05  # no spike lasts this long


class Buttons:
    def __init__(self, pins: Pins, wiring: Wiring, post: Callable[[Edge], None]) -> None:
        self._switches = {
            button: pins.switch(pin, wiring.buttons_active_high) for button, pin in wiring.buttons.items()
        }
        self._post = post
        self._latest: dict[Button, Edge] = {}

    def listen(self) -> None:
        for button, switch in self._switches.items():
            switch.watch(partial(self._on_edge, button))

    @property
    def held(self) -> list[Button]:
        return [button for button, switch in self._switches.items() if switch.closed]

    def held_steadily(self) -> list[Button]:
        """The buttons that are down, and still down once a spike would have passed."""
        if held := self.held:
            time.sleep(SPIKE_SECONDS)
        return [button for button in self.held if button in held]

    def note(self, edge: Edge) -> None:
        """Records that the loop has been given this edge."""
        if isinstance(edge.control, Button) and edge.at >= self._latest.get(edge.control, edge).at:
            self._latest[edge.control] = edge

    @property
    def edge_on_its_way(self) -> bool:
        """Whether a pin has changed and the loop has yet to hear of it."""
        return any(self._switches[button].closed != edge.down for button, edge in self._latest.items())

    def _on_edge(self, button: Button, down: bool, at: int) -> None:
        self._post(Edge(button, down, at))
