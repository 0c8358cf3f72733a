"""Puts a box together from its settings, its games and its store, for any backend."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sandless.backend import Backend, Light, Notice
from sandless.box import menu
from sandless.box.navigation import Navigation, Preferences
from sandless.box.records import Records
from sandless.box.state import State
from sandless.daemon import Daemon
from sandless.decks.library import Library, resolve
from sandless.files import state_files
from sandless.files.mistakes import Findings, Mistake
from sandless.gamekit.game import Game
from sandless.gamekit.options import Choices
from sandless.gamekit.settings import DECK, Values
from sandless.games import DEFAULTS, GAMES
from sandless.screens.drawable import why_undrawable
from sandless.screens.picture import Painter
from sandless.settings.load import SHIPPED, load, read_ours, read_owners
from sandless.settings.preferences import DECK_FOLDERS, LIGHTS, PREFERENCES, RELEASE, read_preferences
from sandless.settings.wiring import PARTS, read_wiring
from sandless.settings.yaml_tree import Node
from sandless.store.folder import claim
from sandless.store.saver import Saver
from sandless.store.store import Store
from sandless.wiring import Wiring

SAVE_FORMATS = {name: game.save_format for name, game in GAMES.items()}
RULES = [each._replace(key=f"{name}.{each.key}") for name, game in GAMES.items() for each in game.settings]
TABLE = (*PARTS, RELEASE, LIGHTS, *PREFERENCES, DECK_FOLDERS, *RULES)
HOUSE_RULES = (*(each for each in RULES if each.kind != DECK.kind), *PREFERENCES)  # never a pin or a path


class Settings(NamedTuple):
    """Always whole: wherever there is a mistake, the shipped value or deck is in its place."""

    values: Values
    wiring: Wiring
    lights: Mapping[str, Light]
    preferences: Preferences
    games: Mapping[str, Game]
    library: Library
    notices: tuple[Notice, ...]  # for the screen
    warnings: tuple[str, ...]  # for the log
    mistakes: Sequence[Mistake]  # in the order of the files


def load_settings(
    path: Path | None,
    folder: Path | None = None,
    house_rules: Node | None = None,
    uploaded: Mapping[str, Path] | None = None,
) -> Settings:
    """The last two are to try out, in place of those that the state `folder` has."""
    findings = Findings()
    values = load(TABLE, DEFAULTS, _files(path, folder, house_rules, findings), findings, why_undrawable)
    wiring = read_wiring(values)
    folders = [(path.parent if path else SHIPPED) / "decks", *map(resolve, values.get("deck_folders"))]
    if uploaded is None:
        uploaded = state_files.decks(folder) if folder else {}
    deck_keys = [f"{name}.{DECK.key}" for name, game in GAMES.items() if DECK in game.settings]
    library = Library(SHIPPED / "cards", folders, uploaded, deck_keys, findings)
    games = {name: game(name, values.section(name), library) for name, game in GAMES.items()}
    notices, mistakes = library.notices(), []
    for mistake in sorted(
        findings.mistakes + library.unusable, key=lambda it: (it.where.file, it.where.line or 0)
    ):
        if folder and mistake.where.file in (
            str(folder / state_files.HOUSE_RULES),
            str(folder / state_files.LEARNT),
        ):
            findings.warn(mistake.where, mistake.what)  # nobody typed these, so they must never stop the box
        else:
            mistakes.append(mistake)
    warnings = tuple(dict.fromkeys(findings.warnings))
    return Settings(
        values,
        wiring,
        values.get("lights"),
        read_preferences(values),
        games,
        library,
        notices,
        warnings,
        mistakes,
    )


def _files(
    path: Path | None, folder: Path | None, house_rules: Node | None, findings: Findings
) -> list[Node]:
    """From the one that wins: the host's phone, the card's boot partition, the owner's, the self-test's."""
    card = os.environ.get("SANDLESS_CARD_SETTINGS", "")
    files = [
        read_owners(each, findings) for each in (Path(card) if os.path.isfile(card) else None, path) if each
    ]
    if folder is None:
        return files
    phone = house_rules or read_ours(folder / state_files.HOUSE_RULES, findings)
    return [phone, *files, read_ours(folder / state_files.LEARNT, findings)]


def has_unfinished_game(folder: Path) -> bool:
    match = Store(folder, SAVE_FORMATS, notify=lambda _: None).load().match
    return match is not None and not match.play.is_over


class Startup(NamedTuple):
    """Everything that a person could have got wrong, checked before any hardware is touched."""

    settings: Settings
    seed: int
    game: str | None
    choices: Choices
    folder: Path | None  # with none, nothing is saved
    config: Path | None = None
    web: tuple[str, int] | None = None  # where the pages must be served from the start

    @contextmanager
    def assemble(self, backend: Backend) -> Iterator[tuple[Daemon, Saver | None]]:
        games = self.settings.games
        navigation = Navigation(games, self.settings.preferences, self.seed, Records(), menu.home(games))
        if self.folder is None:
            yield self._daemon(navigation, backend, lambda _: None), None
            return
        with claim(self.folder) as lock:
            store = Store(self.folder, SAVE_FORMATS, backend.post, lock)
            saved = store.load()
            navigation = navigation._replace(records=saved.records, serving=saved.records.pages_on)
            with Saver(store, backend.post) as saver:
                navigation = navigation.reopen(saved.match) if saved.match else navigation
                yield self._daemon(navigation, backend, saver.keep), saver

    def _daemon(self, navigation: Navigation, backend: Backend, keep: Callable[[Navigation], None]) -> Daemon:
        if self.game:
            navigation = navigation.begin(self.game, self.choices)
        navigation = navigation._replace(serving=navigation.serving or self.web is not None)
        state = State.begin(navigation, self.settings.notices, backend.now())
        return Daemon(state, Painter(self.settings.lights), backend, keep)
