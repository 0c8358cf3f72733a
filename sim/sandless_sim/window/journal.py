"""The pane's log of presses and sounds."""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from sandless.backend import SECOND, Button, Control, Edge, Event, Notice, Remote
from sandless.box.requests import Request
from sandless.gamekit.sounds import Sound

KEPT = 24  # more than the pane has room for
LONG_PRESS = SECOND // 2  # a shorter one's release is not worth a line


class Kind(Enum):
    PRESS = auto()
    SOUND = auto()
    REMARK = auto()


class Entry(NamedTuple):
    at: int  # since the log began
    kind: Kind
    text: str
    control: Control | None = None


class Journal:
    def __init__(self, began: int) -> None:
        self._began, self._entries = began, deque[Entry](maxlen=KEPT)
        self._down_at: dict[Control, int] = {}

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self._entries)

    def events(self, events: Iterable[Event], at: int) -> None:
        for event in events:
            match event:
                case Edge(control, True):
                    self._down_at[control] = at
                    self._add(at, Kind.PRESS, _name(control), control)
                case Edge(control) if (held := at - self._down_at.pop(control, at)) >= LONG_PRESS:
                    self._add(at, Kind.PRESS, f"{_name(control)} up, after {held / SECOND:.1f} s", control)
                case Remote(Request(ask=ask)):
                    self._add(at, Kind.PRESS, f"From a page: {type(ask).__name__}")
                case Notice(headline):
                    self.remark(headline, at)

    def sound(self, sound: Sound, at: int) -> None:
        self._add(at, Kind.SOUND, f"sound: {sound.value}")

    def remark(self, text: str, at: int) -> None:
        self._add(at, Kind.REMARK, text)

    def _add(self, at: int, kind: Kind, text: str, control: Control | None = None) -> None:
        self._entries.append(Entry(max(0, at - self._began), kind, text, control))


def minutes(duration: int) -> str:
    """As 12:03.4."""
    tenths = duration * 10 // SECOND
    return f"{tenths // 600}:{tenths % 600 / 10:04.1f}"


def _name(control: Control) -> str:
    if isinstance(control, Button):
        return control.value.title()
    return f"Key {control.row + 1} {control.column + 1}"
