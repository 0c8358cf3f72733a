"""A replay's time line, under the box."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from sandless_sim.window.brush import WHITE, Brush, Outline, mix
from sandless_sim.window.journal import minutes
from sandless_sim.window.layout import PLAY, TIME_LINE, TRACK, Layout
from sandless_sim.window.lettering import Lettering, Side
from sandless_sim.window.parts import AMBER, CHALK, FAINT, PAPER, TABLE

TRIANGLE: Outline = ((0.1, 0), (1, 0.5), (0.1, 1))


class Progress(NamedTuple):
    position: int
    length: int
    is_playing: bool
    presses: Sequence[int]  # their positions
    restarts: Sequence[int]


def draw_time_line(surface: pygame.Surface, layout: Layout, progress: Progress) -> None:
    brush, length = Brush(surface, layout), max(1, progress.length)
    surface.fill(TABLE, layout.place(TIME_LINE))
    brush.disc(PLAY, mix(TABLE, WHITE, 0.22), mix(TABLE, WHITE, 0.12))
    if progress.is_playing:
        for left in (2.6, 5):
            brush.slab(PLAY.grown(-2.5).part(left - 2.5, 1.4), 0.3, PAPER)
    else:
        brush.sign(PLAY.grown(-2.5).part(0.3, 4), TRIANGLE, PAPER)

    track = layout.place(TRACK)
    for positions, colour, height in ((progress.presses, FAINT, 1.6), (progress.restarts, AMBER, 3)):
        for x in {track.x + track.width * position // length for position in positions}:
            mark = layout.length(0.3), layout.length(height)
            surface.fill(colour, ((x, track.top - layout.length(0.8) - mark[1]), mark))
    played = TRACK.width * progress.position / length
    brush.slab(TRACK, 1, mix(TABLE, WHITE, 0.2))
    brush.slab(TRACK.part(0, max(played, 2)), 1, AMBER)
    brush.disc(TRACK.part(played - 2.25, 4.5)._replace(height=4.5), PAPER)
    times = f"{minutes(progress.position)} / {minutes(progress.length)}"
    Lettering(layout, 4.6).write(surface, TIME_LINE, times, CHALK, Side.RIGHT)
