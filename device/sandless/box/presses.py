"""Clean edges to presses and holds, leaving out what excited hands did not mean."""

from typing import NamedTuple, Self

from sandless.backend import SECOND, Button, Control, Edge

HOLD = SECOND


class Presses(NamedTuple):
    last_down: int
    ignored_until: int  # presses that begin before this are ignored
    hold_due: int | None = None  # when the Dispute that is down becomes a hold
    dispute_meant: bool = False  # whether that Dispute acts as it comes up

    def take_edge(self, edge: Edge, asleep: bool) -> tuple[Self, Control | None]:
        """The press that this edge makes, if any. One that wakes the screen does nothing else."""
        if edge.down:
            meant = edge.at >= self.ignored_until and not asleep
            if edge.control is Button.DISPUTE:
                return self._replace(last_down=edge.at, hold_due=edge.at + HOLD, dispute_meant=meant), None
            return self._replace(last_down=edge.at), edge.control if meant else None
        if edge.control is Button.DISPUTE:
            released = self._replace(hold_due=None, dispute_meant=False)
            return released, edge.control if self.dispute_meant else None
        return self, None

    def ignore(self, until: int) -> Self:
        """Ignore presses that begin before then, and a Dispute that is already down."""
        return self._replace(ignored_until=until, dispute_meant=False)
