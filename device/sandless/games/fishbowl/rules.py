"""The bowl, a turn at it, and the order of the describers. A word is known here only by its number."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple, Self


class Bowl(NamedTuple):
    """A word that is in play or set aside still counts as in it, so putting one back changes nothing."""

    size: int
    seed: int
    out: int = 0  # a bit for each word that has been guessed in this round, since Undo keeps every bowl
    dealt: int = 0  # how many different words have been drawn in this game
    draws: int = 0

    @property
    def left(self) -> int:
        return self.size - self.out.bit_count()

    def draw(self, apart_from: Collection[int]) -> tuple[Self, int | None]:
        """One word at random, if there is any.

        The numbers were given out by a shuffle, so one word that has never been drawn is as good as another.
        The lowest is taken, which makes those that have been seen the top of a pile.
        """
        words = [word for word in range(self.size) if not self.out >> word & 1 and word not in apart_from]
        if not words:
            return self, None
        word = min(Random(self.seed + self.draws).choice(words), self.dealt)
        return self._replace(dealt=max(self.dealt, word + 1), draws=self.draws + 1), word

    def take_out(self, word: int) -> Self:
        return self._replace(out=self.out | 1 << word)

    def put_back(self, word: int) -> Self:
        return self._replace(out=self.out & ~(1 << word))

    def refill(self) -> Self:
        return self._replace(out=0)


class Turn(NamedTuple):
    team: int
    describer: str | None  # their key in the cast, if the team has names
    word: int | None = None  # in play, or at the buzzer
    passes: int = 0
    won: tuple[int, ...] = ()  # the words that have left the bowl
    disputed: tuple[int, ...] = ()
    judged: int = 0  # how many of those have had their verdict
    spare: int = 0  # the time that was left when there was no word to draw

    @property
    def aside(self) -> tuple[int, ...]:
        """The words that are waiting for a verdict."""
        return self.disputed[self.judged :]


def next_describer(everyone: Sequence[str], team: Collection[str], last: str | None) -> str | None:
    """The team's first player after `last`, who may have left it since. A team with nobody has none."""
    start = everyone.index(last) + 1 if last in everyone else 0
    return next((key for key in (*everyone[start:], *everyone[:start]) if key in team), None)
