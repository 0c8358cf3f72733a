"""Raw edges to clean ones.

An edge counts once it has lasted 1 ms, and is dated from its start. One that comes within 20 ms of the
last is bounce, unless it outlasts them: so a short tap's release is late, but never lost. A release must
last longer than a press, since a worn contact opens for a few milliseconds while it is held.
"""

from collections.abc import Mapping
from typing import NamedTuple, Self

from sandless.backend import MILLISECOND, NOISE, Button, Control, Edge

BOUNCE = 20 * MILLISECOND


class Debouncer(NamedTuple):
    release: int = 10 * MILLISECOND
    counted: Mapping[Control, Edge] = {}  # each control's latest clean edge
    waiting: tuple[Edge, ...] = ()  # edges that have yet to last, earliest first

    def take_edge(self, edge: Edge) -> Self:
        last = self.counted.get(edge.control)
        others = tuple(other for other in self.waiting if other.control != edge.control)
        if edge.down == (last is not None and last.down):
            return self._replace(waiting=others)
        if others != self.waiting:  # the same edge again, which must not restart its millisecond
            return self
        if last is not None:
            edge = edge._replace(at=max(edge.at, last.at - self._delay(last) + BOUNCE) + self._delay(edge))
        return self._replace(waiting=tuple(sorted((*others, edge), key=lambda waiting: waiting.at)))

    @property
    def due(self) -> int | None:
        """When the earliest waiting edge will have lasted."""
        if not self.waiting:
            return None
        edge = self.waiting[0]
        return edge.at + (NOISE if edge.down else self.release - self._delay(edge))

    def has_lasted(self, now: int) -> bool:
        return (due := self.due) is not None and due <= now

    def accept(self) -> Self:
        """The earliest waiting edge has lasted."""
        edge = self.waiting[0]
        return self._replace(counted={**self.counted, edge.control: edge}, waiting=self.waiting[1:])

    def _delay(self, edge: Edge) -> int:
        """Time stops at a waiting edge, so a release is dated late, unless it acts as Dispute's does."""
        return 0 if edge.down or edge.control is Button.DISPUTE else self.release - NOISE
