"""The list of keys that F1 lays over the box."""

from collections.abc import Mapping, Sequence

import pygame

from sandless_sim.window.brush import WHITE, Brush, mix
from sandless_sim.window.layout import CASE, Layout
from sandless_sim.window.lettering import Lettering, Side
from sandless_sim.window.parts import AMBER, CARD, PAPER

Column = Mapping[str, Mapping[str, str]]  # under each heading, each key and what it does

LOOKING = {"Tab": "Open or close the pane", "F1": "Show or hide this list", "F4": "Save a picture"}
LIVE: Sequence[Column] = (
    {
        "PLAY": {
            "Left": "Dispute; hold it to pause",
            "Down": "Pass",
            "Right": "Correct, as are Space and Enter",
            "4 x 4": "The keypad: the block from 1 down",
        },
        "LOOK": LOOKING,
        "TIME": {"F2": "Freeze time, or let it run", "F3": "Skip to the next deadline"},
    },
    {
        "SWITCHES": {
            "F5": "Cut or restore the power",
            "F6": "Unplug the panel, or plug it in",
            "F7": "Remove or fit the keypad",
            "F8": "Remove or fit the LED",
            "F9": "Stick or free Dispute",
            "F10": "Stick or free Pass",
            "F11": "Stick or free Correct",
            "F12": "Turn the picture upside down",
        }
    },
)
REPLAY: Sequence[Column] = (
    {
        "REPLAY": {
            "Space": "Pause or play",
            "Right": "Step to the next press or sound",
            "Left": "Step to the one before",
            "Home": "Go to the start",
            "End": "Go to the end",
            "Drag": "Move along the time line",
        }
    },
    {"LOOK": LOOKING},
)
LINE, MARGIN, CAP = 8.6, 12, 17


def key_list(layout: Layout, columns: Sequence[Column]) -> pygame.Surface:
    """A sheet as large as the window, and clear but for the list."""
    sheet = pygame.Surface(layout.size, pygame.SRCALPHA)
    brush, lettering, small = Brush(sheet, layout), Lettering(layout, 5), Lettering(layout, 4.2)
    card = CASE.grown(-2.5)
    brush.slab(card, 6.5, CARD)
    width = (card.width - 2 * MARGIN) / len(columns)
    for place, column in enumerate(columns):
        line = card.part(MARGIN + place * width, width)._replace(y=card.top + MARGIN + 3, height=6.2)
        for heading, keys in column.items():
            small.write(sheet, line.lowered(0.6), heading, AMBER)
            for key, meaning in keys.items():
                line = line.lowered(LINE)
                brush.slab(line.part(0, CAP), 1.5, mix(CARD, WHITE, 0.24), mix(CARD, WHITE, 0.15))
                small.write(sheet, line.part(0, CAP), key, PAPER, Side.MIDDLE)
                lettering.write(sheet, line.part(CAP + 3, width - CAP - 4), meaning, PAPER)
            line = line.lowered(LINE)
    return sheet
