"""Puts a box together from its settings, its flags and its store, for any backend."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from sandless.backend import Backend
from sandless.box import menu
from sandless.box.navigation import Navigation
from sandless.box.records import Records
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
        match = resuming_from and Store(resuming_from, FORMS, tell=lambda _: None).load().match
        if not match or match.play.result:
            raise
        settings = load(path, readers, why_undrawable, forgiving=True)
    for warning in settings.warnings:
        log(warning)
    return settings


class Startup(NamedTuple):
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
        navigation = Navigation(
            self.listings, self.settings.volume, self.seed, Records(), menu.home(self.listings)
        )
        if self.folder is None:
            yield self._daemon(navigation, backend, lambda _: None), None
            return
        store = Store(self.folder, FORMS, backend.post)
        records, match = store.load()
        navigation = navigation._replace(records=records)
        with Saver(store, backend.post) as saver:
            yield self._daemon(navigation.reopen(match) if match else navigation, backend, saver.keep), saver

    def _daemon(self, navigation: Navigation, backend: Backend, keep: Callable[[Navigation], None]) -> Daemon:
        if self.game:
            navigation = navigation.begin(self.game, self.choices)
        state = State.begin(navigation, self.settings.idle, self.settings.notices, backend.now())
        painter = Painter({name: game.artist for name, game in GAMES.items()}, self.settings.lights)
        return Daemon(state, painter, backend, keep)
