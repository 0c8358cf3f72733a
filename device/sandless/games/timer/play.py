"""What each press does. `ready` leads to `turn`, that to `buzzer`, and that back to `ready`."""

from dataclasses import dataclass
from typing import Self

from sandless.backend import Button, Control
from sandless.gamekit.options import Choices
from sandless.gamekit.phases import Ready, Running
from sandless.gamekit.play import START, TIME_IS_UP, Audience, Json, Label, Labels, Move, Play
from sandless.gamekit.sounds import Sound


@dataclass(frozen=True)
class Timer(Play):
    seconds: float

    undo_limit = 100

    def press(self, control: Control, clock: int) -> Move | None:
        match self.phase, control:
            case Ready() | Running(), Button.CORRECT:
                return Move(self.at(Running.begin(clock, self.seconds)), "timer started", moves_on=True)
            case Running(), Button.PASS:
                return Move(self.at(Ready()), "timer stopped", Sound.PASS)
            case Running(), Button.DISPUTE:
                return self.refuse()
        return None

    def follow(self, clock: int) -> Self:
        return self.at(Ready())

    def labels(self, clock: int) -> Labels:
        late = None if isinstance(self.phase, Running) else TIME_IS_UP
        timing = {Button.PASS: Label("Stop", late), Button.CORRECT: Label("Restart", late)}
        return START if isinstance(self.phase, Ready) else timing

    @property
    def choices(self) -> Choices:
        return {"seconds": self.seconds}

    def view(self, audience: Audience, clock: int) -> Json:
        return self.report() | {"seconds": self.seconds}
