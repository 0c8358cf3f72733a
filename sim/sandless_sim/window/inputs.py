"""The keyboard and the mouse, as edges on the box's contacts."""

from collections import deque
from collections.abc import Iterator

import pygame

from sandless.backend import Button, Control, Edge, Key
from sandless.box.debounce import BOUNCE
from sandless_sim.window.keyboard import control_for, identity
from sandless_sim.window.layout import Layout

MOUSE = "mouse"


class Inputs:
    """A contact is closed while at least one key, the mouse or a switch holds it."""

    def __init__(self) -> None:
        self.pressed = frozenset[Control]()  # as of the edges given out
        self._on: dict[object, Control] = {}  # by what holds it
        self._has_keypad = True
        self._coming = deque[Edge]()
        self._settles_at: dict[Control, int] = {}

    @property
    def still_at(self) -> int:
        """When every edge so far will have lasted long enough to count."""
        return max(self._settles_at.values(), default=0)

    def follow(self, event: pygame.event.Event, layout: Layout, now: int) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._press(identity(event), control_for(event), now)
            case pygame.KEYUP:
                self._lift(identity(event), now)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(MOUSE, layout.control_at(event.pos), now)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._lift(MOUSE, now)
            case pygame.WINDOWLEAVE:  # not every system reports a release outside the window
                self._lift(MOUSE, now)
            case pygame.WINDOWFOCUSLOST:
                for source in [source for source in self._on if not isinstance(source, Button)]:
                    self._lift(source, now)

    def stick(self, button: Button, is_stuck: bool, now: int) -> None:
        """A stuck button holds itself down."""
        if is_stuck:
            self._press(button, button, now)
        else:
            self._lift(button, now)

    def fit_keypad(self, is_fitted: bool, now: int) -> None:
        self._has_keypad = is_fitted
        for source in [source for source, control in self._on.items() if isinstance(control, Key)]:
            self._lift(source, now)

    def edges(self, now: int) -> Iterator[Edge]:
        """Those whose moment has come."""
        while self._coming and self._coming[0].at <= now:
            edge = self._coming.popleft()
            self.pressed ^= {edge.control}
            yield edge

    def _press(self, source: object, control: Control | None, now: int) -> None:
        if control is None or source in self._on or (isinstance(control, Key) and not self._has_keypad):
            return
        if control not in self._on.values():
            self._move(control, True, now)
        self._on[source] = control

    def _lift(self, source: object, now: int) -> None:
        control = self._on.pop(source, None)
        if control is not None and control not in self._on.values():
            self._move(control, False, now)

    def _move(self, control: Control, down: bool, now: int) -> None:
        """pygame's events carry no time, so a quick tap may arrive all at once and look like noise.

        Such edges are put off just long enough for the box to believe them, and keep their order.
        """
        at = max(self._coming[-1].at if self._coming else now, now, self._settles_at.get(control, now))
        self._coming.append(Edge(control, down, at))
        self._settles_at[control] = at + BOUNCE
