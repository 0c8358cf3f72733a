"""The pygame window itself, with what a live box and a replay share: the pane, F1 and pictures."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import pygame

from sandless.backend import SECOND, Fault
from sandless_sim.window import keyboard
from sandless_sim.window.clock import real_time
from sandless_sim.window.face import Face, Look
from sandless_sim.window.focus import Focus
from sandless_sim.window.key_list import Column, key_list
from sandless_sim.window.layout import Layout, Size, opening_size, size_with_pane
from sandless_sim.window.pane import Pane, Readings
from sandless_sim.window.parts import icon
from sandless_sim.window.stderr import without_stderr
from sandless_sim.window.switches import Switch
from sandless_sim.window.time_line import Progress, draw_time_line

SDL_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Ctrl-C and SIGTERM are the daemon's
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # the click that focuses the window is a press too
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}
UNSEEN_DRIVERS = {"dummy", "evdev", "offscreen"}
MESSAGE_LASTS = 3 * SECOND


class Display:
    """Opens as it is made. It belongs to the thread that made it."""

    def __init__(self, keys: Sequence[Column], has_time_line: bool = False) -> None:
        try:
            _open(has_time_line)
        except pygame.error as error:
            pygame.quit()
            cure = "Add --no-window." if has_time_line else "To play without one, use --script FILE."
            raise Fault(f"cannot open a window: {error}. {cure}") from error
        self._keys, self._has_time_line, self._focus = keys, has_time_line, Focus()
        self._has_pane = self._lists_keys = False
        self._other_size: tuple[Size, Size] | None = None  # what Tab last changed the size from, and to
        self._face: Face | None = None
        self._sheet: pygame.Surface | None = None
        self._drawn: object = None
        self._message, self._message_ends = "", 0

    def close(self) -> None:
        pygame.quit()

    @property
    def layout(self) -> Layout:
        return Layout(_surface().get_size(), self._has_pane, self._has_time_line)

    def events(self) -> Iterator[pygame.event.Event]:
        """Those that are not the display's own."""
        for event in pygame.event.get():
            if self._focus.is_echo(event, real_time()):
                continue
            if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._drawn = None
            elif event.type == pygame.KEYMAPCHANGED:
                self._face = None
            elif event.type != pygame.KEYDOWN or keyboard.is_shortcut(event) or not self._take_key(event.key):
                yield event

    def say(self, message: str) -> None:
        """Under the box, for a few seconds."""
        self._message, self._message_ends = message, real_time() + MESSAGE_LASTS

    def draw(self, look: Look, read: Callable[[], Readings], progress: Progress | None = None) -> None:
        """Does nothing if nothing has changed. `read` is called only while the pane is open."""
        layout, has_keypad = self.layout, Switch.KEYPAD in look.switches
        if real_time() < self._message_ends:
            look = look._replace(status=self._message)
        if not self._face or (self._face.layout, self._face.has_keypad) != (layout, has_keypad):
            self._face, self._pane = Face(layout, has_keypad, keyboard.legends()), Pane(layout)
            self._sheet = self._drawn = None
        readings = read() if self._has_pane and not layout.cramped else None
        if self._drawn == (wanted := (look, readings, progress, self._lists_keys)):
            return
        self._face.draw(look)
        surface, self._drawn = _surface(), wanted
        if readings:
            self._pane.draw(self._face.surface, readings)
        if progress and not layout.cramped:
            draw_time_line(self._face.surface, layout, progress)
        surface.blit(self._face.surface, (0, 0))
        if self._lists_keys and not layout.cramped:
            self._sheet = self._sheet or key_list(layout, self._keys)
            surface.blit(self._sheet, (0, 0))
        pygame.display.flip()

    def _take_key(self, key: int) -> bool:
        match key:
            case pygame.K_TAB:
                self._toggle_pane()
            case pygame.K_F1:
                self._lists_keys = not self._lists_keys
            case pygame.K_ESCAPE:
                self._lists_keys = False
            case pygame.K_F4:
                self._save_picture()
            case _:
                return False
        return True

    def _toggle_pane(self) -> None:
        """The window widens, so that the box keeps its size if the desktop has room."""
        before, self._has_pane = self.layout, not self._has_pane
        if self._other_size and self._other_size[1] == before.size:
            size = self._other_size[0]
        else:
            size = size_with_pane(before, self._has_pane, pygame.display.get_desktop_sizes()[0])
        self._other_size = before.size, size
        pygame.display.set_mode(size, pygame.RESIZABLE)

    def _save_picture(self) -> None:
        name = next(name for number in count(1) if not os.path.lexists(name := f"sandless-{number}.png"))
        try:
            with open(name, "xb") as file:
                pygame.image.save(_surface(), file, name)
        except (OSError, pygame.error) as error:
            self.say(f"Cannot save {name} in this folder: {getattr(error, 'strerror', error)}")
        else:
            self.say(f"Saved {name}")


def _surface() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface


def _open(has_time_line: bool) -> None:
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
    size = opening_size(pygame.display.get_desktop_sizes()[0], has_time_line)
    pygame.display.set_mode(size, pygame.RESIZABLE)
    pygame.key.stop_text_input()  # or an input method takes the letters, and macOS offers accents on a hold
