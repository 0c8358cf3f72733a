"""The decks within the box's reach: shipped, named in the settings, or dropped in a folder."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from sandless.backend import Notice
from sandless.decks.headings import Headings
from sandless.decks.offered import Offered, Source, Stack
from sandless.decks.reading import LARGEST_DECK, OtherAlphabet, Reading
from sandless.decks.shipped import extras
from sandless.files.mistakes import Findings, Mistake, Where, one_of, quoted
from sandless.files.text import ordinary, printable, read_bytes, tidy
from sandless.gamekit.cards import WrongGame
from sandless.gamekit.options import BOX, PRINTED
from sandless.gamekit.settings import FileName, Values

SHIPPED = "shipped"
NOT_DECKS = (".", "~", "thumbs.db", "desktop.ini", "readme")  # how names begin that are no deck's

T = TypeVar("T")


def resolve(file: FileName) -> Path:
    """Paths are relative to the file that names them."""
    return Path(file.where.file).parent / os.path.expanduser(file.name)


class Library:
    """Where a deck that the settings name cannot be used, the shipped one takes its place."""

    def __init__(
        self,
        shipped: Path,
        folders: Iterable[Path],
        uploaded: Mapping[str, Path],
        keys: Sequence[str],
        findings: Findings,
    ) -> None:
        """The `uploaded` decks come with their names. `keys` are the settings that name decks."""
        self._shipped, self._keys, self._findings = shipped, keys, findings
        self.headings = Headings({}, {})  # of all the games that have asked for decks
        self.unusable: list[Mistake] = []  # of the decks that the settings name
        self._dropped = _by_name(_look_in(folders, findings)) | dict(uploaded)
        self._files: dict[Path, Reading | Mistake] = {}
        self._used: set[Path] = set()
        self._refusals: dict[Path, list[Mistake]] = {}

    def decks(
        self,
        values: Values,
        shipped: str,
        stack: Stack[T],
        categories: Sequence[str] = (),
        colours: Mapping[str, str] = {},
    ) -> Mapping[str, T]:
        self._learn(categories, colours)
        offered, path = Offered(stack), self._shipped / shipped
        if mistakes := self._offer_named(offered, values, path):
            self.unusable += (self._with_cure(mistake, values.name("deck")) for mistake in mistakes)
            offered.add(BOX, [path])
        self._offer_dropped(offered)
        taken = {name.casefold() for name in offered}
        for name, extra in extras(path).items():
            if name not in taken:
                offered.add_untried(name, extra)
        return offered

    def notices(self) -> tuple[Notice, ...]:
        """Call this last. It also warns of each dropped deck that no game could use."""
        bad = [path for path in self._refusals if path not in self._used]
        for path in bad:
            mistake = min(self._refusals[path], key=lambda each: isinstance(each, WrongGame))
            self._findings.warn(mistake.where, f"{mistake.what} {quoted(path.name)} is skipped.")
        return tuple(Notice("Bad deck skipped:", _shown(path.name)) for path in bad)

    def describe(self) -> list[str]:
        """How each of the owner's files was read, for `sandless check`. The warnings are in the findings."""
        lines = []
        for path, reading in self._files.items():
            if isinstance(reading, Reading):
                refusals = (each for each in self._refusals.get(path, ()) if not isinstance(each, WrongGame))
                about = [
                    *reading.describe(),
                    *(f"not offered for one game: it {each.what}" for each in refusals),
                ]
                lines += [printable(str(path)), *(f"  {line}" for line in about)]
        return lines

    def readings(self) -> dict[str, Reading]:
        """Each of the owner's decks that could be read, by its name."""
        names = {path.absolute(): name for name, path in self._dropped.items()}
        read = ((path, each) for path, each in self._files.items() if isinstance(each, Reading))
        return {names.get(path, _shown(path.stem)): reading for path, reading in read}

    def why_not_offered(self, name: str) -> str | None:
        path = self._dropped[name]
        refusals = () if path in self._used else self._refusals.get(path, ())
        return next(
            (each.what for each in sorted(refusals, key=lambda each: isinstance(each, WrongGame))), None
        )

    def _learn(self, categories: Sequence[str], colours: Mapping[str, str]) -> None:
        """A file is read once for all games, unless a later one brings headings that are new."""
        named = {name.casefold(): name for name in categories}
        headings = Headings({**self.headings.categories, **named}, {**self.headings.colours, **colours})
        if headings != self.headings:
            self.headings, self._files = headings, {}

    def _read(self, path: Path) -> Reading:
        from sandless.decks.reader import read_deck  # only an owner's deck pays for this import

        key = path.absolute()
        if key not in self._files:
            try:
                self._files[key] = read_deck(
                    read_bytes(ordinary(path), LARGEST_DECK), str(path), self.headings
                )
            except Mistake as mistake:
                self._files[key] = mistake
        if isinstance(reading := self._files[key], Mistake):
            raise reading
        return reading

    def _with_cure(self, mistake: Mistake, key: str) -> Mistake:
        others = [other for other in self._keys if other != key]
        if isinstance(mistake, WrongGame) and others:
            return Mistake(mistake.where, f"{mistake.what} Name it under {one_of(others)} instead.")
        return mistake

    def _offer_named(self, offered: Offered[T], values: Values, shipped: Path) -> list[Mistake]:
        """The deck that the settings ask for, in which any fault is a mistake."""
        sources: list[Source] = []
        mistakes = []
        named = {file.name: file for file in values.get("deck")}
        for name, file in named.items():
            if name == SHIPPED:
                sources.append(shipped)
                continue
            path = resolve(file)
            self._used.add(path.absolute())
            try:
                reading = self._read(path)
            except Mistake as mistake:
                if mistake.where.line is None:
                    mistake = Mistake(file.where, f"{values.name('deck')}: {path} {mistake.what}")
                mistakes.append(mistake)
            else:
                sources.append(reading.deck)
                self._findings.warnings += reading.warnings
        if not sources or not all(isinstance(each, OtherAlphabet) for each in mistakes):
            return mistakes
        for each in mistakes:  # the other files can be played without it
            self._findings.warn(each.where, each.what)
        try:
            offered.add(BOX, sources)
        except Mistake as mistake:
            return [mistake]
        return []

    def _offer_dropped(self, offered: Offered[T]) -> None:
        """Those that suit this game. A fault in one must not stop the box."""
        for name, path in self._dropped.items():
            try:
                reading = self._read(path)
                self._findings.warnings += reading.warnings
                offered.add(name, [reading.deck])
            except Mistake as mistake:
                self._refusals.setdefault(path, []).append(mistake)
            else:
                self._used.add(path)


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
