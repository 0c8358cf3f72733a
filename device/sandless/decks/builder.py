"""Gathers one file's entries, whatever its layout, and keeps account of all that is left out."""

import re
from collections.abc import Sequence

from sandless.decks.headings import ANSWERS, Headings
from sandless.decks.reading import FIRST, OtherAlphabet, Reading, counted, entries_of
from sandless.decks.writer import unescape
from sandless.files.mistakes import Findings, Where, nearest, quoted
from sandless.gamekit.cards import Deck, distinct, split_mark
from sandless.screens.drawable import why_undrawable

MOST_WARNINGS = 200  # for one deck

_EMOJI = re.compile("[\u200d\u20e3\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U000e007f]")


class Builder:
    def __init__(self, file: str, headings: Headings) -> None:
        self.deck, self.headings, self.findings = Deck.empty(Where(file, 1)), headings, Findings()
        self.notes: list[str] = []
        self._own_categories: dict[str, int] = {}  # with the line on which each first comes
        self._other_alphabet: tuple[int, str] | None = None
        self._had_emoji = False
        self._warnings = 0

    def at(self, line: int) -> Where:
        return Where(self.deck.where.file, line or None)

    def begins_at(self, line: int) -> None:
        self.deck = self.deck._replace(where=self.at(max(1, line)))

    def category(self, line: int, name: str) -> list[str]:
        """Where a category's entries go. Those of one that the board lacks are for any colour."""
        if category := self.headings.category(name):
            return self.deck.by_category.setdefault(category.casefold(), [])
        self._own_categories.setdefault(name, line)
        return self.deck.plain

    def add(self, entries: list[str], line: int, text: str, heading: str = "") -> str | None:
        """Gives the entry, unless it is left out."""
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
        """One to a cell, or all in one."""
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
        """For a heading that may be a misspelt category."""
        near = self._warnings < MOST_WARNINGS and nearest(name, self.headings.categories.values())
        return f' Did you mean "{near}"?' if near else ""

    def finish(self, layout: str) -> Reading:
        entries = entries_of(self.deck)
        if not entries and self._other_alphabet:
            line, entry = self._other_alphabet
            what = f"the screen cannot draw this alphabet, as in {quoted(entry)}."
            raise OtherAlphabet(self.at(line), f"{what} It has Latin, Greek and Cyrillic letters.")
        self._tell_of_own_categories()
        deck = self._without_repeats()
        warnings = tuple(dict.fromkeys(self.findings.warnings))
        return Reading(deck, layout, len(entries), entries[:FIRST], tuple(self.notes), warnings)

    def _tell_of_own_categories(self) -> None:
        """Among the board's categories, one of the owner's own may be a slip."""
        if self.deck.by_category:
            for name, line in self._own_categories.items():
                why = f"{quoted(name)} is not a category on the board" if name else "a category is missing"
                self.warn(line, f"{why}, so its words are for any colour.{self.hint(name)}")
        elif names := [quoted(name) for name in self._own_categories if name]:
            shown = ", ".join(names[:FIRST]) + (", ..." if len(names) > FIRST else "")
            self.notes.append(f"its categories are not the board's, so all are for any colour: {shown}")

    def _without_repeats(self) -> Deck:
        """Each part keeps an entry's first spelling."""
        deck, repeats = self.deck, 0
        spellings = {subject.casefold(): subject for subject in reversed(deck.subjects)}
        answers: dict[str, list[str]] = {}
        for subject, each in deck.answers.items():
            if each:
                answers.setdefault(spellings[subject.casefold()], []).extend(each)
        parts = (*deck.by_category.values(), deck.plain, deck.subjects, *answers.values())
        for part in parts:
            kept = distinct(part)
            if part is not deck.subjects or not (deck.by_category or deck.plain):  # or it has been counted
                repeats += len(part) - len(kept)
            part[:] = kept
        if repeats:
            self.notes.append(f"{counted(repeats, 'repeat is', 'repeats are')} passed over")
        regions = {entry: deck.regions[entry] for part in parts for entry in part if entry in deck.regions}
        return deck._replace(answers=answers, regions=regions)


def _without_emoji(entry: str) -> str:
    """Only those at its ends: one in the middle may stand for a word."""
    return entry.strip(" " + "".join(set(_EMOJI.findall(entry))))
