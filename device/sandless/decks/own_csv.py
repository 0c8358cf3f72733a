"""The box's own CSV: a deck as text that a spreadsheet can edit, and a quick reader that guesses nothing."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import BufferedWriter, BytesIO, TextIOWrapper
from itertools import chain, islice, repeat, zip_longest

from sandless.decks.entries import Entries
from sandless.decks.headings import ANSWERS, CATEGORY, HINT, ROLES, SUBJECT, WORD, Headings, role
from sandless.decks.layout import Use
from sandless.decks.markup import MARKER, is_rule, without_emoji, without_markup
from sandless.decks.reading import MOST_WARNINGS, Reading
from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.cards import LONGEST_HINT, Deck, Part, split_mark

LONGEST_CELL = LONGEST_HINT + 10
MOST_COLUMNS = 12  # headings that are written side by side
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\uffff]")  # in no entry

_SPECIAL = ("=", "+", "-", "@", "# ", "```")  # how a formula, a comment or a fence begins
_LIKE_HEADERS = {name for name, each in ROLES.items() if each in (Use.CATEGORIES, Use.ANSWERS)}
_LETTERS = re.compile(r"[^\W\d_]{2}[\w ]*").fullmatch  # as nearly every entry is
_PLAIN_HEADING = re.compile(r"[^\W\d_][\w &'’()/.-]*(?<!\d)").fullmatch


def as_csv(deck: Deck) -> str:
    """The whole deck. Save it as "utf-8-sig", without which Excel garbles accents.

    Each heading has a column. Where `read_deck` could not be sure of those, each row has a category and a
    word instead. A column of hints follows the entries that it is for.
    """
    columns: list[tuple[str, Iterable[str]]] = []

    def cells(entries: Iterable[str], heading: str) -> Iterator[str]:
        for entry in entries:
            yield _escape(f"{entry} [{deck.regions[entry]}]" if entry in deck.regions else entry, heading)

    def add(heading: str, entries: Part, escaped_as: str) -> None:
        columns.append((heading, cells(entries, escaped_as)))
        if deck.hints and any(map(deck.hints.__contains__, entries)):
            columns.append((HINT, (_escape(deck.hints.get(entry, ""), HINT) for entry in entries)))

    def answers_to(subject: str) -> Iterator[str]:
        answers = deck.answers.get(subject, [])
        is_alone = len(answers) == 1 and {",", ";"} & set(answers[0])
        return cells(answers * 2 if is_alone else answers, ANSWERS)  # it would be split, as a pair is not

    parts = {heading: words for heading, words in deck.words.items() if heading or words}
    if _fits_columns(parts, deck):
        for heading, words in parts.items():
            add(heading or WORD, words, heading or WORD)
        if "" not in parts and (deck.on_board < 2 if parts else not deck.subjects):
            add(WORD, [], WORD)  # an empty one shows that the rest of the row are headings
    else:
        names = (repeat(_escape(name, CATEGORY), len(words) or 1) for name, words in parts.items())
        columns.append((CATEGORY, chain.from_iterable(names)))
        add(WORD, Entries(chain.from_iterable(words or [""] for words in parts.values())), "")
    if deck.subjects:
        add(SUBJECT, deck.subjects, SUBJECT)
    file = TextIOWrapper(
        BufferedWriter(data := BytesIO()), "utf-8", newline=""
    )  # far smaller than a StringIO
    writer = csv.writer(file, lineterminator="\n")
    cautious = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)  # a semicolon may be a separator
    has_answers = any(map(deck.answers.get, deck.subjects))
    writer.writerow([heading for heading, _ in columns] + [ANSWERS] * has_answers)
    rows: Iterable[Iterable[str]] = zip_longest(*(each for _, each in columns), fillvalue="")
    if has_answers:
        rows = (
            (*row, *answers_to(subject))
            for row, subject in zip(rows, chain(deck.subjects, repeat("")), strict=False)
        )
    for row in rows:
        (cautious if ";" in "".join(row) else writer).writerow(row)
    file.flush()
    return data.getvalue().decode()


def _fits_columns(parts: dict[str, Part], deck: Deck) -> bool:
    """Beside words or subjects, a column with the owner's heading might be taken for notes on them."""
    headings = list(filter(None, parts))
    return (
        len(headings) <= MOST_COLUMNS
        and all(_PLAIN_HEADING(it) and not role(it) and not _would_be_misread(it, "") for it in headings)
        and bool(deck.on_board or not headings or "" not in parts)
    )


