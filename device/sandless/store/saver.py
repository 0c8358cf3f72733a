"""Saving on a thread of its own, so that a slow or full disk never holds up the game."""

import threading
from collections.abc import Callable
from typing import Self

from sandless.backend import SECOND, Signal
from sandless.box.navigation import Navigation
from sandless.gamekit.play import Result
from sandless.log import log
from sandless.store.database import Unusable, why_unusable
from sandless.store.history import Finished
from sandless.store.merge import Snapshot
from sandless.store.store import Store

AFTER_THE_FRAME = 0.025  # seconds, so that a press reaches the screen before saving competes with it
CLOCK_STEP = SECOND // 4
RETRY = 1.0  # each try opens the store afresh, which is too much work to do at every press


class Saver:
    """The newest snapshot wins, but every finished game is kept until it has been written."""

    def __init__(self, store: Store, tell: Callable[[Signal], None]) -> None:
        self._store, self._tell = store, tell
        self._snapshot: Snapshot | None = None
        self._announced: Snapshot | None = None  # the latest that the thread was woken for
        self._endings: dict[int, Finished | None] = {}
        self._result: Result | None = None
        self._saving = True
        self._handing_over, self._writing = threading.Lock(), threading.Lock()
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
        snapshot, match = Snapshot(navigation.records, navigation.match), navigation.match
        if snapshot == self._snapshot:
            return
        result = match.play.result if match else None
        with self._handing_over:
            self._snapshot = snapshot
            if match and result != self._result:
                self._endings[match.serial] = result and Finished.now(match, result)
        self._result = result
        if not _is_a_moment_after(self._announced, snapshot):
            self._announced = snapshot
            self._changed.set()

    def flush(self) -> None:
        """Write now, on the caller's thread."""
        with self._writing:
            with self._handing_over:
                snapshot, endings = self._snapshot, dict(self._endings)
            if snapshot is None:
                return
            try:
                self._store.save(snapshot, endings)
            except Unusable as error:
                self._report(why_unusable(error))
                return
            with self._handing_over:
                for serial, ending in endings.items():
                    if self._endings[serial] is ending:
                        del self._endings[serial]
            self._report(None)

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
        self._tell(Signal.SAVING if self._saving else Signal.NOT_SAVING)
        path = self._store.path
        log(f"saving to {path} again." if self._saving else f"not saving to {path}: {trouble}. Play goes on.")


def _is_a_moment_after(old: Snapshot | None, new: Snapshot) -> bool:
    """Whether only the clock has moved, and barely, as when a button comes up. That is not worth a write."""
    if not (old and old.match and new.match and 0 <= new.match.clock - old.match.clock < CLOCK_STEP):
        return False
    return old == new._replace(match=new.match._replace(clock=old.match.clock))
