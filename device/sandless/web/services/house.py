"""What the services work on."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sandless.box.navigation import Preferences
from sandless.box.remote import NewSettings, Refusal
from sandless.decks.library import Library
from sandless.files.mistakes import Mistake
from sandless.gamekit.game import Game
from sandless.gamekit.play import Json
from sandless.gamekit.settings import Setting, Values
from sandless.settings.yaml_tree import Node
from sandless.store.database import Unusable, why_unusable
from sandless.store.saver import Saver
from sandless.web.link.loop import Loop


class Loaded(Protocol):
    @property
    def values(self) -> Values: ...
    @property
    def preferences(self) -> Preferences: ...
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
    loop: Loop
    clock_error: float = 0  # seconds by which the host's phone is ahead

    def now(self) -> float:
        return time.time() + self.clock_error

    def settings(self) -> Loaded:
        return self.load(None, None)

    def apply(self) -> None:
        """From the next game on."""
        settings = self.settings()
        self.loop.post(NewSettings(settings.games, settings.preferences))
        self.loop.wait_for(lambda navigation: navigation.games is settings.games)

    def history(self) -> list[Json]:
        try:
            return self.saver.export()
        except Unusable as error:
            raise Refusal(f"The history cannot be read: {why_unusable(error)}.") from None
