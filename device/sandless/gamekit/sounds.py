"""The box's sounds: their names, their notes, and which of them are heard."""

from enum import Enum
from typing import NamedTuple

from sandless.backend import MILLISECOND, SECOND, Note, Tune

TIMEOUT_LASTS = SECOND


class Sound(Enum):
    START = "start"
    CORRECT = "correct"
    PASS = "pass"
    DISPUTE = "dispute"
    REFUSED = "refused"
    TICK = "tick"
    TIMEOUT = "timeout"
    TARGET = "target"
    ROUND_WON = "round_won"
    ROUND_LOST = "round_lost"
    WIN = "win"
    LOSE = "lose"


class Cue(NamedTuple):
    at: int
    sound: Sound


class Volume(Enum):
    LOUD = "loud"
    TIMEOUT = "timeout"
    OFF = "off"

    def allows(self, sound: Sound) -> bool:
        return self is Volume.LOUD or (self is Volume.TIMEOUT and sound is Sound.TIMEOUT)


# Small passive buzzers are loudest between 2 and 5 kHz, so the tunes sit high.
C, E, G, TOP_C = 2093, 2637, 3136, 4186
LOW_G, LOW_E, LOW_C = 1568, 1319, 1047
REST = 0


def _tune(*notes: tuple[int, int]) -> Tune:
    return tuple(Note(hertz, milliseconds * MILLISECOND) for hertz, milliseconds in notes)


# The rhythms differ, so that a buzzer with one note tells them apart.
TUNES: dict[Sound, Tune] = {
    Sound.START: _tune((C, 60), (REST, 50), (G, 200)),
    Sound.CORRECT: _tune((TOP_C, 70)),
    Sound.PASS: _tune((E, 40), (REST, 40), (C, 40)),
    Sound.DISPUTE: _tune((E, 160), (REST, 50), (LOW_G, 60)),
    Sound.REFUSED: _tune((LOW_C, 35), (REST, 35), (LOW_C, 35), (REST, 35), (LOW_C, 35)),
    Sound.TICK: _tune((G, 25)),
    Sound.TIMEOUT: (Note(E, TIMEOUT_LASTS),),
    # It begins with `correct`, and so opens with that note: the buzzer plays only the later of two tunes.
    Sound.TARGET: _tune((TOP_C, 70), (REST, 110), (G, 40), (REST, 30), (G, 40), (REST, 30), (TOP_C, 160)),
    Sound.ROUND_WON: _tune((C, 220), (REST, 40), (E, 70), (REST, 40), (G, 320)),
    Sound.ROUND_LOST: _tune((LOW_G, 250), (REST, 100), (LOW_E, 450)),
    Sound.WIN: _tune((C, 90), (REST, 40), (E, 90), (REST, 40), (G, 90), (REST, 40), (TOP_C, 450)),
    Sound.LOSE: _tune((LOW_G, 300), (REST, 120), (LOW_E, 300), (REST, 120), (LOW_C, 500)),
}