def read_own(data: bytes, name: str, headings: Headings) -> Reading:
    """Reads what `as_csv` wrote, or a shipped deck. A damaged line is left out, unless it is the header."""
    rows = enumerate(map(_cells, BytesIO(data.removeprefix(b"\xef\xbb\xbf"))), 1)
    top = list(islice(rows, 2))
    first, second = ([*(cells or [] for _, cells in top), [], []])[:2]
    is_title = not any(first[1:]) and first[:1] not in ([WORD], [SUBJECT])
    is_comment = "".join(first).startswith("# ")  # the only title that a list can have
    are_headings = len(second) > 1 and all(headings.shipped().category(it) or role(it) for it in second)
    titled = is_comment or (is_title and are_headings)
    line, header = (2, second) if titled else (1, first)
    deck, damaged = (
        Deck.empty(Where(name, line))._replace(subjects=Entries()),
        [1] if titled and not first else [],
    )
    if not header or not all(header):
        raise Mistake(deck.where, "has a damaged header, or none. Replace the file, or delete it.")

    has_answers, paired = SUBJECT in header and header[-1] == ANSWERS, header[:2] == [CATEGORY, WORD]
    names = ["", "", *header[2:]] if paired else header
    width = len(names) - has_answers
    hints = [index for index in range(1, width) if names[index] == HINT]
    columns = {
        index: deck.subjects if it == SUBJECT else deck.words.setdefault("" if it == WORD else it, Entries())
        for index, it in enumerate(names[:width])
        if it and index not in hints
    }
    subject_at = header.index(SUBJECT) if has_answers else 0
    for number, cells in chain(top[line:], rows):
        if cells is None or (len(cells) > width and not has_answers):
            if len(damaged) < MOST_WARNINGS:
                damaged.append(number)
            continue
        if paired and any(cells[:2]):
            if (category := unescape(cells[0], CATEGORY)) not in deck.words:
                deck.words[category] = Entries()
            columns[1], cells[0] = deck.words[category], ""
        if "[" in (text := "".join(cells)) or "'" in text:
            for index in [index for index, cell in enumerate(cells) if "[" in cell or "'" in cell]:
                text = unescape(cells[index], names[index] if index < width else ANSWERS)
                cells[index], region = (text, None) if index in hints else split_mark(text)
                if region:
                    deck.regions[cells[index]] = region
        for index, cell in enumerate(cells[:width]):
            if cell and index in columns:
                columns[index].append(cell)
            elif cell and cells[index - 1]:
                deck.hints[cells[index - 1]] = cell
        if has_answers and (answers := list(filter(None, cells[width:]))) and cells[subject_at]:
            deck.answers[cells[subject_at]] = answers[:1] if answers == answers[:1] * 2 else answers
    if not deck.words.get(""):
        deck.words.pop("", None)
    deck = deck._replace(on_board=headings.count_shipped(deck.words))
    warnings = (f"{Where(name, number)}: warning: this line is damaged, and left out." for number in damaged)
    reading = Reading.of(deck, "the box's own CSV", (), warnings)._replace(damaged=tuple(damaged))
    if damaged and not reading.size:
        raise Mistake(Where(name, damaged[0]), "is damaged throughout. Replace the file, or delete it.")
    return reading


def _cells(data: bytes) -> list[str] | None:
    """A line's cells, unless it is damaged. No entry has a line break, so a stray quote costs one line."""
    try:
        line = data.rstrip(b"\r\n").decode()
        cells = next(csv.reader([line], strict=True)) if '"' in line else line.split(",")
    except (UnicodeDecodeError, csv.Error):
        return None
    too_long = len(line) > LONGEST_CELL and max(map(len, cells)) > LONGEST_CELL
    return None if too_long or CONTROL.search(line) else cells


def _escape(text: str, heading: str) -> str:
    return f"'{text}" if _would_be_misread(text, heading) else text


def unescape(cell: str, heading: str) -> str:
    return cell[1:] if cell.startswith("'") and _would_be_misread(cell, heading) else cell


def as_meant(cell: str, heading: str) -> str:
    """A cell without its markup, unless an apostrophe says that it is as written."""
    return without_markup(cell) if (written := unescape(cell, heading)) == cell else written


def _would_be_misread(text: str, heading: str) -> bool:
    """Such a cell is written after an apostrophe, as a spreadsheet's user would type it."""
    bare = text.lstrip("'")
    if heading and ((key := bare.casefold()) in _LIKE_HEADERS or key == heading.casefold()):
        return True
    if bare.isalnum() or ("_" not in bare and _LETTERS(bare)):
        return False
    entry, _ = split_mark(bare)
    is_marked = MARKER.match(bare) or is_rule(entry) or without_markup(bare) != bare
    return bool(bare.startswith(_SPECIAL) or is_marked or without_emoji(entry) != entry)
