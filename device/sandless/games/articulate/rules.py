"""Articulate Express: one team moves a piece toward three targets."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple, Self

from sandless.gamekit.party import MOST_PLAYING

LEVELS = ("standard", "harder", "difficult")  # as printed
MATCHED = "matched"
PLAYERS = range(2, MOST_PLAYING + 1)
TURNS = range(4, 9)  # in a round, each with its printed targets
ROUNDS = 3
START = 0

# Ruling 15: the first two matched targets, in average rounds. They are easy, since retries favour the table.
BY_HISTORY, BY_FIRST_ROUND = (0.67, 1.55), (1, 1.67)

Targets = Mapping[int, tuple[int, ...]]  # for each round, by the number of turns in a round


class Rules(NamedTuple):
    targets: Targets  # none if the first round is to set them
    colours: tuple[str, ...]
    passes_per_turn: int | None  # None is unlimited
    luck: float = 0  # from 0 to 1, for rounding the last matched target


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
    pace: float | None = None  # words a turn, in a first round that has set the targets
    extra: int = 0  # on the last of those, for the pace of players whom that round did not reach

    @property
    def is_setting_pace(self) -> bool:
        """Ruling 15: this round has no target, and is played once."""
        return not self.rules.targets and self.pace is None

    @property
    def _column(self) -> tuple[int, ...]:
        """The targets of a whole game for as many as play now."""
        turns = turns_for(self.players)
        if self.rules.targets:
            return self.rules.targets[turns]
        first, second, last = matched_targets((self.pace or 0) * turns, BY_FIRST_ROUND, self.rules.luck)
        return first, second, max(second + 1, last + self.extra)

    @property
    def terms(self) -> Terms:
        """Ruling 8: a round that has begun keeps its terms. The next asks for the printed gap."""
        if self.agreed:
            return self.agreed
        column = (START, *self._column)
        return Terms(self.last_target + column[self.round] - column[self.round - 1], turns_for(self.players))

    @property
    def target(self) -> int:
        return self.terms.target

    @property
    def targets(self) -> list[int]:
        """Of all three rounds, as they stand."""
        column = self._column
        later = (self.target + target - column[self.round - 1] for target in column[self.round :])
        return [*(score.target for score in self.scores[: self.round - 1]), self.target, *later]

    @property
    def describer(self) -> int:
        """Ruling 3: player 1 opens every round and retry. A crowd goes by ruling 14 instead."""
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
        if self.is_setting_pace:
            turns = self.terms.turns
            return self._replace(pace=self.space / turns, agreed=Terms(self.space, turns)).close_round()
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
    """Two players take three turns each, and three take two. Ruling 14: no round has more than eight."""
    return min(players, TURNS[-1]) if players >= TURNS[0] else 6


def matched_targets(words: float, shares: tuple[float, float], luck: float) -> tuple[int, ...]:
    """Ruling 15, for a table that averages so many words a round. The last target is three such rounds.

    A very steady table lands exactly there, so the seed adds a space to that in two games of five.
    """
    first = round(shares[0] * words)
    second = max(first + 1, round(shares[1] * words))
    return first, second, max(second + 1, int(ROUNDS * words + 0.4 + luck))
