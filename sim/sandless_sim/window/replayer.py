"""A recording, played in the window."""

import time
from collections.abc import Sequence
from typing import Self

import pygame

from sandless.backend import SECOND
from sandless.gamekit.sounds import TUNES, Sound
from sandless.recording.replay import Replay
from sandless_sim.shown import shown
from sandless_sim.window.clock import real_time
from sandless_sim.window.display import Display
from sandless_sim.window.face import Look
from sandless_sim.window.journal import Entry, Journal
from sandless_sim.window.key_list import REPLAY
from sandless_sim.window.keyboard import is_shortcut
from sandless_sim.window.layout import PLAY, TRACK
from sandless_sim.window.pane import Readings
from sandless_sim.window.playhead import Playhead
from sandless_sim.window.speaker import Speaker
from sandless_sim.window.switches import USUAL
from sandless_sim.window.time_line import Progress

FRAME = SECOND // 50
LOGGED = 400  # moments, which are enough to fill the log even if the contacts bounce
HINT = "A replay   ·   Space pauses   ·   Left and Right step   ·   F1 lists the keys"


class Replayer:
    """Open inside a `with` block."""

    def __init__(self, replay: Replay) -> None:
        self.playhead, self._replay = Playhead(replay), replay
        self._presses = [moment.position for moment in replay.moments if moment.events]
        self._restarts = [moment.position for moment in replay.moments if moment.is_restart]
        self._log: tuple[int, tuple[Entry, ...]] = 0, ()  # with how many moments had passed
        self._is_dragging = self._is_closed = False

    def __enter__(self) -> Self:
        self._display, self._speaker = Display(REPLAY, has_time_line=True), Speaker()
        return self

    def __exit__(self, *_: object) -> None:
        self._display.close()

    def run(self) -> None:
        """Until the window is closed."""
        last = real_time()
        while not self._is_closed:
            now = real_time()
            self.advance(now - last)
            last = now
            time.sleep(FRAME / SECOND)

    def advance(self, duration: int) -> None:
        """One frame: time passes, the keys and the mouse are heard, and the picture is drawn."""
        self._sound(self.playhead.run(duration))
        for event in self._display.events():
            self._follow(event)
        self._draw()

    def _follow(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self._is_closed = True
            case pygame.KEYDOWN if not is_shortcut(event):
                self._take_key(event.key)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                if self._display.layout.is_on(PLAY, event.pos):
                    self.playhead.pause_or_play()
                elif self._display.layout.is_on(TRACK.grown(4), event.pos):
                    self._drag(event.pos[0])
            case pygame.MOUSEMOTION if self._is_dragging:
                self._drag(event.pos[0])
            case pygame.MOUSEBUTTONUP | pygame.WINDOWFOCUSLOST:
                self._is_dragging = False

    def _take_key(self, key: int) -> None:
        match key:
            case pygame.K_SPACE:
                self.playhead.pause_or_play()
            case pygame.K_RIGHT:
                self._sound(self.playhead.step())
            case pygame.K_LEFT:
                self.playhead.step_back()
            case pygame.K_HOME:
                self.playhead.go_to(0)
            case pygame.K_END:
                self.playhead.go_to(self._replay.length)

    def _drag(self, x: int) -> None:
        track, self._is_dragging = self._display.layout.place(TRACK), True
        self.playhead.go_to(self._replay.length * (x - track.x) // track.width)

    def _sound(self, sounds: Sequence[Sound]) -> None:
        if sounds:
            self._speaker.play(TUNES[sounds[-1]])

    def _draw(self) -> None:
        head, painter = self.playhead, self._replay.painter
        state = self._replay.state_at(head.position)
        pressed = {control for control, edge in state.debouncer.counted.items() if edge.down}
        self._display.draw(
            Look(painter.frame(state), USUAL, pressed, self._speaker.is_buzzing, HINT),
            lambda: Readings(shown(state, painter), self._entries(), switches=None),
            Progress(head.position, self._replay.length, head.is_playing, self._presses, self._restarts),
        )

    def _entries(self) -> tuple[Entry, ...]:
        if (passed := self.playhead.passed) != self._log[0]:
            journal = Journal(began=0)
            for moment in self._replay.moments[max(0, passed - LOGGED) : passed]:
                if moment.is_restart:
                    journal.remark("The box restarts", moment.position)
                journal.events(moment.events, moment.position)
                for sound in moment.sounds:
                    journal.sound(sound, moment.position)
            self._log = passed, journal.entries
        return self._log[1]
