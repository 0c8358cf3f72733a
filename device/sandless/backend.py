"""What crosses between the box and whatever stands for its hardware: a Pi, a window or a script."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

# Moments and durations are whole nanoseconds, so that "before the deadline" is exact.
MILLISECOND = 1_000_000
SECOND = 1000 * MILLISECOND
MINUTE = 60 * SECOND

NOISE = MILLISECOND  # a contact shorter than this is a spike on the wire

WIDTH, HEIGHT = 128, 64


class Button(Enum):
    """From left to right."""

    DISPUTE = "dispute"
    PASS = "pass"
    CORRECT = "correct"


class Key(NamedTuple):
    """A key of the 4x4 keypad, counted from 0."""

    row: int
    column: int


Control = Button | Key


class Edge(NamedTuple):
    """A contact closing or opening."""

    control: Control
    down: bool
    at: int


class Notice(NamedTuple):
    """Two short lines for the players about something that went wrong."""

    headline: str
    detail: str


ONLY_ON_A_PI = Notice("That needs the real box,", "on a Raspberry Pi")


class Fault(Exception):
    """Something that the box needs has failed. The message says what to do."""


class Signal(Enum):
    STOP = auto()
    CRASH = auto()  # a thread has died of a bug
    SAVING = auto()
    NOT_SAVING = auto()
    REPORTED = auto()  # a report has been written, or has failed
    STILL_ON = auto()  # the machine refused to power off


class Remote(NamedTuple):
    """Something from beside the loop, such as a tap on a page, dated on arrival. `box.remote` says what."""

    message: object
    at: int


Event = Edge | Remote | Notice | Signal


class Note(NamedTuple):
    hertz: int  # 0 is a rest
    lasts: int


Tune = Sequence[Note]
Light = tuple[int, int, int]
UNLIT: Light = (0, 0, 0)


class Brightness(Enum):
    FULL = auto()
    DIM = auto()
    BLANK = auto()


class Frame(NamedTuple):
    """All there is to see."""

    pixels: bytes  # columns from the left, eight bytes each, with the lowest bit on top
    light: Light = UNLIT
    brightness: Brightness = Brightness.FULL
    in_turn: bool = False  # the display's bus is to be kept clear, and the buzzer ready


class Backend(Protocol):
    def now(self) -> int:
        """The time, on the clock that stamps the edges."""

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        """Block until something happens or the moment comes. Give the events, and the time they run to."""

    def post(self, event: Event) -> None:
        """Have `wait` return this event. Safe from any thread."""

    def play(self, tune: Tune) -> None:
        """Begin a tune, cutting off the one before."""

    def show(self, frame: Frame) -> None: ...

    def power_off(self) -> None: ...

    def self_test(self) -> None: ...

    def write_report(self, with_game: bool) -> None:
        """Begin to put a report on the card, and then post a Notice of how that went, and REPORTED."""
