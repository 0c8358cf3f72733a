"""What each press does.

A turn goes `ready`, `turn`, `buzzer`, a `verdict` for each disputed card, and `tally`. That leads to the
next `ready`, or after a round's last turn to `round`, or after round 3 to `over`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from sandless.backend import SECOND, Button, Control
from sandless.gamekit.options import Choices
from sandless.gamekit.passes import NO_PASS, UNLIMITED
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Tally, Verdict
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

from . import crowd, dealing, pace, players
from .dealing import ANY, ENDINGS, FOR_PHONES, Hand, Places, pile_name
from .players import Allowance, Credit
from .rules import MATCHED, ROUNDS, TURNS, Outcome, Progress, Rules, Turn

NEW_TURN = Turn()
TOO_LATE = SECOND // 2  # a press that obeyed a prompt this near the end of `buzzer` would land on `tally`
FOUL_CALL = SECOND  # ruling 10: a red this soon after a green is about that card


class Setup(NamedTuple):
    """What stays the same all game."""

    level: str
    cards: str
    seconds: float
    buzzer_seconds: float
    rules: Rules
    categories: Mapping[str, str]  # by colour
    handicaps: Mapping[str, Allowance]  # by name, in lower case
    piles: Mapping[str, Pile]  # none with printed cards
    hints: Mapping[str, str] = {}  # by word, casefolded
    first: tuple[str, ...] = ()  # in a crowd, the keys from where the last game stopped


class LastTurn(NamedTuple):
    """It can be put right until the next begins."""

    turn: Turn
    words: tuple[str | None, ...]
    closed: Progress | None  # if it ended a round, how things stood before that was judged


class Guess(NamedTuple):
    """A green that counted."""

    card: int
    clock: int


@dataclass(frozen=True)
class Articulate(Play):
    setup: Setup
    progress: Progress
    order: tuple[str, ...]  # the keys of those who play now
    turn: Turn = NEW_TURN
    describing: str | None = None  # who began the turn that is under way
    used: Mapping[str, int] = field(default_factory=dict)  # the cards of each pile that earlier turns took
    credits: tuple[Credit, ...] = ()
    last: LastTurn | None = None
    guess: Guess | None = None  # this turn's latest
    # Undo cannot make anyone forget, so these count each pile's cards that it has wound back over.
    shown: Mapping[str, int] = field(default_factory=dict)  # to a describer
    read: Mapping[str, int] = field(default_factory=dict)  # by the guessers too
    cuts: Mapping[int, Places] = field(default_factory=dict)  # where this turn's cards go on past those read
    on_oled: Mapping[int, bool] = field(default_factory=dict)  # from each of these cards of this turn on
    calls: tuple[str, ...] = ()  # whose each turn was, whether they took it or were skipped

    def press(self, control: Control, clock: int) -> Move | Leave | None:
        match self.phase, control:
            case Ready(), Button.CORRECT:
                return Move(self._start_turn(clock), "turn started", moves_on=True)

            case Running(), Button.CORRECT:
                guessed = replace(self, turn=self.turn.guess(), guess=Guess(self.turn.card, clock))
                fanfare = Sound.TARGET if self.need == 1 else None
                return Move(guessed, "Correct", Sound.CORRECT, fanfare=fanfare)
            case Running(), Button.PASS if self.may_pass:
                return Move(replace(self, turn=self.turn.skip()), "Pass", Sound.PASS)
            case Running(), Button.PASS:
                return self.refuse(NO_PASS)
            case Running() | Buzzer(), Button.DISPUTE:
                return self.dispute(self._card_for_red(clock), clock)

            case Verdict(), Button.CORRECT | Button.DISPUTE:
                valid, card = control is Button.CORRECT, self.turn.to_judge[0]
                judged = replace(self, turn=self.turn.judge(valid)).follow(clock)
                told = f"judged {self.words[card] or f'card {card + 1}'} {'valid' if valid else 'invalid'}"
                return Move(judged, "verdict", moves_on=True, told=told)

            case Tally(count), Button.CORRECT:
                accepted = self._accept(count)
                return Move(accepted, f"tally of {count}", accepted._round_sound, moves_on=True)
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

    def aim(self, clock: int) -> int | None:
        return self._card_for_red(clock) if isinstance(self.phase, Running | Buzzer) else None

    def _card_for_red(self, clock: int) -> int:
        """Ruling 10."""
        return self.guess.card if self.guess and clock < self.guess.clock + FOUL_CALL else self.turn.card

    def dispute(self, aim: int, clock: int) -> Move | None:
        if not isinstance(self.phase, Running | Buzzer):
            return None
        if aim in self.turn.disputed:
            return self.refuse("That card is disputed already.")
        is_in_play = aim == self.turn.card and isinstance(self.phase, Running)
        turn = self.turn.dispute() if is_in_play else self.turn.set_aside(aim)
        return Move(replace(self, turn=turn), "Dispute", Sound.DISPUTE)

    def rewound_from(self, later: Self, clock: int) -> Self:
        """Ruling 12. While its clock runs, a turn's cards have been read only by its describer."""
        is_mid_turn = isinstance(self.phase, Running) and isinstance(later.phase, Running)
        shown = dealing.deepest(later.shown, later.dealt)
        return replace(self, shown=shown, read=later.read if is_mid_turn else shown)

    def resume(self) -> Self:
        """Ruling 12: a card in play that the guessers have read gives way to a new one."""
        if not (isinstance(self.phase, Running) and (pile := self.pile)):
            return self
        hand = self._hand(pile)
        is_read = hand.places[hand.source] <= dealing.places_in(self.read, pile)[hand.source]
        return self._replace_card(pile) if is_read else self

    def shown_on(self, is_oled: bool) -> Self:
        """Ruling 13: a card in play that the OLED cannot draw gives way, and has been seen."""
        if not (isinstance(self.phase, Ready | Running) and (pile := self.pile)):
            return self
        if pile + ENDINGS[FOR_PHONES] not in self.piles:
            return self
        if isinstance(self.phase, Ready):
            return replace(self, on_oled={0: is_oled})
        moved = replace(self, on_oled={**self.on_oled, self.turn.card + 1: is_oled})
        if is_oled and self._hand(pile).source == FOR_PHONES:
            return moved._replace_card(pile)
        return moved

    def _replace_card(self, pile: str) -> Self:
        """The new one lies past the old and all that were read, and suits the screen that has the turn."""
        card, on_oled = self.turn.card, self.on_oled
        if on_oled:
            on_oled = {**on_oled, card: on_oled[max(on_oled)]}
        places = dealing.places_in(dealing.deepest(self.read, self.dealt), pile)
        return replace(self, cuts={**self.cuts, card: places}, on_oled=on_oled)

    def _start_turn(self, clock: int) -> Self:
        return replace(
            self,
            phase=Running.begin(clock, self.allowance.seconds),
            progress=self.progress.begin_turn(),
            describing=self.describer,
            used=dealing.deepest(self.used, self.shown),
            last=None,
        )

    def _accept(self, count: int) -> Self:
        moved = self.progress.move(count)
        last = LastTurn(self.turn, self.words, moved if moved.round_is_played else None)
        credits = (*self.credits, Credit(self.describer, count))
        ended = replace(self, turn=NEW_TURN, describing=None, used=self.dealt, credits=credits, last=last)
        calls = (*self.calls, self.describer)
        return replace(ended, guess=None, cuts={}, on_oled={}, calls=calls).between_turns(moved)

    @property
    def _round_sound(self) -> Sound | None:
        if not isinstance(self.phase, RoundEnd):
            return None
        return Sound.ROUND_WON if self.progress.scores[-1].passed else Sound.ROUND_LOST

    def between_turns(self, progress: Progress) -> Self:
        if not progress.round_is_played:
            return replace(self, phase=Ready(), progress=progress)
        phase = Over() if progress.round == ROUNDS else RoundEnd()
        return replace(self, phase=phase, progress=self._settle_last_target(progress.close_round()))

    def _settle_last_target(self, progress: Progress) -> Progress:
        """Ruling 15: round 1 shows only eight of a crowd, and they may be the youngest."""
        if progress.pace is None or not (
            self.is_crowd and progress.round == 2 and progress.scores[-1].passed
        ):
            return progress
        played = (credit.player for credit in self.credits[-progress.terms.turns :])
        coming = crowd.next_turns(self._line, self.calls, self._described, TURNS[-1])
        return progress._replace(extra=pace.extra_words([*played, *coming], self.credits, progress.pace))

    def labels(self, clock: int) -> Labels:
        match self.phase:
            case Running():
                passing = Label("Pass") if self.may_pass else Label("No pass", NO_PASS)
                return {
                    Button.DISPUTE: Label("Dispute"),
                    Button.PASS: passing,
                    Button.CORRECT: Label("Correct"),
                }
            case Buzzer():  # the buttons keep their places, so that a late Correct cannot land on Dispute
                return {
                    Button.DISPUTE: Label(
                        "Dispute the last card", None if self.invites_late_shout(clock) else TIME_IS_UP
                    ),
                    Button.PASS: Label("Pass", TIME_IS_UP),
                    Button.CORRECT: Label("Correct", TIME_IS_UP),
                }
            case Verdict():
                return {Button.DISPUTE: Label("Invalid"), Button.CORRECT: Label("Valid")}
            case Tally():
                return TALLY
        return {Button.CORRECT: Label("Go on")} if isinstance(self.phase, RoundEnd) else START

    # How things stand

    @property
    def describer(self) -> str:
        return self.describing or self.order[self.place - 1]

    @property
    def is_crowd(self) -> bool:
        return len(self.order) > TURNS[-1]

    @cached_property
    def place(self) -> int:
        """The describer's in the order, from 1, or a neighbour's if they have left in mid-turn."""
        if not self.is_crowd:
            return self.progress.describer
        if self.describing and self.describing in self.order:
            return self.order.index(self.describing) + 1
        return self.order.index(crowd.next_up(self._line, self.calls, self._described)) + 1

    @property
    def _line(self) -> tuple[str, ...]:
        """Those who play now, in the order in which a crowd is first called."""
        return tuple(key for key in dict.fromkeys((*self.setup.first, *self.order)) if key in self.order)

    @cached_property
    def unreached(self) -> list[str]:
        """Between turns, the names of those who will have had none unless a round is played again."""
        if not (self.is_crowd and isinstance(self.phase, Ready | Over)):
            return []
        progress = self.progress
        left = (ROUNDS - progress.round) * TURNS[-1] + progress.terms.turns - progress.turns_played
        reached = {*self._described, *crowd.next_turns(self._line, self.calls, self._described, left)}
        return [self.cast.name(key) for key in self._line if key not in reached]

    @property
    def _described(self) -> set[str]:
        return {credit.player for credit in self.credits}

    @property
    def deals_cards(self) -> bool:
        return self.pile is not None

    @property
    def describer_name(self) -> str:
        return self.cast.name(self.describer)

    @property
    def in_play(self) -> tuple[str, ...]:
        return self.order

    @property
    def names(self) -> list[str]:
        return list(map(self.cast.name, self.order))

    @property
    def has_names(self) -> bool:
        return any(self.cast.players[key].is_named for key in self.order)

    @property
    def allowance(self) -> Allowance:
        return self.allowance_of(self.describer)

    def allowance_of(self, key: str) -> Allowance:
        """A player who is renamed keeps the handicap of their first name, which is their key."""
        usual, own = Allowance(self.setup.seconds, self.setup.rules.passes_per_turn), self.setup.handicaps
        return own.get(self.cast.name(key).lower()) or own.get(key.lower(), usual)

    @property
    def may_pass(self) -> bool:
        return self.turn.passes_left(self.allowance.passes) != 0

    @property
    def is_matched(self) -> bool:
        return self.setup.level == MATCHED

    @property
    def has_set_pace(self) -> bool:
        """Whether the round that has just ended is the one that set the targets."""
        return self.progress.round == 1 and self.progress.pace is not None

    @property
    def need(self) -> int:
        """How many more words the round needs, after those of this turn so far."""
        return max(0, self.progress.target - self.progress.space - self.turn.words)

    def invites_late_shout(self, clock: int) -> bool:
        in_time = isinstance(self.phase, Buzzer) and self.phase.ends - clock > TOO_LATE
        return in_time and self.turn.outcomes[-1] is Outcome.UNFINISHED

    @property
    def buzzer_seconds(self) -> float:
        return self.setup.buzzer_seconds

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
    def pile(self) -> str | None:
        """What this turn is dealt from. None is printed cards."""
        names = (pile_name(each, self.allowance.own_deck) for each in (ANY, self.category or self.colour))
        return next((name for name in names for ending in ENDINGS if name + ending in self.piles), None)

    @property
    def needs_phone(self) -> bool:
        pile = self.pile if isinstance(self.phase, Ready | Running) else None
        return pile is not None and all(pile + ending not in self.piles for ending in ENDINGS[:FOR_PHONES])

    @property
    def words(self) -> tuple[str | None, ...]:
        """What is on each card of this turn so far."""
        if (pile := self.pile) is None:
            return (None,) * len(self.turn.outcomes)
        return self._hand(pile).words

    def _hand(self, pile: str) -> Hand:
        return dealing.hand(self.piles, self.used, pile, len(self.turn.outcomes), self.cuts, self.on_oled)

    @property
    def dealt(self) -> Mapping[str, int]:
        if self.describing is None or (pile := self.pile) is None:
            return self.used
        places = zip(ENDINGS, self._hand(pile).places, strict=True)
        return {**self.used, **{pile + ending: place for ending, place in places if place}}

    @property
    def recap(self) -> list[Json] | None:
        """The cards of the turn just played."""
        if self.last:
            turn, words, _ = self.last
        elif isinstance(self.phase, Buzzer | Verdict | Tally):
            turn, words = self.turn, self.words
        else:
            return None
        return [
            {"word": word, "outcome": each.value} | ({"hint": hint} if (hint := self.hint(word)) else {})
            for word, each in zip(words, turn.outcomes, strict=True)
        ]

    def hint(self, word: str | None) -> str | None:
        return self.setup.hints.get(word.casefold()) if word else None

    @property
    def choices(self) -> Choices:
        passes = self.setup.rules.passes_per_turn
        return {
            "players": self.progress.players,
            "level": self.setup.level,
            "cards": self.setup.cards,
            "seconds": self.setup.seconds,
            "passes": UNLIMITED if passes is None else passes,
        }

    @property
    def result(self) -> Result | None:
        if not self.is_over:
            return None
        won = self.progress.scores[-1].passed
        seconds = {key: self.allowance_of(key).seconds for key in self.cast.players}
        handicaps = {key: own for key, own in seconds.items() if own != self.setup.seconds}
        return Result(
            outcome="won" if won else "lost",
            score=self.progress.space,
            rounds=tuple(score._asdict() for score in self.progress.scores),
            sound=Sound.WIN if won else Sound.LOSE,
            players=players.records(self.cast, self._line, self.credits, won, handicaps),
            sides=("won", "lost"),
        )

    # Who sees what

    def report(self) -> Json:
        word = self.words[-1] if isinstance(self.phase, Running) else None
        return {
            "round": self.progress.round,
            "players": self.names,
            "describer": self.place,
            "space": self.progress.space,
            "colour": self.colour,
            "target": None if self.progress.is_setting_pace else self.progress.target,
            "words": self.turn.guessed,
            "word": word,
            **({"hint": self.hint(word)} if self.setup.hints else {}),
            "recap": self.recap,
        }

    def view(self, audience: Audience, clock: int) -> Json:
        """The card in play and its hint are secret until the tally, unless the card is to be judged."""
        shown, progress = self.report(), self.progress
        is_unjudged = isinstance(self.phase, Verdict) and self.turn.outcomes[-1] is Outcome.UNFINISHED
        if (isinstance(self.phase, Buzzer) or is_unjudged) and audience is not Audience.CARD_HOLDER:
            shown["recap"][-1] = {"word": None, "outcome": shown["recap"][-1]["outcome"]}
        following = progress.next_round() if isinstance(self.phase, RoundEnd) else progress
        return shown | {
            "word": shown["word"] if audience is Audience.CARD_HOLDER else None,
            "hint": shown.get("hint") if audience is Audience.CARD_HOLDER else None,
            "card": self.turn.card,
            "name": self.describer_name,
            "has_names": self.has_names,
            "seconds": self.allowance.seconds,
            "category": self.category,
            "board": [(colour, self.setup.categories.get(colour)) for colour in self.setup.rules.colours],
            "targets": [] if progress.is_setting_pace else progress.targets,
            "is_matched": self.is_matched,
            "is_crowd": self.is_crowd,
            "unreached": self.unreached,
            "has_set_pace": self.has_set_pace,
            "turn": min(progress.turns_played + 1, progress.terms.turns),
            "turns": progress.terms.turns,
            "counted": self.turn.words,
            "need": self.need,
            "late_shout": self.invites_late_shout(clock),
            "to_judge": self.turn.to_judge,
            "verdict": [len(self.turn.disputed) - len(self.turn.to_judge) + 1, len(self.turn.disputed)],
            "passed": progress.space >= progress.target,
            "following": {"space": following.space, "target": following.target},
            "best": players.best_describers(self.cast, self.credits) if self.is_over else None,
        }

    @property
    def moment(self) -> object:
        return self.turn.card, len(self.credits)

    def disputable_moment(self, clock: int) -> object:
        card = self._card_for_red(clock) if isinstance(self.phase, Running) else self.turn.card
        return self.moment if card in self.turn.disputed else (card, len(self.credits))
