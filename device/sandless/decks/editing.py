"""A deck as a list of entries under their headings, and the changes that a host makes to it.

A change names the entry that it is about, so it still holds if the deck has been edited elsewhere meanwhile.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from sandless.decks.entries import Entries, without_repeats
from sandless.decks.markup import bare
from sandless.decks.own_csv import CONTROL
from sandless.files.mistakes import quoted
from sandless.files.text import tidy
from sandless.gamekit.cards import (
    LONGEST_ENTRY,
    LONGEST_HEADING,
    LONGEST_HINT,
    Deck,
    Part,
    distinct,
    split_mark,
)

Heading = str | None  # "" is the words that have none, and None the subjects


class Line(NamedTuple):
    heading: Heading
    entry: str  # with its region's mark
    note: str = ""  # a word's hint, or a subject's answers


class Unfit(Exception):
    """Something that was typed cannot be kept. Its message says why."""


def headings(deck: Deck) -> dict[Heading, Part]:
    return dict([*deck.words.items(), *([(None, deck.subjects)] if deck.subjects else [])])


def lines(deck: Deck, containing: str = "") -> Iterator[Line]:
    wanted = tidy(containing).casefold()
    for heading, entries in headings(deck).items():
        for entry in entries:
            if wanted in entry.casefold():
                answers = "; ".join(_marked(deck, each) for each in deck.answers.get(entry, ()))
                yield Line(
                    heading, _marked(deck, entry), answers if heading is None else deck.hints.get(entry, "")
                )


def _marked(deck: Deck, entry: str) -> str:
    return f"{entry} [{deck.regions[entry]}]" if entry in deck.regions else entry


class Editor:
    """Changes a deck in place, and keeps count."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.added = self.mended = self.deleted = self.repeats = 0

    def add(self, heading: Heading, typed: Iterable[str]) -> None:
        """One entry a line, as it was typed but for a bullet or a number."""
        if new := [self._entry(text) for line in typed if (text := bare(line))]:
            entries = self._under(heading if heading is None else self._spelling(heading))
            known = set(map(str.casefold, new)).intersection(map(str.casefold, entries))
            fresh = [entry for entry in distinct(new) if entry.casefold() not in known]
            entries += fresh
            self.added, self.repeats = self.added + len(fresh), self.repeats + len(new) - len(fresh)

    def mend(self, old: Line, entry: str, note: str) -> None:
        """A blank entry is deleted. One that has gone meanwhile is added again, so nothing typed is lost."""
        if (tidy(entry), tidy(note)) == old[1:]:
            return
        was, _ = split_mark(old.entry)
        if not (text := old.entry if tidy(entry) == old.entry else bare(entry)):
            self.delete(old)
            return
        if text != old.entry:
            self.deck.regions.pop(was, None)
        entries, new = self._under(self._heading_now(old)), self._entry(text)
        place = entries.index(was) if was in entries else len(entries)
        is_repeat = new.casefold() != was.casefold() and new.casefold() in map(str.casefold, entries)
        entries[place : place + 1] = [] if is_repeat else [new]
        self.mended, self.repeats = self.mended + 1, self.repeats + is_repeat
        if was in self.deck.hints:
            self.deck.hints.setdefault(new, self.deck.hints[was])
        if old.heading is None and was in self.deck.answers:
            self.deck.answers.setdefault(new, self.deck.answers[was])
        if tidy(note) != old.note:
            self._set_note(old.heading, new, tidy(note))

    def delete(self, old: Line) -> None:
        entries = headings(self.deck).get(self._heading_now(old), [])
        if (entry := split_mark(old.entry)[0]) in entries:
            entries.remove(entry)
            self.deleted += 1

    def rename(self, old: str, typed: str) -> None:
        """It keeps its place, or joins another of that name."""
        if (new := _checked(tidy(typed), LONGEST_HEADING, "A heading")) != old and old in self.deck.words:
            parts = list(self.deck.words.items())
            self.deck.words.clear()
            for heading, entries in parts:
                name = new if heading == old else heading
                earlier = self.deck.words.get(name)
                self.deck.words[name] = (
                    without_repeats(Entries(chain(earlier, entries))) if earlier else entries
                )
            self.mended += 1

    def _heading_now(self, line: Line) -> Heading:
        """Its heading may have been renamed meanwhile."""
        if line.heading is None or line.heading in self.deck.words:
            return line.heading
        entry, _ = split_mark(line.entry)
        return next((name for name, entries in self.deck.words.items() if entry in entries), line.heading)

    def _under(self, heading: Heading) -> Part:
        return self.deck.subjects if heading is None else self.deck.words.setdefault(heading, [])

    def _spelling(self, typed: str) -> str:
        """That of the deck's own heading, if it has this one."""
        heading = _checked(tidy(typed), LONGEST_HEADING, "A heading")
        return next((each for each in self.deck.words if each.casefold() == heading.casefold()), heading)

    def _entry(self, text: str) -> str:
        entry, region = split_mark(text)
        if region:
            self.deck.regions[entry] = region
        return _checked(entry, LONGEST_ENTRY, "An entry")

    def _set_note(self, heading: Heading, entry: str, note: str) -> None:
        """Answers are divided by semicolons, or by commas where there is none."""
        if heading is None:
            answers = filter(None, map(str.strip, re.split(";" if ";" in note else ",", note)))
            self.deck.answers[entry] = list(distinct(map(self._entry, answers)))
        elif note:
            self.deck.hints[entry] = _checked(note, LONGEST_HINT, "A hint")
        else:
            self.deck.hints.pop(entry, None)


def _checked(text: str, longest: int, what: str) -> str:
    if len(text) > longest:
        raise Unfit(f"{what} has at most {longest} characters, and {quoted(text)} has {len(text):,}.")
    if CONTROL.search(text):
        raise Unfit(f"{quoted(text)} has a character that cannot be shown. Type it again.")
    return text
