"""The decks that come with the box. Tests hold that they are sound, so they are read with no checks."""

import csv
from functools import cache
from itertools import islice
from pathlib import Path

from sandless.decks.headings import SUBJECT
from sandless.files.mistakes import Where
from sandless.gamekit.cards import Deck, split_mark

EXTRAS = ("kids", "hard")  # in the order of the menu


@cache
def read_shipped(path: Path, most_rows: int | None = None) -> Deck:
    """A title, a header, and then a column for each category, or subjects that are followed by answers."""
    deck = Deck.empty(Where(str(path), 2))._replace(shipped=True)
    with path.open(encoding="utf-8", newline="") as file:
        _title, header = islice(rows := csv.reader(file), 2)
        table = [
            [_unmarked(cell, deck) if "[" in cell else cell for cell in row]
            for row in islice(rows, most_rows)
        ]
    if header[0] == SUBJECT:
        deck.subjects.extend(row[0] for row in table)
        deck.answers.update((row[0], answers) for row in table if (answers := list(filter(None, row[1:]))))
    else:
        for index, name in enumerate(header):
            deck.by_category[name.casefold()] = [row[index] for row in table if row[index]]
    return deck


def extras(path: Path) -> dict[str, Path]:
    """Beside words.csv, the file words-kids.csv is the deck "kids"."""
    beside = {name: path.with_stem(f"{path.stem}-{name}") for name in EXTRAS}
    return {name: file for name, file in beside.items() if file.exists()}


def _unmarked(cell: str, deck: Deck) -> str:
    entry, region = split_mark(cell)
    if region:
        deck.regions[entry] = region
    return entry
