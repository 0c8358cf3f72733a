"""Takes a list's markers and markup off its entries: bullets, numbers, bold, tags and sound marks."""

import re
from collections.abc import Sequence

from sandless.files.text import tidy

SAMPLE = 200  # lines that show what kind of list it is
LONGEST_MARKED = 2000  # characters. Longer text is no entry, and is left as it is

_GLYPH = "[•・◦‣⁃·∙▪▫●○■□☐☑☒✓✔►▶▸▹→➔➤➢❖◆◇\uf0a7\uf0b7]\ufe0f?"  # the last two are Word's
_BOX = r"\[[ xX]?\]"
BULLET = re.compile(rf"{_GLYPH}\s*")  # the markers that can be nothing else
MARKER = re.compile(
    rf"""(?: (?: {_GLYPH} | {_BOX} | \d\ufe0f?\u20e3 ) \s*  # the last is a digit as an emoji
           | [-*+–—] (?:\s+|$) (?:{_BOX}\s*)?
           | [-–—] (?=[^\W\d]) | \* (?=[^\W\d][^*]*$)       # but not -5, or *italic*
           | \(?\d{{1,6}}[.)] (?:\s+|$|(?=[^\W\d]))         # but not 1.5
           | \d{{1,6}}\ [-–—]\ (?!\d)
           | (?: \(?[a-zA-Z]\) | [a-z]\. ) \s+              # but not A. A. Milne
           | o\t                                            # Word's second level
           )""",
    re.VERBOSE,
)
_BREAKS = re.compile(r"</?(?:br|div|p|li|ul|ol|hr|h\d)(?:[\s/][^<>]*)?>", re.IGNORECASE)
_TAGS = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|img|sub|sup|small|mark|code)(?:[\s/][^<>]*)?>|\[sound:[^][]*\]",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|\b__([^_]+)__\b|`([^`]+)`|^\*([^*]+)\*$|^_([^_]+)_$")
_ENTITY = re.compile(r"&#?\w{2,8};")
_MAY_BE_MARKED = re.compile(r"[<\[*_`&]").search
_EMOJI = re.compile("[\u200d\u20e3\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U000e007f]")


def bare(line: str) -> str:
    """A typed line as an entry: "1. **Oak**" gives "Oak", and a bullet alone gives nothing."""
    return without_markup(without_marker(without_markup(tidy(line))))


def markers_of(texts: Sequence[str]) -> re.Pattern[str]:
    """What to take off a list's entries. Unless half have one, a dash or a number is meant: "1. FC Köln"."""
    count = sum(1 for text in texts if MARKER.match(text))
    return MARKER if count * 2 >= len(texts) and (count > 1 or len(texts) == 1) else BULLET


def without_marker(text: str, marker: re.Pattern[str] = MARKER) -> str:
    return text[found.end() :] if (found := marker.match(text)) else text


def without_markup(text: str) -> str:
    """Without HTML, Markdown's emphasis and Anki's sound marks."""
    if len(text) > LONGEST_MARKED or not _MAY_BE_MARKED(text):
        return text
    text = _TAGS.sub("", _BREAKS.sub(" ", text))
    text = _EMPHASIS.sub(lambda found: found[found.lastindex or 0], text.strip())
    if _ENTITY.search(text):
        from html import unescape  # its table of names is large

        text = _ENTITY.sub(lambda found: unescape(found[0]), text)
    return tidy(text)


def without_emoji(text: str) -> str:
    """Strips emoji from both ends, unless there is one in the middle too, which may stand for a word."""
    if text.isascii():
        return text
    stripped = text.strip(" " + "".join(set(_EMOJI.findall(text))))
    return stripped if any(map(str.isalnum, stripped)) and not _EMOJI.search(stripped) else text


def is_rule(text: str) -> bool:
    """Whether it is only a line under a heading, or between two parts."""
    return len(text) > 2 and not text.strip("-=_*~#+.:| –—─━═")
