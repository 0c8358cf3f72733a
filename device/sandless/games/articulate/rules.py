"""Articulate Express: one team moves a piece toward three targets."""

from collections.abc import Mapping
from enum import Enum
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


class Outcome(Enum):
    """What became of a card."""

    GUESSED = "guessed"
    PASSED = "passed"
    DISPUTED = "disputed"
    VALID = "valid"
    INVALID = "invalid"
    UNFINISHED = "unfinished"


class Turn(NamedTuple):
    """One describer's cards, which are numbered from 0. The last is the one in play."""

    outcomes: tuple[Outcome, ...] = (Outcome.UNFINISHED,)

    @property
    def card(self) -> int:
        return len(self.outcomes) - 1

    def guess(self) -> Self:
        return self._next_card(Outcome.GUESSED)

    def passes_left(self, allowed: int | None) -> int | None:
        """Ruling 6."""
        return None if allowed is None else allowed - self.skipped

    def skip(self) -> Self:
        return self._next_card(Outcome.PASSED)

    def dispute(self) -> Self:
        """Ruling 7: the card is set aside, to be judged after the buzzer."""
        return self._next_card(Outcome.DISPUTED)

    def set_aside(self, card: int) -> Self:
        """Disputes a card that is no longer in play, so no new one follows."""
        return self._mark(card, Outcome.DISPUTED)

    def judge(self, valid: bool) -> Self:
        return self._mark(self.to_judge[0], Outcome.VALID if valid else Outcome.INVALID)

    def reverse(self, card: int) -> Self:
        """A card that counted no longer does, or the other way about."""
        match self.outcomes[card]:
            case Outcome.GUESSED:
                return self._mark(card, Outcome.UNFINISHED if card == self.card else Outcome.PASSED)
            case Outcome.VALID:
                return self._mark(card, Outcome.INVALID)
            case Outcome.INVALID | Outcome.DISPUTED:
                return self._mark(card, Outcome.VALID)
        return self._mark(card, Outcome.GUESSED)

    @property
    def guessed(self) -> int:
        return self.outcomes.count(Outcome.GUESSED)

    @property
    def skipped(self) -> int:
        return self.outcomes.count(Outcome.PASSED)

    @property
    def disputed(self) -> tuple[int, ...]:
        return self._cards(Outcome.DISPUTED, Outcome.VALID, Outcome.INVALID)

    @property
    def to_judge(self) -> tuple[int, ...]:
        return self._cards(Outcome.DISPUTED)

    @property
    def words(self) -> int:
        """Ruling 7: a disputed word counts if valid, and costs nothing if not."""
        return self.guessed + self.outcomes.count(Outcome.VALID)

    def _cards(self, *outcomes: Outcome) -> tuple[int, ...]:
        return tuple(card for card, outcome in enumerate(self.outcomes) if outcome in outcomes)

    def _mark(self, card: int, outcome: Outcome) -> Self:
        return self._replace(outcomes=(*self.outcomes[:card], outcome, *self.outcomes[card + 1 :]))

    def _next_card(self, outcome: Outcome) -> Self:
        return self._replace(outcomes=(*self.outcomes[:-1], outcome, Outcome.UNFINISHED))


class Terms(NamedTuple):
    """What one try at a round asks."""

    target: int
    turns: int


class Progress(NamedTuple):
    rules: Rules
    players: int
    round: int = 1
    space: int = START
    turns_played: int = 0
    scores: tuple[Score, ...] = ()
    last_target: int = START  # of the round before this one
    agreed: Terms | None = None  # once a turn of this try has begun
    skips: int = 0  # how far the order of describers has been moved on

    @property
    def terms(self) -> Terms:
        """Ruling 8: a round that has begun keeps its terms. The next asks for the printed gap."""
        if self.agreed:
            return self.agreed
        turns = turns_for(self.players)
        printed = (START, *self.rules.targets[turns])
        return Terms(self.last_target + printed[self.round] - printed[self.round - 1], turns)

    @property
    def target(self) -> int:
        return self.terms.target

    @property
    def targets(self) -> list[int]:
        """Of all three rounds, as they stand."""
        printed = self.rules.targets[turns_for(self.players)]
        later = (self.target + target - printed[self.round - 1] for target in printed[self.round :])
        return [*(score.target for score in self.scores[: self.round - 1]), self.target, *later]

    @property
    def describer(self) -> int:
        """Ruling 3: player 1 opens every round and retry."""
        return (self.turns_played + self.skips) % self.players + 1

    @property
    def colour(self) -> str:
        """Ruling 5: the colours repeat along the board."""
        return self.rules.colours[self.space % len(self.rules.colours)]

    def begin_turn(self) -> Self:
        return self._replace(agreed=self.terms)

    def move(self, words: int) -> Self:
        return self.begin_turn()._replace(space=self.space + words, turns_played=self.turns_played + 1)

    def reseat(self, players: int, describer: int) -> Self:
        """So many play now, and that one is next."""
        return self._replace(players=players, skips=(describer - 1 - self.turns_played) % players)

    @property
    def round_is_played(self) -> bool:
        """Ruling 2: every turn is played, even once the target is reached."""
        return self.turns_played >= self.terms.turns

    def close_round(self) -> Self:
        earlier, this = self.scores[: self.round - 1], self.scores[self.round - 1 :]
        tries = this[0].tries + 1 if this else 1
        return self._replace(scores=(*earlier, Score(self.space, self.target, tries)))

    def next_round(self) -> Self:
        """A surplus is kept. Ruling 4: a failed round may be retried without limit."""
        fresh = self._replace(turns_played=0, agreed=None, skips=0)
        if self.scores[-1].passed:
            return fresh._replace(round=self.round + 1, last_target=self.target)
        return fresh._replace(space=min(self.space, self.last_target))


def turns_for(players: int) -> int:
    """Two players take three turns each, and three take two."""
    return players if players > 3 else 6
