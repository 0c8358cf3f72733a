"""Decks that have columns."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Final, Literal, NamedTuple

from sandless.decks.builder import Builder
from sandless.decks.header import TOP_ROWS, Header
from sandless.decks.headings import ANSWERS, CATEGORY, SUBJECT, WORD, role
from sandless.decks.own_csv import unescape
from sandless.decks.reading import FIRST
from sandless.decks.rows import SAMPLE, Row, rows
from sandless.files.mistakes import Mistake, Where, one_of, quoted

ALL: Final = "all"
Pick = int | Literal["all"]  # a Column's number, or every column that has words
MOST_COLUMNS = 50  # that are offered
MOST_NAMED = 8  # columns in a message


class Column(NamedTuple):
    number: int  # from 1
    heading: str
    first: tuple[str, ...]


class WhichColumn(Mistake):
    """The words could be in more than one of the `columns`."""

    def __init__(self, where: Where, columns: Sequence[Column], categories: Iterable[str]) -> None:
        self.columns = tuple(columns)
        named = [f"{quoted(each.heading)} ({', '.join(map(quoted, each.first))})" for each in columns]
        listed = one_of([*named[:MOST_NAMED], "another"] if len(named) > MOST_NAMED else named)
        cure = f'Head each column to be played "{WORD}" or "{SUBJECT}"'
        cure += f", or with its category: {names}." if (names := ", ".join(categories)) else "."
        super().__init__(where, f"could have its words in more than one column: {listed}. {cure}")


def read_table(builder: Builder, lines: Sequence[str], header: Header) -> str:
    """Reads a table that has a header, and gives its layout."""
    builder.begins_at(header.row.line)
    for title in rows(lines[: max(0, header.row.line - 1)], header.delimiter):
        text = quoted(", ".join(title.filled))
        if len(header.row.filled) > 1:
            builder.notes.append(f"{text} is taken for a title")
        else:
            builder.warn(title.line, f"{text} is left out, as a title over {quoted(header.row.filled[0])}.")
    body = _without_repeats(builder, header.row, rows(lines, header.delimiter, header.row.line))
    roles = list(map(role, header.row.cells))
    if CATEGORY in roles and WORD in roles:
        _read_pairs(builder, header.row, body, roles.index(CATEGORY), roles.index(WORD))
        return "a category and a word on each row"
    names = _read_columns(builder, header.row, body)
    return f"{'a column' if len(names) == 1 else 'columns'} headed {', '.join(map(quoted, names))}"


def read_unknown_table(builder: Builder, lines: Sequence[str], delimiter: str, pick: Pick | None) -> str:
    """Reads a table with no heading that the box knows. Numbers and bullets cannot be its words."""
    table = list(islice(rows(lines, delimiter), TOP_ROWS))
    start = next((order for order, row in enumerate(table) if len(row.filled) > 1), 0)
    top, body = table[start], islice(rows(lines, delimiter), start + 1, None)
    builder.begins_at(top.line)
    columns = _columns_with_words(top, body)
    if pick is None and len(columns) > 1:
        raise WhichColumn(builder.deck.where, columns, builder.headings.categories.values())
    picked = [column.number for column in columns if pick in (None, ALL, column.number)]
    if not picked:
        raise Mistake(builder.deck.where, f"has no words in {'any' if pick is None else 'that'} column.")
    for title in table[:start]:
        builder.warn(title.line, f"{quoted(title.filled[0])} is left out, as a title.")
    if headed := all(map(_has_letters, top.filled)):
        names = ", ".join(quoted(top.cell(number - 1)) for number in picked[:MOST_NAMED])
        builder.warn(
            top.line, f"{names} is left out, as a heading. If it is an entry, add headings above it."
        )
    for row in islice(rows(lines, delimiter), start + headed, None):
        for number in picked:
            builder.add(builder.plain, row.line, row.cell(number - 1))
    return f"column{'s' if len(picked) > 1 else ''} {', '.join(map(str, picked))} of a table"


def _columns_with_words(top: Row, body: Iterable[Row]) -> list[Column]:
    samples: list[list[str]] = [[] for _ in range(MOST_COLUMNS)]
    for row in body:
        for sample, cell in zip(samples, row.cells, strict=False):
            if cell and len(sample) < SAMPLE:
                sample.append(cell)
    return [
        Column(index + 1, top.cell(index), tuple(cells[:FIRST]))
        for index, cells in enumerate(samples)
        if any(map(_has_letters, cells or [top.cell(index)]))
    ]


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _read_pairs(builder: Builder, header: Row, body: Iterable[Row], named: int, entered: int) -> None:
    with_subjects = header.cells in ([CATEGORY, WORD, SUBJECT], [CATEGORY, WORD, SUBJECT, ANSWERS])
    if not with_subjects:  # `as_csv` writes those columns, and they are read below
        others = [name for index, name in enumerate(header.cells) if name and index not in (named, entered)]
        builder.notes += (f"the column {quoted(name)} is passed over" for name in others[:MOST_NAMED])
    for row in body:
        if with_subjects and (entry := builder.add(builder.deck.subjects, row.line, row.cell(2), SUBJECT)):
            builder.add_answers(entry, row.line, row.cells[3:])
        else:
            for cell in row.cells[len(header.cells) :]:
                _stray(builder, row.line, cell)
        if word := row.cell(entered):
            builder.add(builder.category(row.line, unescape(row.cell(named), CATEGORY)), row.line, word)


def _read_columns(builder: Builder, header: Row, body: Iterable[Row]) -> list[str]:
    """Gives the headings of those that it reads. Answers run from their heading to the next."""
    deck, names = builder.deck, header.cells
    roles = list(map(role, names))
    answers = range(0)
    if SUBJECT in roles and ANSWERS in roles:
        start = roles.index(ANSWERS)
        others = (index for index in range(start, len(names)) if names[index] and roles[index] != ANSWERS)
        answers = range(start, next(others, sys.maxsize))
    columns = [None if index in answers else _column(builder, header, index) for index in range(len(names))]
    for row in body:
        for index, cell in enumerate(row.cells):
            if not cell or index in answers:
                continue
            if not header.cell(index):
                _stray(builder, row.line, cell)
            elif (entries := columns[index]) is not None:
                entry = builder.add(entries, row.line, cell, names[index])
                if entry and entries is deck.subjects:
                    builder.add_answers(entry, row.line, row.cells[answers.start : answers.stop])
    return [name for name, column in zip(names, columns, strict=True) if column is not None][:MOST_NAMED]


def _column(builder: Builder, header: Row, index: int) -> list[str] | None:
    """Where the entries under a heading go."""
    name = header.cells[index]
    if builder.headings.category(name):
        return builder.category(header.line, name)
    if role(name) in (SUBJECT, WORD):
        return builder.deck.subjects if role(name) == SUBJECT else builder.plain
    if name:
        cure = builder.hint(name) or f' To play it on any colour, head it "{WORD}".'
        builder.warn(header.line, f"the column {quoted(name)} is left out.{cure}")
    return None


def _without_repeats(builder: Builder, header: Row, body: Iterable[Row]) -> Iterator[Row]:
    """The rows, less any that repeat the header: where files were joined, or colours head categories."""
    meaning = lru_cache(maxsize=256)(builder.headings.meaning)

    def meanings(row: Row) -> Iterator[str]:
        return (meaning(cell) or cell for cell in row.cells if cell)

    headings = list(meanings(header))
    for row in body:
        if len(headings) == 1:  # Words may well be a word
            repeats = row.filled[0].casefold() == headings[0]
        else:
            repeats = next(meanings(row)) == headings[0] and list(meanings(row)) == headings
        if not repeats:
            yield row


def _stray(builder: Builder, line: int, cell: str) -> None:
    if cell:
        cure = "Put quotes round an entry that has a comma."
        builder.warn(line, f"{quoted(cell)} is left out: its column has no heading. {cure}")
