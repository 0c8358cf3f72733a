"""Gathers one file's entries, whatever its layout, and keeps account of all that is left out."""

import re
from collections.abc import Sequence

from sandless.decks.headings import ANSWERS, Headings
from sandless.decks.own_csv import unescape
from sandless.decks.reading import (
    FIRST,
    MOST_WARNINGS,
    OtherAlphabet,
    Reading,
    counted,
    drop_repeats,
    repeats,
)
from sandless.files.mistakes import Findings, Where, nearest, quoted
from sandless.files.text import printable
from sandless.gamekit.cards import Deck, split_mark
from sandless.screens.drawable import SURELY_FITS, why_undrawable

LONGEST_HEADING = 100  # characters that are kept of one

_ORDINARY = re.compile(r"[0-9A-Za-z][ -Z_-~]*").fullmatch  # no apostrophe first, and no mark
_EMOJI = re.compile("[\u200d\u20e3\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U000e007f]")


class Builder:
    def __init__(self, file: str, headings: Headings) -> None:
        self.deck, self.headings, self.findings = Deck.empty(Where(file, 1)), headings, Findings()
        self.notes: list[str] = []
        self._parts: dict[str, list[str]] = {}  # by their headings in lower case
        self._off_board: dict[str, int] = {}  # headings, with the line on which each first comes
        self._other_alphabet: tuple[int, str] | None = None
        self._had_emoji = False
        self._warnings = 0

    @property
    def plain(self) -> list[str]:
        return self.deck.words.setdefault("", [])

    def at(self, line: int) -> Where:
        return Where(self.deck.where.file, line or None)

    def begins_at(self, line: int) -> None:
        self.deck = self.deck._replace(where=self.at(max(1, line)))

    def category(self, line: int, name: str) -> list[str]:
        """Where a category's entries go."""
        if (key := name.casefold()) not in self._parts:
            self._parts[key] = self.deck.words.setdefault(kept_heading(name), [])
            if not self.headings.category(name):
                self._off_board[name] = line
        return self._parts[key]

    def add(self, entries: list[str], line: int, text: str, heading: str = "") -> str | None:
        """Adds an entry to a list, and gives it unless it is left out."""
        if len(text) <= SURELY_FITS and _ORDINARY(text):  # as nearly all are
            entries.append(text)
            return text
        entry, region = split_mark(unescape(text, heading))
        why = why_undrawable(entry)
        if why and (bare := _without_emoji(entry)) and not why_undrawable(bare):
            if not self._had_emoji:
                self.warn(
                    line, f"the screen cannot draw emoji, so {quoted(bare)} and any others lose theirs."
                )
            entry, why, self._had_emoji = bare, None, True
        if not why and len(entry) > 2 and not any(map(str.isalnum, entry)):  # a rule under a heading, say
            why = "it has no letters"
        if why:
            self.warn(line, f"{quoted(entry)} is left out: {why}.")
            if not self._other_alphabet and any(why_undrawable(each) for each in entry if each.isalpha()):
                self._other_alphabet = line, entry
        if why or not entry:
            return None
        entries.append(entry)
        if region:
            self.deck.regions[entry] = region
        return entry

    def add_answers(self, subject: str, line: int, cells: Sequence[str]) -> None:
        """Adds a subject's answers, which are one to a cell or all in one."""
        cells = [cell for cell in cells if cell]
        for text in re.split(" ?[,;] ?", cells[0]) if len(cells) == 1 else cells:
            self.add(self.deck.answers.setdefault(subject, []), line, text, ANSWERS)

    def warn(self, line: int, what: str) -> None:
        self._warnings += 1
        if self._warnings <= MOST_WARNINGS:
            self.findings.warn(self.at(line), what)
        elif self._warnings == MOST_WARNINGS + 1:
            self.findings.warn(self.at(line), "more is left out from here on, and not listed.")

    def hint(self, name: str) -> str:
        """A suggestion, for a heading that may be a misspelt category."""
        near = self._warnings < MOST_WARNINGS and nearest(name, self.headings.categories.values())
        return f' Did you mean "{near}"?' if near else ""

    def finish(self, layout: str) -> Reading:
        self._report_own_categories()
        reading = Reading.of(
            self._without_repeats(), layout, self.notes, dict.fromkeys(self.findings.warnings)
        )
        if not reading.size and self._other_alphabet:
            line, entry = self._other_alphabet
            what = f"the screen cannot draw this alphabet, as in {quoted(entry)}."
            raise OtherAlphabet(self.at(line), f"{what} It has Latin, Greek and Cyrillic letters.")
        return reading

    def _report_own_categories(self) -> None:
        """Notes the owner's categories. Among the board's, one may be a slip, and gets a warning."""
        if len(self._parts) > len(self._off_board):
            for name, line in self._off_board.items():
                why = f"{quoted(name)} is not a category on the board" if name else "a category is missing"
                self.warn(line, f"{why}, so its words are for any colour.{self.hint(name)}")
        elif names := [quoted(name) for name in self._off_board if name]:
            shown = ", ".join(names[:FIRST]) + (", ..." if len(names) > FIRST else "")
            self.notes.append(f"its categories are not the board's, so all are for any colour: {shown}")

    def _without_repeats(self) -> Deck:
        """Each part keeps an entry's first spelling."""
        deck, subjects = self.deck, self.deck.subjects
        for index, first in repeats(subjects if deck.answers else ()):
            if subjects[index] != subjects[first]:
                deck.answers.setdefault(subjects[first], []).extend(deck.answers.pop(subjects[index], ()))
        for name in [name for name, entries in deck.answers.items() if not entries]:
            del deck.answers[name]
        if not deck.words.get(""):
            deck.words.pop("", None)
        deck = deck._replace(on_board=self.headings.count_shipped(deck.words))
        if count := sum(drop_repeats(part) for part in deck.parts() if len(part) > 1):
            self.notes.append(f"{counted(count, 'repeat is', 'repeats are')} passed over")
        marked = deck.parts() if deck.regions else ()
        return deck._replace(
            regions={it: deck.regions[it] for part in marked for it in part if it in deck.regions}
        )


def kept_heading(name: str) -> str:
    """An owner's heading, in a form that the box's own CSV can hold."""
    return printable(name[:LONGEST_HEADING]).rstrip()


def _without_emoji(entry: str) -> str:
    """Strips emoji from an entry's ends only, since one in the middle may stand for a word."""
    return entry.strip(" " + "".join(set(_EMOJI.findall(entry))))
