"""Clean edges to presses, holds and repeats, leaving out what excited hands did not mean."""

from typing import NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control, Edge

HOLD = SECOND
FIRST_REPEAT, NEXT_REPEAT = 500 * MILLISECOND, 250 * MILLISECOND  # slow enough to let go on a number


class Repeat(NamedTuple):
    """A control that is held, and when it is next pressed again."""

    control: Control
    due: int


class Presses(NamedTuple):
    last_down: int
    ignored_until: int  # presses that begin before this are ignored
    hold_due: int | None = None  # when the Dispute that is down becomes a hold
    dispute_meant: bool = False  # whether that Dispute acts as it comes up
    aim: int | None = None  # what the game said it was meant for as it went down
    red_ignored_until: int = 0
    repeat: Repeat | None = None

    def take_edge(self, edge: Edge, asleep: bool) -> tuple[Self, Control | None]:
        """The press that this edge makes, if any. One that wakes the screen does nothing else."""
        if edge.down:
            meant = not (asleep or self.ignores(edge.control, edge.at))
            down = self._replace(last_down=edge.at, repeat=None)
            if edge.control is Button.DISPUTE:
                return down._replace(hold_due=edge.at + HOLD, dispute_meant=meant), None
            return down, edge.control if meant else None
        if edge.control is Button.DISPUTE:
            released = self._replace(hold_due=None, dispute_meant=False)
            return released, edge.control if self.dispute_meant else None
        if self.repeat and self.repeat.control == edge.control:
            return self._replace(repeat=None), None
        return self, None

    def ignores(self, control: Control, at: int) -> bool:
        return at < self.ignored_until or (control is Button.DISPUTE and at < self.red_ignored_until)

    def ignore(self, until: int) -> Self:
        """Ignore presses that begin before then, and whatever is already down."""
        return self._replace(ignored_until=until, dispute_meant=False, repeat=None)

    def ignore_red(self, until: int) -> Self:
        """The same, for Dispute alone."""
        return self._replace(red_ignored_until=until, dispute_meant=False)
