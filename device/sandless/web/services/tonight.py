"""The deck to which guests add words. No page shows them, and they last for one night."""

import os
import time
from contextlib import suppress

from sandless.box.remote import Refusal
from sandless.decks.own_csv import as_csv
from sandless.files import state_files
from sandless.files.mistakes import Where
from sandless.files.state_files import A_NIGHT, TONIGHT
from sandless.files.text import tidy
from sandless.gamekit.cards import Deck, distinct
from sandless.screens.drawable import why_undrawable
from sandless.web.link.requests import Malformed
from sandless.web.services.house import House

MOST_WORDS, LONGEST_WORD = 1000, 60


class Tonight:
    """The file is dated by the later of the box's clock and the host's, since a Pi's only falls behind."""

    def __init__(self, house: House) -> None:
        self._house, self._path = house, state_files.deck_path(house.folder, TONIGHT)
        self._dated_with: float | None = None  # the host's lead, if this run has dated the file

    def add(self, word: str) -> str:
        """It says the same of a word that is there already, which would otherwise give that away."""
        word = tidy(word)
        if len(word) > LONGEST_WORD or not any(map(str.isalnum, word)):
            raise Malformed(f"A word needs a letter or a figure, and at most {LONGEST_WORD} characters.")
        if why := why_undrawable(word):
            raise Malformed(f"That cannot be dealt: {why}.")
        self.expire()
        earlier = self._house.settings().library.readings().get(TONIGHT)
        words = distinct([*(earlier.deck.plain if earlier else ()), word])
        if len(words) > MOST_WORDS:
            raise Refusal("Tonight has all the words that it can hold.")
        state_files.write(self._path, as_csv(Deck.empty(Where(TONIGHT))._replace(plain=list(words))))
        self._date(time.time() + self._lead())
        self._house.apply()
        return f"Added. The host can now choose the deck called {TONIGHT}."

    def expire(self) -> None:
        with suppress(OSError):  # there are none, or the folder is read-only
            if self._dated_with is not None:  # words may have come before the host's phone did
                self._date(self._path.stat().st_mtime - self._dated_with + self._lead())
            if time.time() + self._lead() - self._path.stat().st_mtime >= A_NIGHT:
                self._path.unlink()
                self._house.apply()

    def _lead(self) -> float:
        return max(0, self._house.clock_error)

    def _date(self, moment: float) -> None:
        os.utime(self._path, (moment, moment))
        self._dated_with = self._lead()
