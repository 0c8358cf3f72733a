"""A file's text, however its editor or spreadsheet saved it."""

import codecs
import re
import unicodedata
from pathlib import Path

from sandless.files.mistakes import Mistake, Where

KB = 1024
MB = 1024 * KB
LONGEST_TIDIED = 1000  # joining accents takes quadratic time, and no screen holds this many characters

_MARKS = {  # UTF-32's come first, because one of them begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or another zipped document",
    b"\xd0\xcf\x11\xe0": "an Excel workbook or a Word document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
}
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a"))


def read_text(path: Path, limit: int) -> str:
    """Reads no more than the limit, whatever the file's size."""
    where = Where(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(where, error) from None
    except ValueError:  # the name has a character that no file's can
        raise Mistake(where, "cannot be read. Check its name.") from None
    if len(data) > limit:
        size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        cure = "Shorten it, or check that it is the right file."
        raise Mistake(where, f"is larger than the limit of {size}. {cure}")
    return decode(data, where)


def unreadable(where: Where, error: OSError) -> Mistake:
    return Mistake(where, f"cannot be read: {error.strerror}. Check its name and folder.")


def decode(data: bytes, where: Where) -> str:
    """Lines end in a plain newline."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise Mistake(where, f"is {kind}. Use Save As, and choose CSV UTF-8 or plain text.")
    text = _decode(data, where)
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Mistake(where._replace(line=line), "is not a text file. Save it as CSV UTF-8 or plain text.")
    return text


def _decode(data: bytes, where: Where) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[: 4 * KB]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 40 + 4 * min(even, odd):  # UTF-16 that lacks its mark
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:  # line by line, since a UTF-8 file may have had a line added in Windows-1252
        if _is_another_alphabet(sample):
            what = "seems to be in an old Greek or Cyrillic encoding. Save it as UTF-8."
            raise Mistake(where._replace(line=1), what) from None
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _is_another_alphabet(sample: bytes) -> bool:
    """Read as Windows-1252, its words would be nothing but accented letters."""
    words = re.findall(rb"[\xc0-\xff]{4,}", sample)
    return len(words) > 2 and sum(map(len, words)) > len(re.findall(rb"[A-Za-z]", sample))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def tidy(text: str) -> str:
    """Without stray or invisible spaces, and with each accent joined to its letter."""
    if (not text.isascii() or "\x1a" in text) and len(text) <= LONGEST_TIDIED:
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)
