"""A file's bytes to its sheets, by what they hold and whatever the file's name."""

import re
from itertools import islice

from sandless.decks.json_list import is_json, read_json
from sandless.decks.reading import LARGEST_DECK, MOST_CELLS, too_many
from sandless.decks.sheets import TEXT, Contents, Sheet
from sandless.files.mistakes import Findings, Mistake, Where
from sandless.files.text import decode, too_large

ZIP = b"PK\x03\x04"

_WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|meta|table|[ou]l|h\d)\b", re.I)
_XML = re.compile(r"\s*<(\?xml|!doctype|!--|([\w:-]{5,40})(?<!strong)[\s>](?s:.*)</\2>\s*\Z)", re.I)
_BACKUP = re.compile(r'(?s)\s*+\{.*?"format"\s*:\s*"sandless backup"')  # an editor may have sorted its keys
_PICTURE = re.compile(rb"(?s)\xff\xd8\xff|\x89PNG|\0\0\0.ftyp")  # JPEG, PNG, or an iPhone's
_CELL = re.compile(r"[^\s,;|、，][^\n\t,;|、，]*")


def open_file(data: bytes, name: str, charset: str = "") -> Contents:
    """Raises a Mistake if it is past a limit, or of a kind that the box does not read."""
    where, findings = Where(name), Findings()
    if len(data) > LARGEST_DECK:
        raise too_large(where, LARGEST_DECK)
    if data.startswith(ZIP):
        from sandless.decks.workbook import read_workbook  # only a workbook pays for this import

        return read_workbook(data, where)
    if _PICTURE.match(data):
        raise Mistake(where, "is a picture, which the box does not read. Type or paste its words.")
    text = decode(data, where, findings, charset)
    for kind, opening in (("a web page, in HTML", _WEB_PAGE), ("XML", _XML)):
        if opening.match(text):
            cure = "Copy its words into a list, one a line, or save it as CSV UTF-8."
            raise Mistake(where._replace(line=1), f"is {kind}, which the box does not read. {cure}")
    if _BACKUP.match(text):
        raise Mistake(where, "is a backup of a box. Restore it on the host's Backup page.")
    if len(text) > 2 * MOST_CELLS and next(islice(_CELL.finditer(text), MOST_CELLS, None), None):
        raise too_many(where, MOST_CELLS, "lines or cells")
    contents = read_json(text, where) if is_json(text) else Contents(TEXT, [Sheet("", text)])
    return contents._replace(charset=charset, doubts=tuple(findings.warnings))
