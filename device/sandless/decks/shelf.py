"""The decks within the box's reach: shipped, named in the settings, in a folder, or sent from a phone.

The shelf makes the catalogue, and draws a game's cards. Both read files, so neither is done on the loop.
"""

import json
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from sandless.backend import Notice
from sandless.box.lobby import Dealing, Dealt, Games, suits, why_unplayable
from sandless.decks.headings import Headings
from sandless.decks.reading import Reading
from sandless.files import state_files
from sandless.files.mistakes import Findings, Mistake, Where, one_of, quoted
from sandless.files.text import printable, tidy
from sandless.gamekit.cards import Deck, TooFew, WrongGame
from sandless.gamekit.catalogue import TONIGHT, Catalogue, Source, Sources
from sandless.gamekit.game import Game
from sandless.gamekit.options import BOX, PRINTED
from sandless.gamekit.settings import DECK, SHIPPED_DECK, FileName
from sandless.screens.drawable import why_undrawable

if TYPE_CHECKING:
    from sandless.decks.cache import DeckCache

BEFORE_THEMES = ("kids", "hard")  # the shipped decks that the menu offers first, in this order
NOT_DECKS = (".", "~", "thumbs.db", "desktop.ini", "readme")  # how names begin that are no deck's


def resolve(file: FileName) -> Path:
    """Paths are relative to the file that names them."""
    return (Path(file.where.file).parent / os.path.expanduser(file.name)).absolute()


def headings_of(games: Games) -> Headings:
    """A shipped colour keeps its shipped meaning, so that no setting changes what a deck holds."""
    usual = {colour: name for game in games.values() for colour, name in game.usual_categories.items()}
    now = {colour: name for game in games.values() for colour, name in game.categories.items()}
    shipped, own = ({name.casefold(): name for name in each.values()} for each in (usual, now))
    return Headings(own | shipped, now | usual, [name for name in own if name not in shipped])


class _File(NamedTuple):
    """What came of reading one."""

    stamp: object  # changes when the file does
    headings: Headings
    is_uploaded: bool
    layout: str  # the host's answer, if there is one
    outcome: Reading | Mistake


class Scan(NamedTuple):
    catalogue: Catalogue
    readings: dict[str, tuple[Source, Reading]]  # each of the owner's decks that could be read, by name
    findings: Findings  # its mistakes are in the decks that the settings name
    notices: list[Notice]
    skipped: dict[str, tuple[Path, Mistake]]  # the files in folders that no game can play, by name


