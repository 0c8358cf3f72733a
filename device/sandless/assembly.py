"""Puts a box together from its settings, its decks and its store, for any backend."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sandless.backend import Backend, Fault, Notice
from sandless.box import menu
from sandless.box.lobby import Dealing, Lobby
from sandless.box.messages import take_message
from sandless.box.navigation import Navigation
from sandless.box.records import Records
from sandless.box.state import State, advance, react
from sandless.box.tonight import Span
from sandless.daemon import Daemon
from sandless.decks.headings import Headings
from sandless.decks.shelf import Scan, Shelf, resolve
from sandless.files import state_files
from sandless.files.mistakes import Findings, Mistake, one_of, quoted
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.game import PastGame
from sandless.gamekit.options import PRINTED, Choices
from sandless.gamekit.party import Word
from sandless.gamekit.refusal import Refusal
from sandless.games import DEFAULTS, GAMES
from sandless.log import log
from sandless.recording.recorder import Recorder
from sandless.screens.drawable import why_undrawable
from sandless.screens.picture import Painter
from sandless.settings.load import SHIPPED, load, read_ours, read_owners
from sandless.settings.preferences import DECK_FOLDERS, LIGHTS, PREFERENCES, RELEASE
from sandless.settings.rules import Rulebook, Settings, table_of
from sandless.settings.wifi import WIFI, doubt_network
from sandless.settings.wiring import PARTS, read_wiring
from sandless.store.folder import claim
from sandless.store.saver import Saver
from sandless.store.store import Snapshot, Store
from sandless.wall_clock import WallClock

SAVE_FORMATS = {name: game.save_format for name, game in GAMES.items()}
BOX_SETTINGS = (*PARTS, RELEASE, LIGHTS, *PREFERENCES, DECK_FOLDERS, *WIFI)


def load_settings(path: Path | None, folder: Path | None = None, may_write: bool = False) -> Settings:
    """From the one that wins: the host's page, the card's boot partition, the owner's file, the self-test."""
    findings, card = Findings(), os.environ.get("SANDLESS_CARD_SETTINGS", "")
    table, paths = (*BOX_SETTINGS, *table_of(GAMES)), (Path(card) if os.path.isfile(card) else None, path)
    files = [read_owners(each, table, findings) for each in paths if each]
    learnt = folder and folder / state_files.LEARNT
    files += [read_ours(learnt, findings)] if learnt else []
    values = load(table, DEFAULTS, files, findings, why_undrawable)
    doubt_network(values)
    wiring, rulebook = read_wiring(values), Rulebook(GAMES, why_undrawable)
    for mistake in [each for each in findings.mistakes if each.where.file == str(learnt)]:
        findings.mistakes.remove(mistake)
        findings.warn(mistake.where, mistake.what)  # nobody typed that file, so it must never stop the box
    return Settings.of(rulebook, values, wiring, *(rulebook.load(folder, may_write) if folder else ({}, ())))


class Files(NamedTuple):
    """The settings and the decks. Wherever there is a mistake, the shipped value or deck is in its place."""

    settings: Settings
    shelf: Shelf
    scan: Scan

    @property
    def lobby(self) -> Lobby:
        """With nobody in it."""
        return Lobby(self.settings.games, self.scan.catalogue, Records())

    @property
    def mistakes(self) -> list[Mistake]:
        """In the order of the files."""
        found = [*self.settings.mistakes, *self.scan.findings.mistakes, *self._unknown_decks()]
        return sorted(found, key=lambda mistake: (mistake.where.file, mistake.where.line or 0))

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys([*self.settings.warnings, *self.scan.findings.warnings]))

    def _unknown_decks(self) -> Iterator[Mistake]:
        for path, entry in self.settings.from_files.walk():
            if entry.setting.fills and path[-1] == "cards" and entry.value.lower() != TONIGHT:
                game = self.settings.games[path[0]]
                if not self.lobby.deck_named(game, entry.value):
                    decks = one_of([PRINTED, *self.lobby.decks(game)])
                    yield Mistake(
                        entry.where, f"{'.'.join(path)} must be {decks}, not {quoted(entry.value)}."
                    )


