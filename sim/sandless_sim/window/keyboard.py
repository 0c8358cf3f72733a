"""Which key works which control, on a keyboard of any layout."""

from collections.abc import Sequence

import pygame

from sandless.backend import Button, Control, Key

QWERTY = {
    Key(row, column): legend
    for row, legends in enumerate(("1234", "QWER", "ASDF", "ZXCV"))
    for column, legend in enumerate(legends)
}
BUTTONS = {
    pygame.K_LEFT: Button.DISPUTE,
    pygame.K_DOWN: Button.PASS,
    pygame.K_RIGHT: Button.CORRECT,
    pygame.K_SPACE: Button.CORRECT,
    pygame.K_RETURN: Button.CORRECT,
    pygame.K_KP_ENTER: Button.CORRECT,
}
BY_SCANCODE = {getattr(pygame, f"KSCAN_{legend}"): key for key, legend in QWERTY.items()}
BY_LETTER = {ord(legend.lower()): key for key, legend in QWERTY.items()}
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI  # Cmd-Q must not play a token as it quits


def is_shortcut(event: pygame.event.Event) -> bool:
    return bool(getattr(event, "mod", 0) & SHORTCUT)


def identity(event: pygame.event.Event) -> tuple[str, int]:
    """Names a key, even if the layout changes while it is held."""
    scancode = getattr(event, "scancode", 0)
    return ("scancode", scancode) if scancode else ("key", event.key)


def control_for(event: pygame.event.Event) -> Control | None:
    """The keypad goes by position. Only a key with none, as an on-screen keyboard's, goes by its letter."""
    if is_shortcut(event):
        return None
    scancode = getattr(event, "scancode", 0)
    return BUTTONS.get(event.key) or (BY_SCANCODE.get(scancode) if scancode else BY_LETTER.get(event.key))


def legends() -> dict[Key, str]:
    """What this keyboard has printed on the keypad's keys. The top row has digits in every layout."""
    found, scancodes = dict(QWERTY), _scancodes()
    for code in range(ord("!"), ord("~") + 1):
        if (key := BY_SCANCODE.get(scancodes[code])) and key.row:
            found[key] = chr(code).upper()
    return found


def _scancodes() -> Sequence[int]:
    """By keycode. pygame's only way to ask is the wrapper that `get_pressed` puts around SDL's table."""
    return pygame.key.ScancodeWrapper(range(len(pygame.key.get_pressed())))  # type: ignore[arg-type]
