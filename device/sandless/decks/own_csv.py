"""The box's own CSV: a deck as text that a spreadsheet can edit, and a quick reader that guesses nothing."""

import csv
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO, TextIOWrapper
from itertools import chain, islice, repeat, zip_longest

from sandless.decks.headings import ANSWERS, CATEGORY, SUBJECT, WORD, Headings, role
from sandless.decks.reading import MOST_WARNINGS, Reading
from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.cards import Deck, split_mark

LONGEST_CELL = 210  # more than any entry that fits a card, with its mark
_SPECIAL = ("=", "+", "-", "@", "# ")  # how a formula or a comment begins


def as_csv(deck: Deck) -> str:
    """The deck without its spare columns. Save it as "utf-8-sig", without which Excel garbles accents.

    Each part has a column. But `read_deck` would leave out one with the owner's heading, so a deck that has
    such categories is written as a category and a word on each row.
    """

    def cells(entries: Iterable[str], heading: str) -> Iterator[str]:
        for entry in entries:
            yield _escape(f"{entry} [{deck.regions[entry]}]" if entry in deck.regions else entry, heading)

    parts = {name.capitalize(): words for name, words in deck.by_category.items()}
    columns = {name: cells(words, name) for name, words in parts.items()}
    if deck.own:
        parts = {name: words or [""] for name, words in parts.items()} | deck.own | {"": deck.plain}
        names = (repeat(_escape(name, CATEGORY), len(words)) for name, words in parts.items())
        columns = {CATEGORY: chain.from_iterable(names), WORD: cells(chain(*parts.values()), "")}
    elif deck.plain or (not deck.subjects and len(columns) < 2):  # one category alone would be read as a list
        columns[WORD] = cells(deck.plain, WORD)
    if deck.subjects:
        columns[SUBJECT] = cells(deck.subjects, SUBJECT)
    file = TextIOWrapper(
        data := BytesIO(), "utf-8", newline="", write_through=True
    )  # far smaller than a StringIO
    writer = csv.writer(file, lineterminator="\n")
    cautious = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)  # a semicolon may be a separator
    writer.writerow([*columns, ANSWERS] if deck.answers else columns)
    for subject, *row in zip_longest(deck.subjects, *columns.values(), fillvalue=""):
        if answers := deck.answers.get(subject):
            alone = len(answers) == 1 and {",", ";"} & set(answers[0])
            row += cells(answers * 2 if alone else answers, ANSWERS)  # it would be split, as a pair is not
        (cautious if ";" in "".join(row) else writer).writerow(row)
    return data.getvalue().decode()


def read_own(data: bytes, name: str, headings: Headings) -> Reading:
    """Reads what `as_csv` wrote, or a shipped deck. A damaged line is left out, unless it is the header."""
    category = headings.shipped().category
    rows = enumerate(map(_cells, BytesIO(data.removeprefix(b"\xef\xbb\xbf"))), 1)
    top = list(islice(rows, 2))
    first, second = ([*(cells or [] for _, cells in top), [], []])[:2]
    titled = not any(first[1:]) and len(second) > 1 and all(category(it) or role(it) for it in second)
    line, header = (2, second) if titled else (1, first)
    deck, damaged = Deck.empty(Where(name, line)), [1] if titled and not first else []
    if not header or not all(header):
        raise Mistake(deck.where, "has a damaged header, or none. Replace the file, or delete it.")

    @cache
    def part(heading: str) -> list[str]:
        if name := category(heading):
            return deck.by_category.setdefault(name.casefold(), [])
        return deck.own.setdefault(heading, []) if heading else deck.plain

    has_answers, paired = header[-2:] == [SUBJECT, ANSWERS], header[:2] == [CATEGORY, WORD]
    names = ["", "", *header[2:]] if paired else header
    width = len(names) - has_answers
    columns = [deck.subjects if it == SUBJECT else part("" if it == WORD else it) for it in names[:width]]
    for number, cells in chain(top[line:], rows):
        if cells is None or (len(cells) > width and not has_answers):
            if len(damaged) < MOST_WARNINGS:
                damaged.append(number)
            continue
        if paired:
            columns[1], cells[0] = part(unescape(cells[0], CATEGORY)), ""
        if "[" in (text := "".join(cells)) or "'" in text:
            for index in [index for index, cell in enumerate(cells) if "[" in cell or "'" in cell]:
                heading = names[index] if index < width else ANSWERS
                cells[index], region = split_mark(unescape(cells[index], heading))
                if region:
                    deck.regions[cells[index]] = region
        for index, cell in enumerate(cells[:width]):
            if cell:
                columns[index].append(cell)
        if has_answers and (answers := list(filter(None, cells[width:]))) and cells[width - 1]:
            deck.answers[cells[width - 1]] = answers[:1] if answers == answers[:1] * 2 else answers
    deck = deck._replace(own={heading: words for heading, words in deck.own.items() if words})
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
    return cells if line.isprintable() and not too_long else None


def _escape(text: str, heading: str) -> str:
    return f"'{text}" if _would_be_misread(text, heading) else text


def unescape(cell: str, heading: str) -> str:
    return cell[1:] if cell.startswith("'") and _would_be_misread(cell, heading) else cell


def _would_be_misread(text: str, heading: str) -> bool:
    """Such a cell is written after an apostrophe, as a spreadsheet's user would type it."""
    bare = text.lstrip("'")
    like_header = role(bare) in (CATEGORY, ANSWERS) or bare.casefold() == heading.casefold()
    return bare.startswith(_SPECIAL) or bool(heading and like_header)
