"""The side pane: the live state, the log and the switches."""

from collections.abc import Mapping, Set
from typing import NamedTuple

import pygame

from sandless.backend import Button
from sandless_sim.window.brush import BLACK, WHITE, Brush, Colour, mix
from sandless_sim.window.journal import Entry, Kind, minutes
from sandless_sim.window.layout import SWITCHES, Layout, Spot
from sandless_sim.window.lettering import Lettering, Side
from sandless_sim.window.parts import AMBER, CAPS, CARD, CHALK, FAINT, PAPER, TABLE
from sandless_sim.window.switches import SHORTCUTS, USUAL, Switch

LINE = 5.2
LABEL = 22  # the width of a key's name
ON_THE_BOX = ("text", "sounds")  # the OLED and the log show these
COLOURS: dict[Kind, Colour] = {Kind.PRESS: PAPER, Kind.SOUND: (126, 188, 240), Kind.REMARK: AMBER}


class Readings(NamedTuple):
    """All that the pane shows."""

    state: Mapping[str, object]  # as `show` prints it
    log: tuple[Entry, ...]
    switches: Set[Switch] | None  # a replay has none


class Pane:
    """The pane at one size."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._type, self._small = Lettering(layout, 4.4), Lettering(layout, 3.7)
        self._inside = layout.pane.grown(-5)
        self._card: tuple[Set[Switch] | None, pygame.Surface] | None = None

    def draw(self, surface: pygame.Surface, readings: Readings) -> None:
        rect = self._layout.place(self._layout.pane)
        if self._card is None or self._card[0] != readings.switches:  # shapes are slow, and seldom change
            self._draw_card(Brush(surface, self._layout), readings.switches)
            self._card = readings.switches, surface.subsurface(rect.clip(surface.get_rect())).copy()
        surface.blit(self._card[1], rect)
        y = self._draw_state(surface, readings.state, self._heading(surface, "STATE", self._inside.top + 2))
        bottom = self._inside.bottom if readings.switches is None else SWITCHES[0].top - 9
        y = self._heading(surface, "PRESSES AND SOUNDS", y + 2.5)
        for entry in readings.log[::-1][: max(0, int((bottom - y) / LINE + 0.5))][::-1]:
            self._draw_entry(surface, entry, y)
            y += LINE

    def _draw_card(self, brush: Brush, switches: Set[Switch] | None) -> None:
        brush.surface.fill(TABLE, self._layout.place(self._layout.pane))
        brush.slab(self._layout.pane, 4, mix(CARD, WHITE, 0.12))
        brush.slab(self._layout.pane.grown(-0.3), 3.7, CARD)
        if switches is None:
            return
        self._heading(brush.surface, "SWITCHES", SWITCHES[0].top - 3.5)
        for switch, spot in zip(Switch, SWITCHES, strict=True):
            is_on, track = switch in switches, spot.part(0, 7.5)._replace(height=4.2)
            colour = CAPS[Button.CORRECT] if switch in USUAL else AMBER
            brush.slab(track, 3, colour if is_on else mix(FAINT, BLACK, 0.45))
            brush.disc(Spot(track.x + (1.65 if is_on else -1.65), track.y, 3.2, 3.2), PAPER)
            self._type.write(brush.surface, spot.part(9.5, 36), switch.value, PAPER if is_on else CHALK)
            self._small.write(brush.surface, spot, SHORTCUTS[switch].name, FAINT, Side.RIGHT)

    def _heading(self, surface: pygame.Surface, text: str, y: float) -> float:
        """Gives where the first line under it goes."""
        line, gap = self._line(y), self._small.width(text) + 2
        self._small.write(surface, line, text, FAINT)
        rule = line.part(gap, line.width - gap)._replace(height=0.25)
        surface.fill(mix(CARD, WHITE, 0.14), self._layout.place(rule))
        return y + LINE + 0.6

    def _draw_state(self, surface: pygame.Surface, state: Mapping[str, object], y: float) -> float:
        """Short values go two to a line, and long ones after them. Gives where the next line goes."""
        width, half = self._inside.width, self._inside.width / 2 + 2
        words = {key: _in_words(value) for key, value in state.items() if key not in ON_THE_BOX}
        short = [key for key, text in words.items() if 0 < self._type.width(text) <= width - half - LABEL]
        for place, key in enumerate(short):
            cell = self._line(y + place // 2 * LINE).part(place % 2 * half, width - half)
            self._type.write(surface, cell, key, FAINT)
            self._type.write(surface, cell.part(LABEL, cell.width - LABEL), words[key], PAPER)
        y += (len(short) + 1) // 2 * LINE
        for key in (key for key in words if words[key] and key not in short):
            self._type.write(surface, self._line(y), key, FAINT)
            for text in self._type.wrap(words[key], width - LABEL, most=2):
                self._type.write(surface, self._line(y).part(LABEL, width - LABEL), text, PAPER)
                y += LINE
        return y

    def _draw_entry(self, surface: pygame.Surface, entry: Entry, y: float) -> None:
        line, colour = self._line(y), COLOURS[entry.kind]
        if isinstance(entry.control, Button):
            colour = mix(CAPS[entry.control], WHITE, 0.3)
        self._type.write(surface, line.part(0, LABEL - 2), minutes(entry.at), FAINT)
        self._type.write(surface, line.part(LABEL, line.width - LABEL), entry.text, colour)

    def _line(self, y: float) -> Spot:
        return self._inside._replace(y=y, height=LINE)


def _in_words(value: object) -> str:
    """Nothing for a null, and only the first value of each object in a list."""
    match value:
        case None:
            return ""
        case float():
            return f"{value:.1f}"
        case dict():
            return ", ".join(f"{key} {_in_words(each)}" for key, each in value.items())
        case list() | tuple():
            firsts = (next(iter(each.values()), None) if isinstance(each, dict) else each for each in value)
            return ", ".join(map(_in_words, firsts))
    return str(value)
