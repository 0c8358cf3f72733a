"""Tones and mixed colours where there is no lgpio. They waver while Python is busy with something else."""

import threading
import time
from collections.abc import Callable
from itertools import cycle

from sandless.backend import SECOND
from sandless.hardware.clock import sleep_until


class ThreadOutput:
    def __init__(self, switch: Callable[[bool], None]) -> None:
        self._switch = switch
        self._changed = threading.Condition()
        self._lasts: dict[bool, int] = {}  # how long on, and how long off
        self._thread = threading.Thread(target=self._run, name="pulses", daemon=True)

    def hold(self, on: bool) -> None:
        with self._changed:
            self._lasts = {}
            self._switch(on)

    def pulse(self, hertz: int, share_on: float) -> None:
        if not share_on:
            self.hold(False)
            return
        with self._changed:
            on = round(share_on * SECOND / hertz)
            self._lasts = {True: on, False: SECOND // hertz - on}
            self._changed.notify()
        if self._thread.ident is None:
            self._thread.start()

    def _run(self) -> None:
        due = 0
        for on in cycle((True, False)):
            with self._changed:
                lasts = self._changed.wait_for(lambda: self._lasts)[on]
                self._switch(on)
            now = time.monotonic_ns()
            due = (due if now < due + lasts else now) + lasts  # a little lateness is made up, to keep pitch
            sleep_until(due)
