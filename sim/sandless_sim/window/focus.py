"""Tells a key that was held across a loss of focus from one that is pressed again.

SDL lifts every key as the focus goes. When it comes back, one that is still held goes down a second time.
"""

import pygame

from sandless.backend import MILLISECOND
from sandless_sim.window.keyboard import identity

TOGETHER = 20 * MILLISECOND  # a release this close before the loss is SDL's, and not a finger's
REPEATS_WITHIN = 250 * MILLISECOND  # a held key shows itself this soon after the focus returns


class Focus:
    def __init__(self) -> None:
        self._lifted_at: dict[object, int | None] = {}  # None while it is down
        self._carried: set[object] = set()  # held as the focus went, and perhaps still
        self._echoing: set[object] = set()  # and found to be
        self._regained_at: int | None = 0

    def is_echo(self, event: pygame.event.Event, now: int) -> bool:
        """Follows every event, and says whether it is an old press over again."""
        match event.type:
            case pygame.WINDOWFOCUSLOST:
                held = {key for key, at in self._lifted_at.items() if at is None or now - at < TOGETHER}
                self._lifted_at, self._carried, self._echoing, self._regained_at = {}, held, set(), None
            case pygame.WINDOWFOCUSGAINED:
                self._regained_at = now
            case pygame.KEYUP:
                key = identity(event)
                self._lifted_at[key] = now
                self._echoing.discard(key)
                if self._regained_at is not None:
                    self._carried.discard(key)
            case pygame.KEYDOWN:
                key = identity(event)
                self._lifted_at[key] = None
                is_soon = self._regained_at is None or now - self._regained_at < REPEATS_WITHIN
                if key in self._carried and is_soon:
                    self._echoing.add(key)
                return key in self._echoing
        return False
