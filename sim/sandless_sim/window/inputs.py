"""The keyboard and the mouse, as edges on the box's contacts."""

from collections import deque
from collections.abc import Iterator

import pygame

from sandless.backend import Button, Control, Edge, Key
from sandless.box.debounce import BOUNCE
from sandless_sim.window.layout import Layout

LEGENDS = {
    Key(row, column): legend
    for row, legends in enumerate(("1234", "QWER", "ASDF", "ZXCV"))
    for column, legend in enumerate(legends)
}
KEYCODES: dict[int, Control] = {
    pygame.K_LEFT: Button.DISPUTE,
    pygame.K_DOWN: Button.PASS,
    pygame.K_RIGHT: Button.CORRECT,
    pygame.K_SPACE: Button.CORRECT,
    pygame.K_RETURN: Button.CORRECT,
    pygame.K_KP_ENTER: Button.CORRECT,
    **{ord(legend.lower()): key for key, legend in LEGENDS.items()},
}
SCANCODES: dict[int, Control] = {getattr(pygame, f"KSCAN_{legend}"): key for key, legend in LEGENDS.items()}
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI  # Cmd-Q must not play a token as it quits
MOUSE = -1  # a source is named by its keycode, and no key has this one


class Inputs:
    """A contact is closed while at least one key or the mouse holds it."""

    def __init__(self) -> None:
        self.pressed = frozenset[Control]()  # as of the edges given out
        self._on: dict[int, Control] = {}
        self._coming = deque[Edge]()
        self._settles_at: dict[Control, int] = {}

    @property
    def still_at(self) -> int:
        """When every edge so far will have lasted long enough to count."""
        return max(self._settles_at.values(), default=0)

    def follow(self, event: pygame.event.Event, layout: Layout, now: int) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._press(event.key, _control_for(event), now)
            case pygame.KEYUP:
                self._lift(event.key, now)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(MOUSE, layout.control_at(event.pos), now)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._lift(MOUSE, now)
            case pygame.WINDOWLEAVE:  # not every system reports a release outside the window
                self._lift(MOUSE, now)
            case pygame.WINDOWFOCUSLOST:
                for source in list(self._on):
                    self._lift(source, now)

    def edges(self, now: int) -> Iterator[Edge]:
        """Those whose moment has come."""
        while self._coming and self._coming[0].at <= now:
            edge = self._coming.popleft()
            self.pressed ^= {edge.control}
            yield edge

    def _press(self, source: int, control: Control | None, now: int) -> None:
        if control is None or source in self._on:
            return
        if control not in self._on.values():
            self._move(control, True, now)
        self._on[source] = control

    def _lift(self, source: int, now: int) -> None:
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


def _control_for(event: pygame.event.Event) -> Control | None:
    if getattr(event, "mod", 0) & SHORTCUT:
        return None
    if event.key in KEYCODES or event.key < 128:
        return KEYCODES.get(event.key)
    return SCANCODES.get(getattr(event, "scancode", 0))  # a Greek or Cyrillic layout goes by position
