"""The keyboard, the mouse and the eyes with which tests work a window."""

import pygame

from sandless.backend import Control, Edge, Event, Signal
from sandless_sim.window import Window
from sandless_sim.window.layout import CONTROLS, Layout


def post(kind: int, **details: object) -> None:
    pygame.event.post(pygame.event.Event(kind, details))


def tap(*keys: int, **details: object) -> None:
    for key in keys:
        post(pygame.KEYDOWN, key=key, **details)
        post(pygame.KEYUP, key=key, **details)


def click(point: tuple[int, int], button: int = pygame.BUTTON_LEFT) -> None:
    post(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
    post(pygame.MOUSEBUTTONUP, pos=point, button=button)


def layout() -> Layout:
    return Layout(pygame.display.get_surface().get_size())


def centre(control: Control) -> tuple[int, int]:
    return layout().place(CONTROLS[control]).center


def resize(window: Window, size: tuple[int, int]) -> None:
    pygame.display.set_mode(size, pygame.RESIZABLE)
    window.wait(window.now())


def picture() -> bytes:
    return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


def colour_at(point: tuple[int, int]) -> tuple[int, ...]:
    return tuple(pygame.display.get_surface().get_at(point))[:3]


def edges(window: Window) -> list[Edge]:
    """Close the window, and give every edge up to then."""
    post(pygame.QUIT)
    events: list[Event] = []
    while Signal.STOP not in events:
        events += window.wait(None)[0]
    return [event for event in events if isinstance(event, Edge)]


def moves(window: Window) -> list[tuple[Control, bool]]:
    return [(edge.control, edge.down) for edge in edges(window)]
