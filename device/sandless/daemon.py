"""The loop: wait for an edge or the next wake-up, step, and hand out the results."""

import gc
import signal
import sys
import threading
from collections.abc import Callable, Sequence

from sandless.backend import MILLISECOND, NOISE, SECOND, Backend, Edge, Event, Fault, Frame, Remote, Signal
from sandless.box.lobby import Dealing
from sandless.box.menu import Power
from sandless.box.messages import Stalled
from sandless.box.state import State, Step
from sandless.box.timeline import Timeline
from sandless.box.tonight import Calendar
from sandless.gamekit.sounds import TUNES, Sound
from sandless.screens.picture import Painter
from sandless.wall_clock import WallClock

ON_TIME = MILLISECOND
LONGEST_STALL = 5 * SECOND  # up to this, the game goes on and every press counts at its own moment

Watcher = Callable[[Step], None]  # called on the loop after every step, so it must never wait
Dealer = Callable[[Dealing], Sequence[object]]  # reads decks, and gives the messages that come of it


class Daemon:
    def __init__(
        self, state: State, painter: Painter, backend: Backend, clock: WallClock, deal: Dealer
    ) -> None:
        self.timeline, self.painter, self.backend = Timeline.begin(state), painter, backend
        self.latest = Step(state, painter.frame(state), state.now)
        self.watchers: list[Watcher] = []
        self._clock, self._deal, self._is_running = clock, deal, False

    def run(self, listen: Callable[[], None] = lambda: None) -> None:
        """Until the window is closed or a signal says to stop. `listen` may start threads that post edges."""
        gc.freeze()  # what start-up made is here to stay, and going through it would hold up a press
        gc.enable()
        sys.setswitchinterval(0.0005)  # or a busy thread could hold the loop up for 5 ms
        for number in _stop_signals():
            signal.signal(number, lambda *_: self.backend.post(Signal.STOP))
        threading.excepthook = self._on_crash
        self._is_running = True
        listen()  # only now, or a thread could die unnoticed

        events: Sequence[Event] = ()
        self.step(events, self.backend.now())
        while Signal.STOP not in events:
            wake = self.timeline.wake
            # While all is quiet, step ahead, so that at a deadline the buzzer need not wait for that.
            foreseen = None if events or wake is None else self.timeline.step((), wake)
            events, now = self.wait(wake)
            if len(events) == 1 and isinstance(edge := events[0], Edge) and now < edge.at + NOISE:
                events = self._take_fresh_edge(edge)
            elif foreseen and not events and abs(now - foreseen[0].now) < ON_TIME:
                self._hand_out(*foreseen)
            else:
                self.step(events, now)

    def _take_fresh_edge(self, edge: Edge) -> Sequence[Event]:
        """An edge cannot count until it has lasted, so its step and its frame are worked out meanwhile."""
        timeline, sounds = self.timeline.step([edge], edge.at + NOISE)
        frame = self.painter.frame(timeline.present)
        more, now = self.wait(timeline.now)
        if more or now < timeline.now:
            self.step([edge, *more], now)
        else:
            self._hand_out(timeline, sounds, [edge], frame)
        return [edge, *more]

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        """The backend's events, after any stall or change of the date that has come about meanwhile."""
        events, now = self.backend.wait(until)
        calendar = self._clock.check(self.timeline.present.calendar, now)
        due = min([now if until is None else until, *(each.at for each in events if isinstance(each, Edge))])
        if now - due > LONGEST_STALL or (calendar and self._has_slept_in_a_turn(calendar)):
            events = [Remote(Stalled(now), self.timeline.now), *events]
        return [Remote(calendar, self.timeline.now), *events] if calendar else events, now

    def _has_slept_in_a_turn(self, calendar: Calendar) -> bool:
        """The loop's own clock may stop while a laptop sleeps. Then only the date shows the gap."""
        state = self.timeline.present
        gap = (calendar.zero - calendar.moved) - (state.calendar.zero - state.calendar.moved)
        return state.time_left is not None and gap * SECOND > LONGEST_STALL

    def step(self, events: Sequence[Event], now: int) -> list[Sound]:
        """Gives the sounds begun. For a script, which never calls `run`, cards are drawn in no time."""
        if Signal.CRASH in events:
            raise Fault("stopped because of the bug above.")
        before = self.timeline.present.navigation
        timeline, sounds = self.timeline.step(events, now)
        self._hand_out(timeline, sounds, events)
        if not self._is_running and (dealing := timeline.present.navigation.dealing) and not before.dealing:
            return sounds + self.step([Remote(each, timeline.now) for each in self._deal(dealing)], now)
        return sounds

    def _deal_beside(self, dealing: Dealing) -> None:
        for message in self._deal(dealing):
            self.backend.post(Remote(message, self.backend.now()))

    def _hand_out(
        self,
        timeline: Timeline,
        sounds: list[Sound],
        events: Sequence[Event] = (),
        frame: Frame | None = None,
    ) -> None:
        """The ear is quickest to notice a delay, so sound goes first."""
        before, state = self.timeline.present.navigation, timeline.present
        self.timeline = timeline
        tune = TUNES[sounds[-1]] if sounds else ()
        if tune:
            self.backend.play(tune)
        self.backend.show(frame := frame or self.painter.frame(state))
        self.latest = Step(state, frame, timeline.now, events, tune, timeline.replies)
        for watch in self.watchers:
            watch(self.latest)
        if self._is_running and (dealing := state.navigation.dealing) and dealing is not before.dealing:
            threading.Thread(target=self._deal_beside, args=[dealing], name="dealer", daemon=True).start()
        if state.navigation.self_tests > before.self_tests:
            self.backend.self_test()
        if (report := state.navigation.reporting) and not before.reporting:
            self.backend.write_report(report.with_game)
        if state.navigation.view is Power.GOING_OFF and before.view is not Power.GOING_OFF:
            self.backend.power_off()

    def _on_crash(self, crash: threading.ExceptHookArgs) -> None:
        """A box with a dead thread may look alive and hear nothing. Better that systemd restarts it."""
        try:
            threading.__excepthook__(crash)
        finally:
            self.backend.post(Signal.CRASH)


def _stop_signals() -> list[signal.Signals]:
    """A dropped SSH session must not leave the buzzer sounding either, unless nohup says to play on."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers
