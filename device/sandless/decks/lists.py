"""A list as people type one, to rows: an entry, then whatever it is paired with, then its heading."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise, repeat
from typing import NamedTuple

from sandless.decks.headings import Headings
from sandless.decks.layout import Split
from sandless.decks.markup import (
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

LONGEST_NAME = 2 * LONGEST_HEADING  # with its markup. It is repeated on each row
PAIRED = {
    Split.QUESTION: re.compile(r"(?<=\?) (?:[-–—=] |A(?:nswer)?\d*[:.] )?"),
    Split.DASH: re.compile(" [-–—] "),
    Split.EQUALS: re.compile(" ?= ?"),
    Split.COLON: re.compile(": "),
}
HEADING = re.compile(r"(?m)^(?:[\[【]([^]】\n]+)[]】]|##+ (.+?):?|\*\*([^*\n]+?):?\*\*:?|([^:\n]+):)$")
ITEM = re.compile(r'"([^"]+)"|([^,;、， ](?:[^,;、，]*[^,;、， ])?)')

_PLAIN = re.compile(r"\w[^:]*").fullmatch  # neither a bullet nor marked as a heading
_SENTENCE = re.compile(r"[.!?…]$|^(?=.*:$).*(! |\bhere(['’]s| is| are| you go)\b)", re.IGNORECASE).search


class _Line:
    """A line without its bullet, and how deep in an outline it is."""

    __slots__ = "depth", "has_bullet", "row", "text"

    def __init__(self, row: Row, marker: re.Pattern[str]) -> None:
        self.row, self.text, self.has_bullet, self.depth = row, row.cells[0], False, 0
        if row.raw[:1].isspace():
            self.depth = len(row.raw[: -len(row.raw.lstrip())].expandtabs(4)) // 2
        if not self.text[:2].isalpha() and (found := marker.match(self.text)):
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
    top = [row.cells[0][:LONGEST_MARKED] for row in islice(whole_lines(text), SAMPLE) if not row.aside]
    marker, pair = markers_of([it for it in top if not HEADING.match(it)]), PAIRED.get(split)
    named = [n for n, it in enumerate(top) if it.casefold() in headings.categories]
    names = headings.categories if named and named[0] <= 2 * bool(named[1:]) else ()  # that need no mark
    is_plain, is_items = split == Split.BLOCKS, split == Split.ITEMS
    is_flat = split == Split.LIST and marker is not MARKER and not names
    opened, last = [_Heading("")], -1

    def made(row: Row, entry: str) -> Row:
        cells = [*pair.split(entry.replace("**", ""), 1), ""][:2] if pair else [entry]
        return Row(row.line, [*cells, opened[-1].name] if opened[-1].name else cells)

    for line, below in pairwise(map(_Line, chain(whole_lines(text), [Row(0, [""])]), repeat(marker))):
        row, text = line.row, line.text
        if is_flat and len(opened) == 1 and not below.has_bullet and _PLAIN(row.cells[0]):
            last = row.line
            yield row  # as nearly every line of a long list is
            continue
        if row.aside or not text:
            yield row._replace(aside=row.aside or "an empty bullet")
            continue
        after_gap, last = row.line > last + 1, row.line
        while line.depth <= opened[-1].depth:
            opened.pop()
        if split == Split.LIST and ": " in text and "," in text:  # as "Nature: Oak, Otter", far down a list
            is_items = is_items or bool(headings.category(text.replace("**", "").partition(": ")[0]))
        is_over = below.has_bullet and below.depth > line.depth and not is_rule(text)
        is_named = names and opened[-1].name.casefold() in names
        marked = HEADING.match(text) and _marked_name(
            line, below, is_over, after_gap or bool(opened[1:]), headings
        )
        if marker is MARKER and not line.has_bullet and _is_sentence(line, below):
            yield row._replace(aside="a sentence outside the list")
        elif (
            marked
            or (is_over and not (line.has_bullet and opened[-1].is_marked and not headings.category(text)))
            or (names and text.casefold() in names and (after_gap or named[2:] or not is_named))
            or (is_plain and after_gap and not line.has_bullet and below.row.line == last + 1)
            or (is_items and "," not in text and ": " not in text + below.text and below.text.count(",") > 1)
        ):
            name = (marked or text)[:LONGEST_NAME]
            heading = _Heading(
                without_marker(without_emoji(name)) or name,
                line.depth if is_over else -1,
                bool(marked),
            )
            opened[len(opened) if is_over else 1 :] = [heading]
            yield made(row, "")
        elif is_items:
            label, _, rest = text.replace("**", "").partition(": ")
            if "," not in label and ("," in rest or (rest and headings.category(label))):
                opened[1:], text = [_Heading(label[:LONGEST_NAME], is_marked=True)], rest
            text = text.removesuffix(".") if text.count(".") == 1 else text
            yield from (made(row, it[1] or it[2]) for it in ITEM.finditer(text))
        else:
            yield made(row, text)


def _marked_name(line: _Line, below: _Line, is_over: bool, is_expected: bool, headings: Headings) -> str:
    """Of a line that is marked as a heading. But bold may be emphasis, and "Be right back:" an entry."""
    _, _, bold, colon = forms = HEADING.findall(line.text)[0]
    name = "".join(forms).strip()
    is_emphasis = bold and (line.has_bullet or below.text.startswith("**"))
    is_entry = is_emphasis or not below.row.line or (" " in colon and not is_expected)
    return name if is_over or headings.category(name) or not is_entry else ""


def _is_sentence(line: _Line, below: _Line) -> bool:
    """A question over bullets is their heading."""
    text = without_emoji(bare(line.text[:LONGEST_MARKED]))
    is_heading = text.startswith(("##", "[")) or (
        text.endswith("?") and below.row.line == line.row.line + 1 and below.has_bullet
    )
    return bool(_SENTENCE(text)) and not is_heading
