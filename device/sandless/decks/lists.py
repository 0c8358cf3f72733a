"""A list as people type one, to rows: an entry, then whatever it is paired with, then its heading."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, pairwise
from typing import NamedTuple

from sandless.decks.headings import Headings
from sandless.decks.layout import Split
from sandless.decks.markup import (
    BULLET,
    LONGEST_MARKED,
    MARKER,
    SAMPLE,
    bare,
    is_rule,
    markers_of,
    without_emoji,
    without_marker,
)
from sandless.decks.rows import Row, whole_lines
from sandless.gamekit.cards import LONGEST_HEADING

PAIRED = {
    Split.QUESTION: re.compile(r"(?<=\?) (?:[-–—=] |A(?:nswer)?\d*[:.] )?"),
    Split.DASH: re.compile(" [-–—] "),
    Split.EQUALS: re.compile(" ?= ?"),
    Split.COLON: re.compile(": "),
}
HEADING = re.compile(
    r"(?m)^(?:[\[【]([^]】\n]+)[]】]|##+ (.+?):?|[-=]{2,}+([^-=\n]*\w) ?[-=]{2,}"
    r"|\*\*(?P<bold>[^*\n]+?):?\*\*:?|(?P<colon>[^:\n]+):)$"
)
ITEM = re.compile(r'"([^"]+)"|([^,;、， ](?:[^,;、，]*[^,;、， ])?)')

_MAY_BE_MARKED = re.compile(rf"[:\[【#*]|--|==|{BULLET.pattern}").search
_SENTENCE = re.compile(r"[.!?…]$|^(?=.*:$).*(! |\bhere(['’]s| is| are| you go)\b)", re.IGNORECASE).search


class _Line:
    """A line without its bullet, and how deep in an outline it is."""

    def __init__(self, row: Row, marker: re.Pattern[str]) -> None:
        self.row, self.text, self.has_bullet, self.depth = row, row.cells[0], False, 0
        if row.raw[:1].isspace():
            self.depth = len(row.raw[: -len(row.raw.lstrip())].expandtabs(4)) // 2
        if found := marker.match(self.text):
            self.depth += 2 if self.text[0] in "◦▪\uf0a7" else 1
            self.text, self.has_bullet = self.text[found.end() :], True


class _Heading(NamedTuple):
    name: str
    depth: int = -1  # it ends at a line that is no deeper than this
    is_marked: bool = False


def list_rows(text: str, split: Split, headings: Headings) -> Iterator[Row]:
    """A heading has a row of its own too, with no entry."""
    if "o\t" in text:
        text = re.sub(r"(?m)^([ \t]*+)o\t", r"\1◦", text)  # Word's bullet for a second level
    if split == Split.QUESTION:  # an answer on the next line is moved up beside it
        text = re.sub(r"\? *+\n(?!.*\?)(.+)", r"? \1\n", re.sub(r"(?m)^Q(uestion)? ?\d*[:.] ", "", text))
    sample = (row for row in islice(whole_lines(text), SAMPLE) if not row.aside)
    top = {row.line: row.cells[0][:LONGEST_MARKED] for row in sample}
    marker = markers_of([it for it in top.values() if not HEADING.match(it)])
    outline, pair = _Outline(top, split, headings), PAIRED.get(split)
    if split == Split.LIST and marker is BULLET and not outline.names and not _MAY_BE_MARKED(text):
        yield from whole_lines(text)  # as for nearly every long list, and much quicker
        return
    for line, below in pairwise(_Line(row, marker) for row in chain(whole_lines(text), [Row(0, [""])])):
        if line.row.aside or not line.text:
            yield line.row._replace(aside=line.row.aside or "an empty bullet")
        elif marker is MARKER and not line.has_bullet and _is_sentence(line, below):
            yield line.row._replace(aside="a sentence outside the list")
        else:
            for entry in outline.entries(line, below):
                cells = [*pair.split(entry.replace("**", ""), 1), ""][:2] if pair else [entry]
                cells += [name] if (name := outline.opened[-1].name) and not is_rule(entry) else []
                yield Row(line.row.line, cells) if any(cells) else line.row._replace(aside="an empty entry")


class _Outline:
    """Follows a list's headings from line to line."""

    def __init__(self, top: Mapping[int, str], split: Split, headings: Headings) -> None:
        """`top` is the list's first lines, by number."""
        self.opened = [_Heading("")]  # those that the latest line is under, with the innermost last
        self._headings, self._last = headings, -1
        self._in_blocks, self._has_items = split == Split.BLOCKS, split == Split.ITEMS
        self._has_pairs = split in PAIRED
        # The board's categories need no mark in a list that begins with one, or with a title and then one.
        texts = list(map(str.casefold, top.values()))
        named = headings.categories.keys() & texts
        self.names = headings.categories if named & set(texts[: 3 if len(named) > 1 else 1]) else ()
        self._needs_gap = len(named) < 3 or max(top) - min(top) >= len(top)  # if the list has any gaps

    def entries(self, line: _Line, below: _Line) -> Iterable[str]:
        """Those on this line. A heading gives an empty one."""
        if heading := self._heading(line, below):
            self.opened[1 if heading.depth < 0 else len(self.opened) :] = [heading]
            return [""]
        text, is_split = line.text, self._has_items
        if ":" in text and not self._has_pairs:  # as "Nature: Oak, Otter"
            label, _, rest = text.replace("**", "").partition(": ")
            is_list, is_category = "," in rest and "," not in label, self._headings.category(label)
            if (is_list or is_category) if rest and is_split else (is_list and is_category):
                self.opened[1:], text, is_split = [_Heading(_named(label), is_marked=True)], rest, True
        if not is_split:
            return [text]
        text = text.removesuffix(".") if text.count(".") == 1 else text
        text = re.sub(", (?:and|or) (?=[^,]+$)", ", ", text)
        return (it[1] or it[2] for it in ITEM.finditer(text))

    def _heading(self, line: _Line, below: _Line) -> _Heading | None:
        """The one that this line is, if it is one. Any that end at the line are closed."""
        while line.depth <= self.opened[-1].depth:
            self.opened.pop()
        text, under, is_category = line.text, self.opened[-1], self._headings.category
        after_gap, self._last = line.row.line > self._last + 1, line.row.line
        is_over = below.has_bullet and below.depth > line.depth and not is_rule(text)
        if marked := HEADING.match(text):
            name = marked[marked.lastindex or 0].strip()
            is_emphasis = marked["bold"] and (line.has_bullet or below.text.startswith("**"))
            is_phrase = " " in (marked["colon"] or "") and not (after_gap or under.name)  # "Be right back:"
            if is_over or is_category(name) or not (is_emphasis or is_phrase or not below.row.line):
                return _Heading(_named(name), line.depth if is_over else -1, is_marked=True)
        if is_over and not (line.has_bullet and under.is_marked and not is_category(text)):
            return _Heading(_named(text), line.depth)
        if self.names and text.casefold() in self.names:
            is_first = under.name.casefold() not in self.names
            is_heading = after_gap or not self._needs_gap or is_first or text == under.name
        elif self._has_items:
            is_heading = "," not in text and ": " not in text + below.text and below.text.count(",") > 1
        else:
            is_heading = (
                self._in_blocks and after_gap and not line.has_bullet and below.row.line == self._last + 1
            )
        return _Heading(_named(text)) if is_heading else None


def _named(text: str) -> str:
    """A heading without its number or emoji. It is cut short here, since each row repeats it."""
    name = text[: 2 * LONGEST_HEADING]
    return without_marker(without_emoji(name)) or name


def _is_sentence(line: _Line, below: _Line) -> bool:
    """A question over bullets is their heading."""
    text = without_emoji(bare(line.text[:LONGEST_MARKED]))
    is_question = text.endswith("?") and below.has_bullet and below.row.line == line.row.line + 1
    return bool(_SENTENCE(text)) and not is_question and not text.startswith(("##", "["))
