"""The window as the daemon's backend."""

from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self

import pygame

from sandless.backend import MILLISECOND, ONLY_ON_A_PI, SECOND, Event, Frame, Signal, Tune
from sandless.box.state import Step
from sandless.daemon import Daemon
from sandless.gamekit.sounds import Cue
from sandless_sim.glass import DARK
from sandless_sim.shown import shown
from sandless_sim.window.clock import Clock, real_time
from sandless_sim.window.display import Display
from sandless_sim.window.face import Look
from sandless_sim.window.inputs import Inputs
from sandless_sim.window.journal import Journal
from sandless_sim.window.key_list import LIVE
from sandless_sim.window.keyboard import is_shortcut
from sandless_sim.window.pane import Readings
from sandless_sim.window.speaker import Speaker
from sandless_sim.window.switches import SHORTCUTS, STICKS, USUAL, Switch

# pygame.event.wait looks for input every millisecond and holds up Python's signal handlers meanwhile.
# So the window sleeps on a queue instead, and looks this often.
POLL = 10 * MILLISECOND
GOODBYE = 1500 * MILLISECOND
FROZEN_STEP = SECOND  # of real time

DOT = "   ·   "
HINT = DOT.join(["Click, or press the key shown", "Hold Dispute to pause", "F1 lists the keys"])
BY_KEY = {shortcut.key: switch for switch, shortcut in SHORTCUTS.items()}


