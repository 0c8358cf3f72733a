"""A list as people type one, to rows: an entry, then whatever it is paired with, then its heading."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise, starmap

from sandless.decks.headings import Headings
from sandless.decks.layout import Split
from sandless.decks.markup import MARKER, SAMPLE, bare, is_rule, markers_of, without_emoji, without_marker
from sandless.decks.rows import Row, whole_lines

PAIRED = {Split.DASH: re.compile(" [-–—] "), Split.EQUALS: re.compile(" ?= ?"), Split.COLON: re.compile(": ")}
HEADING = re.compile(r"\[([^]]+)\]|##+ (.+?):?|\*\*([^*]+?):?\*\*:?|([^:]+):")

_INTRODUCTION = re.compile(r"! |\bhere(['’]s| is| are| you go)\b", re.IGNORECASE)  # which no heading has
_PLAIN = re.compile(r"\w[\w ]*").fullmatch  # neither a heading nor a bullet


def list_rows(text: str, split: Split, headings: Headings) -> Iterator[Row]:
    """A heading has a row of its own too, with no entry."""
    marker = _marker(text)
    pair, under, last_line, is_inline = PAIRED.get(split), "", -1, False
    is_bare = True  # whether a category's bare name may head a part: only if one heads the first
    is_headed = False  # whether it has had a heading with no bullet, after which a bullet is an entry
    outer: list[tuple[Row, str]] = []  # the open headings of an outline, each with the one in force before it

    def made(row: Row, entry: str) -> Row:
        cells = [*pair.split(entry, 1), ""][:2] if pair else [entry]
        return Row(row.line, [*cells, under] if under else cells)

    for row, below in pairwise(chain(list_lines(text, headings), [Row(0, [""])])):
        if row.aside:
            yield row
            continue
        is_first, after_gap, last_line = last_line < 0, row.line > last_line + 1, row.line
        line = row.cells[0]
        while outer and not _is_inside(row, outer[-1][0]):
            under = outer.pop()[1]
        if _PLAIN(line) and _PLAIN(below.raw) and not pair and line.casefold() not in headings.categories:
            is_bare = is_bare and (bool(under) or looks_like_title(line))  # as for nearly every line
            yield Row(row.line, [line, under]) if under else row
            continue
        line = without_marker(line, marker)
        has_bullet = line != row.cells[0]
        may_head = not (is_headed and has_bullet) or line.rstrip(":").casefold() in headings.categories
        name, _, rest = line.replace("**", "").partition(": ")
        is_named = rest and headings.category(name)
        if not line:
            yield row._replace(aside="an empty bullet")
        elif not pair and (
            (is_named and ("," in rest or is_inline or is_first)) or (is_inline and "," in rest)
        ):
            under, is_inline = name, True
            yield from (made(row, entry[0].strip()) for entry in re.finditer("[^,]*[^, ]", rest))
        elif may_head and (heading := _heading(line, row, below, after_gap or bool(under), headings)):
            if _is_inside(below, row) and (has_bullet or heading == line):
                outer.append((row, under))
            else:
                is_headed = is_headed or not has_bullet
            under, is_inline = heading, False
            yield made(row, "")
        elif (marker is MARKER and _heads_bullets(row, below)) or (
            line.casefold() in headings.categories
            and ((is_bare and (after_gap or not under)) or line == under or _is_over_bullets(row, below))
        ):
            under, is_headed = line, is_headed or not has_bullet
            yield made(row, "")
        else:
            is_bare = is_bare and (bool(under) or looks_like_title(line))
            yield made(row, line)


def list_lines(text: str, headings: Headings) -> Iterator[Row]:
    """Its lines, with those that only stand round a bulleted list set aside."""
    lines = _lines(text)
    if _marker(text) is MARKER:
        top = list(islice(lines, SAMPLE))
        first = next(n for n, row in enumerate(top) if MARKER.match(row.cells[0]))
        top[:first] = map(_without_sentence, top[:first])
        if above := [n for n in range(first) if not top[n].aside]:
            name = (row := top[above[-1]]).cells[0]
            others = (it for it in pairwise(_lines(text)) if it[0].line > row.line and not it[0].aside)
            is_heading = HEADING.fullmatch(name) or headings.category(name) or _is_inside(top[first], row)
            if not (is_heading or any(starmap(_heads_bullets, others))):
                top[above[-1]] = row._replace(aside="a title")
        last = _last_bullet(text)
        lines = (_without_sentence(row) if row.line > last else row for row in chain(top, lines))
    return lines


def _without_sentence(row: Row) -> Row:
    line = without_emoji(bare(row.cells[0]))
    is_sentence = _INTRODUCTION.search(line) if line.endswith(":") else line.endswith((".", "!", "?", "…"))
    is_marked = row.aside or MARKER.match(row.cells[0]) or row.cells[0].startswith(("##", "["))
    return row._replace(aside="a sentence outside the list") if is_sentence and not is_marked else row


def _last_bullet(text: str) -> int:
    """The number of its line, or of the last line if there is none near the end."""
    ends = enumerate(reversed(text.rsplit("\n", SAMPLE)[-SAMPLE:]))
    return text.count("\n") + 1 - next((n for n, line in ends if MARKER.match(line.lstrip())), 0)


def _marker(text: str) -> re.Pattern[str]:
    sample = (row.cells[0] for row in islice(_lines(text), SAMPLE) if not row.aside)
    return markers_of([each for each in sample if not HEADING.fullmatch(each)])


def _lines(text: str) -> Iterator[Row]:
    """Word's bullet for a second level is a letter o and a tab."""
    for row in whole_lines(text):
        yield row._replace(cells=["◦" + row.cells[0][1:]]) if row.raw.lstrip().startswith("o\t") else row


