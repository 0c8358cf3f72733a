"""The decks within the box's reach: shipped, named in the settings, or dropped in a folder."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from sandless.backend import Notice
from sandless.decks.header import Headings
from sandless.decks.reader import DeckReader
from sandless.files.mistakes import Findings, Mistake, Where, one_of, quoted
from sandless.files.text import MB, ordinary, printable, read_text, tidy
from sandless.gamekit.cards import Deck, WrongGame
from sandless.gamekit.options import BOX, PRINTED
from sandless.gamekit.settings import FileName, Values
from sandless.screens.drawable import why_undrawable

LARGEST_DECK = 5 * MB
SHIPPED = "shipped"
NOT_DECKS = (".", "~", "thumbs.db", "desktop.ini", "readme")  # how names begin that are no deck's

T = TypeVar("T")
Read = Callable[[Path, Findings], Deck]
Stack = Callable[[Sequence[Deck]], T]


def resolve(file: FileName) -> Path:
    """Paths are relative to the file that names them."""
    return Path(file.where.file).parent / os.path.expanduser(file.name)


class Library:
    """Where a deck that the settings name cannot be used, the shipped one takes its place."""

    def __init__(
        self, shipped: Path, folders: Iterable[Path], keys: Sequence[str], findings: Findings
    ) -> None:
        """`keys` are the settings that name decks."""
        self._shipped, self._keys, self._findings = shipped, keys, findings
        self.unusable: list[Mistake] = []  # of the decks that the settings name
        self._dropped = _by_name(_look_in(folders, findings))
        self._used: set[Path] = set()
        self._claimed: set[Path] = set()  # by the game whose categories they have
        self._refusals: dict[Path, Mistake] = {}

    def decks(
        self,
        values: Values,
        shipped: str,
        stack: Stack[T],
        categories: Sequence[str] = (),
        colours: Mapping[str, str] = {},
    ) -> dict[str, T]:
        headings = Headings({name.casefold(): name for name in categories}, colours)

        def read(path: Path, findings: Findings) -> Deck:
            reader = DeckReader(str(path), headings, findings, why_undrawable)
            return reader.read(read_text(ordinary(path), LARGEST_DECK, findings))

        def read_shipped() -> Deck:  # a column that the owner's board has no use for is worth no warning
            return read(self._shipped / shipped, Findings())._replace(shipped=True)

        named, mistakes = self._named(values, read, read_shipped, stack)
        if mistakes:
            self.unusable += (self._with_cure(mistake, values.name("deck")) for mistake in mistakes)
            named = {BOX: stack([read_shipped()])}
        return named | self._offered(read, stack)

    def notices(self) -> tuple[Notice, ...]:
        """Call this last. It also warns of each dropped deck that no game could use."""
        bad = {path: mistake for path, mistake in self._refusals.items() if path not in self._used}
        for path, mistake in bad.items():
            self._findings.warn(mistake.where, f"{mistake.what} {quoted(path.name)} is skipped.")
        return tuple(Notice("Bad deck skipped:", _shown(path.name)) for path in bad)

    def _with_cure(self, mistake: Mistake, key: str) -> Mistake:
        others = [other for other in self._keys if other != key]
        if isinstance(mistake, WrongGame) and others:
            return Mistake(mistake.where, f"{mistake.what} Name it under {one_of(others)} instead.")
        return mistake

    def _named(
        self, values: Values, read: Read, read_shipped: Callable[[], Deck], stack: Stack[T]
    ) -> tuple[dict[str, T], list[Mistake]]:
        """The deck that the settings ask for, in which any fault is a mistake."""
        files, mistakes = [], []
        named = {file.name: file for file in values.get("deck")}
        for name, file in named.items():
            if name == SHIPPED:
                files.append(read_shipped())
                continue
            path = resolve(file)
            self._used.add(path.absolute())
            try:
                files.append(read(path, self._findings))
            except Mistake as mistake:
                if mistake.where.line is None:
                    mistake = Mistake(file.where, f"{values.name('deck')}: {path} {mistake.what}")
                mistakes.append(mistake)
        try:
            return ({} if mistakes else {BOX: stack(files)}), mistakes
        except Mistake as mistake:
            return {}, [mistake]

    def _offered(self, read: Read, stack: Stack[T]) -> dict[str, T]:
        """The dropped decks that suit this game. A fault in one must not stop the box."""
        decks = {}
        for name, path in self._dropped.items():
            if path in self._claimed:
                continue
            findings = Findings()
            try:
                deck = read(path, findings)
                if len(deck.by_category) > 1 and not deck.subjects:
                    self._claimed.add(path)
                decks[name] = stack([deck])
            except Mistake as mistake:
                if path not in self._refusals or isinstance(self._refusals[path], WrongGame):
                    self._refusals[path] = mistake
            else:
                self._used.add(path)
            if name in decks or path in self._claimed:
                self._findings.warnings += findings.warnings
        return decks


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
