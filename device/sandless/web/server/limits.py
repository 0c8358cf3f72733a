"""How much, and how often. docs/routes.md gives these too."""

import time
from collections import deque
from collections.abc import Hashable

from sandless.files.text import KB, MB
from sandless.gamekit.party import MOST_PLAYING
from sandless.gamekit.refusal import Refusal

MOST_DEVICES = MOST_PLAYING + 24  # the hosts, the TVs, and phones that have opened a second browser
MOST_HOSTS = 8  # that are remembered with no page open
MOST_PAGES = 6  # open at once on one device
LARGEST_MESSAGE = 4 * KB
LARGEST_FORM = 256 * KB
LARGEST_LIST_FORM = 8 * MB  # room for a list of the largest size, which alone is stated
LARGEST_BACKUP = 32 * MB


class Allowance:
    """So many in so many seconds, for each sender."""

    def __init__(self, most: int, seconds: float, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._recent: dict[Hashable, deque[float]] = {}

    def is_used_up(self, sender: Hashable) -> bool:
        recent = self._recent.get(sender) or deque()
        return len(recent) == self._most and time.monotonic() - recent[0] < self._seconds

    def check(self, sender: Hashable) -> None:
        if self.is_used_up(sender):
            raise Refusal(self._refusal, 429)

    def take(self, sender: Hashable) -> None:
        self.check(sender)
        now = time.monotonic()
        if sender not in self._recent:
            self._recent = {each: at for each, at in self._recent.items() if now - at[-1] < self._seconds}
        self._recent.setdefault(sender, deque(maxlen=self._most)).append(now)


class Allowances:
    def __init__(self) -> None:
        self.wrong_codes = Allowance(10, 60, "Too many wrong codes. Wait a minute.")
        self.messages = Allowance(50, 2, "Too many presses at once.")
        self.asks = Allowance(3, 120, "You have asked enough for now.")
        self.words = Allowance(10, 10, "That is enough words for a moment.")
        self.names = Allowance(10, 600, "That is enough names for now. The host can add more.")
