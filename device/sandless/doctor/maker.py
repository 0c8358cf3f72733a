"""The person at the box, for a program that shows them one thing at a time and waits for an answer."""

from collections import deque
from collections.abc import Callable

from sandless.backend import SECOND, UNLIT, Control, Edge, Fault, Frame, Light, Signal, Tune
from sandless.box.debounce import Debouncer
from sandless.hardware.pi import Pi
from sandless.screens.picture import message

SETTLE_SECONDS = 0.2  # in which the keypad finds any key that is already down
RELEASE_TIMEOUT = 5.0  # seconds


class Maker:
    """Shows screens and waits for presses, debounced as in play. A stop signal raises KeyboardInterrupt."""

    def __init__(self, pi: Pi) -> None:
        self._pi = pi
        self._debouncer = Debouncer()
        self._presses = deque[Control]()
        for button in pi.buttons.held:
            self._debouncer = self._debouncer.take_edge(Edge(button, True, pi.now()))
        self.linger(SETTLE_SECONDS)

    def show(self, title: str, text: str, light: Light = UNLIT) -> None:
        """Shows a screen, inside the test pattern's border."""
        self._pi.show(Frame(message(title, text, border=True).pixels, light))

    def show_message(self, title: str, text: str, seconds: float) -> None:
        self.show(title, text)
        self.next_press(seconds)

    def play(self, tune: Tune) -> None:
        self._pi.play(tune)
        self.linger(sum(note.lasts for note in tune) / SECOND)

    def linger(self, seconds: float) -> None:
        """Waits, and discards any presses meanwhile."""
        self._wait_for(lambda: False, seconds)
        self._presses.clear()

    def next_press(self, seconds: float) -> Control | None:
        return self._presses.popleft() if self._wait_for(lambda: bool(self._presses), seconds) else None

    def comes_up(self, control: Control) -> bool:
        def is_up() -> bool:
            return not (edge := self._debouncer.counted.get(control)) or not edge.down

        came_up = self._wait_for(is_up, RELEASE_TIMEOUT)
        self._presses.clear()
        return came_up

    def _wait_for(self, condition: Callable[[], bool], seconds: float) -> bool:
        limit = self._pi.now() + round(seconds * SECOND)
        while not condition():
            if self._pi.now() >= limit:
                return False
            events, now = self._pi.wait(min(limit, self._debouncer.due or limit))
            if Signal.STOP in events:
                raise KeyboardInterrupt
            if Signal.CRASH in events:
                raise Fault("stopped because of the bug above.")
            for edge in sorted((each for each in events if isinstance(each, Edge)), key=lambda edge: edge.at):
                self._settle(edge.at)
                self._debouncer = self._debouncer.take_edge(edge)
            self._settle(now)
        return True

    def _settle(self, now: int) -> None:
        while self._debouncer.has_lasted(now):
            edge, self._debouncer = self._debouncer.waiting[0], self._debouncer.accept()
            if edge.down:
                self._presses.append(edge.control)
