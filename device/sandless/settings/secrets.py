"""Keeps the value of any setting that is declared secret out of every message.

A slip of the indentation or the quotes can put it anywhere near its key. So nothing that was typed in its
section is shown, and nor is whatever follows its name or its section's in any other text.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from sandless.files.mistakes import quoted
from sandless.gamekit.settings import Setting

HIDDEN = "(hidden)"
TELLING_LETTERS = 5  # by which a name is known, however it ends


class Secrets:
    def __init__(self, table: Iterable[Setting]) -> None:
        keys = [setting.key.rpartition(".") for setting in table if setting.is_secret]
        self.sections = {section for section, _, _ in keys if section}
        self._homes = {name: section for section, _, name in keys}
        # A name may be a game's too, so it gives a secret away only where a value follows it.
        signs = [*map(_loosely, self.sections), *(rf"{_loosely(name)}\s*[:=]" for name in self._homes)]
        self._sign = "(?i)" + "|".join(signs) if signs else "(?!)"

    def may_be_in(self, text: str) -> bool:
        """Whether a file's text names one."""
        return bool(re.search(self._sign, text))

    def may_be_under(self, key: str) -> bool:
        """Whether what is written as this key's value may be one."""
        return key in self._homes or key in self.sections or key.rpartition(".")[0] in self.sections

    def home_of(self, key: str) -> str | None:
        """The section that has a secret of this name."""
        return self._homes.get(key)

    def quoted(self, text: str) -> str:
        """Up to where one may begin."""
        sign = re.search(self._sign, text)
        return quoted(text[: sign.end()] + "..." if sign and sign.end() < len(text) else text)


def _loosely(name: str) -> str:
    """A pattern that also takes the usual misspellings, such as wi-fi, pasword and passwd."""
    return "-?".join(f"{letter}{{1,2}}" for letter, _ in groupby(name[:TELLING_LETTERS])) + r"\w{0,20}"
