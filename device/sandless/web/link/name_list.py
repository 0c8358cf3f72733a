"""Reads a list of people as somebody pastes it: from a message, a document or a spreadsheet."""

import re
from typing import NamedTuple

from sandless.decks.markup import bare, without_marker
from sandless.files.mistakes import all_of, quoted
from sandless.files.text import is_legible, tidy
from sandless.gamekit.settings import LONGEST_NAME

FEWEST_ROWS = 3  # that show a list to be a table

_SEPARATOR = re.compile(r"[\t,;|，、；•]|\s\d{1,3}[.)]\s+(?=\w)")  # the last is in "1. Ann 2. Ben"
_LABEL = re.compile(r"^([^:,\t]+):(?=\s|$)(?<!^\d:)(?<!^\d\d:)")  # as in "Class 4B:", but not in "3: Cy"
_AND = re.compile(r"(?:^|\s)(?:and|&)\s")
_NUMBER = re.compile(r"^#?\d+[\s:]+(?=[^\W\d])")  # with no dot or bracket, which `bare` has left
_ADDRESS = re.compile(r"[<(]?[^\s<(@]+@[^\s@]+\.\w+[>)]?")
_FIRST_NAME = re.compile(
    r"(?i)(?:(?:first|given|fore|full|pupil|student|player) ?)?names?|pupils?|students?|players?"
)
_SURNAME = re.compile(r"(?i)(?:last|family|sur) ?name")


class NameList(NamedTuple):
    names: list[str]  # in order, with any repeats
    remarks: list[str]  # sentences on what was left out or taken for granted


def read_names(text: str) -> NameList:
    lines = [without_marker(line.strip(" ")) for line in text.splitlines() if any(map(str.isalpha, line))]
    labels = [found for line in lines if (found := _LABEL.match(line))]
    headings, remarks = [bare(found[1]) for found in labels], []
    lines = [rest for line in lines if (rest := _LABEL.sub("", line)).strip()]
    rows = [list(map(_entry, _SEPARATOR.split(line))) for line in lines]
    if columns := _name_columns(rows[0] if rows else []):
        headings.append(" ".join(filter(None, header := rows.pop(0))))
        columns = columns if len(header) > 1 else []  # a lone heading may be over any kind of list

    if columns:
        entries = [" ".join(row[column] for column in columns if column < len(row)).strip() for row in rows]
    elif _is_register(rows := list(map(_filled, rows))) and len(labels) < 2:
        is_surname_first = all(line.count(",") == 1 for line in lines[-len(rows) :])
        entries = [" ".join(reversed(row) if is_surname_first else row) for row in rows]
        remarks.append(f"Each line was read as one person, such as {entries[0]}.")
    else:
        entries = [entry.strip() for row in rows if row for entry in (*row[:-1], *_AND.split(row[-1]))]
        if 0 < len(several := [", ".join(row) for row in rows if row[1:]]) < len(rows) / 2:
            remarks.append(f"Read as more than one person: {all_of(map(quoted, several))}.")

    if headings:
        remarks.append(f"Taken for a heading: {all_of(map(quoted, headings))}.")
    if unfit := [entry for entry in entries if entry and not _is_name(entry)]:
        why = f"a name has up to {LONGEST_NAME} characters, and is no address"
        remarks.append(f"Left out, since {why}: {all_of(map(quoted, unfit))}.")
    return NameList(list(filter(_is_name, entries)), remarks)


def _entry(cell: str) -> str:
    """Without its marker, its quotes or an address beside it. A number or a date gives nothing."""
    entry = _NUMBER.sub("", bare(tidy(cell).strip('"“”')))
    entry = _ADDRESS.sub("", entry).strip(' "“”') or entry
    entry = re.sub(r"(?<=\w\w\w)\.$", "", entry)  # a sentence's full stop, and not an initial's
    return entry if any(map(str.isalpha, entry)) else ""


def _name_columns(first_row: list[str]) -> list[int]:
    """If the row heads a table, the columns that make up a name."""
    found = (next(filter(kind.fullmatch, first_row), None) for kind in (_FIRST_NAME, _SURNAME))
    return [first_row.index(heading) for heading in found if heading]


def _filled(row: list[str]) -> list[str]:
    """Its cells that hold something, less any address that has a name beside it."""
    return [cell for cell in row if cell and not _ADDRESS.search(cell)] or list(filter(None, row))


def _is_register(rows: list[list[str]]) -> bool:
    """Whether it has one person a line, as a first name and a surname."""
    return len(rows) >= FEWEST_ROWS and all(len(row) == 2 for row in rows)


def _is_name(entry: str) -> bool:
    return len(entry) <= LONGEST_NAME and is_legible(entry) and not _ADDRESS.search(entry)
