"""Report misspelt or unfamiliar words in the shipped decks.

A development tool: it needs Debian's wbritish and wamerican and the wordfreq package. The box needs none.

    python tools/check_decks.py [--min-zipf 2.5] [--word-list FILE] [--us-word-list FILE]

Entries are checked word by word, so a phrase made of common words passes however odd it is. The report is
for reading, not a gate: a sound name can be missing from the word list. The exit status is 0 unless a
file cannot be read. Spelling is British, except in an entry that ends in [US].
"""

import argparse
import csv
import re
import statistics
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wordfreq import zipf_frequency

CARDS = Path(__file__).resolve().parent.parent / "config" / "cards"
WORD_LIST = Path("/usr/share/dict/british-english")
US_WORD_LIST = Path("/usr/share/dict/american-english")
MIN_ZIPF = 2.5  # Zipf 3 is once in a million words, and 2 is once in ten million
WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")  # splits at spaces and hyphens
MARK = re.compile(r" \[(UK|US)\]$")


class Entry(NamedTuple):
    deck: str
    column: str
    text: str


def read_deck(path: Path) -> list[Entry]:
    """Read a shipped deck: a title, a header, then entries. The last column takes the rest of a row."""
    with path.open(encoding="utf-8", newline="") as file:
        _title, header, *rows = csv.reader(file)
    return [
        Entry(path.stem, header[min(n, len(header) - 1)], text)
        for row in rows
        for n, text in enumerate(row)
        if text
    ]


def index_words(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Map each distinct word, in lower case, to the entries that hold it."""
    index: dict[str, list[Entry]] = {}
    for entry in entries:
        for word in dict.fromkeys(WORD.findall(MARK.sub("", entry.text).lower())):
            index.setdefault(word, []).append(entry)
    return index


def places(entries: list[Entry]) -> str:
    return "; ".join(dict.fromkeys(f"{entry.deck} {entry.column}: {entry.text}" for entry in entries))


def main() -> None:
    parser = argparse.ArgumentParser(description="Report misspelt or unfamiliar words in the shipped decks.")
    parser.add_argument("--min-zipf", type=float, default=MIN_ZIPF, help="report words rarer than this")
    parser.add_argument("--word-list", type=Path, default=WORD_LIST, help="a file of words, one a line")
    parser.add_argument("--us-word-list", type=Path, default=US_WORD_LIST, help="the same, for [US] entries")
    args = parser.parse_args()

    try:
        british, american = (
            set(path.read_text(encoding="utf-8").lower().splitlines())
            for path in (args.word_list, args.us_word_list)
        )
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read a word list (install wbritish and wamerican, or name others): {error}")

    entries: list[Entry] = []
    for path in sorted(CARDS.glob("*.csv")):
        try:
            entries += read_deck(path)
        except (OSError, ValueError, csv.Error) as error:
            parser.error(f"cannot read {path.name} as a title, a header and rows: {error}")

    words = index_words(entries)
    zipf: dict[str, float] = {word: zipf_frequency(word, "en") for word in words}
    by_rarity = sorted(words, key=lambda word: (zipf[word], word))
    unlisted = [
        word
        for word in sorted(words)
        if any(word not in (american if entry.text.endswith("[US]") else british) for entry in words[word])
    ]
    rare = [word for word in by_rarity if zipf[word] < args.min_zipf]

    for heading, found in (
        ("Not in the word list", unlisted),
        (f"Below Zipf {args.min_zipf}", rare),
    ):
        print(f"{heading}: {len(found)}")
        for word in found:
            print(f"  {word:<14} {zipf[word]:.2f}  {places(words[word])}")

    for deck in dict.fromkeys(entry.deck for entry in entries):
        own = [entry for entry in entries if entry.deck == deck]
        counts = Counter(entry.column for entry in own)
        counts.update(f"marked {mark}" for entry in own for mark in MARK.findall(entry.text))
        print(f"{deck}:", ", ".join(f"{name} {count}" for name, count in counts.items()))
    print(
        f"Distinct words: {len(words)}; lowest Zipf {zipf[by_rarity[0]]:.2f} ({by_rarity[0]}), "
        f"median {statistics.median(zipf.values()):.2f}"
    )


if __name__ == "__main__":
    main()
