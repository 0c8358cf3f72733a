"""What the services work on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sandless.box.navigation import Habits, Navigation
from sandless.box.remote import NewSettings
from sandless.decks.library import Library
from sandless.files.mistakes import Mistake
from sandless.gamekit.game import Game
from sandless.gamekit.settings import Setting, Values
from sandless.settings.yaml_tree import Node
from sandless.store.saver import Saver


class Loaded(Protocol):
    @property
    def values(self) -> Values: ...
    @property
    def habits(self) -> Habits: ...
    @property
    def games(self) -> Mapping[str, Game]: ...
    @property
    def library(self) -> Library: ...
    @property
    def mistakes(self) -> Sequence[Mistake]: ...


@dataclass
class House:
    folder: Path
    saver: Saver
    house_rules: Sequence[Setting]  # all that a page may set
    load: Callable[[Node | None, Mapping[str, Path] | None], Loaded]  # with other rules or decks, to try them
    navigation: Callable[[], Navigation]
    tell_box: Callable[[object], None]
    clock_error: float = 0  # seconds by which the host's phone is ahead

    def apply(self) -> None:
        """From the next game on."""
        settings = self.load(None, None)
        self.tell_box(NewSettings(settings.games, settings.habits))
