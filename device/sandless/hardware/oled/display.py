"""The OLED's thread. The newest frame wins, and a loose wire costs only the picture."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from sandless.backend import Brightness, Frame
from sandless.hardware.oled.bus import BusError
from sandless.hardware.oled.panel import Panel
from sandless.log import log

# In seconds. A panel that loses power between frames raises nothing, so it is set up afresh now and then.
RETRY, REFRESH = 1, 8
CLOSE_TIMEOUT = 1


class Display:
    def __init__(self, panel: Panel, on_lost: Callable[[Exception, bool], None]) -> None:
        """`on_lost` is given the error, and whether the panel had ever answered."""
        self._panel, self._on_lost = panel, on_lost
        self._frames = SimpleQueue[Frame | None]()
        self._newest: Frame | None = None
        self._missing = self._answered = False
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)
        self._thread.start()

    def show(self, frame: Frame) -> None:
        if frame != self._newest:
            self._newest = frame
            self._frames.put(frame)

    def close(self) -> None:
        """Blanks the panel and ends the thread. Lit pixels wear, and a halted Pi still powers them."""
        self._frames.put(None)
        self._thread.join(CLOSE_TIMEOUT)

    def _run(self) -> None:
        frame, last = self._frames.get(), None
        while frame is not None:
            self._send(last := frame)
            with suppress(Empty):
                frame = self._frames.get(timeout=self._idle_timeout(frame))
            while not self._frames.empty():
                frame = self._frames.get()
        if last:
            with suppress(*BusError):
                self._panel.show(last._replace(brightness=Brightness.BLANK))

    def _send(self, frame: Frame) -> None:
        try:
            self._panel.show(frame)
            self._answered = True
            if self._missing:
                self._missing = False
                log("the display is back.")
            if self._idle_timeout(frame) == 0 and self._frames.empty():
                self._panel.refresh()
        except BusError as error:
            if not self._missing:
                self._on_lost(error, self._answered)
            self._missing = True

    def _idle_timeout(self, frame: Frame) -> float | None:
        """How long until the panel needs attention, if no new frame comes."""
        if frame.brightness is Brightness.BLANK:
            return None
        if self._missing:
            return RETRY
        return None if frame.in_turn else max(0, self._panel.rewritten_at + REFRESH - time.monotonic())
