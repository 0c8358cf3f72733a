"""Edits to cmdline.txt. Only its first line counts, and every byte that is not ours stays as it is."""

import re

from sandless.card.shipped import SYSTEMD
from sandless.files.mistakes import Mistake, Where, quoted
from sandless.settings.country import KERNEL_PARAMETER, WANTED, country_code, is_country


def hooked(text: bytes) -> bytes:
    """Adds the words that run systemd/card-hook.sh, which explains them."""
    return _with_words(text, (SYSTEMD / "cmdline-hook.txt").read_bytes().strip())


def with_country(text: bytes, country: str) -> bytes:
    if not is_country(country):
        raise Mistake(Where("--country"), f"must be {WANTED}, not {quoted(country)}.")
    word = f"{KERNEL_PARAMETER}{country_code(country)}".encode()
    return _with_words(re.sub(re.escape(KERNEL_PARAMETER).encode() + rb"\S*", word, text), word)


def _with_words(text: bytes, words: bytes) -> bytes:
    """Adds words before any `systemd.run`, since Imager's first boot deletes the line from there on."""
    if words in text:
        return text
    return re.sub(rb"(?= systemd\.run=|[\r\n]|\Z)", lambda _: b" " + words, text, count=1)
