"""The buzzer's notes, through the computer's speaker."""

from array import array
from functools import cache
from math import sin, tau

import pygame

from sandless.backend import MILLISECOND, SECOND, Note, Tune
from sandless_sim.window.clock import real_time
from sandless_sim.window.stderr import without_stderr

RATE = 44100
PEAK = 5000  # of 32767: these pitches are piercing
FADE = RATE // 500  # samples at each end of a note, without which it clicks
GLIMPSE = 100 * MILLISECOND  # a shorter tune, such as a tick, is shown for this long


class Speaker:
    """Silent where there is no sound device."""

    def __init__(self) -> None:
        self._tune: Tune = ()
        self._began = 0
        self._channel: pygame.mixer.Channel | None
        try:
            with without_stderr():
                pygame.mixer.init(RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError):  # the second is a pygame built without its mixer
            self._channel = None

    @property
    def is_buzzing(self) -> bool:
        """Whether a note is sounding, or would be with a sound device."""
        into = real_time() - self._began
        if into < GLIMPSE and sum(note.lasts for note in self._tune) < GLIMPSE:
            return bool(self._tune)
        for note in self._tune:
            if (into := into - note.lasts) < 0:
                return note.hertz > 0
        return False

    def play(self, tune: Tune) -> None:
        self._tune, self._began = tune, real_time()
        if self._channel is None:
            return
        self._channel.stop()
        if samples := b"".join(map(_samples, tune)):
            self._channel.play(pygame.mixer.Sound(buffer=samples))


@cache
def _samples(note: Note) -> bytes:
    """The first two partials of a square wave. A whole one would alias at these pitches."""
    count, step = note.lasts * RATE // SECOND, tau * note.hertz / RATE
    wave = ((sin(step * n) + sin(3 * step * n) / 3) * min(n, count - n, FADE) / FADE for n in range(count))
    return array("h", (round(PEAK * level) for level in wave)).tobytes()