def looks_like_title(text: str) -> bool:
    """Whether a line above a lone heading may be a title, as "Our words", "Sheet1" and "Feuil2" are."""
    return " " in text or bool(re.fullmatch(r"[^\W\d]{4,}\d", text))


def _heading(line: str, row: Row, below: Row, is_expected: bool, headings: Headings) -> str | None:
    """What the line names, if it is marked as a heading or has bullets indented under it."""
    if not (marked := HEADING.fullmatch(line)):
        is_higher = below.cells[0].startswith("◦") and not row.cells[0].startswith("◦")
        is_outer = _indent(below) > _indent(row) + 1 and MARKER.match(below.cells[0])
        return line if is_higher or is_outer else None
    name = marked[marked.lastindex or 0].strip()
    if headings.category(name) or _is_over_bullets(row, below) or _indent(below) > _indent(row) + 1:
        return name
    if marked[3]:  # bold may be only emphasis
        is_emphasis = line != row.cells[0] or below.cells[0].startswith("**") or not below.line
        return None if is_emphasis else name
    is_entry = marked[4] and (not below.line or (" " in name and not is_expected))  # as "Be right back:" is
    return None if is_entry else name


def _is_over_bullets(row: Row, below: Row) -> bool:
    return not MARKER.match(row.cells[0]) and bool(MARKER.match(below.cells[0]))


def _heads_bullets(row: Row, below: Row) -> bool:
    """An indented line is only the end of a long entry."""
    return _is_over_bullets(row, below) and _indent(row) <= _indent(below) + 1 and not is_rule(row.cells[0])


def _is_inside(row: Row, outer: Row) -> bool:
    """Whether it is indented further, or has the bullet of a lower level."""
    glyph = row.cells[0][:1]
    return _indent(row) > _indent(outer) + 1 or (
        glyph in ("◦", "▪", "\uf0a7") and glyph != outer.cells[0][:1]
    )


def _indent(row: Row) -> int:
    return len(row.raw[: len(row.raw) - len(row.raw.lstrip())].expandtabs(4)) if row.raw[:1].isspace() else 0
