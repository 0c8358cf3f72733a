"""A deck to CSV text that reads back the same, and that a spreadsheet shows as text."""

import csv
from io import StringIO
from itertools import zip_longest

from sandless.decks.headings import ANSWERS, CATEGORY, SUBJECT, WORD, role
from sandless.gamekit.cards import Deck

_SPECIAL = ("=", "+", "-", "@", "# ")  # how a formula or a comment begins


def as_csv(deck: Deck) -> str:
    """A column for each part. Save it as "utf-8-sig", without which Excel garbles accents."""
    columns = {name.capitalize(): words for name, words in deck.by_category.items()}
    if deck.plain or (not deck.subjects and len(columns) < 2):  # one category alone would be read as a list
        columns[WORD] = deck.plain
    if deck.subjects:
        columns[SUBJECT] = deck.subjects

    def cell(entry: str, heading: str) -> str:
        text = f"{entry} [{deck.regions[entry]}]" if entry in deck.regions else entry
        return f"'{text}" if _would_be_misread(text, heading) else text

    file = StringIO()
    writer = csv.writer(file, lineterminator="\n")
    cautious = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)  # a semicolon may be a separator
    writer.writerow([*columns, ANSWERS] if deck.answers else columns)
    for row in zip_longest(*columns.values(), fillvalue=""):
        answers = [cell(answer, ANSWERS) for answer in deck.answers.get(row[-1], ())]
        if len(answers) == 1 and {",", ";"} & set(answers[0]):
            answers *= 2  # a cell that is alone is split, and a repeat is passed over
        cells = [*map(cell, row, columns), *answers]
        (cautious if any(";" in each for each in cells) else writer).writerow(cells)
    return file.getvalue()


def unescape(cell: str, heading: str) -> str:
    return cell[1:] if cell.startswith("'") and _would_be_misread(cell, heading) else cell


def _would_be_misread(text: str, heading: str) -> bool:
    """Such a cell is written after an apostrophe, as a spreadsheet's user would type it."""
    bare = text.lstrip("'")
    like_header = role(bare) in (CATEGORY, ANSWERS) or bare.casefold() == heading.casefold()
    return bare.startswith(_SPECIAL) or bool(heading and like_header)
