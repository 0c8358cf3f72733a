"""A game under way: its clock, and every step that Undo can take back."""

from bisect import bisect
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from sandless.backend import SECOND, Button, Control
from sandless.gamekit.options import Choices
from sandless.gamekit.phases import Buzzer, Running, Timed
from sandless.gamekit.play import TIME_IS_UP, Label, Labels, Move, Play, Result
from sandless.gamekit.sounds import Sound

QUIET_AFTER_BUZZER = SECOND
LONGEST_RUN = 10 * SECOND  # one control that never rests is a loose contact, and not a hand
OVER: Labels = {Button.DISPUTE: Label("Menu", on_pages=False), Button.CORRECT: Label("Play again")}


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """The game just before a press changed it. A chain, so a late press costs no more than the first."""

    play: Play
    clock: int
    action: str
    before: "Step | None"
    number: int  # from 1


class Ending(NamedTuple):
    """A game that has reached `over`."""

    id: str
    game: str
    choices: Choices
    result: Result


class Run(NamedTuple):
    """Touches of one control during `buzzer`, with no other between them."""

    control: Control | None
    began: int


class Match(NamedTuple):
    game: str
    id: str  # tells this game from every other, and is its key in the history
    play: Play
    clock: int = 0  # runs only on timed screens
    past: Step | None = None
    reached: Mapping[str, int] = {}  # how deep each pile had been dealt before Undo wound it back
    run: Run | None = None
    unseen: Mapping[str, frozenset[str]] = {}  # by own deck, as it began. Casefolded
    renewed: frozenset[str] = frozenset()  # cards that a guest has added since it dealt them. Casefolded
    page: int = 0  # of the afterword, from 1. Before the first and after the last comes the result

    @property
    def time_left(self) -> int | None:
        """How long until this screen ends by itself."""
        return self.play.phase.ends - self.clock if isinstance(self.play.phase, Timed) else None

    @property
    def turn_left(self) -> int | None:
        return self.time_left if isinstance(self.play.phase, Running) else None

    @property
    def turn_left_shown(self) -> int | None:
        """The same, unless it is a secret."""
        return None if self.play.hides_clock else self.turn_left

    @property
    def is_worth_keeping(self) -> bool:
        """Whether it is unfinished, and a turn has begun that Undo has not taken back."""
        return not self.play.is_over and (self.clock > 0 or self.time_left is not None)

    @property
    def ending(self) -> Ending | None:
        result = self.play.result
        return result and Ending(self.id, self.game, self.play.contest, result)

    @property
    def labels(self) -> Labels:
        if not self.play.is_over:
            return self.play.labels(self.clock)
        if not (afterword := self.play.afterword):
            return OVER
        return {**OVER, Button.PASS: Label("Next" if self.page else afterword.label, on_pages=False)}

    @property
    def why_idle(self) -> str:
        """Why a press that the game has no use for did nothing."""
        return TIME_IS_UP if isinstance(self.play.phase, Buzzer) else "That does nothing on this screen."

    @property
    def has_run_out(self) -> bool:
        """Whether a turn has ended by the clock, and no step has been taken since."""
        return self.time_left is None and self.past is not None and self.clock > self.past.clock

    @property
    def dealt(self) -> dict[str, int]:
        """How many cards of each pile the players have seen. Undo does not make them forget."""
        counts = dict(self.reached)
        for pile, count in self.play.dealt.items():
            counts[pile] = max(count, counts.get(pile, 0))
        return counts

    @property
    def cards_seen(self) -> dict[str, int]:
        """Those same cards, casefolded, each with how stale it was when it last came."""
        seen: dict[str, int] = {}
        for name, count in self.dealt.items():
            for card, staleness in self.play.piles[name].dealt(count):
                key = card.casefold()
                if key not in self.renewed:
                    seen[key] = max(staleness, seen.get(key, 0))
        return seen

    def renew(self, words: Collection[str]) -> Self:
        """These words are new to the party, so it has not played them, even if this game had the same."""
        dealt = self.cards_seen.keys() & words
        return self._replace(renewed=self.renewed | dealt) if dealt else self

    def ticks_within(self, duration: int) -> list[int]:
        """How long from now each tick in that time comes."""
        if not isinstance(turn := self.play.phase, Running):
            return []
        ticks, now = self.play.ticks(turn), self.clock - turn.began
        until = min(now + duration, turn.lasts - 1)
        return [tick - now for tick in ticks[bisect(ticks, now) : bisect(ticks, until)]]

    def expire(self) -> tuple[Self, list[Sound]]:
        """The screen's time is up."""
        if isinstance(self.play.phase, Running):
            return self._replace(play=self.play.buzz(self.clock, timed_out=True)), [Sound.TIMEOUT]
        return self._replace(run=None)._enter(self.play.follow(self.clock))

    def touch(self, control: Control | None = None) -> Self:
        """Something went down. `buzzer` waits for hands to settle, so mashing reaches no other screen."""
        phase = self.play.phase
        if not isinstance(phase, Buzzer):
            return self
        run = self.run if self.run and self.run.control == control else Run(control, self.clock)
        quiet = min(self.clock + QUIET_AFTER_BUZZER, run.began + LONGEST_RUN)
        return self._replace(play=self.play.at(replace(phase, ends=max(phase.ends, quiet))), run=run)

    def resume(self) -> Self:
        """The press that resumes is one that `buzzer` waits after."""
        return self._replace(play=self.play.resume(), page=0).touch()

    def make(self, move: Move) -> tuple[Self, list[Sound]]:
        match, sounds = self._enter(move.play)
        if move.action:
            number = self.past.number + 1 if self.past else 1
            past, limit = Step(self.play, self.clock, move.action, self.past, number), self.play.undo_limit
            match = match._replace(past=_newest(past, limit) if limit and number % limit == 0 else past)
        return match, [*filter(None, (move.sound, move.fanfare)), *sounds]

    def undo(self) -> Self:
        if (step := self.past) is None:
            return self
        cast = self.play.cast._replace(players={**step.play.cast.players, **self.play.cast.players})
        play = step.play.with_cast(cast)  # a name that has been put right stays so
        play = play.rewound_from(self.play, step.clock)
        return self._replace(play=play, clock=step.clock, past=step.before, reached=self.dealt, run=None)

    def _enter(self, play: Play) -> tuple[Self, list[Sound]]:
        sound = None
        if play.phase is not self.play.phase:
            if isinstance(play.phase, Running):
                sound = Sound.START
            elif play.result:
                sound = play.result.sound
        return self._replace(play=play), [sound] if sound else []


def _newest(step: Step, count: int) -> Step:
    """The chain cut down to so many steps."""
    return replace(step, before=_newest(step.before, count - 1) if step.before and count > 1 else None)
