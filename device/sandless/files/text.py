"""A file's text, however its editor or spreadsheet saved it."""

import os
import re
import unicodedata
from math import inf
from pathlib import Path

from sandless.files.mistakes import Findings, Mistake, Where, quoted

KB = 1024
MB = 1024 * KB
LONGEST_TIDIED = 1000  # joining accents takes quadratic time, and no screen holds this many characters

MOST_ACCENTED = 6  # lines that are shown, for their owner to judge a character set by
CHARSETS = {  # that an owner can choose
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "iso8859_2": "Central European (ISO 8859-2)",
    "koi8_r": "Russian (KOI8-R)",
    "mac_roman": "Western (old Mac)",
    "cp850": "Western (DOS)",
}

_WINDOWS = "cp1252"  # offered more code pages than this one, the library misreads Western lists
_ENCODINGS = ["utf_8", "utf_16", "utf_32", _WINDOWS]  # the wide ones by their byte-order marks
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or another zipped document",
    b"\xd0\xcf\x11\xe0": "an Excel workbook or a Word document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
}
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a"))


def read_text(path: Path, limit: int, findings: Findings) -> str:
    """Reads an owner's file in any usual encoding. For the shipped ones, `Path.read_text` will do."""
    return decode(read_bytes(path, limit), Where(str(path)), findings)


def read_bytes(path: Path, limit: int) -> bytes:
    """Reads no more than the limit, whatever the file's size. A pipe is read until its writer closes it."""
    where = Where(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(where, error) from None
    except ValueError:  # the name has a character that no file's can
        raise Mistake(where, "cannot be read. Check its name.") from None
    if len(data) > limit:
        raise too_large(where, limit)
    return data


def ordinary(path: Path) -> Path:
    """Refuses a special file, such as a named pipe, on which the box could wait for ever."""
    if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
        raise Mistake(Where(str(path)), "is a pipe or a device. Name an ordinary file.")
    return path


def unreadable(where: Where, error: OSError) -> Mistake:
    return Mistake(where, f"cannot be read: {error.strerror}. Check its name and folder.")


def too_large(where: Where, limit: int) -> Mistake:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
    cure = "Shorten it, or check that it is the right file."
    return Mistake(where, f"is larger than the limit of {size}. {cure}")


def decode(data: bytes, where: Where, findings: Findings, charset: str = "") -> str:
    """The text in these bytes, with each line ending in a plain newline. The `charset` is one of CHARSETS."""
    from charset_normalizer import from_bytes  # a box with no files of its owner's is spared this import

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise Mistake(where, f"is {kind}. Use Save As, and choose CSV UTF-8 or plain text.")
    if charset in CHARSETS:
        text, is_guess = data.decode(charset, errors="replace").removeprefix("\ufeff"), False
    # The first sound encoding wins. From a longer sample the library would take "£5" for "Â£5".
    elif match := from_bytes(
        data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best():
        text, is_guess = str(match), match.encoding == _WINDOWS
    else:
        raise Mistake(where._replace(line=1), "is neither Unicode nor Windows-1252. Save it as UTF-8.")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        what = "is not a text file, or is UTF-16 with no byte-order mark. Save it as UTF-8."
        raise Mistake(where._replace(line=line), what)
    if is_guess and (lines := accented(text)):  # any code page reads as this one, and only the owner can tell
        shown = ", ".join(map(quoted, lines.values()))
        what = f"is not Unicode, so it was read as Windows-1252, which gives {shown}."
        findings.warn(where._replace(line=min(lines)), f"{what} If that is wrong, save it as UTF-8.")
    return text


def accented(text: str) -> dict[int, str]:
    """The first lines that each have a new character from beyond ASCII, by number, from just before it."""
    lines: dict[int, str] = {}
    start, seen = 0, ""
    while len(lines) < MOST_ACCENTED and (found := re.compile(f"[^\0-\x7f{seen}]").search(text, start)):
        first = max(text.rfind("\n", 0, found.start()) + 1, found.start() - 30)
        line = text[first : first + 80].partition("\n")[0]
        lines[text.count("\n", 0, first) + 1] = line.strip()
        start, seen = first + len(line), seen + "".join(each for each in line if not each.isascii())
    return lines


def tidy(text: str) -> str:
    """Without stray or invisible spaces, and with each accent joined to its letter."""
    if len(text) > LONGEST_TIDIED:  # a stretch at a time, since a million words at once would fill the memory
        stretches = (found[0].split() for found in re.finditer(r"\S[\s\S]{0,9999}\S*", text))
        return " ".join(map(" ".join, stretches))
    if not text.isascii() or "\x1a" in text:
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def is_legible(name: str) -> bool:
    """Whether it shows something, and hides nothing but the joiners that emoji and some scripts need."""
    kinds = {
        unicodedata.category(each) for each in name if each not in "\u200c\u200d" and each < "\U000e0000"
    }
    return not kinds & {"Cc", "Cf", "Cs"} and any(kind[0] not in "MZ" for kind in kinds)
