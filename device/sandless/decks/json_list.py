"""Decks in JSON."""

import json
import re
from typing import Any

from sandless.decks.builder import Builder
from sandless.decks.headings import ANSWERS, CATEGORY, SUBJECT, WORD, role
from sandless.files.mistakes import Mistake, quoted
from sandless.files.text import tidy

SHAPES = 'a list of words, as ["Oak", "Kettle"], or of objects with a word, as [{"word": "Oak"}]'
MOST_NAMED = 8  # keys in a note

_REMARKS = r"(?:\s*+(?://|/\*|#|```).*)*+"  # JSON under these is not sound, and no plain list either
_OPENING = re.compile(_REMARKS + r'\s*(\[\s*(["{[]|\d+\s*,|\]\s*\Z)|\{\s*["}])')  # not "[Nature]", a heading


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json(builder: Builder, text: str) -> str:
    """Reads a list of words or of objects, and gives the layout."""
    try:
        items = json.loads(text, parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as error:
        what = f"is not sound JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}."
        raise Mistake(builder.at(error.lineno), f"{what} The box reads {SHAPES}.") from None
    except RecursionError:
        items = None
    if not isinstance(items, list):
        raise _other_shape(builder, "is not a list")
    unused: dict[str, None] = {}
    for number, item in enumerate(items, 1):
        fields = item if isinstance(item, dict) else {WORD: item}
        if not _read_item(builder, {role(key): value for key, value in fields.items()}):
            raise _other_shape(builder, f"has no word in item {number}")
        unused |= dict.fromkeys(key for key in fields if not role(key))
    builder.notes += (f"the key {quoted(key)} is passed over" for key in list(unused)[:MOST_NAMED])
    return "a JSON list"


def _read_item(builder: Builder, fields: dict[str | None, Any]) -> bool:
    word, category, subject, answers = map(fields.get, (WORD, CATEGORY, SUBJECT, ANSWERS))
    if isinstance(word, str):
        entries = builder.category(0, tidy(category)) if isinstance(category, str) else builder.plain
        builder.add(entries, 0, tidy(word))
    elif isinstance(subject, str) and (entry := builder.add(builder.deck.subjects, 0, tidy(subject))):
        cells = answers if isinstance(answers, list) else [answers]
        builder.add_answers(entry, 0, [tidy(cell) for cell in cells if isinstance(cell, str)])
    return isinstance(word, str) or isinstance(subject, str)


def _other_shape(builder: Builder, what: str) -> Mistake:
    return Mistake(builder.at(1), f"is JSON, but {what}. The box reads {SHAPES}.")
