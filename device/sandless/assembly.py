"""Puts a box together from its settings, its flags and its store, for any backend."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from sandless.backend import Backend
from sandless.box import menu
from sandless.box.navigation import Console
from sandless.box.records import Memory
from sandless.box.state import State
from sandless.daemon import Daemon
from sandless.gamekit.options import Choices
from sandless.gamekit.play import Listing
from sandless.games import GAMES
from sandless.log import log
from sandless.screens.drawable import why_undrawable
from sandless.screens.picture import Painter
from sandless.settings.load import BrokenSettings, Settings, load
from sandless.store.saver import Saver
from sandless.store.store import Store

FORMS = {name: game.form for name, game in GAMES.items()}


def load_settings(path: Path | None, resuming_from: Path | None = None) -> Settings:
    """A saved game carries its own cards, so a deck that has since gone must not lock it away."""
    readers = {name: game.read for name, game in GAMES.items()}
    try:
        settings = load(path, readers, why_undrawable)
    except BrokenSettings:
        table = resuming_from and Store(resuming_from, FORMS, tell=lambda _: None).load().table
        if not table or table.play.result:
            raise
        settings = load(path, readers, why_undrawable, forgiving=True)
    for warning in settings.warnings:
        log(warning)
    return settings


class Kit(NamedTuple):
    """Everything that a person could have got wrong, checked before any hardware is touched."""

    settings: Settings
    listings: tuple[Listing, ...]
    seed: int
    game: str | None
    choices: Choices
    folder: Path | None  # with none, nothing is saved

    @classmethod
    def gather(cls, arguments: Namespace, folder: Path | None) -> Self:
        from sandless.cli.arguments import choices

        settings = load_settings(arguments.config, resuming_from=None if arguments.game else folder)
        listings = tuple(
            Listing(name, GAMES[name].title, offer, GAMES[name].artist.lesson(offer))
            for name, offer in settings.offers.items()
        )
        seed = int.from_bytes(os.urandom(8)) if arguments.seed is None else arguments.seed
        return cls(settings, listings, seed, arguments.game, choices(arguments, listings), folder)

    @contextmanager
    def assemble(self, backend: Backend) -> Iterator[tuple[Daemon, Saver | None]]:
        console = Console(self.listings, self.settings.volume, self.seed, Memory(), menu.home(self.listings))
        if self.folder is None:
            yield self._daemon(console, backend, lambda _: None), None
            return
        store = Store(self.folder, FORMS, backend.post)
        memory, table = store.load()
        console = console._replace(memory=memory)
        with Saver(store, backend.post) as saver:
            yield self._daemon(console.reopen(table) if table else console, backend, saver.keep), saver

    def _daemon(self, console: Console, backend: Backend, keep: Callable[[Console], None]) -> Daemon:
        if self.game:
            console = console.begin(self.game, self.choices)
        state = State.begin(console, self.settings.idle, self.settings.notices, backend.now())
        painter = Painter({name: game.artist for name, game in GAMES.items()}, self.settings.lights)
        return Daemon(state, painter, backend, keep)
