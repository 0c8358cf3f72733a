"""Articulate Express: one team moves a piece toward three targets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

LEVELS = ("standard", "harder", "difficult")
PLAYERS = range(2, 9)
ROUNDS = 3
START = 0

Targets = Mapping[int, tuple[int, ...]]  # for each round, by the number of turns in a round


class Rules(NamedTuple):
    targets: Targets
    colours: tuple[str, ...]
    passes_per_turn: int | None  # None is unlimited


class Score(NamedTuple):
    """How the latest try at a round ended."""

    space: int
    target: int
    tries: int

    @property
    def passed(self) -> bool:
        return self.space >= self.target


@dataclass(frozen=True)
class Turn:
    """One describer's cards, which are numbered from 0."""

    card: int = 0  # the one in play
    guessed: int = 0
    skipped: int = 0
    disputed: tuple[int, ...] = ()
    verdicts: tuple[bool, ...] = ()

    def guess(self) -> Self:
        return replace(self, card=self.card + 1, guessed=self.guessed + 1)

    def passes_left(self, rules: Rules) -> int | None:
        """Ruling 6."""
        return None if rules.passes_per_turn is None else rules.passes_per_turn - self.skipped

    def skip(self) -> Self:
        return replace(self, card=self.card + 1, skipped=self.skipped + 1)

    def dispute(self) -> Self:
        """Ruling 7: the card is set aside, to be judged after the buzzer."""
        return replace(self.dispute_last(), card=self.card + 1)

    def dispute_last(self) -> Self:
        """Time is up, so no card follows this one."""
        return replace(self, disputed=(*self.disputed, self.card))

    @property
    def to_judge(self) -> tuple[int, ...]:
        return self.disputed[len(self.verdicts) :]

    def judge(self, valid: bool) -> Self:
        return replace(self, verdicts=(*self.verdicts, valid))

    @property
    def words(self) -> int:
        """Ruling 7: a disputed word counts if valid, and costs nothing if not."""
        return self.guessed + sum(self.verdicts)


@dataclass(frozen=True)
class Progress:
    rules: Rules
    players: int
    round: int = 1
    space: int = START
    turns_played: int = 0
    scores: tuple[Score, ...] = ()

    @property
    def turns_per_round(self) -> int:
        """Two players take three turns each, and three take two."""
        return self.players if self.players > 3 else 6

    @property
    def describer(self) -> int:
        """Ruling 3: player 1 opens every round and retry."""
        return self.turns_played % self.players + 1

    @property
    def colour(self) -> str:
        """Ruling 5: the colours repeat along the board."""
        return self.rules.colours[self.space % len(self.rules.colours)]

    @property
    def target(self) -> int:
        return self.target_of(self.round)

    def target_of(self, round: int) -> int:
        return self.rules.targets[self.turns_per_round][round - 1]

    def move(self, words: int) -> Self:
        return replace(self, space=self.space + words, turns_played=self.turns_played + 1)

    @property
    def round_is_played(self) -> bool:
        """Ruling 2: every turn is played, even once the target is reached."""
        return self.turns_played >= self.turns_per_round

    def close_round(self) -> Self:
        earlier, this = self.scores[: self.round - 1], self.scores[self.round - 1 :]
        tries = this[0].tries + 1 if this else 1
        return replace(self, scores=(*earlier, Score(self.space, self.target, tries)))

    def next_round(self) -> Self:
        """A surplus is kept. Ruling 4: a failed round may be retried without limit."""
        if self.scores[-1].passed:
            return replace(self, round=self.round + 1, turns_played=0)
        fall_back = START if self.round == 1 else self.target_of(self.round - 1)
        return replace(self, space=fall_back, turns_played=0)
