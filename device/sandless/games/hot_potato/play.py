"""What each press does.

A round goes `ready`, `turn`, `buzzer` and `verdict`, which judges the other team's guess. That leads to the
next `ready`. The point that wins leads to `over`, from `buzzer` or from `verdict`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, Self

from sandless.backend import SECOND, Button, Control
from sandless.gamekit.game import Game, Table
from sandless.gamekit.options import Choices, cards_of
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.phases import Buzzer, Over, Ready, Running, Verdict
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import START, Audience, Json, Label, Labels, Leave, Move, Play, Result
from sandless.gamekit.sounds import Sound
from sandless.gamekit.teams import TEAM_COLOURS, team_result, teams_shown

from .dealing import FOR_PHONES, WORDS, Card, make_piles
from .fuse import Fuse
from .settings import TEAMS

HANDING_OVER = 2 * SECOND  # for which the OLED says where the box goes next
NO_TIME_TO_GUESS = SECOND  # a green this soon after a green may be one press, made twice
ROUND_IS_OVER = "Too late: the round is over."


class Setup(NamedTuple):
    """What stays the same all game."""

    points: int
    cards: str
    fuse: Fuse
    piles: Mapping[str, Pile]


class Catch(NamedTuple):
    """How a round ended."""

    team: int  # which held the box
    is_foul: bool
    is_guessed: bool = False  # the word, by the other team

    def points(self, team: int) -> int:
        return 0 if team == self.team else 1 + self.is_guessed


@dataclass(frozen=True)
class HotPotato(Play):
    setup: Setup
    holder: int = 0  # the team that has the box
    catches: tuple[Catch, ...] = ()
    card: Card | None = None  # in play, or else the last round's last
    handed_over: int | None = None  # when green was last pressed in this round
    is_doubled: bool = False  # whether that green may have been a slip, which one more puts right
    on_oled: bool = True
    # Undo cannot make anyone forget, so it winds none of these back.
    draws: int = 0  # secret times
    shown: Mapping[str, int] = field(default_factory=dict)  # the cards of each pile that a holder has seen
    read: Mapping[str, int] = field(default_factory=dict)  # the same, when the room was last shown one

    hides_clock = hands_card_round = True

    def press(self, control: Control, clock: int) -> Move | Leave | None:
        match self.phase, control:
            case Ready(), Button.CORRECT:
                lit = replace(self, handed_over=None, is_doubled=False)._light(began=clock, clock=clock)
                return Move(lit._deal(), "round started", moves_on=True)

            case Running() as turn, Button.CORRECT:  # it moves on, or a double press would hand the box back
                last_green = turn.began if self.handed_over is None else self.handed_over
                is_doubled = clock < last_green + NO_TIME_TO_GUESS and not self.is_doubled
                handed = replace(self, holder=self.rival, handed_over=clock, is_doubled=is_doubled)
                return Move(handed._deal(), "Got it", Sound.CORRECT, moves_on=True)
            case Running(), Button.PASS:
                return Move(self._deal(), "Skip", Sound.PASS)
            case Running(), Button.DISPUTE:
                told = f"called a foul on {self.cast.teams[self.holder]}"
                caught = self.buzz(clock, timed_out=False)
                return Move(caught, "Foul", Sound.DISPUTE, fanfare=Sound.TIMEOUT, told=told)

            case Verdict(), Button.CORRECT | Button.DISPUTE:
                is_right = control is Button.CORRECT
                catches = (*self.catches[:-1], self.catches[-1]._replace(is_guessed=is_right))
                told = f"judged the guess {'right' if is_right else 'wrong'}"
                judged = replace(self, catches=catches)._end_round()
                return Move(judged, "verdict", Sound.CORRECT if is_right else None, moves_on=True, told=told)

            case Over(), Button.CORRECT:
                return Leave.TO_PLAY_AGAIN
            case Over(), Button.DISPUTE:
                return Leave.TO_MENU
        return None

    def buzz(self, clock: int, timed_out: bool) -> Self:
        caught = Catch(self.holder, is_foul=not timed_out)
        return replace(super().buzz(clock, timed_out), catches=(*self.catches, caught))

    def follow(self, clock: int) -> Self:
        return self._end_round() if self.is_won else self.at(Verdict())

    def ticks(self, turn: Running) -> Sequence[int]:
        return self.setup.fuse.ticks

    def rewound_from(self, later: Self, clock: int) -> Self:
        """A round keeps its secret time only if that is still the one that is burning."""
        play = replace(self, draws=later.draws, shown=later.shown, read=later.read)
        if isinstance(self.phase, Running) and self.phase != later.phase:
            return play._light(self.phase.began, clock)
        return play

    def resume(self) -> Self:
        """A word in play that the room may have read gives way to a new one."""
        is_read = isinstance(self.phase, Running) and self.card and self.card.is_among(self.read)
        return self._deal() if is_read else self

    def shown_on(self, is_oled: bool) -> Self:
        """So does one that the OLED cannot draw."""
        if not isinstance(self.phase, Ready | Running):
            return self
        moved = replace(self, on_oled=is_oled)
        is_hidden = is_oled and self.card and self.card.pile == FOR_PHONES
        return moved._deal() if is_hidden and isinstance(self.phase, Running) else moved

    def _light(self, began: int, clock: int) -> Self:
        lasts = self.setup.fuse.length(self.draws, burnt=clock - began)
        return replace(self, phase=Running(began + lasts, lasts), draws=self.draws + 1)

    def _deal(self) -> Self:
        card = Card.next(self.piles, self.shown, self.on_oled)
        return replace(self, card=card, shown={**self.shown, card.pile: card.place + 1})

    def _end_round(self) -> Self:
        """The team that was caught keeps the box, and so starts the next."""
        return replace(self, phase=Over() if self.is_won else Ready(), read=self.shown)

    def labels(self, clock: int) -> Labels:
        if isinstance(self.phase, Verdict):
            return {Button.DISPUTE: Label("Wrong"), Button.CORRECT: Label("Right")}
        if isinstance(self.phase, Running | Buzzer):  # `buzzer` keeps the buttons in their places
            late = ROUND_IS_OVER if isinstance(self.phase, Buzzer) else None
            texts = {Button.DISPUTE: "Foul", Button.PASS: "Skip", Button.CORRECT: "Got it"}
            return {button: Label(text, late) for button, text in texts.items()}
        return START

    def may_press(self, team: int, control: Control) -> bool:
        return not isinstance(self.phase, Running) or control is Button.DISPUTE or team == self.holder

    def takes_from_rival(self, team: int, control: Control) -> bool:
        """A team may own up to a foul or a wrong guess, and grant the other's right one."""
        match self.phase, control:
            case (Running(), Button.DISPUTE) | (Verdict(), Button.CORRECT):
                return team != self.holder
            case Verdict(), Button.DISPUTE:
                return team == self.holder
        return False

    # How things stand

    @property
    def rival(self) -> int:
        return 1 - self.holder

    @property
    def scores(self) -> list[int]:
        return [sum(catch.points(team) for catch in self.catches) for team in TEAMS]

    @property
    def is_won(self) -> bool:
        """Only the rival of the team that holds the box can just have won."""
        return self.scores[self.rival] >= self.setup.points

    @property
    def round(self) -> int:
        return len(self.catches) + isinstance(self.phase, Ready | Running)

    @property
    def word(self) -> str | None:
        return self.card and self.piles[self.card.pile].card(self.card.place)

    def is_handing_over(self, clock: int) -> bool:
        return self.handed_over is not None and clock < self.handed_over + HANDING_OVER

    @property
    def reader(self) -> str | None:
        return None if self.is_over else self.cast.teams[self.holder]

    @property
    def piles(self) -> Mapping[str, Pile]:
        return self.setup.piles

    @property
    def dealt(self) -> Mapping[str, int]:
        return self.shown

    @property
    def needs_phone(self) -> bool:
        return WORDS not in self.piles

    @property
    def colour(self) -> str:
        return TEAM_COLOURS[self.rival if self.is_over else self.holder]

    @property
    def choices(self) -> Choices:
        return {"points": self.setup.points, "cards": self.setup.cards}

    @property
    def result(self) -> Result | None:
        if not self.is_over:
            return None
        return team_result(self.cast, [[catch.points(team) for team in TEAMS] for catch in self.catches])

    @property
    def moment(self) -> object:
        return self.card

    # Who sees what

    def report(self) -> Json:
        return {
            "round": self.round,
            "team": TEAM_KEYS[self.holder],
            "scores": dict(zip(TEAM_KEYS, self.scores, strict=False)),
            "word": self.word if self.is_in_round else None,
        }

    def view(self, audience: Audience, clock: int) -> Json:
        """The room is shown a round's last word once the guess has been judged, and no other."""
        last = self.catches[-1] if self.catches and not isinstance(self.phase, Running) else None
        return self.report() | {
            "word": self.word if self.is_in_round and audience is Audience.CARD_HOLDER else None,
            "last_word": None if self.is_in_round else self.word,
            "last": last and last._asdict(),
            "is_doubled": self.is_doubled,
            "rival": TEAM_KEYS[self.rival],
            "teams": teams_shown(self.cast),
            "points": self.setup.points,
        }


def begin(game: Game, table: Table, chance: Random) -> HotPotato:
    piles = make_piles(game, table, chance)
    shortest, longest = game.values.get("secret_seconds")
    fuse = Fuse(shortest, longest, chance.getrandbits(32))
    setup = Setup(int(table.choices["points"]), cards_of(table.choices), fuse, piles)
    return HotPotato(Ready(), setup, cast=table.cast)
