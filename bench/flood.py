"""Floods the server that the benchmark has started on this loopback port, and prints how many it sent."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.web.clients import Program

SENDERS, MOST_EACH, SECONDS = 4, 2000, 4
BODY = bytes(2**20)


def flood(program: Program, until: float) -> int:
    """Posts of 1 MB, and readings of the view, each as soon as the last is answered."""
    sent = 0
    while sent < MOST_EACH and time.monotonic() < until:
        statuses = program.fetch("POST", "/api/press", BODY).status, program.fetch("GET", "/api/view").status
        assert statuses == (413, 200)
        sent += 2
    return sent


if __name__ == "__main__":
    os.nice(19)  # it stands for another machine, which would take none of this one's time
    print("ready", flush=True)
    programs, until = [Program(int(sys.argv[1]), sys.argv[2])] * SENDERS, time.monotonic() + SECONDS
    with ThreadPoolExecutor(SENDERS) as pool:
        print(sum(pool.map(flood, programs, [until] * SENDERS)))
