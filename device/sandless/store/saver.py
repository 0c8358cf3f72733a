"""Saving on a thread of its own, so that a slow or full disk never holds up the game."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

from sandless.backend import SECOND, Backend, Remote, Signal
from sandless.box.match import Ending
from sandless.box.navigation import Navigation
from sandless.box.state import State, Step
from sandless.gamekit.game import PastGame
from sandless.gamekit.save_format import Json
from sandless.log import log
from sandless.store import history
from sandless.store.database import Unusable, why_unusable
from sandless.store.store import Snapshot, Store
from sandless.wall_clock import WallClock

AFTER_THE_FRAME = 0.025  # seconds, so that a press reaches the screen before saving competes with it
CLOCK_STEP = SECOND // 4
RETRY = 1.0  # each try opens the store afresh, which is too much work to do at every press


class Saver:
    """Only the newest state is written. Results are noted at every step, so skipping states loses none."""

    def __init__(self, store: Store, backend: Backend, clock: WallClock, state: State) -> None:
        self._store, self._backend, self._clock = store, backend, clock
        self._newest = state
        self._woken_for: State | None = None
        self._results = deque[tuple[str, Ending | None, float]]()  # from the loop, each with its date
        self.after_saving: Callable[[bool], None] = lambda could: None  # more work for the same thread
        self.revision = 0  # rises whenever the history changes
        self._trouble: str | None = None  # why the last write failed
        self._writing = threading.RLock()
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

    def watch(self, step: Step) -> None:
        """Called on the loop after every step, and never waits for the disk."""
        before, after = self._newest.navigation, step.state.navigation
        if (old := _endings(before)) != (new := _endings(after)):
            for id in {**old, **new}:
                if new.get(id) != old.get(id) and (id in new or old[id] is not before.counted):
                    self._results.append((id, new.get(id), self._clock.unmoved()))
        self._newest = step.state
        is_unrecorded = step.events and step.state.time_left is None  # a running clock soon brings a write
        if is_unrecorded or self._woken_for is None or _is_worth_a_write(self._woken_for, step.state):
            self._woken_for = step.state
            self._changed.set()

    def flush(self) -> bool:
        """Writes now, on the caller's thread, and says whether it could."""
        with self._writing:
            navigation, store = (state := self._take_newest()).navigation, self._store
            try:
                store.save(
                    Snapshot(navigation.records, navigation.match, navigation.previous, navigation.aside)
                )
            except Unusable as error:
                self._report(why_unusable(error))
            else:
                self._report(None)
            self.after_saving(self._saving)
            if store.needs_recount:
                store.needs_recount, self.revision = False, self.revision + 1
                self._post_recount(state)
            return self._saving

    def export(self) -> Iterator[Json]:
        """Every finished game, or one of `Unusable`. It waits for the disk, so never call it on the loop."""
        self.flush()
        with self._writing:
            return self._store.export()

    def past_games(self, name: str) -> list[PastGame]:
        """As the store gives them, with any that has just ended. It waits for the disk too."""
        with self._writing:
            self._take_newest()
            return self._store.past_games(name)

    def restore(self, games: Iterable[Json]) -> int:
        """Gives how many were new, or raises one of `Unusable`. It waits for the disk too."""
        self.flush()
        with self._writing:
            return self._store.restore(games)

    def recount(self) -> None:
        """Has the loop's totals worked out afresh from the history."""
        self._store.needs_recount = True
        self.flush()

    @contextmanager
    def holding_writes(self) -> Iterator[None]:
        """Writes nothing meanwhile, so all that changes in the block is saved in one transaction."""
        try:
            with self._writing:
                yield
        finally:
            self.flush()

    def withdraw(self, id: str) -> None:
        """Takes a game out of the history at the next write, and sends the loop the totals without it."""
        with self._writing:
            self._results.append((id, None, self._clock.unmoved()))
            self._post_recount(self._take_newest())

    def why_unsaved(self, id: str) -> str | None:
        """Why the disk does not yet have the latest change to that game's result, if it does not."""
        with self._writing:
            return self._trouble if id in self._store.results.unwritten else None

    @property
    def _saving(self) -> bool:
        return self._trouble is None

    def _take_newest(self) -> State:
        """Gives the newest state, once the store has the results that came with it."""
        state, results = self._newest, self._store.results
        self.revision += bool(self._results) or state.calendar.moved != results.calendar.moved
        results.calendar = state.calendar
        while self._results:
            results.note(*self._results.popleft())
        return state

    def _post_recount(self, state: State) -> None:
        with suppress(*Unusable):
            self._backend.post(Remote(history.recount(self._store.export(), state), self._backend.now()))

    def _run(self) -> None:
        while True:
            if self._saving:
                self._changed.wait()
                self._changed.clear()
            if self._closing.wait(AFTER_THE_FRAME if self._saving else RETRY):
                return
            self.flush()

    def _report(self, trouble: str | None) -> None:
        was_saving, self._trouble = self._saving, trouble
        if self._saving == was_saving:
            return
        self._backend.post(Signal.SAVING if self._saving else Signal.NOT_SAVING)
        path = self._store.path
        log(f"saving to {path} again." if self._saving else f"not saving to {path}: {trouble}. Play goes on.")


def _endings(navigation: Navigation) -> dict[str, Ending]:
    """The latest results. One that leaves this list has been withdrawn, unless it was `counted`."""
    standing = (match and match.ending for match in (navigation.previous, navigation.match))
    return {ending.id: ending for ending in (navigation.counted, *standing) if ending}


def _is_worth_a_write(old: State, new: State) -> bool:
    """Not if only the clock has moved, and barely."""
    before, after = old.navigation.match, new.navigation.match
    if before and after and 0 < after.clock - before.clock < CLOCK_STEP:
        after = after._replace(clock=before.clock)
    return (before, old.navigation.records, old.calendar) != (after, new.navigation.records, new.calendar)
