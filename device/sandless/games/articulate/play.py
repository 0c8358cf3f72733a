"""What each press does.

A turn goes `ready`, `turn`, `buzzer`, a `verdict` for each disputed card, and `tally`. That leads to the
next `ready`, or after a round's last turn to `round`, or after round 3 to `over`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from sandless.backend import Button, Control
from sandless.gamekit.options import (
    Choices,
    Option,
    Value,
)
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Tally, Verdict
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import Leave, Move, Play, Result
from sandless.gamekit.sounds import Sound

from .rules import PLAYERS, ROUNDS, Progress, Rules, Turn

UNLIMITED = "unlimited"
ANY = "any colour"  # the one pile of a deck that has no categories


class Setup(NamedTuple):
    """What stays the same all game."""

    level: str
    cards: str
    seconds: float
    rules: Rules
    categories: Mapping[str, str]  # by colour
    names: tuple[str, ...]
    piles: Mapping[str, Pile]  # none with printed cards


@dataclass(frozen=True)
class Articulate(Play):
    setup: Setup
    progress: Progress
    turn: Turn
    used: Mapping[str, int]  # the cards of each pile that earlier turns took

    def press(self, control: Control, clock: int) -> Move | Leave | None:
        match self.phase, control:
            case Ready(), Button.CORRECT:
                return Move(self.at(Running.begin(clock, self.setup.seconds)), "turn started", moves_on=True)

            case Running(), Button.CORRECT:
                return Move(replace(self, turn=self.turn.guess()), "Correct", Sound.CORRECT)
            case Running(), Button.PASS if self.turn.passes_left(self.progress.rules) == 0:
                return self.refuse()
            case Running(), Button.PASS:
                return Move(replace(self, turn=self.turn.skip()), "Pass", Sound.PASS)
            case Running(), Button.DISPUTE:
                return Move(replace(self, turn=self.turn.dispute()), "Dispute", Sound.DISPUTE)

            case Buzzer(), Button.DISPUTE if self.turn.card in self.turn.disputed:
                return self.refuse()
            case Buzzer(), Button.DISPUTE:
                return Move(replace(self, turn=self.turn.dispute_last()), "Dispute", Sound.DISPUTE)

            case Verdict(), Button.CORRECT | Button.DISPUTE:
                judged = replace(self, turn=self.turn.judge(valid=control is Button.CORRECT))
                return Move(judged.follow(clock), "verdict", moves_on=True)

            case Tally(count), Button.CORRECT:
                moved = replace(self, progress=self.progress.move(count), turn=Turn(), used=self.dealt)
                return Move(moved._between_turns(), f"tally of {count}", moves_on=True)
            case Tally() as tally, Button.PASS | Button.DISPUTE:
                return Move(self.at(tally.mend(1 if control is Button.PASS else -1)))

            case RoundEnd(), Button.CORRECT:
                begun = replace(self, phase=Ready(), progress=self.progress.next_round())
                return Move(begun, "new round", moves_on=True)

            case Over(), Button.CORRECT:
                return Leave.TO_PLAY_AGAIN
            case Over(), Button.DISPUTE:
                return Leave.TO_MENU
        return None

    def follow(self, clock: int) -> Self:
        return self.at(Verdict() if self.turn.to_judge else Tally(self.turn.words))

    def _between_turns(self) -> Self:
        if not self.progress.round_is_played:
            return self.at(Ready())
        phase = Over() if self.progress.round == ROUNDS else RoundEnd()
        return replace(self, phase=phase, progress=self.progress.close_round())

    @property
    def adjustable(self) -> Option | None:
        return None if self.result else Option("players", tuple(PLAYERS), self.progress.players)

    def adjust(self, value: Value) -> Self:
        """Someone joins or leaves. The turns played still count, and may now complete the round."""
        resized = replace(self, progress=replace(self.progress, players=int(value)))
        return resized._between_turns() if isinstance(self.phase, Ready) else resized

    @property
    def colour(self) -> str:
        return self.progress.colour

    @property
    def category(self) -> str | None:
        return self.setup.categories.get(self.colour)

    @property
    def piles(self) -> Mapping[str, Pile]:
        return self.setup.piles

    @property
    def _pile(self) -> str:
        return ANY if ANY in self.piles else self.category or self.colour

    def word(self, card: int) -> str | None:
        """What is on that card of this turn, if the box deals."""
        return self.piles[self._pile].card(self.used.get(self._pile, 0) + card) if self.piles else None

    @property
    def dealt(self) -> Mapping[str, int]:
        if not self.piles or isinstance(self.phase, Ready | RoundEnd | Over):
            return self.used
        return {**self.used, self._pile: self.used.get(self._pile, 0) + self.turn.card + 1}

    @property
    def choices(self) -> Choices:
        passes = self.progress.rules.passes_per_turn
        return {
            "players": self.progress.players,
            "level": self.setup.level,
            "cards": self.setup.cards,
            "seconds": self.setup.seconds,
            "passes": UNLIMITED if passes is None else passes,
        }

    @property
    def result(self) -> Result | None:
        if not isinstance(self.phase, Over):
            return None
        scores = self.progress.scores
        rounds = tuple({"space": space, "target": target, "tries": tries} for space, target, tries in scores)
        outcome, sound = ("won", Sound.WIN) if scores[-1].passed else ("lost", Sound.LOSE)
        return Result(outcome, self.progress.space, rounds, sound)

    def report(self) -> dict[str, object]:
        return {
            "round": self.progress.round,
            "describer": self.progress.describer,
            "space": self.progress.space,
            "colour": self.colour,
            "target": self.progress.target,
            "words": self.turn.guessed,
            "word": self.word(self.turn.card) if isinstance(self.phase, Running) else None,
        }
