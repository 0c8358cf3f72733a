"""The daemon's loop, as the threads beside it see it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from sandless.backend import SECOND, Backend, Frame, Remote
from sandless.box.navigation import Navigation
from sandless.box.state import State

PATIENCE = 5 * SECOND
GLANCE = 0.002  # seconds


class Loop(NamedTuple):
    backend: Backend
    newest: Callable[[], tuple[State, Frame]]

    @property
    def navigation(self) -> Navigation:
        return self.newest()[0].navigation

    def post(self, message: object) -> None:
        self.backend.post(Remote(message, self.backend.now()))

    def wait_for(self, condition: Callable[[Navigation], bool]) -> None:
        """To see that a message has been taken. It looks, so that the loop need tell nobody."""
        limit = self.backend.now() + PATIENCE
        while not condition(self.navigation) and self.backend.now() < limit:
            time.sleep(GLANCE)
