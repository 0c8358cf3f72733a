"""Decks that have one entry a line, or all on one line."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from sandless.decks.builder import Builder
from sandless.decks.header import TOP_ROWS, looks_like_title
from sandless.decks.headings import SUBJECT, WORD, role
from sandless.decks.rows import Row, rows, whole_lines
from sandless.files.mistakes import quoted

_BULLET = re.compile(
    r"""( [-*+–—]\ (\[[ xX]\]\ )?        # a dash, perhaps with a box to tick
        | [•◦‣⁃·▪●○■□☐☑✓\uf0b7]\ ?       # the last is Word's
        | \(?\d{1,5}[.)](\ |(?=[^\W\d]))  # 1. or 1) or (1), but not 1.5
        | \d\ufe0f?\u20e3\ ?              # a digit as an emoji
        )(?=.)""",
    re.VERBOSE,
)
_HEADING = re.compile(r"([^:]+):|\[([^]]+)\]|##+ (.+?):?|\*\*([^*]+?):?\*\*:?")


def begins_with_heading(builder: Builder, items: Sequence[Row]) -> bool:
    """Whether a list's heading comes first. Then its commas were typed, and do not make it a table."""
    return _header(builder, items) is not None or any(_inline(builder, item.cell(0)) for item in items[:1])


def _header(builder: Builder, items: Sequence[Row]) -> int | None:
    """Which of the items heads the list: `word`, `subject` or a category, with only titles above it."""
    for order, item in enumerate(items[:TOP_ROWS]):
        text = item.cell(0)
        if role(text) in (WORD, SUBJECT) or text.casefold() in builder.headings.categories:
            return order
        if not looks_like_title(text):
            break
    return None


def read_one_line(builder: Builder, line: int, lines: Sequence[str], delimiters: Sequence[str]) -> str | None:
    """Gives the layout, or nothing if the line is a header, or one entry such as "Paris, France"."""
    for delimiter in delimiters:
        row = next(rows(lines, delimiter, line - 1), Row(line, []))
        if all(map(builder.headings.meaning, row.filled)):
            return None
        if len(row.filled) > 2 or (len(row.filled) == 2 and f"{delimiter} " not in lines[line - 1]):
            for cell in row.filled:
                builder.add(builder.plain, line, cell)
            return "one line of entries"
    return None


def read_list(builder: Builder, lines: Sequence[str]) -> str:
    """Reads one entry a line, and gives the layout."""
    rest = whole_lines(lines)
    items = list(islice(rest, TOP_ROWS))
    order = _header(builder, items)
    if order is None:
        return _read_parts(builder, _tidied(builder, lines, chain(items, rest)), titles=None)
    header = items[order].cell(0)
    builder.begins_at(items[order].line)
    if order:
        _report_titles(builder, items[:order], header)
    if builder.headings.category(header):
        return _read_parts(builder, _tidied(builder, lines, chain(items, rest)), titles=order)

    # Under this header every line is an entry, just as it is written.
    entries = builder.deck.subjects if role(header) == SUBJECT else builder.plain
    again = role(header)
    for line, (text,) in chain(items[order + 1 :], rest):
        if text.casefold() != again:  # which comes again where two files were joined
            builder.add(entries, line, text, header)
    return f"a list headed {quoted(header)}"


def _report_titles(builder: Builder, titles: Sequence[Row], header: str) -> None:
    """Warns that the titles might be entries, unless the header's small letter sets it apart from them."""
    named = ", ".join(quoted(title.cell(0)) for title in titles)
    what = f"{quoted(header)} is taken for a header, under the title {named}"
    if header.islower() and not named.islower():
        builder.notes.append(what)
    else:
        cure = f'If they are entries, put "{WORD}" on the first line. If not, begin the title with "# ".'
        builder.warn(titles[0].line, f"{what}. {cure}")


def _tidied(builder: Builder, lines: Sequence[str], items: Iterable[Row]) -> Iterator[tuple[int, str, bool]]:
    """Each item's line and text, and whether a gap is above it.

    Bullets and numbers go if most entries have one. Otherwise they are meant, as in "1. FC Köln".
    """
    numbers, texts = array("I"), []
    for number, (text,) in items:
        numbers.append(number)
        texts.append(text)
    bullets = sum(1 for text in texts if _BULLET.match(text))
    if bulleted := bullets > 1 and bullets * 2 >= max(3, sum(not _HEADING.fullmatch(it) for it in texts)):
        builder.notes.append("its bullets and numbers are passed over")
    for number, text in zip(numbers, texts, strict=True):
        bare = text[bullet.end() :] if bulleted and (bullet := _BULLET.match(text)) else text
        yield number, bare, number == 1 or not lines[number - 2].strip(" \t,;")


def _read_parts(builder: Builder, lines: Iterable[tuple[int, str, bool]], titles: int | None) -> str:
    """A list, perhaps under headings. It has `titles` if a category's bare name heads it.

    Nature may be a category to one game and a subject to another, so a list that is not wholly under
    marked headings is kept in both ways.
    """
    entries, under = builder.plain, ""
    subjects: list[str] = []
    headed = False
    for order, (number, text, after_gap) in enumerate(lines):
        if titles is not None and order < titles:
            builder.add(subjects, number, text)
            continue
        if titles is not None and text.casefold() in builder.headings.categories:
            if after_gap or order == titles or text.casefold() == under:
                entries, under, headed = builder.category(number, text), text.casefold(), True
                subjects.append(text)
                continue
        elif heading := _HEADING.fullmatch(text):
            entries, headed = builder.category(number, next(filter(None, heading.groups())).strip()), True
            continue
        elif ": " in text and (inline := _inline(builder, text)):
            entries, headed = builder.category(number, inline[0]), True
            subjects += filter(None, [builder.add(entries, number, each) for each in inline[1]])
            continue
        if entry := builder.add(entries, number, text):
            subjects.append(entry)
    return "a list under headings" if headed else "a list, one entry a line"


def _inline(builder: Builder, text: str) -> tuple[str, list[str]] | None:
    """A category and its entries on one line: "Nature: Oak, Otter"."""
    name, _, rest = text.partition(": ")
    return (name, re.split(" ?, ?", rest)) if "," in rest and builder.headings.category(name) else None