class Window:
    """Open inside a `with` block. All but `now` and `post` belong to the thread that opened it."""

    def __init__(self, switches: frozenset[Switch] = USUAL) -> None:
        self._posted = SimpleQueue[Event]()  # unlike Queue, safe from a signal handler
        self._inputs, self._clock, self._switches = Inputs(), Clock(), switches
        self._inputs.fit_keypad(Switch.KEYPAD in switches, self.now())
        self._journal, self._frame = Journal(self.now()), DARK
        self._daemon: Daemon | None = None
        self._state: dict[str, object] | None = None  # for the pane, worked out at most once a step
        self._heard: Sequence[Cue] = ()
        self._skips_to: int | None = None
        self._closes_at: int | None = None
        self._is_cut = self._wants_step = False

    def __enter__(self) -> Self:
        self._display, self._speaker = Display(LIVE), Speaker()
        self._draw()
        return self

    def __exit__(self, *_: object) -> None:
        self._display.close()

    def attach(self, daemon: Daemon) -> None:
        """Shows this box in the pane, until its power is cut."""
        self._daemon, self._heard = daemon, ()
        daemon.watchers.append(self._watch)

    def wait_for_power(self) -> bool:
        """For when the daemon has stopped. True once a cut has ended, and False if the window is to close."""
        self._daemon, self._state, self._frame, self._skips_to = None, None, DARK, None
        self.play(())
        while self._is_cut:
            self._gather(self.now())  # a box with no power hears none of it
            self._draw()
            if self._closes_at is not None:
                break
            if Switch.POWER in self._switches:
                self._is_cut = False
                return True
            with suppress(Empty):
                self._take_posted(self._posted.get(timeout=POLL / SECOND))
        return False

    def now(self) -> int:
        return self._clock.now()

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        events: list[Event] = []
        began = real_time()
        while True:
            self._wants_step |= self._holds_a_clock and real_time() - began >= FROZEN_STEP
            now = self.now() if events else self._hurry(until)
            events += self._gather(now)
            if not events and self._skips_to is None:  # with events, the sound must not wait for this
                self._draw()
            if events or self._wants_step or (until is not None and now >= until):
                self._wants_step = False
                self._journal.events(events, now)
                return events, now
            if self._skips_to is None:
                nap = POLL if until is None or self._clock.is_frozen else min(POLL, until - now)
                with suppress(Empty):
                    events.append(self._take_posted(self._posted.get(timeout=nap / SECOND)))

    def post(self, event: Event) -> None:
        self._posted.put(event)

    def play(self, tune: Tune) -> None:
        self._speaker.play(tune)

    def show(self, frame: Frame) -> None:
        self._frame = frame
        if self._skips_to is None:
            self._draw()

    def write_report(self, with_game: bool) -> None:
        self.post(ONLY_ON_A_PI)
        self.post(Signal.REPORTED)

    def self_test(self) -> None:
        self.post(ONLY_ON_A_PI)

    def power_off(self) -> None:
        self._clock.thaw()
        self._closes_at = self.now() + GOODBYE

    @property
    def _holds_a_clock(self) -> bool:
        """The date runs on in a freeze. Met all at once, it would look like a laptop's sleep."""
        is_running = self._daemon is not None and self._daemon.timeline.present.time_left is not None
        return is_running and self._clock.is_frozen

    def _hurry(self, until: int | None) -> int:
        """Gives the time, once a skip or a frozen press has moved it on.

        It stops at each `until`, so the daemon wakes just when it asked to, and sees no gap.
        """
        goal = self._skips_to
        if goal is None and self._clock.is_frozen:
            due = self._daemon.timeline.present.debouncer.due if self._daemon else None
            goal = max(self._inputs.still_at, due or 0)  # a contact has to last before it counts
        if goal is None:
            return self.now()
        before, moment = self.now(), goal if until is None else min(goal, until)
        self._clock.move_on_to(moment)
        if moment == goal:
            self._skips_to = None
        return max(before, moment)

    def _gather(self, now: int) -> list[Event]:
        for event in self._display.events():
            self._follow(event, now)
        events: list[Event] = [*self._inputs.edges(now)]
        while not self._posted.empty():
            events.append(self._take_posted(self._posted.get()))
        if self._is_cut or (self._closes_at is not None and now >= self._closes_at):
            events.append(Signal.STOP)
        return events

    def _take_posted(self, event: Event) -> Event:
        if event is Signal.STOP:  # a signal, which ends the program even during a power cut
            self._closes_at = self.now()
        return event

    def _follow(self, event: pygame.event.Event, now: int) -> None:
        layout = self._display.layout
        key = event.key if event.type == pygame.KEYDOWN and not is_shortcut(event) else None
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if event.type == pygame.QUIT:
            self._closes_at = max(now, self._inputs.still_at)  # presses already made still count
        elif key == pygame.K_F2:
            self._freeze(now)
        elif key == pygame.K_F3:
            self._skip(now)
        elif key in BY_KEY:
            self._flip(BY_KEY[key], now)
        elif is_click and (place := layout.switch_at(event.pos)) is not None:
            self._flip(list(Switch)[place], now)
        else:
            self._inputs.follow(event, layout, now)

    def _freeze(self, now: int) -> None:
        if self._clock.is_frozen:
            self._clock.thaw()
        else:
            self._clock.freeze()
        self._wants_step = True  # so that the pane is exact, and not as of the last heartbeat
        self._journal.remark("Time frozen" if self._clock.is_frozen else "Time runs", now)

    def _skip(self, now: int) -> None:
        """To the end of the clock that is running, or else to whatever the box next does by itself."""
        if self._daemon:
            timeline = self._daemon.timeline
            left = timeline.present.time_left
            self._skips_to = timeline.wake if left is None else timeline.present.now + left
        if self._skips_to is None:
            self._display.say("There is no deadline to skip to")
        else:
            self._journal.remark("Skip to the deadline", now)

    def _flip(self, switch: Switch, now: int) -> None:
        self._switches ^= {switch}
        is_on = switch in self._switches
        self._journal.remark(f"{switch.value}: {'on' if is_on else 'off'}", now)
        if switch in STICKS:
            self._inputs.stick(STICKS[switch], is_on, now)
        elif switch is Switch.KEYPAD:
            self._inputs.fit_keypad(is_on, now)
        elif switch is Switch.POWER and not is_on:
            self._is_cut = True

    def _watch(self, step: Step) -> None:
        assert self._daemon
        begun, self._state = self._daemon.timeline.begun, None
        if begun is not self._heard:
            heard, self._heard = set(self._heard), begun
            for cue in (cue for cue in begun if cue not in heard):
                self._journal.sound(cue.sound, cue.at)
        if step.state.time_left is None:  # the game has paused itself on the way
            self._skips_to = None

    def _draw(self) -> None:
        unusual = {
            "Power off: F5 restores it": Switch.POWER not in self._switches,
            "Frozen: F2 lets time run": self._clock.is_frozen,
            "Panel unplugged": Switch.PANEL not in self._switches,
            **{switch.value: switch in self._switches for switch in STICKS},
        }
        status = DOT.join(text for text, is_so in unusual.items() if is_so)
        look = Look(self._frame, self._switches, self._inputs.pressed, self._speaker.is_buzzing, HINT, status)
        self._display.draw(look, self._read)

    def _read(self) -> Readings:
        if self._state is None and self._daemon:
            self._state = shown(self._daemon.timeline.present, self._daemon.painter)
        return Readings(self._state or {}, self._journal.entries, self._switches)
