"""The window as the daemon's backend."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self

import pygame

from sandless.backend import MILLISECOND, ONLY_ON_A_PI, SECOND, Event, Fault, Frame, Signal, Tune
from sandless_sim.glass import DARK
from sandless_sim.window.face import Face
from sandless_sim.window.inputs import Inputs
from sandless_sim.window.layout import Layout, opening_size
from sandless_sim.window.parts import icon
from sandless_sim.window.speaker import Speaker
from sandless_sim.window.stderr import without_stderr

# pygame.event.wait looks for input every millisecond and holds up Python's signal handlers meanwhile.
# So the window sleeps on a queue instead, and looks this often.
POLL = 10 * MILLISECOND
GOODBYE = 1500 * MILLISECOND

SDL_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Ctrl-C and SIGTERM are the daemon's
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # the click that focuses the window is a press too
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}
UNSEEN_DRIVERS = {"dummy", "evdev", "offscreen"}


class Window:
    """Open inside a `with` block. All but `now` and `post` belong to the thread that opened it."""

    def __init__(self) -> None:
        self._posted = SimpleQueue[Event]()  # unlike Queue, safe from a signal handler
        self._inputs = Inputs()
        self._frame = DARK
        self._closes_at: int | None = None

    def __enter__(self) -> Self:
        try:
            self._face = Face(Layout(_open().get_size()))
        except pygame.error as error:
            pygame.quit()
            raise Fault(f"cannot open a window: {error}. To play without one, use --script FILE.") from error
        self._speaker = Speaker()
        self._draw()
        return self

    def __exit__(self, *_: object) -> None:
        pygame.quit()

    def now(self) -> int:
        return time.perf_counter_ns()  # on Windows, monotonic() moves in steps of 16 ms before Python 3.13

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        events: list[Event] = []
        while True:
            now = self.now()
            events += self._gather(now)
            if events or (until is not None and now >= until):
                return events, now
            nap = POLL if until is None else min(POLL, until - now)
            with suppress(Empty):
                events.append(self._posted.get(timeout=nap / SECOND))

    def post(self, event: Event) -> None:
        self._posted.put(event)

    def play(self, tune: Tune) -> None:
        self._speaker.play(tune)

    def show(self, frame: Frame) -> None:
        self._frame = frame
        self._draw()

    def self_test(self) -> None:
        self.post(ONLY_ON_A_PI)

    def power_off(self) -> None:
        self._closes_at = self.now() + GOODBYE

    def _gather(self, now: int) -> list[Event]:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self._closes_at = max(now, self._inputs.still_at)  # presses already made still count
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._face.forget()
            else:
                self._inputs.follow(event, self._face.layout, now)
        events: list[Event] = [*self._inputs.edges(now)]
        if not events:  # otherwise `show` is about to draw, and the sound must not wait for this
            self._draw()
        while not self._posted.empty():
            events.append(self._posted.get())
        if self._closes_at is not None and now >= self._closes_at:
            events.append(Signal.STOP)
        return events

    def _draw(self) -> None:
        surface = pygame.display.get_surface()
        assert surface is not None
        if surface.get_size() != self._face.layout.size:
            self._face = Face(Layout(surface.get_size()))
        if self._face.draw(surface, self._frame, self._inputs.pressed):
            pygame.display.flip()


def _open() -> pygame.Surface:
    for hint, value in SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    with without_stderr():
        pygame.display.init()
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        raise pygame.error("there is no display")  # SDL fell back on a window that nobody could see
    pygame.font.init()
    pygame.display.set_caption("sandless")
    pygame.display.set_icon(icon())
    surface = pygame.display.set_mode(opening_size(pygame.display.get_desktop_sizes()[0]), pygame.RESIZABLE)
    pygame.key.stop_text_input()  # or an input method takes the letters, and macOS offers accents on a hold
    return surface
