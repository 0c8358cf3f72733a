"""Password Express: two teams cover a board of four rows with their tokens."""

from collections.abc import Mapping
from enum import IntEnum
from random import Random
from typing import NamedTuple, Self

from sandless.gamekit.piles import Pile

LEVELS = ("basic", "advanced")
ROUNDS = 4
ROWS = 4
POSITIONS = ("1", "2", "3", "+")
TURNED_OVER = "0"
MEANINGS = {"1": "1st", "2": "2nd", "3": "3rd", "+": "4th or later", TURNED_OVER: "absent"}
CARDS_PER_GAME = ROUNDS * ROWS

Place = tuple[int, int]  # row and column, from 0
PLACES = tuple((row, column) for row in range(ROWS) for column in range(len(POSITIONS)))


class Team(IntEnum):
    """Ruling 1: the team that starts round 1 is A."""

    A = 0
    B = 1

    @property
    def other(self) -> "Team":
        return Team(1 - self)


class Rules(NamedTuple):
    tokens_per_team: int
    blank_turns: int
    stars: Mapping[str, int]


class Row(NamedTuple):
    subject: str
    letter: str
    positions: tuple[str, ...]


class Claim(NamedTuple):
    """An answer given in this turn. It has no place until its token is put on the box's board."""

    place: Place | None = None
    disputed: bool = False


class Token(NamedTuple):
    """An answer from an earlier turn. With printed cards, only the table knows its place."""

    team: Team
    place: Place | None


class Dispute(NamedTuple):
    token: Token
    turn: int


def deal(subjects: Pile, letters: Pile, zero_rows: int, chance: Random) -> tuple[Row, ...]:
    """The rows of all four rounds. Ruling 8: the positions turned over stay so for the whole game."""
    board = [list(POSITIONS) for _ in range(ROWS)]
    for positions in chance.sample(board, zero_rows):
        positions[chance.randrange(len(POSITIONS))] = TURNED_OVER
    return tuple(
        Row(subjects.card(n), letters.card(n), tuple(board[n % ROWS])) for n in range(CARDS_PER_GAME)
    )


