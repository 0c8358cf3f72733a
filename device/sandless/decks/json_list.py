"""JSON to a sheet, which has a row for each item and a column for each key."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice

from sandless.decks.headings import CATEGORY, HINT, SUBJECT, WORD, role
from sandless.decks.layout import MOST_COLUMNS, Use
from sandless.decks.reading import LARGEST_DECK, MOST_NAMED, MOST_PAIRS, too_many
from sandless.decks.sheets import JSON, Contents, Sheet, in_quotes
from sandless.files.mistakes import Mistake, Where, quoted
from sandless.files.text import tidy, too_large
from sandless.gamekit.cards import LONGEST_HEADING

SHAPES = (
    'a list of words, as ["Oak", "Kettle"], a list of objects, as [{"word": "Oak"}], or an object of lists'
)

_HALVES = "surrogatepass"  # JSON can spell half a pair, which the builder leaves out with its reason
_NAMES = "name", "title", SUBJECT  # the keys that may name a group of words
_REMARKS = r"(?:\s*+(?://|/\*|#|```).*)*+"  # JSON under these is not sound, and no plain list either
_OPENING = re.compile(_REMARKS + r'\s*(\[\s*(["{[]|\d+\s*,|\]\s*\Z)|\{\s*["}])')  # not "[Nature]", a heading


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json(text: str, where: Where) -> Contents:
    if text.count("{") + text.count("[") > MOST_PAIRS or text.count('":') > 4 * MOST_PAIRS:
        raise too_many(where, MOST_PAIRS, "objects or lists")
    if text.lstrip().startswith("```"):
        text = re.sub("(?m)^```.*", "", text)  # as a chatbot fences it
    unused: dict[str, None] = {}
    try:
        sheet = _as_sheet(json.loads(text, parse_int=str, parse_float=str, strict=False), unused, where)
    except json.JSONDecodeError as error:
        what = f"is not sound JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}."
        raise Mistake(where._replace(line=error.lineno), f"{what} The box reads {SHAPES}.") from None
    except RecursionError:
        raise Mistake(where._replace(line=1), f"is JSON, but too deep. The box reads {SHAPES}.") from None
    notes = (f"the key {quoted(key)} is passed over" for key in islice(unused, MOST_NAMED))
    return Contents(JSON, [Sheet("", sheet.decode(errors=_HALVES))], notes=tuple(notes))


def _as_sheet(value: object, unused: dict[str, None], where: Where) -> bytearray:
    """As UTF-8, which may be a quarter of the size while the parsed value is held too."""
    keys: dict[str, str] = {}  # by their lower case
    for key in chain.from_iterable(_items(value, "", unused)):
        if len(keys) < MOST_COLUMNS:
            keys.setdefault(key.casefold(), key)
    columns = sorted(keys, key=lambda key: role(key) == Use.ANSWERS)  # which come last, since they run on
    sheet = bytearray("\t".join(_cell(keys[key]) or "?" for key in columns), "utf-8", _HALVES)
    for item in _items(value, "", unused):
        fields = {key.casefold(): each for key, each in item.items()}
        cells = (_cell(fields.get(key), role(key) == Use.ANSWERS) for key in columns)
        sheet += b"\n" + "\t".join(cells).rstrip("\t").encode(errors=_HALVES)
        if len(sheet) > 2 * LARGEST_DECK:  # a long key has been repeated on each row
            raise too_large(where, LARGEST_DECK)
    return sheet


def _items(value: object, heading: str, unused: dict[str, None]) -> Iterator[dict[str, object]]:
    """Each item as an object. The key of the list that it is in is its category, unless that is "words"."""
    heading = heading[:LONGEST_HEADING]
    named = {} if not heading or role(heading) else {CATEGORY: heading}
    for item in value if isinstance(value, list) else ():
        if isinstance(item, list):
            yield named | {f"column {n}": each for n, each in enumerate(item[:MOST_COLUMNS], 1)}
        elif not isinstance(item, dict):
            yield named | {SUBJECT if role(heading) == Use.SUBJECTS else WORD: item}
        elif any(isinstance(each, list) and role(key) == Use.WORDS for key, each in item.items()):
            yield from _members(item, heading or WORD, unused)
        else:
            yield named | item
    if isinstance(value, dict):
        yield from _members(value, heading, unused)


def _members(value: dict[str, object], heading: str, unused: dict[str, None]) -> Iterator[dict[str, object]]:
    """The items of an object's lists. Its "words" go under its category or, below the top, its name."""
    lists = {key: each for key, each in value.items() if isinstance(each, list | dict)}
    if not (lists or heading):
        yield from ({WORD: key, HINT: each} for key, each in value.items())
        return
    names = [key for key in value if role(key) == Use.CATEGORIES and key not in lists]
    names += [key for key in value if heading and key.casefold() in _NAMES and key not in lists]
    if heading and Use.WORDS in map(role, lists):
        lists = {key: each for key, each in lists.items() if role(key) == Use.WORDS}
    unused |= {key: None for key in islice(value, MOST_COLUMNS) if key not in lists and key not in names[:1]}
    own = str(value[names[0]]) if names else heading
    for key, each in lists.items():
        is_wrapper = len(lists) == 1 and isinstance(each, list) and all(type(it) is dict for it in each[:1])
        yield from _items(each, own if is_wrapper or role(key) == Use.WORDS else key, unused)


def _cell(value: object, runs_on: bool = False) -> str:
    """A list is one cell, unless it runs on over several."""
    if isinstance(value, list):
        texts = [each for each in value if isinstance(each, str)]
        return "\t".join(map(_cell, texts)) if runs_on else _cell(", ".join(texts))
    text = tidy(value) if isinstance(value, str) else ""
    return in_quotes(text) if '"' in text or text.startswith(("#", "sep=")) else text