def load_files(path: Path | None, folder: Path | None = None, may_write: bool = False) -> Files:
    """Only a box that is starting may write in the state `folder`."""
    settings = load_settings(path, folder, may_write)
    folders = [
        (path.parent if path else SHIPPED) / "decks",
        *map(resolve, settings.values.get("deck_folders")),
    ]
    shelf = Shelf(SHIPPED / "cards", folders, folder, may_write)
    return Files(settings, shelf, shelf.scan(settings.games))


def has_unfinished_game(folder: Path) -> bool:
    saved = Store(folder, SAVE_FORMATS, notify=lambda _: None).load()
    return bool(saved.match or saved.aside)


def _with_words(records: Records, path: Path) -> Records:
    """An older release kept the guests' words as a deck, dated by its file."""
    from sandless.decks.own_csv import read_own

    with suppress(Mistake, OSError):
        date, deck = path.stat().st_mtime, read_own(path.read_bytes(), TONIGHT, Headings({}, {})).deck
        words = tuple(Word(text, None, date, False) for text in deck.words.get("", ()))
        party = records.party._replace(words=words)
        return records._replace(party=party, tonight=records.tonight._replace(earlier=Span(date, date)))
    return records


class Startup(NamedTuple):
    """Everything that a person could have got wrong, checked before any hardware is touched."""

    files: Files
    notices: tuple[Notice, ...]
    seed: int
    game: str | None
    choices: Choices
    folder: Path | None  # with none, nothing is saved
    web: tuple[str, int] | None = None  # where the pages must be served from the start
    has_box: bool = True  # if not, there are only the pages

    @contextmanager
    def assemble(self, backend: Backend) -> Iterator[tuple[Daemon, Saver | None]]:
        clock = WallClock()
        if self.folder is None:
            yield self._daemon(Snapshot(), backend, clock), None
            return
        with claim(self.folder) as lock:
            store = Store(self.folder, SAVE_FORMATS, backend.post, lock)
            saved, old_words = store.load(), state_files.deck_path(self.folder, TONIGHT)
            if has_old_words := os.path.isfile(old_words):
                saved = saved._replace(records=_with_words(saved.records, old_words))
            keeper: Store | Saver = store  # until the saver's thread has taken the store over
            daemon = self._daemon(saved, backend, clock, lambda name: keeper.past_games(name))
            with Saver(store, backend, clock, daemon.timeline.present) as saver:
                keeper = saver
                recorder = Recorder(self.folder, daemon.painter.lights, len(saved.records.party.words))
                recorder.watch(daemon.latest)
                saver.after_saving = recorder.write
                daemon.watchers += [recorder.watch, saver.watch]
                if has_old_words and saver.flush():
                    old_words.unlink()
                yield daemon, saver

    def _daemon(
        self,
        saved: Snapshot,
        backend: Backend,
        clock: WallClock,
        past_games: Callable[[str], list[PastGame]] | None = None,
    ) -> Daemon:
        """A saved game waits, paused, unless `--game` begins another and so sets it aside."""
        settings, shelf, scan = self.files

        def deal(dealing: Dealing) -> Sequence[object]:
            game, table = dealing.game, dealing.table
            if past_games and game.reads_history(table):
                table = table._replace(history=past_games(game.name))
            return shelf.deal(dealing._replace(table=table))

        navigation = Navigation(
            games=settings.games,
            preferences=settings.preferences,
            catalogue=scan.catalogue,
            seed=self.seed,
            run=os.urandom(6).hex(),
            records=saved.records,
            view=saved.match or menu.home(settings.games),
            previous=saved.previous,
            aside=saved.aside,
            has_box=self.has_box,
            serving=saved.records.pages_on or self.web is not None,
        )
        now = backend.now()
        state = State.begin(navigation.pause(), self.notices, now)._replace(calendar=clock.calendar(now))
        state = take_message(advance(state, now, []), settings.event, [])
        if self.game:
            try:
                state = react(state, state.navigation.begin(self.game, self.choices), [])
            except Refusal as refusal:
                raise Fault(f"{self.game} cannot begin. {refusal}") from None
            for message in deal(dealing) if (dealing := state.navigation.dealing) else ():
                state = take_message(state, message, [])
            if state.navigation.games_begun and self.game in navigation.unfinished:
                title = settings.games[self.game].title
                log(f"warning: the older, unfinished game of {title} is discarded for this new one.")
        return Daemon(state, Painter(settings.values.get("lights")), backend, clock, deal)