class Shelf:
    def __init__(self, shipped: Path, folders: Iterable[Path], state: Path | None, may_write: bool) -> None:
        self._shipped, self._folders, self._state, self._may_write = shipped, list(folders), state, may_write
        self._files: dict[Path, _File] = {}
        self._shipped_decks: dict[Path, Deck] = {}
        self._scanning = threading.Lock()

    @cached_property
    def _cache(self) -> "DeckCache":
        from sandless.decks.cache import DeckCache  # only an owner's deck pays for this import

        return DeckCache(self._state, self._may_write)

    @cached_property
    def _shipped_files(self) -> list[str]:
        return sorted(os.listdir(self._shipped))

    @cached_property
    def _layouts(self) -> dict[str, str]:
        """How the host has said that files are to be read, by their paths. Damage costs only the answers."""
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            saved = json.loads((self._state / state_files.LAYOUTS).read_bytes()) if self._state else {}
            return {path: layout for path, layout in saved.items() if isinstance(layout, str)}
        return {}

    def layout(self, path: Path) -> str:
        """The host's answer for that file, as `Layout.as_text` gives it, or nothing."""
        return self._layouts.get(os.path.abspath(path), "")

    def remember(self, path: Path, layout: str) -> None:
        """The file is read so from the next scan on, even once it has been edited. Raises an OSError."""
        layouts = self._layouts | {os.path.abspath(path): layout}
        if self._state:
            state_files.write(self._state / state_files.LAYOUTS, json.dumps(layouts, indent=1))
        self._layouts = layouts

    def scan(self, games: Games) -> Scan:
        """Reads only the files that are new or have changed."""
        with self._scanning:
            self.games, self._headings = games, headings_of(games)
            scan, before = Scan(Catalogue(), {}, Findings(), [], {}), set(self._files)
            shipped = {name: self._offer_shipped(game, scan) for name, game in games.items()}
            named = {source.path for source, _ in scan.readings.values()}
            uploaded = state_files.decks(self._state) if self._state else {}
            uploaded.pop(TONIGHT, None)  # an older release's, which the party takes over
            decks, damage = {}, []
            for name, path in (_by_name(_look_in(self._folders, scan.findings)) | uploaded).items():
                outcome = self._read(path, name in uploaded)
                if name in uploaded and (isinstance(outcome, Mistake) or outcome.damaged):
                    lines = () if isinstance(outcome, Mistake) else outcome.damaged
                    damage.append(state_files.report_damage(path, f"The deck {name}", lines, self._may_write))
                if isinstance(outcome, Reading):
                    decks[name] = Source(str(path), outcome.deck)
                    scan.readings[name] = decks[name], outcome
                    scan.findings.warnings += outcome.warnings
                    outcome = why_no_game_plays(games, decks[name]) or outcome
                if isinstance(outcome, Mistake) and str(path) not in named:
                    scan.findings.warn(outcome.where, f"{outcome.what} {quoted(path.name)} is skipped.")
                    if name not in uploaded:
                        scan.skipped[name] = path, outcome
                    scan.notices.append(
                        Notice("Bad deck skipped:", name if name in uploaded else _shown(path.name))
                    )
            scan.findings.warnings += damage
            if self._files.keys() - before:
                self._cache.sweep()
            return scan._replace(catalogue=Catalogue(decks, shipped, tuple(damage)))

    def deal(self, dealing: Dealing) -> tuple[Catalogue, Dealt]:
        """With the catalogue as it is now, since a file may have changed or gone."""
        catalogue, seen = self.scan(self.games).catalogue, dealing.table.seen

        def draw(source: Source, chance: Random) -> Deck:
            deck = self.deck(source)
            cards = chain.from_iterable(deck.parts()) if seen else ()
            return deck.thinned(frozenset(card for card in cards if card.casefold() in seen), chance)

        try:
            return catalogue, dealing.deal(draw, lambda card: why_undrawable(card) is None)
        except Mistake as mistake:
            return catalogue, Dealt(dealing.id, None, f"{Path(mistake.where.file).name} {mistake.what}")

    def deck(self, source: Source) -> Deck:
        """The whole of it. Raises a Mistake if it can no longer be read."""
        if file := self._files.get(path := Path(source.path)):
            return self._cache.deck(path, file.headings, file.is_uploaded, file.layout)
        return source.outline if source.outline and not source.path else self._read_shipped(path)

    def _read_shipped(self, path: Path) -> Deck:
        from sandless.decks.own_csv import read_own  # a launch reads no shipped deck

        if path not in self._shipped_decks:
            deck = read_own(path.read_bytes(), str(path), self._headings).deck
            self._shipped_decks[path] = deck._replace(shipped=True)
        return self._shipped_decks[path]

    def _read(self, path: Path, is_uploaded: bool = False) -> Reading | Mistake:
        """A file that was refused or unclear is tried again under new headings, which may explain it."""
        try:
            status = path.stat()
            stamp: object = status.st_ino, status.st_size, status.st_mtime_ns
        except (OSError, ValueError):
            stamp = None
        file, layout = self._files.get(path), "" if is_uploaded else self.layout(path)
        is_clear = file and isinstance(file.outcome, Reading) and not file.outcome.is_unsure
        if not (
            file
            and (file.stamp, file.layout) == (stamp, layout)
            and (is_clear or file.headings == self._headings)
        ):
            outcome: Reading | Mistake
            try:
                outcome = self._cache.outline(path, self._headings, is_uploaded, layout)
            except Mistake as mistake:
                outcome = mistake.with_traceback(None)
            file = self._files[path] = _File(stamp, self._headings, is_uploaded, layout, outcome)
        return file.outcome

    def _offer_shipped(self, game: Game, scan: Scan) -> dict[str, Sources]:
        if not game.needs.shipped_deck:
            return {}
        path = self._shipped / f"{game.needs.shipped_deck}.csv"
        files = game.values.get(DECK.key) if DECK in game.settings else ()
        is_own = any(file.name != SHIPPED_DECK for file in files)
        box = (is_own and self._named_deck(game, files, path, scan)) or (Source(str(path)),)
        return {BOX: box} | self._shipped_beside(game.needs.shipped_deck)

    def _shipped_beside(self, deck: str) -> dict[str, Sources]:
        """Beside words.csv, the file words-kids.csv is the deck "kids". None of them is opened."""
        prefix = f"{deck}-"
        paths = {
            file.removeprefix(prefix).removesuffix(".csv"): os.path.join(self._shipped, file)
            for file in self._shipped_files
            if file.startswith(prefix) and file.endswith(".csv")
        }
        return {name: (Source(paths[name]),) for name in (*BEFORE_THEMES, *paths) if name in paths}

    def _named_deck(self, game: Game, files: Iterable[FileName], shipped: Path, scan: Scan) -> Sources:
        """The files that the settings name, in which any fault is a mistake. Then it gives none."""
        sources, mistakes, key = [], [], game.values.name(DECK.key)
        for name, file in {file.name: file for file in files}.items():
            if name == SHIPPED_DECK:
                sources.append(Source(str(shipped), self._read_shipped(shipped).outline()))
            elif isinstance(outcome := self._read(path := resolve(file)), Reading):
                sources.append(Source(str(path), outcome.deck))
                scan.readings[_shown(path.stem)] = sources[-1], outcome
                scan.findings.warnings += outcome.warnings
            else:
                mistakes.append(
                    outcome if outcome.where.line else Mistake(file.where, f"{key}: {path} {outcome.what}")
                )
        if not mistakes:
            mistakes = list(filter(None, [why_unplayable(game, sources)]))
        others = [
            f"{name}.{DECK.key}"
            for name, each in self.games.items()
            if DECK in each.settings and each is not game
        ]
        for mistake in mistakes:
            cure = f" To mix it, list it with `{SHIPPED_DECK}` under {key}." * isinstance(mistake, TooFew)
            if isinstance(mistake, WrongGame) and others:
                cure = f" Name it under {one_of(others)} instead."
            scan.findings.refuse(mistake.where, mistake.what + cure)
        return () if mistakes else tuple(sources)


