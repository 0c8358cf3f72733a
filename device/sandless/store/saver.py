"""Saving on a thread of its own, so that a slow or full disk never holds up the game."""

import threading
from collections.abc import Callable
from datetime import timedelta, tzinfo
from typing import Self

from sandless.backend import SECOND, Signal
from sandless.box.navigation import Navigation
from sandless.gamekit.save_format import Json
from sandless.log import log
from sandless.store.database import Unusable, why_unusable
from sandless.store.store import Snapshot, Store

AFTER_THE_FRAME = 0.025  # seconds, so that a press reaches the screen before saving competes with it
CLOCK_STEP = SECOND // 4
RETRY = 1.0  # each try opens the store afresh, which is too much work to do at every press


class Saver:
    """Only the newest state is written. It holds every result of this run, so skipping others loses none."""

    def __init__(self, store: Store, notify: Callable[[Signal], None]) -> None:
        self._store, self._notify = store, notify
        self._newest: Navigation | None = None
        self._woken_for: Navigation | None = None
        self._saving = True
        self._writing = threading.Lock()
        self._changed, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="saver", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join()
        self.flush()
        self._store.close()

    def keep(self, navigation: Navigation) -> None:
        """Called on the loop after every step, and never waits for the disk."""
        self._newest = navigation
        if self._woken_for is None or _is_worth_a_write(self._woken_for, navigation):
            self._woken_for = navigation
            self._changed.set()

    def flush(self) -> None:
        """Write now, on the caller's thread."""
        with self._writing:
            if (newest := self._newest) is None:
                return
            try:
                self._store.save(Snapshot(newest.records, newest.match), newest.finished)
            except Unusable as error:
                self._report(why_unusable(error))
            else:
                self._report(None)

    def set_clock(self, offset: timedelta, zone: tzinfo) -> None:
        """Later games are dated that far ahead of the system's clock. For any thread, and never waits."""
        self._store.set_clock(offset, zone)

    def export(self) -> list[Json]:
        """Every finished game, or one of `Unusable`. It waits for the disk, so never call it on the loop."""
        self.flush()
        with self._writing:
            return self._store.export()

    def restore(self, games: object) -> int:
        """Gives how many were new, or raises ValueError or one of `Unusable`. It waits for the disk too."""
        self.flush()
        with self._writing:
            return self._store.restore(games)

    def _run(self) -> None:
        while True:
            if self._saving:
                self._changed.wait()
                self._changed.clear()
            if self._closing.wait(AFTER_THE_FRAME if self._saving else RETRY):
                return
            self.flush()

    def _report(self, trouble: str | None) -> None:
        if self._saving == (trouble is None):
            return
        self._saving = trouble is None
        self._notify(Signal.SAVING if self._saving else Signal.NOT_SAVING)
        path = self._store.path
        log(f"saving to {path} again." if self._saving else f"not saving to {path}: {trouble}. Play goes on.")


def _is_worth_a_write(old: Navigation, new: Navigation) -> bool:
    """Not if only a menu has moved, or only the clock and barely, as when a button comes up."""
    before, after = old.match, new.match
    if before and after and 0 < after.clock - before.clock < CLOCK_STEP:
        after = after._replace(clock=before.clock)
    return (before, old.records, old.finished) != (after, new.records, new.finished)
