"""The buzzer. It has no thread: the loop's own wait ends each note."""

import time
from collections import deque

from sandless.backend import Note, Tune
from sandless.hardware.pins import Output, Pins
from sandless.wiring import BuzzerWiring

# From rest, lgpio's pulses start up to 18 ms late. Kept ticking over in silence, they start within a cycle.
STANDBY_HERTZ = 1000


class Buzzer:
    def __init__(self, pins: Pins, wiring: BuzzerWiring) -> None:
        self._pulsed = pins.pulsed_output(wiring.pin, wiring.active_high) if wiring.passive else None
        self._output: Output | None = self._pulsed or pins.output(wiring.pin, wiring.active_high)
        self._notes = deque[Note]()
        self._standing_by = False
        self.due: int | None = None  # when the note that is sounding ends

    def play(self, tune: Tune) -> None:
        self._notes = deque(tune)
        self.next_note()

    def next_note(self) -> None:
        note = self._notes.popleft() if self._notes else None
        self._sound(note.hertz if note else 0)
        self.due = time.monotonic_ns() + note.lasts if note else None

    def stand_by(self, needed: bool) -> None:
        """Keeps silent pulses running, so that a note starts at once. It costs processor time."""
        if needed != self._standing_by:
            self._standing_by = needed
            if self.due is None:
                self._sound(0)

    def close(self) -> None:
        """Silences the buzzer, which may still be used again."""
        self._standing_by = False
        self.play(())

    def disconnect(self) -> None:
        """Silences it for good, so that its pin can be put to another use."""
        self.close()
        self._pulsed = self._output = None

    def _sound(self, hertz: int) -> None:
        if self._pulsed and hertz:
            self._pulsed.pulse(hertz, 0.5)
        elif self._pulsed and (self._standing_by or self._notes):
            self._pulsed.pulse(STANDBY_HERTZ, 0)
        elif self._output:
            self._output.hold(bool(hertz))