def why_no_game_plays(games: Games, source: Source) -> Mistake | None:
    """The reason of the game that it was likeliest meant for."""
    if any(suits(game, source) for game in games.values()):
        return None
    reasons = filter(None, (why_unplayable(game, [source]) for game in games.values() if game.needs.decks))
    return min(reasons, key=lambda each: isinstance(each, WrongGame), default=None)


def _look_in(folders: Iterable[Path], findings: Findings) -> Iterator[Path]:
    for folder in dict.fromkeys(folder.absolute() for folder in folders):
        try:
            names = sorted(name for name in os.listdir(folder) if not name.lower().startswith(NOT_DECKS))
        except (FileNotFoundError, NotADirectoryError, ValueError):
            continue
        except OSError as error:
            findings.warn(Where(str(folder)), f"cannot be read: {error.strerror}. Its decks are skipped.")
            continue
        yield from filter(os.path.isfile, (folder / name for name in names))


def _by_name(paths: Iterable[Path]) -> dict[str, Path]:
    """Each deck under the shortest name that is its own."""
    found, taken = {}, {BOX, PRINTED}
    for path in paths:
        names = chain((path.stem, path.name), (f"{path.name} ({n})" for n in count(2)))
        name = next(name for name in map(_shown, names) if name.casefold() not in taken)
        taken.add(name.casefold())
        found[name] = path
    return found


def _shown(name: str) -> str:
    """An SD card written on another system may hold names that are not Unicode, which could not be saved."""
    return printable(tidy(name))
