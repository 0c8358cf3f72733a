"""The Pi and everything wired to it, as the daemon's backend."""

import os
import signal
import threading
import time
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from typing import Self

from sandless.backend import MILLISECOND, NOISE, SECOND, Edge, Event, Frame, Signal, Tune
from sandless.hardware import systemd
from sandless.hardware.buttons import Buttons
from sandless.hardware.buzzer import Buzzer
from sandless.hardware.clock import sleep_until
from sandless.hardware.keypad import Keypad
from sandless.hardware.led import Led
from sandless.hardware.oled.bus import Bus
from sandless.hardware.oled.display import Display
from sandless.hardware.oled.panel import Panel
from sandless.hardware.pins import Pins
from sandless.wiring import Wiring

STALL = 20 * MILLISECOND  # to be this late, the program must have been held up
IN_TRANSIT = 3 * MILLISECOND  # ample for lgpio to hand over an edge
GOODBYE = 2 * SECOND


class Pi:
    def __init__(self, wiring: Wiring) -> None:
        self._events = SimpleQueue[Event]()
        self._watchdog = systemd.Watchdog()
        self._goodbye_ends = 0
        self.testing = False

        pins = Pins(wiring)
        self._buzzer = Buzzer(pins, wiring.buzzer)
        self._led = Led(pins, wiring.led) if wiring.led else None
        self._buttons = Buttons(pins, wiring.buttons, self.post)
        self._keypad = Keypad(pins, wiring.keypad, self.post) if wiring.keypad else None
        self._display = Display(Panel(Bus(pins, wiring.display), wiring.display))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._buzzer.close()
        if self._led:
            self._led.close()
        sleep_until(self._goodbye_ends)
        self._display.close()

    def listen(self) -> None:
        """Call it well after the chip was opened: lgpio's thread can miss a call that comes as it starts."""
        self._buttons.listen()
        if self._keypad:
            self._keypad.listen()
        self._listen_for_signals()

    def now(self) -> int:
        return time.monotonic_ns()

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        event = self._next(until)
        if isinstance(event, Edge):
            sleep_until(event.at + NOISE)  # it cannot count before then, and one step is quicker than two
        now = self.now()
        due = event.at if isinstance(event, Edge) else until if event is None else None

        # After a stall, edges come in a burst and out of order. And a contact that seems to have lasted
        # may have opened already, with lgpio yet to say so. Either way, hear the rest before acting.
        lull = IN_TRANSIT if due is not None and now - due > STALL else 0
        limit, events = now + STALL, list[Event]()
        while True:
            if event is not None:
                events.append(event)
            if isinstance(event, Edge):
                self._buttons.note(event)
            event = self._next(limit if self._buttons.edge_on_its_way else min(limit, self.now() + lull))
            if event is None:
                return events, now

    def post(self, event: Event) -> None:
        self._events.put(event)

    def play(self, tune: Tune) -> None:
        self._buzzer.play(tune)

    def show(self, frame: Frame) -> None:
        self._display.show(frame)
        self._buzzer.stand_by(frame.in_turn)
        if self._led:
            self._led.show(frame.light)

    def self_test(self) -> None:
        self.testing = True
        self.post(Signal.STOP)

    def power_off(self) -> None:
        self._goodbye_ends = self.now() + GOODBYE
        systemd.power_off(on_refusal=lambda: self.post(Signal.STILL_ON))

    def _listen_for_signals(self) -> None:
        """A signal that lands on another thread, as it does after Ctrl-Z, would leave the loop asleep."""
        heard, told = os.pipe()
        os.set_blocking(told, False)
        signal.set_wakeup_fd(told)

        def relay() -> None:
            os.read(heard, 1)
            self.post(Signal.STOP)

        threading.Thread(target=relay, name="signals", daemon=True).start()

    def _next(self, until: int | None) -> Event | None:
        """The next event, or None once the moment has come. Meanwhile, ends notes and feeds the watchdog."""
        buzzer, watchdog = self._buzzer, self._watchdog
        while True:
            now = self.now()
            if buzzer.due is not None and buzzer.due <= now:
                buzzer.next_note()
            if watchdog.due is not None and watchdog.due <= now:
                watchdog.feed()
            if until is not None and until <= now:
                return None if self._events.empty() else self._events.get()
            waits = [(moment - now) / SECOND for moment in (until, buzzer.due, watchdog.due) if moment]
            try:
                return self._events.get(timeout=min(waits, default=None))
            except Empty:
                continue
