"""The lists that a host has sent and not yet saved, so that a preview is a page which Back can return to."""

import secrets
import time
from dataclasses import dataclass, field

from sandless.decks.reading import LARGEST_DECK
from sandless.gamekit.refusal import Refusal

MOST_HELD = 8
MOST_BYTES = 2 * LARGEST_DECK  # in all
HELD_SECONDS = 3600  # since it was last looked at


@dataclass
class HeldList:
    data: bytes
    is_pasted: bool = False
    unread: str = ""  # text that came along with a file
    file: str = ""  # the name of its deck, if it is a file of the box's
    layout: str = ""  # which the box remembers for that file
    wrong: str = ""  # why Save was refused, until the page has said so
    used: float = field(default_factory=lambda: time.monotonic())


class HeldLists:
    def __init__(self) -> None:
        self._lists: dict[str, HeldList] = {}  # by token, with the longest unused first

    def hold(self, held: HeldList) -> str:
        """Gives its token. Older ones make room for it."""
        self._lists[token := secrets.token_urlsafe(9)] = held
        self._drop_old()
        return token

    def get(self, token: str) -> HeldList | None:
        self._drop_old()
        return self._lists.get(token)

    def find(self, token: str) -> HeldList:
        self._drop_old()
        if not (held := self._lists.pop(token, None)):
            raise Refusal("The box no longer has that list. Paste it or choose its file again.", 400)
        self._lists[token], held.used = held, time.monotonic()
        return held

    def _drop_old(self) -> None:
        for token, held in list(self._lists.items()):
            size = sum(len(each.data) + len(each.unread) for each in self._lists.values())
            is_full = len(self._lists) > MOST_HELD or (size > MOST_BYTES and len(self._lists) > 1)
            if is_full or time.monotonic() - held.used > HELD_SECONDS:
                del self._lists[token]
