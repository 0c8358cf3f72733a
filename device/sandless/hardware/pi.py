"""The Pi and everything wired to it, as the daemon's backend."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from queue import Empty, SimpleQueue
from typing import Self

from sandless.backend import MILLISECOND, SECOND, UNLIT, Edge, Event, Frame, Note, Signal, Tune
from sandless.hardware import reporting, signals, systemd
from sandless.hardware.buttons import Buttons
from sandless.hardware.buzzer import Buzzer
from sandless.hardware.clock import sleep_until
from sandless.hardware.keypad import Keypad
from sandless.hardware.led import Led
from sandless.hardware.oled.bus import Bus
from sandless.hardware.oled.display import Display
from sandless.hardware.oled.panel import Panel
from sandless.hardware.pins import Pins, Switch
from sandless.log import log
from sandless.wiring import BuzzerWiring, DisplayWiring, KeypadWiring, LedWiring, Wiring

STALL = 20 * MILLISECOND  # to be this late, the program must have been held up
EDGE_DELAY = 3 * MILLISECOND  # ample for an edge to be handed over
GOODBYE_DURATION = 2 * SECOND

# Long, short, short, twice: like no tune of the games'.
_LONG, _SHORT, _GAP = Note(2093, 600 * MILLISECOND), Note(2093, 120 * MILLISECOND), Note(0, 200 * MILLISECOND)
NO_PANEL_TUNE = (_LONG, _GAP, _SHORT, _GAP, _SHORT, _GAP, _GAP, _GAP) * 2

Callback = Callable[[], None]  # what another thread wants done on the loop


class Pi:
    def __init__(self, wiring: Wiring, pins: Pins | None = None) -> None:
        self._events = SimpleQueue[Event | Callback]()
        self._watchdog = systemd.Watchdog()
        self._goodbye_ends = 0
        self._beep_if_no_panel = False
        self.testing = False  # the daemon was stopped for a self-test, and no signal has come since

        self.pins = pins = pins or Pins(wiring)
        self._buzzer = Buzzer(pins, wiring.buzzer)
        self._led = Led(pins, wiring.led) if wiring.led else None
        self.buttons = Buttons(pins, wiring, self.post)
        self._keypad = Keypad(pins, wiring.keypad, self.post) if wiring.keypad else None
        self._bus = Bus(pins, wiring.display)
        self._display = Display(Panel(self._bus, wiring.display), self._on_panel_lost)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._switch_off()
        sleep_until(self._goodbye_ends)
        self._display.close()

    def listen(self, beep_if_no_panel: bool = False) -> None:
        """Starts taking presses and signals. Call it late: lgpio's thread can miss a call as it starts."""
        self._beep_if_no_panel = beep_if_no_panel
        self.buttons.listen()
        if self._keypad:
            self._keypad.listen()
        signals.listen(on_stop=self._stop, on_suspend=lambda: self._events.put(self._suspend))

    def now(self) -> int:
        return time.monotonic_ns()

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        event = self._next(until)
        now = self.now()
        due = event.at if isinstance(event, Edge) else until if event is None else None

        # After a stall, edges come in a burst and out of order. And a contact that seems to have lasted
        # may have opened already, with its edge yet to come. Either way, hear the rest before acting.
        lull = EDGE_DELAY if due is not None and now - due > STALL else 0
        limit, events = now + STALL, list[Event]()
        while True:
            if event is not None:
                events.append(event)
            if isinstance(event, Edge):
                self.buttons.note(event)
            event = self._next(limit if self.buttons.edge_on_its_way else min(limit, self.now() + lull))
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

    def power_off(self) -> None:
        self._goodbye_ends = self.now() + GOODBYE_DURATION
        systemd.power_off(on_refusal=lambda: self.post(Signal.STILL_ON))

    def self_test(self) -> None:
        """Stops the daemon, so that whoever ran it can run the test. Its last frame is never shown."""
        self._display.close()
        self.testing = True
        self.post(Signal.STOP)

    def write_report(self, with_game: bool) -> None:
        reporting.request(with_game, self.post)

    # For the doctor and the self-test.

    def panel_answers(self) -> bool:
        """Ask only before the first frame, since the bus then belongs to the display's thread."""
        return self._bus.answers()

    def use_panel(
        self,
        wiring: DisplayWiring,
        kind: Callable[[Bus, DisplayWiring], Panel] = Panel,
        on_lost: Callable[[Exception], None] = lambda _: None,
    ) -> None:
        """Switches to another panel, from the next frame."""
        self._display.close()
        self._display = Display(kind(Bus(self.pins, wiring), wiring), lambda error, _: on_lost(error))

    def use_buzzer(self, wiring: BuzzerWiring) -> None:
        """Drives the same pin as another kind of buzzer."""
        self._switch_off()
        self.pins.release(wiring.pin)
        self._buzzer = Buzzer(self.pins, wiring)

    def use_led(self, wiring: LedWiring | None) -> None:
        self._switch_off()
        for pin in self._led.pins if self._led else ():
            self.pins.release(pin)
        self._led = None  # in case a pin is busy
        self._led = Led(self.pins, wiring) if wiring else None

    def fit_keypad(self, wiring: KeypadWiring) -> None:
        self._keypad = Keypad(self.pins, wiring, self.post)
        self._keypad.listen()

    @contextmanager
    def parts_as_inputs(self, wiring: Wiring) -> Iterator[dict[int, Switch]]:
        """Gives the keypad's, the LED's and the buzzer's pins as inputs, which a button cannot short.

        A buzzer that loads its pin might sound, and would hide a button anyway. So it keeps its pin.
        """
        self.use_led(None)
        with ExitStack() as stack:
            switches = stack.enter_context(self._keypad.as_inputs()) if self._keypad else {}
            for pin in set(wiring.led.pins if wiring.led else ()) - wiring.disputed:
                switches[pin] = self.pins.switch(pin, wiring.buttons_active_high)
                stack.callback(self.pins.release, pin)
            if (pin := wiring.buzzer.pin) not in wiring.disputed:
                self._buzzer.disconnect()
                self.pins.release(pin)
                stack.callback(self.use_buzzer, wiring.buzzer)
                if (switch := self.pins.switch(pin, wiring.buttons_active_high)).closed:
                    self.use_buzzer(wiring.buzzer)
                else:
                    switches[pin] = switch
            yield switches

    def _stop(self) -> None:
        self.testing = False
        self.post(Signal.STOP)

    def _on_panel_lost(self, error: Exception, ever_answered: bool) -> None:
        log(f"the display does not answer: {error}. Play goes on. Try: sandless doctor")
        if not ever_answered:
            reporting.of_no_panel()
        if self._beep_if_no_panel and not ever_answered:  # nothing else would show that the box is alive
            self._events.put(lambda: self._buzzer.play(NO_PANEL_TUNE))

    def _switch_off(self) -> None:
        self._buzzer.close()
        if self._led:
            self._led.show(UNLIT)

    def _suspend(self) -> None:
        """Suspends with the outputs off. A pin keeps its level meanwhile, so a note would last until `fg`."""
        light = self._led and self._led.light
        self._switch_off()
        signals.suspend()
        if self._led and light:
            self._led.show(light)

    def _next(self, until: int | None) -> Event | None:
        """The next event, or None once the moment has come."""
        while True:
            now = self.now()
            moments = [moment for moment in (until, *self._run_due_tasks(now)) if moment is not None]
            try:
                item = self._events.get(timeout=max(0, min(moments) - now) / SECOND if moments else None)
            except Empty:
                if until is not None and until <= self.now():
                    return None
                continue
            if not callable(item):
                return item
            item()

    def _run_due_tasks(self, now: int) -> tuple[int | None, ...]:
        """Ends a note, feeds the watchdog and checks on the pulses. Gives when each is next due."""
        buzzer, watchdog, pulses = self._buzzer, self._watchdog, self.pins.pulses
        if buzzer.due is not None and buzzer.due <= now:
            buzzer.next_note()
        if watchdog.due is not None and watchdog.due <= now:
            watchdog.feed()
        if pulses and pulses.due is not None and pulses.due <= now:
            pulses.check()
        return buzzer.due, watchdog.due, pulses.due if pulses else None
