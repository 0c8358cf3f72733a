"""The loop: wait for an edge or the next wake-up, step, and hand out the results."""

import gc
import signal
import sys
import threading
from collections.abc import Callable, Sequence

from sandless.backend import MILLISECOND, Backend, Event, Fault, Frame, Signal, Tune
from sandless.box.menu import Power
from sandless.box.navigation import Navigation
from sandless.box.state import State
from sandless.box.timeline import Timeline
from sandless.gamekit.sounds import TUNES, Sound
from sandless.screens.picture import Painter

ON_TIME = MILLISECOND

Watcher = Callable[[State, Frame, Tune], None]  # called on the loop after every step, so it must never wait


class Daemon:
    def __init__(
        self, state: State, painter: Painter, backend: Backend, keep: Callable[[Navigation], None]
    ) -> None:
        self.timeline, self.painter = Timeline.begin(state), painter
        self._backend, self._keep = backend, keep
        self.watchers: list[Watcher] = []

    def run(self, listen: Callable[[], None] = lambda: None) -> None:
        """Until the window is closed or a signal says to stop. `listen` may start threads that post edges."""
        gc.freeze()  # what start-up made is here to stay, and going through it would hold up a press
        sys.setswitchinterval(0.0005)  # or a busy thread could hold the loop up for 5 ms
        for number in _stop_signals():
            signal.signal(number, lambda *_: self._backend.post(Signal.STOP))
        threading.excepthook = self._on_crash
        listen()  # only now, or a thread could die unnoticed

        events: Sequence[Event] = ()
        self.step(events, self._backend.now())
        while Signal.STOP not in events:
            wake = self.timeline.wake
            # While all is quiet, step ahead, so that at a deadline the buzzer need not wait for that.
            foreseen = None if events or wake is None else self.timeline.step((), wake)
            events, now = self._backend.wait(wake)
            if foreseen and not events and abs(now - foreseen[0].now) < ON_TIME:
                self._hand_out(*foreseen)
            else:
                self.step(events, now)

    def step(self, events: Sequence[Event], now: int) -> list[Sound]:
        """Gives the sounds begun."""
        if Signal.CRASH in events:
            raise Fault("stopped because of the bug above.")
        timeline, sounds = self.timeline.step(events, now)
        self._hand_out(timeline, sounds)
        return sounds

    def _hand_out(self, timeline: Timeline, sounds: list[Sound]) -> None:
        """The ear is quickest to notice a delay, so sound goes first."""
        before, state = self.timeline.present.navigation, timeline.present
        self.timeline = timeline
        tune = TUNES[sounds[-1]] if sounds else ()
        if tune:
            self._backend.play(tune)
        self._backend.show(frame := self.painter.frame(state))
        self._keep(state.navigation)
        for watch in self.watchers:
            watch(state, frame, tune)
        if state.navigation.self_tests > before.self_tests:
            self._backend.self_test()
        if state.navigation.view is Power.GOING_OFF and before.view is not Power.GOING_OFF:
            self._backend.power_off()

    def _on_crash(self, crash: threading.ExceptHookArgs) -> None:
        """A box with a dead thread may look alive and hear nothing. Better that systemd restarts it."""
        try:
            threading.__excepthook__(crash)
        finally:
            self._backend.post(Signal.CRASH)


def _stop_signals() -> list[signal.Signals]:
    """A dropped SSH session must not leave the buzzer sounding either, unless nohup says to play on."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers
