"""How much, and how often. docs/routes.md gives these too."""

import time
from collections import deque
from collections.abc import Hashable

MOST_DEVICES = 32
MOST_PAGES = 6  # open at once on one device
LARGEST_MESSAGE = 4 * 1024
LARGEST_FORM = 64 * 1024
LARGEST_UPLOAD = 8 * 1024 * 1024


class Allowance:
    """So many in so many seconds, for each sender."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._recent: dict[Hashable, deque[float]] = {}

    def take(self, sender: Hashable) -> bool:
        """Whether there was one left."""
        now = time.monotonic()
        if sender not in self._recent:
            self._recent = {each: at for each, at in self._recent.items() if now - at[-1] < self._seconds}
        recent = self._recent.setdefault(sender, deque(maxlen=self._most))
        if len(recent) == self._most and now - recent[0] < self._seconds:
            return False
        recent.append(now)
        return True
