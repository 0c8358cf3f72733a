"""Keeps a game's code out of the launch, until that game is played."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from sandless.gamekit.save_format import SaveFormat


def deferred(package: str, name: str) -> Callable[..., Any]:
    """A function of a game's folder, such as "screens.draw", which is imported when it is first called."""
    module, _, function = name.partition(".")
    return lambda *arguments: getattr(import_module(f"{package}.{module}"), function)(*arguments)


def deferred_format(package: str) -> SaveFormat:
    """From the four functions of the game's saved.py, which are named as a SaveFormat's are."""
    names = "write_setup", "read_setup", "write_play", "read_play"
    write_setup, read_setup, write_play, read_play = (deferred(package, f"saved.{name}") for name in names)
    return SaveFormat(write_setup, read_setup, write_play, read_play)
