"""The developer's switches, and how the settings set them."""

from enum import Enum
from typing import NamedTuple

import pygame

from sandless.backend import Button
from sandless.settings.rules import Settings


class Switch(Enum):
    """Each is named for what is so while it is on."""

    POWER = "Power"
    PANEL = "Panel plugged in"
    KEYPAD = "Keypad fitted"
    LED = "LED fitted"
    DISPUTE_STUCK = "Dispute stuck"
    PASS_STUCK = "Pass stuck"
    CORRECT_STUCK = "Correct stuck"
    UPSIDE_DOWN = "Upside down"


class Shortcut(NamedTuple):
    key: int
    name: str


SHORTCUTS = {
    switch: Shortcut(getattr(pygame, f"K_F{number}"), f"F{number}") for number, switch in enumerate(Switch, 5)
}
STICKS = {
    Switch.DISPUTE_STUCK: Button.DISPUTE,
    Switch.PASS_STUCK: Button.PASS,
    Switch.CORRECT_STUCK: Button.CORRECT,
}
USUAL = frozenset({Switch.POWER, Switch.PANEL, Switch.KEYPAD, Switch.LED})


def as_configured(settings: Settings) -> frozenset[Switch]:
    """The window's box has the keypad and the LED unless the owner's settings say that it has not."""
    wiring, on = settings.wiring, set(USUAL)
    if settings.values.section("keypad").own and not wiring.keypad:
        on.remove(Switch.KEYPAD)
    if settings.values.section("led").own and not wiring.led:
        on.remove(Switch.LED)
    if wiring.display.upside_down:
        on.add(Switch.UPSIDE_DOWN)
    return frozenset(on)
