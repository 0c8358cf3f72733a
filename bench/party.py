"""Devices on loopback, for a box that the benchmark has launched with its pages on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.web.clients import Page
from tests.web.served import Served

from .running import Run


class Crowd(NamedTuple):
    """The devices besides the players' and the host's."""

    tvs: int
    unseated: int = 0  # phones


class Pages(NamedTuple):
    players: list[Page]  # in the order of their seats
    host: Page
    tvs: list[Page]
    unseated: list[Page]

    @property
    def all(self) -> list[Page]:
        return [*self.players, self.host, *self.tvs, *self.unseated]


def pages_of(run: Run) -> Served:
    return Served(run.process, Path(f"/proc/{run.process.pid}/fd/1"))


@contextmanager
def gathered(served: Served, seats: list[str], crowd: Crowd) -> Iterator[Pages]:
    """A phone for each seat, a host, and the crowd. Each is a device with one page open."""

    def guests(kind: str, count: int) -> list[Page]:
        return [served.guest().open(kind) for _ in range(count)]

    players = guests("play", len(seats))
    for page, seat in zip(players, seats, strict=True):
        page.do(do="seat", value=seat)
    host = served.host().open("host")
    pages = Pages(players, host, guests("table", crowd.tvs), guests("play", crowd.unseated))
    try:
        yield pages
    finally:
        for page in pages.all:
            page.close()
