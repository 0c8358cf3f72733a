"""The pane's log of presses and sounds."""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from sandless.backend import SECOND, Button, Control, Edge, Event, Notice, Remote
from sandless.box.debounce import BOUNCE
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
        self._latest: dict[Control, Edge] = {}

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self._entries)

    def events(self, events: Iterable[Event], at: int) -> None:
        for event in events:
            match event:
                case Edge():
                    self._edge(event, at)
                case Remote(Request(ask=ask)):
                    self._add(at, Kind.PRESS, f"From a page: {type(ask).__name__}")
                case Notice(headline):
                    self.remark(headline, at)

    def sound(self, sound: Sound, at: int) -> None:
        self._add(at, Kind.SOUND, f"sound: {sound.value}")

    def remark(self, text: str, at: int) -> None:
        self._add(at, Kind.REMARK, text)

    def _edge(self, edge: Edge, at: int) -> None:
        """A recording has the contacts' bounce, which is left out."""
        last, self._latest[edge.control] = self._latest.get(edge.control), edge
        since, name = abs(edge.at - last.at) if last else None, _name(edge.control)
        if edge.down and (since is None or since >= BOUNCE):
            self._add(at, Kind.PRESS, name, edge.control)
        elif not edge.down and since and since >= LONG_PRESS:
            self._add(at, Kind.PRESS, f"{name} up, after {since / SECOND:.1f} s", edge.control)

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
