"""The rectangles that cover what changed between two pictures, in few bytes and few messages.

A picture here is eight pages of 128 columns, as the panel holds it.
"""

import re
from typing import NamedTuple

from sandless.backend import HEIGHT, WIDTH

PAGES = HEIGHT // 8

# Starting a new patch takes as long as about sixteen bytes of pixels, so smaller gaps are sent as they are.
PATCH_OVERHEAD = 16
_RUN = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % PATCH_OVERHEAD)


class Patch(NamedTuple):
    """Pages and columns, each up to but not including the second."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def cost(self) -> int:
        return PATCH_OVERHEAD + (self.bottom - self.top) * (self.right - self.left)

    def rows(self, picture: bytes) -> list[bytes]:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return [picture[start + self.left : start + self.right] for start in starts]


EVERYTHING = Patch(0, PAGES, 0, WIDTH)


def patches(old: bytes, new: bytes) -> list[Patch]:
    changes = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    found: list[Patch] = []
    for page, start in enumerate(range(0, len(new), WIDTH)):
        for run in _RUN.finditer(changes, start, start + WIDTH):
            _add(found, Patch(page, page + 1, run.start() - start, run.end() - start))
    return found


def _add(found: list[Patch], run: Patch) -> None:
    """Adds a run of changed bytes, by stretching an earlier patch if that costs less than a new one."""
    for number, above in enumerate(found):
        both = Patch(above.top, run.bottom, min(above.left, run.left), max(above.right, run.right))
        if both.cost <= above.cost + run.cost:
            found[number] = both
            return
    found.append(run)