class Round(NamedTuple):
    """The play of one round, from an empty board to its last verdict."""

    rules: Rules
    team: Team  # whose turn it is
    turn: int = 1
    blanks: int = 0  # empty turns in a row
    tokens: tuple[Token, ...] = ()
    claims: tuple[Claim, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    judged: int = 0

    @property
    def board(self) -> dict[Place, Team]:
        """Ruling 5: a disputed token covers its position until it is judged."""
        earlier = {token.place: token.team for token in self.tokens if token.place}
        return earlier | {claim.place: self.team for claim in self.claims if claim.place}

    @property
    def free(self) -> list[Place]:
        board = self.board
        return [place for place in PLACES if place not in board]

    def tokens_of(self, team: Team) -> int:
        return sum(token.team is team for token in self.tokens)

    @property
    def tokens_left(self) -> int:
        """Ruling 6: a team that has none left can claim no more."""
        return self.tokens_in_hand(self.team)

    def tokens_in_hand(self, team: Team) -> int:
        claimed = len(self.claims) if team is self.team else 0
        return self.rules.tokens_per_team - self.tokens_of(team) - claimed

    @property
    def is_full(self) -> bool:
        return len(self.tokens) + len(self.claims) >= len(PLACES)

    @property
    def is_dry(self) -> bool:
        """Ruling 2."""
        return self.blanks >= self.rules.blank_turns

    def claim(self, place: Place | None = None) -> Self:
        return self._replace(claims=(*self.claims, Claim(place)))

    def flag(self, number: int) -> Self:
        return self._amend(number, self.claims[number]._replace(disputed=True))

    def put(self, number: int, place: Place) -> Self:
        return self._amend(number, self.claims[number]._replace(place=place))

    def take_back(self, number: int) -> Self:
        return self._amend(number)

    def _amend(self, number: int, *claim: Claim) -> Self:
        return self._replace(claims=(*self.claims[:number], *claim, *self.claims[number + 1 :]))

    def lift(self, place: Place) -> Self:
        """That one token comes off, with any dispute of it, and costs nobody a point."""
        return self._replace(
            tokens=tuple(token for token in self.tokens if token.place != place),
            claims=tuple(claim for claim in self.claims if claim.place != place),
            disputes=tuple(dispute for dispute in self.disputes if dispute.token.place != place),
        )

    def add(self, token: Token) -> Self:
        """Ruling 17: a token that was missed in its team's last turn, which was therefore not empty."""
        blanks = min(self.blanks, 1) if token.team is self.team else 0
        return self._replace(tokens=(*self.tokens, token), blanks=blanks)

    def dispute_on_table(self) -> Self:
        """A dispute of a token that the box knows nothing about."""
        return self._replace(disputes=(*self.disputes, Dispute(Token(self.team, None), self.turn)))

    @property
    def disputes_this_turn(self) -> int:
        flagged = sum(claim.disputed for claim in self.claims)
        return flagged + sum(dispute.turn == self.turn for dispute in self.disputes)

    @property
    def turn_is_silent(self) -> bool:
        return not self.claims and not self.disputes_this_turn

    def end_turn(self, empty: bool) -> Self:
        disputed = (Token(self.team, claim.place) for claim in self.claims if claim.disputed)
        return self._replace(
            team=self.team.other,
            turn=self.turn + 1,
            blanks=self.blanks + 1 if empty else 0,
            tokens=(*self.tokens, *(Token(self.team, claim.place) for claim in self.claims)),
            claims=(),
            disputes=(*self.disputes, *(Dispute(token, self.turn) for token in disputed)),
        )

    @property
    def to_judge(self) -> tuple[Dispute, ...]:
        return self.disputes[self.judged :]

    def settle(self, token_stays: bool) -> Self:
        tokens, token = list(self.tokens), self.to_judge[0].token
        if not token_stays and token in tokens:
            tokens.remove(token)
        return self._replace(tokens=tuple(tokens), judged=self.judged + 1)

    def stars(self, team: Team, rows: tuple[Row, ...]) -> int:
        """Ruling 3."""
        held = (place for place, holder in self.board.items() if holder is team)
        return sum(self.rules.stars[rows[row].positions[column]] for row, column in held)


class Standings(NamedTuple):
    round: Round
    starter: Team = Team.A
    points: tuple[tuple[int, int], ...] = ((0, 0),)  # each team's, in each round so far

    @property
    def number(self) -> int:
        """Which round this is, from 1."""
        return len(self.points)

    def total(self, team: Team) -> int:
        return sum(points[team] for points in self.points)

    def award(self, team: Team, points: int) -> Self:
        """Ruling 7: a total can go below zero."""
        a, b = self.points[-1]
        now = (a + points, b) if team is Team.A else (a, b + points)
        return self._replace(points=(*self.points[:-1], now))

    def judge(self, valid: bool) -> Self:
        """Whichever team was wrong loses a point, and an invalid answer's token comes off."""
        answered = self.round.to_judge[0].token.team
        wrong = answered.other if valid else answered
        return self.award(wrong, -1)._replace(round=self.round.settle(token_stays=valid))

    def drop_dispute(self) -> Self:
        """Ruling 11: a dispute pressed by mistake costs nobody."""
        return self._replace(round=self.round.settle(token_stays=True))

    @property
    def leader(self) -> Team | None:
        return None if self.total(Team.A) == self.total(Team.B) else max(Team, key=self.total)

    def next_round(self) -> Self:
        """The lower total starts; if level, the team that went second."""
        starter = (self.starter if self.leader is None else self.leader).other
        fresh = Round(self.round.rules, starter)
        return self._replace(round=fresh, starter=starter, points=(*self.points, (0, 0)))
