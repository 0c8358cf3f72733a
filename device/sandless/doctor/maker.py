"""The person at the box, for a program that shows them one thing at a time and waits for an answer."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from sandless.backend import SECOND, UNLIT, Button, Edge, Fault, Frame, Key, Light, Signal, Tune
from sandless.box.debounce import Debouncer
from sandless.doctor.diagnosis import Contact
from sandless.doctor.screens import Screen
from sandless.hardware.pi import Pi
from sandless.hardware.spare_pins import SparePins

# In seconds.
SETTLE_SECONDS = 0.2  # in which the keypad finds any key that is already down
DOUBLE_PRESS = 0.35  # a second press of a button within this was not meant for the next screen
RELEASE_TIMEOUT, REPLY_TIMEOUT = 5.0, 20.0


class NoAnswer(Exception):
    """Nobody is there."""


class Maker:
    """Shows screens and waits for presses, debounced as in play. A stop signal raises KeyboardInterrupt."""

    def __init__(self, pi: Pi, pins: Mapping[Button, int], spare: SparePins) -> None:
        self._pi, self._pins, self._spare = pi, pins, spare
        self.buttons = dict(pins)  # the pin of each colour, as far as is known
        self._debouncer = Debouncer()
        self._presses = deque[Contact]()
        self._pressed_at: dict[Contact, int] = {}
        for button in pi.buttons.held:
            self._debouncer = self._debouncer.take_edge(Edge(button, True, pi.now()))
        self.linger(SETTLE_SECONDS)

    def show(self, screen: Screen, light: Light = UNLIT) -> None:
        self._pi.show(Frame(screen.draw().pixels, light))

    def tell(self, screen: Screen, seconds: float) -> None:
        """Shows it for that long, or until a press."""
        self.show(screen)
        self.next_press(seconds)

    def ask(self, question: Screen, light: Light = UNLIT) -> Button:
        """The button that answers. Any other is ignored."""
        self.show(question, light)
        answers: dict[Contact, Button] = {self.buttons[button]: button for button in question.answers}
        limit = self._pi.now() + REPLY_TIMEOUT * SECOND
        while (pressed := self.next_press((limit - self._pi.now()) / SECOND)) is not None:
            if pressed in answers:
                return answers[pressed]
        raise NoAnswer

    def agrees(self, question: Screen, light: Light = UNLIT) -> bool:
        return self.ask(question, light) is Button.CORRECT

    def presses_in_turn(self, screen: Screen, buttons: Sequence[Button], seconds: float) -> bool:
        """Whether the next presses are of just these. Each has that long.

        The settings' colours will do too, in case the maker slipped while the buttons were told apart.
        """
        self.show(screen)
        ways = [self.buttons, self._pins]
        for button in buttons:
            if (pressed := self.next_press(seconds)) is None:
                raise NoAnswer
            if not (ways := [pins for pins in ways if pins[button] == pressed]):
                return False
        return True

    def play(self, tune: Tune) -> None:
        self._pi.play(tune)
        self.linger(sum(note.lasts for note in tune) / SECOND)

    def linger(self, seconds: float) -> None:
        """Waits, and discards any presses meanwhile."""
        self._wait_for(lambda: False, seconds)
        self._presses.clear()

    def next_press(self, seconds: float) -> Contact | None:
        return self._presses.popleft() if self._wait_for(lambda: bool(self._presses), seconds) else None

    @property
    def held(self) -> list[Contact]:
        return [self._contact(edge) for edge in self._debouncer.counted.values() if edge.down]

    def comes_up(self, contact: Contact) -> bool:
        came_up = self._wait_for(lambda: contact not in self.held, RELEASE_TIMEOUT)
        self._presses.clear()
        return came_up

    def _wait_for(self, condition: Callable[[], bool], seconds: float) -> bool:
        limit = self._pi.now() + round(seconds * SECOND)
        while not condition():
            if self._pi.now() >= limit:
                return False
            moments = (limit, self._debouncer.due, self._spare.due)
            events, now = self._pi.wait(min(moment for moment in moments if moment is not None))
            if Signal.STOP in events:
                raise KeyboardInterrupt
            if Signal.CRASH in events:
                raise Fault("stopped because of the bug above.")
            for edge in sorted((each for each in events if isinstance(each, Edge)), key=lambda edge: edge.at):
                self._settle(edge.at)
                self._debouncer = self._debouncer.take_edge(edge)
            self._settle(now)
            for pin in self._spare.poll(now):
                self._take_press(pin, now)
        return True

    def _settle(self, now: int) -> None:
        while self._debouncer.has_lasted(now):
            edge, self._debouncer = self._debouncer.waiting[0], self._debouncer.accept()
            if edge.down:
                self._take_press(self._contact(edge), edge.at)

    def _take_press(self, contact: Contact, at: int) -> None:
        if contact not in self._pressed_at or at - self._pressed_at[contact] >= DOUBLE_PRESS * SECOND:
            self._pressed_at[contact] = at
            self._presses.append(contact)

    def _contact(self, edge: Edge) -> Contact:
        return edge.control if isinstance(edge.control, Key) else self._pins[edge.control]
