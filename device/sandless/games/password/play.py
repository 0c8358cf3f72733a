"""What each press does, on three buttons and, if there is one, a keypad.

A round goes `ready`, a `reveal` for each row that the box deals, and then `turn` and `buzzer` for each team
in turn. Claims made with the buttons go through `place` and `ready` first. The round ends with a `verdict`
for each dispute and then `round`, or `over`. With printed cards the box asks on `dry` whether it has
ended, and on `tally` for each team's stars.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from sandless.backend import MINUTE, SECOND, Button, Control, Key
from sandless.gamekit.options import Choices, after
from sandless.gamekit.phases import Buzzer, Over, Phase, Ready, RoundEnd, Running, Tally, Timed, Verdict
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import (
    START,
    TALLY,
    TIME_IS_UP,
    Audience,
    Json,
    Label,
    Labels,
    Leave,
    Move,
    Play,
    Result,
)
from sandless.gamekit.sounds import Sound
from sandless.gamekit.teams import team_result

from .answers import examples
from .dealing import Deal
from .names import marks, short_names
from .rules import ROUNDS, ROWS, Place, Round, Row, Rules, Standings, Team, Token

SUBJECTS = "password subjects"
BY_BOX, BY_CARDS = "box", "cards"  # who keeps the score
DOUBLE_TAP = SECOND  # a key pressed again this soon is a slip, not a dispute
LATE_DISPUTE = 2 * SECOND  # ruling 16: a red this early in a turn was meant for the turn before

DISPUTED = "That token is disputed already."
EARLIER = "That position is taken, and a token can be disputed only in its own turn."

# For a count of stars the keys are what a 4x4 keypad has printed on them: 123A, 456B, 789C and *0#D.
DIGITS = {Key(*divmod(digit - 1, 3)): digit for digit in range(1, 10)} | {Key(3, 1): 0}
CLEAR = Key(3, 0)
MOST_STARS = 99  # that can be typed, or reached by holding yellow


@dataclass(frozen=True)
class Reveal(Timed):
    screen = "reveal"
    row: int


@dataclass(frozen=True)
class Placing(Phase):
    screen = "place"
    cursor: Place | None  # None is "take it back"


class Dry(Phase):
    screen = "dry"


@dataclass(frozen=True)
class StarCount(Tally):
    team: Team
    is_typing: bool = False  # the count is a first digit, which the next one follows

    def take(self, control: Control) -> Self:
        """Yellow adds one, red takes one off, and keys type a number of up to two digits."""
        if isinstance(control, Button):
            return replace(self, is_typing=False).mend(1 if control is Button.PASS else -1)
        if control not in DIGITS:
            return replace(self, count=0, is_typing=False) if control == CLEAR else self
        if self.is_typing:
            return replace(self, count=10 * self.count + DIGITS[control], is_typing=False)
        return replace(self, count=DIGITS[control], is_typing=True)


class Setup(NamedTuple):
    """What stays the same all game."""

    level: str
    cards: str
    seconds: float
    zeros: int
    scoring: str
    reveal_seconds: float  # for each row
    buzzer_seconds: float
    rules: Rules
    colours: tuple[str, ...]
    deal: Deal
    piles: Mapping[str, Pile]


def _three_labels(dispute: Label, pass_: Label, correct: Label) -> Labels:
    return {Button.DISPUTE: dispute, Button.PASS: pass_, Button.CORRECT: correct}


@dataclass(frozen=True)
class Password(Play):
    setup: Setup
    standings: Standings
    keyed: tuple[tuple[Place, int], ...] = ()  # where and when keys put this turn's tokens
    silence_is_play: bool = False  # this table has shown that it plays without pressing Correct
    swaps: tuple[tuple[int, Row], ...] = ()  # rows that have replaced those dealt, by their numbers

    pauses_after = 5 * MINUTE

    def press(self, control: Control, clock: int) -> Move | Leave | None:
        match self.phase, control:
            case Ready(), Button.CORRECT if self.rows and self.round.turn == 1:
                return Move(self._reveal(0, clock), "round started", moves_on=True)
            case Ready(), Button.CORRECT:
                return Move(self._start_turn(clock), "turn started", moves_on=True)

            case Running(), Button.CORRECT:
                return self._claim(None, clock)
            case Running(), Button.PASS:  # ruling 10
                return Move(self.buzz(clock, timed_out=False), "turn ended", Sound.PASS)
            case Running() | Buzzer(), Button.DISPUTE:
                return self.dispute(self._turn_for_red(clock), clock)
            case Running() | Buzzer(), Key(row, column) if self.rows:
                return self._key((row, column), clock)

            case Placing(cursor), _:
                return self._place(cursor, control, clock)

            case Dry(), Button.CORRECT:
                return Move(self._close_round(), "round ended", moves_on=True)
            case Dry(), Button.PASS:
                afresh = replace(self.with_round(self.round._replace(blanks=0)), silence_is_play=True)
                return Move(afresh._start_turn(clock), "play on", moves_on=True)

            case Verdict(), Button.CORRECT | Button.DISPUTE:
                valid, names = control is Button.CORRECT, self.cast.teams
                judged = replace(self, standings=self.standings.judge(valid))._close_round()
                loser = names[self.team.other if valid else self.team]
                told = f"judged the answer {'valid' if valid else 'invalid'}, so {loser} loses a point"
                return Move(judged, "verdict", moves_on=True, told=told)
            case Verdict(), Button.PASS:
                dropped = replace(self, standings=self.standings.drop_dispute())
                return Move(dropped._close_round(), "verdict", moves_on=True, told="dropped the dispute")

            case StarCount(count, team), Button.CORRECT:
                scored = replace(self, standings=self.standings.award(team, count))
                following = scored._count_stars(Team.B) if team is Team.A else scored._show_scores()
                told = f"accepted {count}★ for {self.cast.teams[team]}"
                return Move(following, f"tally of {count}", moves_on=True, told=told)
            case StarCount() as tally, _:
                return Move(self.at(tally.take(control)))

            case RoundEnd(), Button.CORRECT:
                begun = replace(self, phase=Ready(), standings=self.standings.next_round())
                return Move(begun, "new round", moves_on=True)
            case RoundEnd(), Button.PASS if not self.keeps_score:
                swapped = self.standings._replace(starter=self.standings.starter.other)
                return Move(replace(self, standings=swapped), "other team to start")

            case Over(), Button.CORRECT:
                return Leave.TO_PLAY_AGAIN
            case Over(), Button.DISPUTE:
                return Leave.TO_MENU
        return None

    def follow(self, clock: int) -> Self:
        if isinstance(self.phase, Reveal):
            return self._reveal(self.phase.row + 1, clock)
        return self._end_turn(clock)

    def repeats(self, control: Control) -> bool:
        return control is Button.PASS and isinstance(self.phase, StarCount) and self.phase.count < MOST_STARS

    def resume(self) -> Self:
        """After a pause or an Undo, a digit begins a new number."""
        return self.at(replace(self.phase, is_typing=False)) if isinstance(self.phase, StarCount) else self

    def labels(self, clock: int) -> Labels:
        match self.phase:
            case Ready() if self.round.turn > 1:
                return {Button.CORRECT: Label(f"Start {self.short_names[self.team]}")}
            case Ready():
                return START
            case Running() | Buzzer():
                return self._turn_labels(runs=isinstance(self.phase, Running))
            case Placing(None):
                return _three_labels(
                    Label("Top row"), Label("Across", "No row is chosen."), Label("Take it back")
                )
            case Placing():
                return _three_labels(Label("Down"), Label("Across"), Label("Put here"))
            case Dry():
                return {Button.PASS: Label("Play on"), Button.CORRECT: Label("Round over")}
            case Verdict():
                return _three_labels(Label("Invalid"), Label("Mistake"), Label("Valid"))
            case Tally():
                return TALLY
            case RoundEnd():
                other = {} if self.keeps_score else {Button.PASS: Label("Other team starts")}
                return {**other, Button.CORRECT: Label("Go on")}
        return {}

    def _turn_labels(self, runs: bool) -> Labels:
        """On a page, a tap on the board takes the place of Claim."""
        disputes, claims = self.round.disputes_this_turn, len(self.to_place)
        late = None if runs else TIME_IS_UP
        claim = Label(f"Claim ({claims})" if claims else "Claim", late, on_pages=False)
        dispute = Label(f"Dispute ({disputes})" if disputes else "Dispute")
        return _three_labels(dispute, Label("End turn", late), claim if self.rows else Label("Correct", late))

    # A turn

    def _reveal(self, row: int, clock: int) -> Self:
        lasts = round(self.setup.reveal_seconds * SECOND)
        return self.at(Reveal(clock + lasts, row)) if lasts and row < ROWS else self._start_turn(clock)

    def _start_turn(self, clock: int) -> Self:
        return self.at(Running.begin(clock, self.setup.seconds))

    def _claim(self, place: Place | None, clock: int) -> Move:
        if not self.round.tokens_left:
            return self.refuse(f"{self.cast.teams[self.team]} has no token left in this round.")
        play = self.with_round(self.round.claim(place))
        if place:
            play = replace(play, keyed=(*self.keyed, (place, clock)))
        if play.round.is_full:
            play = play.buzz(clock, timed_out=False)
        return Move(play, "token" if place else "Correct", Sound.CORRECT)

    def aim(self, clock: int) -> int | None:
        return self._turn_for_red(clock) if isinstance(self.phase, Running | Buzzer) else None

    def _turn_for_red(self, clock: int) -> int:
        """Ruling 16."""
        phase, round = self.phase, self.round
        is_early = isinstance(phase, Running) and clock < phase.ends - phase.lasts + LATE_DISPUTE
        return round.turn - 1 if is_early and not round.claims and round.turn > 1 else round.turn

    def dispute(self, aim: int, clock: int) -> Move | None:
        if not isinstance(self.phase, Running | Buzzer):
            return None
        if aim != self.round.turn:
            return self.refuse("Too late: an answer can be disputed only in its own turn.")
        if not self.rows:
            return Move(self.with_round(self.round.dispute_on_table()), "Dispute", Sound.DISPUTE)
        unflagged = [number for number, claim in enumerate(self.round.claims) if not claim.disputed]
        return self._flag(unflagged[-1]) if unflagged else self.refuse("This turn has no answer to dispute.")

    def _flag(self, number: int) -> Move:
        return Move(self.with_round(self.round.flag(number)), "Dispute", Sound.DISPUTE)

    def _key(self, place: Place, clock: int) -> Move | None:
        if place not in self.round.board:
            return self._claim(place, clock) if isinstance(self.phase, Running) else None
        for number, claim in enumerate(self.round.claims):
            if claim.place == place and not claim.disputed:
                if clock < dict(self.keyed)[place] + DOUBLE_TAP:
                    return self.refuse("That token has only just been laid. To dispute it, tap it again.")
                return self._flag(number)
        return self.refuse(DISPUTED if place in self.disputed else EARLIER)

    def add_token(self, team: Team, place: Place, clock: int) -> Self:
        """Ruling 17. In its own turn it is a claim like a key's, so it can still be disputed."""
        if team is self.round.team and not isinstance(self.phase, Ready):
            play = replace(self.with_round(self.round.claim(place)), keyed=(*self.keyed, (place, clock)))
        else:
            play = self.with_round(self.round.add(Token(team, place)))
        match self.phase:
            case Placing(cursor) if cursor == place:
                return play.at(Placing(play.round.free[0]))
            case Running() if play.round.is_full:
                return play.buzz(clock, timed_out=False)
            case Ready() if play.round.is_full:
                return play._close_round()
        return play

    # After the buzzer

    @property
    def to_place(self) -> list[int]:
        """The claims that have no place yet, disputed ones first."""
        claims = self.round.claims if self.rows else ()
        unplaced = [number for number, claim in enumerate(claims) if claim.place is None]
        return sorted(unplaced, key=lambda number: not claims[number].disputed)

    def _place(self, cursor: Place | None, control: Control, clock: int) -> Move | None:
        number, free = self.to_place[0], self.round.free
        match control:
            case Button.PASS:  # along the row
                across = cursor and after(cursor, [place for place in free if place[0] == cursor[0]])
                return Move(self.at(Placing(across)))
            case Button.DISPUTE:  # down a row, then to "take it back" unless it is disputed, then to the top
                below = (place for place in free if cursor is None or place[0] > cursor[0])
                at_the_foot = free[0] if self.round.claims[number].disputed else None
                return Move(self.at(Placing(next(below, at_the_foot))))
            case Key(row, column):
                cursor = row, column
        if cursor is None:
            dropped = self.with_round(self.round.take_back(number))
            return Move(dropped._end_turn(clock), "claim dropped", moves_on=True)
        if cursor not in free:
            return None
        placed = self.with_round(self.round.put(number, cursor))
        return Move(placed._end_turn(clock), "token", moves_on=True)

    def _end_turn(self, clock: int) -> Self:
        if self.to_place:
            return self.at(Placing(self.round.free[0]))
        timed_out = isinstance(self.phase, Buzzer) and self.phase.timed_out
        empty = self.round.turn_is_silent and not (self.silence_is_play and timed_out)
        play = replace(self.with_round(self.round.end_turn(empty)), keyed=())
        if play.round.is_dry and not self.rows:
            return play.at(Dry())
        if play.round.is_dry or play.round.is_full:
            return play._close_round()
        return play.at(Ready()) if isinstance(self.phase, Placing) else play._start_turn(clock)

    # The end of a round

    def _close_round(self) -> Self:
        if not self.keeps_score:
            return self._show_scores()
        if self.round.to_judge:
            return self.at(Verdict())
        if not self.rows:
            return self._count_stars(Team.A)
        standings = self.standings
        for team in Team:
            standings = standings.award(team, self.round.stars(team, self.rows))
        return replace(self, standings=standings)._show_scores()

    def _count_stars(self, team: Team) -> Self:
        return self.at(StarCount(self.round.tokens_of(team), team))

    def _show_scores(self) -> Self:
        return self.at(Over() if self.standings.number == ROUNDS else RoundEnd())

    # How things stand

    def with_round(self, round: Round) -> Self:
        return replace(self, standings=self.standings._replace(round=round))

    @property
    def round(self) -> Round:
        return self.standings.round

    @property
    def rows(self) -> tuple[Row, ...]:
        """This round's, or none with printed cards."""
        first, dealt, swaps = (self.standings.number - 1) * ROWS, self.setup.deal.rows, dict(self.swaps)
        return tuple(swaps.get(number, row) for number, row in enumerate(dealt[first : first + ROWS], first))

    @property
    def rows_shown(self) -> int:
        if isinstance(self.phase, Reveal):
            return self.phase.row + 1
        return 0 if isinstance(self.phase, Ready) and self.round.turn == 1 else len(self.rows)

    def name_of(self, place: Place) -> str:
        """Its row and position, such as "Row 2, +"."""
        return f"Row {place[0] + 1}, {self.rows[place[0]].positions[place[1]]}"

    def examples(self, row: Row) -> list[str | None]:
        """An answer for each of its positions, where one is known."""
        known = examples(self.setup.deal.answers.get(row.subject, ()), row.letter)
        return list(map(known.get, row.positions))

    @property
    def round_has_ended(self) -> bool:
        return isinstance(self.phase, Verdict | Tally | RoundEnd | Over)

    @property
    def nobody_claimed(self) -> bool:
        """Whether a dealt round has ended for want of any claim at all."""
        return bool(self.rows) and self.round_has_ended and not (self.round.tokens or self.round.disputes)

    @property
    def cursor(self) -> Place | None:
        return self.phase.cursor if isinstance(self.phase, Placing) else None

    @property
    def being_judged(self) -> Place | None:
        return self.round.to_judge[0].token.place if isinstance(self.phase, Verdict) else None

    @property
    def disputed(self) -> set[Place]:
        """The tokens that await a verdict."""
        claims = (claim.place for claim in self.round.claims if claim.disputed)
        return set(filter(None, (*claims, *(dispute.token.place for dispute in self.round.to_judge))))

    @property
    def short_names(self) -> list[str]:
        return short_names(self.cast.teams, has_tokens=bool(self.rows))

    @property
    def keeps_score(self) -> bool:
        return self.setup.scoring == BY_BOX

    @property
    def buzzer_seconds(self) -> float:
        return self.setup.buzzer_seconds

    @property
    def team(self) -> Team:
        """Whose turn, claim, disputed word or tally it is, or who is next."""
        match self.phase:
            case Verdict():
                return self.round.to_judge[0].token.team
            case StarCount(team=team):
                return team
            case RoundEnd():
                return self.standings.next_round().starter
            case Over() if self.standings.leader is not None:
                return self.standings.leader
        return self.round.team

    @property
    def colour(self) -> str | None:
        return None if self.is_over and self.standings.leader is None else self.setup.colours[self.team]

    @property
    def piles(self) -> Mapping[str, Pile]:
        return self.setup.piles

    @property
    def dealt(self) -> Mapping[str, int]:
        deal = self.setup.deal
        shown = (*deal.rows[: self.standings.number * ROWS], *(row for _, row in self.swaps))
        return {SUBJECTS: max(deal.depths[row.subject] for row in shown)} if shown else {}

    @property
    def choices(self) -> Choices:
        return {**self.contest, "zeros": self.setup.zeros, "scoring": self.setup.scoring}

    @property
    def contest(self) -> Choices:
        """Scores from before `zeros` could be chosen still compare with those of its usual value."""
        setup = self.setup
        zeros = {"zeros": setup.zeros} if setup.level == "advanced" and setup.zeros != ROWS else {}
        return {"level": setup.level, "cards": setup.cards, "seconds": setup.seconds, **zeros}

    @property
    def result(self) -> Result | None:
        return team_result(self.cast, self.standings.points) if self.is_over and self.keeps_score else None

    # Who sees what

    def report(self) -> Json:
        board = {place: team.name for place, team in self.round.board.items()}
        rows = [
            {
                "subject": row.subject,
                "letter": row.letter,
                "positions": list(row.positions),
                "tokens": [board.get((number, column)) for column in range(len(row.positions))],
                "examples": self.examples(row),
            }
            for number, row in enumerate(self.rows)
        ]
        return {
            "round": self.standings.number,
            "team": self.team.name,
            "scores": {team.name: self.standings.total(team) for team in Team},
            "rows": rows or None,
            "cursor": self.cursor and [self.cursor[0] + 1, self.cursor[1] + 1],
        }

    def view(self, audience: Audience, clock: int) -> Json:
        """A row is secret until it is revealed, and in a pause. Its examples are, until the round ends."""
        shown, setup = self.report(), self.setup
        rows = (shown["rows"] or [])[: 0 if audience is Audience.WHILE_PAUSED else self.rows_shown]
        if not self.round_has_ended:
            rows = [row | {"examples": [None] * len(row["positions"])} for row in rows]
        return shown | {
            "rows": rows if len(rows) == ROWS else None,
            "board": rows if self.rows else None,
            "teams": {
                team.name: {
                    "name": self.cast.teams[team],
                    "colour": setup.colours[team],
                    "mark": marks(self.cast.teams)[team],
                    "tokens": self.round.tokens_in_hand(team),
                    "penalty": self._penalty(team),
                }
                for team in Team
            },
            "stars": setup.rules.stars,
            "seconds": setup.seconds,
            "has_zeros": setup.level == "advanced" and setup.zeros > 0,
            "keeps_score": self.keeps_score,
            "gains": dict(zip("AB", self.standings.points[-1], strict=True)),
            "answers": len(self.round.claims),
            "disputes": self.round.disputes_this_turn,
            "disputed": sorted(self.disputed),
            "disputable": [claim.place for claim in self.round.claims if claim.place and not claim.disputed],
            "being_judged": self.being_judged,
            "verdict": [self.round.judged + 1, len(self.round.disputes)],
            "nobody_claimed": self.nobody_claimed,
            "digits": [*DIGITS.items(), (CLEAR, "Clear")] if isinstance(self.phase, StarCount) else None,
        }

    def _penalty(self, team: Team) -> int:
        """What this round's disputes have cost, as far as that can be told apart from the stars."""
        gain = self.standings.points[-1][team]
        if isinstance(self.phase, RoundEnd | Over):
            return self.round.stars(team, self.rows) - gain if self.rows else 0
        return -gain if isinstance(self.phase, StarCount) and team is self.team else 0

    @property
    def is_in_round(self) -> bool:
        return super().is_in_round or (isinstance(self.phase, Ready) and self.round.turn > 1)

    @property
    def moment(self) -> object:
        return self.standings.number, self.round.turn, len(self.swaps), self.cursor

    def may_press(self, team: int, control: Control) -> bool:
        """In a turn, one team's phones answer and the other's dispute."""
        if not isinstance(self.phase, Running | Buzzer):
            return team == self.team or not isinstance(self.phase, Placing)
        disputes = control is Button.DISPUTE or control in self.round.board
        return disputes != (team == self.team)

    def takes_from_rival(self, team: int, control: Control) -> bool:
        """Ruling 18. A team may concede a verdict, drop its own dispute, and type its own stars."""
        is_own = team == self.team
        match self.phase:
            case Verdict():
                return (control is Button.DISPUTE) != is_own
            case StarCount(count) if control is Button.CORRECT:
                claimed = self.round.tokens_of(self.team)
                return count > claimed if is_own else count < claimed
            case StarCount():
                return not is_own and control is not Button.PASS
        return False
