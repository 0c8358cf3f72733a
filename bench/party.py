"""Devices on loopback, for a box that the benchmark has launched with its pages on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.web.clients import Page
from tests.web.served import Served

from .running import Run

DEVICES = 12


def pages_of(run: Run) -> Served:
    return Served(run.process, Path(f"/proc/{run.process.pid}/fd/1"))


@contextmanager
def gathered(served: Served, seats: list[str]) -> Iterator[list[Page]]:
    """A phone for each seat, a host, and screens that show the table."""
    pages = [served.guest().open("play") for _ in seats]
    for page, seat in zip(pages, seats, strict=True):
        page.do(do="seat", value=seat)
    pages.append(served.host().open("host"))
    pages += [served.guest().open("table") for _ in range(DEVICES - len(pages))]
    try:
        yield pages
    finally:
        for page in pages:
            page.close()
