"""What each press does.

A turn goes `ready`, `turn`, `buzzer`, a `verdict` for each word that was set aside, and the next team's
`ready`. When there is no word left to draw it goes straight to its verdicts. An empty bowl leads to `round`,
or after the last round to `over`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self

from sandless.backend import SECOND, Button, Control
from sandless.gamekit.options import Choices
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.passes import NO_PASS, UNLIMITED
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Verdict
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import (
    AFTERWORD_LINES,
    START,
    TIME_IS_UP,
    Afterword,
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
from sandless.gamekit.teams import TEAM_COLOURS, team_result, teams_shown

from .rules import Bowl, Turn, next_describer

PILE = "the deck"  # its top cards are the bowl's words, by their numbers
LEAST_TO_CARRY = 3 * SECOND
LAST_WORD = "This is the last word in the bowl, so it cannot be passed."


class Author(NamedTuple):
    id: int | None  # None for a phone with no name
    name: str  # as the game began


class Setup(NamedTuple):
    """What stays the same all game."""

    cards: str
    words: int  # what the bowl was to be topped up to
    seconds: float
    passes: int | None  # None is unlimited
    rounds: tuple[str, ...]  # each one's rule
    piles: Mapping[str, Pile]
    authors: tuple[tuple[Author, ...], ...]  # by word. One from the deck has none


@dataclass(frozen=True)
class Fishbowl(Play):
    setup: Setup
    bowl: Bowl
    points: tuple[tuple[int, ...], ...]  # by round so far, and by team
    described: tuple[str | None, ...]  # who did last, by team
    team: int = 0  # whose turn it is, or is about to be
    turn: Turn | None = None  # the one under way, or else this round's latest
    carried: int = 0  # the time with which that team's last describer opens the round

    def press(self, control: Control, clock: int) -> Move | Leave | None:
        match self.phase, control, self.turn:
            case Ready(), Button.CORRECT, _:
                return Move(self._start_turn(clock), "turn started", moves_on=True)

            case Running(), Button.CORRECT, Turn(word=int(word)):
                return self._move(self.score(word)._draw(clock), "Correct", Sound.CORRECT)
            case Running(), Button.PASS, _ if why := self._why_no_pass:
                return self.refuse(why)
            case Running(), Button.PASS, Turn(passes=passes) as turn:
                passed = replace(self, turn=turn._replace(passes=passes + 1))
                return Move(passed._draw(clock), "Pass", Sound.PASS)
            case Running(), Button.DISPUTE, Turn(word=int(word)):
                return self._move(self._set_aside(word)._draw(clock), "Dispute", Sound.DISPUTE)

            case Verdict(), Button.CORRECT | Button.DISPUTE, Turn(aside=(word, *_)) as turn:
                judged = replace(self, turn=turn._replace(judged=turn.judged + 1))
                if control is Button.DISPUTE:
                    return self._move(judged.follow(clock), "verdict", told="judged a word invalid")
                told = f"judged {self.text_of(word)} valid"
                return self._move(judged.score(word).follow(clock), "verdict", told=told)

            case RoundEnd(), Button.CORRECT, _:
                points = (*self.points, (0,) * len(self.described))
                begun = replace(self, phase=Ready(), bowl=self.bowl.refill(), points=points, turn=None)
                return Move(begun, "new round", moves_on=True)

            case Over(), Button.CORRECT, _:
                return Leave.TO_PLAY_AGAIN
            case Over(), Button.DISPUTE, _:
                return Leave.TO_MENU
        return None

    def follow(self, clock: int) -> Self:
        """The next verdict, or else the end of the turn. Time is carried only from an empty bowl."""
        if self._turn.aside:
            return self.at(Verdict())
        if not self.bowl.left and self._turn.spare >= LEAST_TO_CARRY:
            return replace(self, carried=self._turn.spare).between_turns()
        return replace(self, team=(self.team + 1) % len(self.described)).between_turns()

    def between_turns(self) -> Self:
        if self.bowl.left:
            return self.at(Ready())
        return self.at(Over() if len(self.points) == len(self.setup.rounds) else RoundEnd())

    def aim(self, clock: int) -> int | None:
        return self._turn.word if isinstance(self.phase, Running) else None

    def dispute(self, aim: int, clock: int) -> Move | None:
        """Ruling 3: red is about the word that was in play as it went down, whatever has happened since."""
        if not isinstance(self.phase, Running | Buzzer) or aim in self._turn.disputed:
            return None
        if isinstance(self.phase, Running) and aim == self._turn.word:
            return self._move(self._set_aside(aim)._draw(clock), "Dispute", Sound.DISPUTE)
        unscored = self.unscore(aim) if aim in self._turn.won else self
        return Move(unscored._set_aside(aim), "Dispute", Sound.DISPUTE)

    def score(self, word: int) -> Self:
        turn = self._turn._replace(won=(*self._turn.won, word))
        return replace(self, bowl=self.bowl.take_out(word), turn=turn, points=self._points_with(1))

    def unscore(self, word: int) -> Self:
        turn = self._turn._replace(won=tuple(each for each in self._turn.won if each != word))
        return replace(self, bowl=self.bowl.put_back(word), turn=turn, points=self._points_with(-1))

    def with_describer(self, key: str | None) -> Self:
        """As the last that this team has had."""
        described = (key if team == self.team else each for team, each in enumerate(self.described))
        return replace(self, described=tuple(described))

    def _points_with(self, change: int) -> tuple[tuple[int, ...], ...]:
        now = (points + change * (team == self._turn.team) for team, points in enumerate(self.points[-1]))
        return *self.points[:-1], tuple(now)

    def _start_turn(self, clock: int) -> Self:
        turn = Turn(self.team, key := self.next_up)
        begun = replace(self, phase=Running.begin(clock, self.seconds), turn=turn, carried=0)
        return begun.with_describer(key)._draw(clock)

    def _draw(self, clock: int) -> Self:
        """Any word but the one that was in play. With none, the clock stops."""
        assert isinstance(self.phase, Running)
        turn = self._turn
        bowl, word = self.bowl.draw(turn.aside if turn.word is None else (*turn.aside, turn.word))
        if word is not None:
            return replace(self, bowl=bowl, turn=turn._replace(word=word))
        return replace(self, turn=turn._replace(word=None, spare=self.phase.ends - clock)).follow(clock)

    def _set_aside(self, word: int) -> Self:
        turn = self._turn._replace(disputed=(*self._turn.disputed, word))
        return replace(self, turn=turn._replace(word=None) if word == turn.word else turn)

    def _move(self, play: Self, action: str, sound: Sound | None = None, told: str | None = None) -> Move:
        fanfare = Sound.ROUND_WON if isinstance(play.phase, RoundEnd) else None
        return Move(play, action, sound, moves_on=play.phase is not self.phase, fanfare=fanfare, told=told)

    def labels(self, clock: int) -> Labels:
        match self.phase:
            case Running():
                why = self._why_no_pass
                return {
                    Button.DISPUTE: Label("Dispute"),
                    Button.PASS: Label("No pass" if why else "Pass", why),
                    Button.CORRECT: Label("Correct"),
                }
            case Buzzer():
                return {button: Label(button.value.capitalize(), TIME_IS_UP) for button in Button}
            case Verdict():
                return {Button.DISPUTE: Label("Invalid"), Button.CORRECT: Label("Valid")}
        return {Button.CORRECT: Label("Go on")} if isinstance(self.phase, RoundEnd) else START

    # Whose press it is

    def may_press(self, team: int, control: Control) -> bool:
        is_anyones = control is Button.DISPUTE or not isinstance(self.phase, Ready | Running | Buzzer)
        return is_anyones or team == self.team

    def takes_from_rival(self, team: int, control: Control) -> bool:
        favourable = Button.CORRECT if team == self.team else Button.DISPUTE
        return isinstance(self.phase, Verdict) and control is favourable

    @property
    def is_in_round(self) -> bool:
        """Between turns too, or a phone could join the next team and give its verdicts away."""
        return self.turn is not None and not isinstance(self.phase, RoundEnd | Over)

    @property
    def moment(self) -> object:
        return self.bowl.draws, self.bowl.out

    # How things stand

    @property
    def _turn(self) -> Turn:
        assert self.turn
        return self.turn

    @property
    def describer(self) -> str | None:
        if isinstance(self.phase, Running | Buzzer | Verdict):
            return self._turn.describer
        return None if self.is_over else self.next_up

    @property
    def next_up(self) -> str | None:
        """Who would describe if this team's turn began now. A team with no names chooses for itself."""
        last = self.described[self.team]
        return last if self.carried and last in self._members else self.after(last)

    def after(self, key: str | None) -> str | None:
        """This team's next describer after that one."""
        return next_describer(list(self.cast.players), self._members, key)

    @property
    def _members(self) -> set[str]:
        return {key for key, player in self.cast.players.items() if player.team == self.team}

    @property
    def reader(self) -> str:
        return self.cast.name(key) if (key := self.describer) else self.cast.teams[self.team]

    @property
    def continues_turn(self) -> bool:
        return bool(self.carried)

    @property
    def reading_team(self) -> int:
        return self.team

    @property
    def seconds(self) -> float:
        """Of the turn that is about to begin."""
        return self.carried / SECOND or self.setup.seconds

    @property
    def whole_seconds(self) -> float:
        """The same for showing, with any carried time rounded up as a running clock's is."""
        return ceil(self.seconds) if self.carried else self.seconds

    @property
    def _why_no_pass(self) -> str | None:
        if self.bowl.left - len(self._turn.aside) == 1:
            return LAST_WORD
        return NO_PASS if self._turn.passes == self.setup.passes else None

    @property
    def rule(self) -> str:
        """This round's, or on `round` the next one's."""
        return self.setup.rounds[len(self.points) - (not isinstance(self.phase, RoundEnd))]

    @property
    def scores(self) -> list[int]:
        return list(map(sum, zip(*self.points, strict=True)))

    @property
    def leading_team(self) -> int | None:
        """The one that the screens mark: whose turn it is or will be, or the winner."""
        if result := self.result:
            return TEAM_KEYS.index(result.outcome) if result.outcome in TEAM_KEYS else None
        return self.team

    @property
    def colour(self) -> str | None:
        return None if (team := self.leading_team) is None else TEAM_COLOURS[team]

    @property
    def piles(self) -> Mapping[str, Pile]:
        return self.setup.piles

    @property
    def dealt(self) -> Mapping[str, int]:
        return {PILE: self.bowl.dealt}

    def text_of(self, word: int) -> str:
        return self.piles[PILE].cards[word]

    @property
    def word(self) -> str | None:
        word = self._turn.word if isinstance(self.phase, Running) else None
        return None if word is None else self.text_of(word)

    @property
    def being_judged(self) -> str | None:
        return self.text_of(self._turn.aside[0]) if isinstance(self.phase, Verdict) else None

    @property
    def recap(self) -> list[Json] | None:
        """The words that the latest turn took from the bowl. At the end, every word with its authors."""
        if self.is_over:
            return [self._recapped(word) | {"by": self._authors(word)} for word in range(self.bowl.size)]
        return list(map(self._recapped, self.turn.won)) if self.turn and not self.word else None

    def _recapped(self, word: int) -> Json:
        return {"word": self.text_of(word), "outcome": "valid" if word in self._turn.disputed else "guessed"}

    def _authors(self, word: int) -> list[str]:
        """By today's names, for those who have played."""
        names: dict[int | None, str] = {player.id: player.name for player in self.cast.players.values()}
        return [names.get(author.id, author.name) for author in self.setup.authors[word]]

    @property
    def choices(self) -> Choices:
        setup = self.setup
        return {
            "teams": len(self.described),
            "words": setup.words,
            "cards": setup.cards,
            "seconds": setup.seconds,
            "passes": UNLIMITED if setup.passes is None else setup.passes,
        }

    @property
    def contest(self) -> Choices:
        """Scores compare only where as many points were to be had."""
        return {**self.choices, "words": self.bowl.size, "rounds": len(self.setup.rounds)}

    @property
    def result(self) -> Result | None:
        return team_result(self.cast, self.points) if self.is_over else None

    @cached_property
    def afterword(self) -> Afterword | None:
        """Each guest's words under their name. Nobody wrote the deck's."""
        pages = [
            (f"By {name}", words[first : first + AFTERWORD_LINES])
            for name, words in _by_author(self.recap or [])
            for first in range(0, len(words), AFTERWORD_LINES)
            if name
        ]
        return Afterword("Whose?", pages) if pages else None

    # Who sees what

    def report(self) -> Json:
        return {
            "round": len(self.points),
            "team": None if (team := self.leading_team) is None else TEAM_KEYS[team],
            "scores": dict(zip(TEAM_KEYS, self.scores, strict=False)),
            "left": self.bowl.left,
            "word": self.word,
            "recap": self.recap,
        }

    def view(self, audience: Audience, clock: int) -> Json:
        """Only its holder sees the word in play. The room sees a word as it is judged, or once it is won."""
        turn, shown = self.turn, self.report()
        return shown | {
            "word": self.word if audience is Audience.CARD_HOLDER else None,
            "being_judged": None if audience is Audience.WHILE_PAUSED else self.being_judged,
            "verdict": turn and [turn.judged + 1, len(turn.disputed)],
            "teams": teams_shown(self.cast),
            "name": self.reader,
            "is_named": self.describer is not None,
            "seconds": self.whole_seconds,
            "carries_on": self.continues_turn,
            "rule": self.rule,
            "rounds": len(self.setup.rounds),
            "last": turn and {"team": TEAM_KEYS[turn.team], "won": len(turn.won), "aside": len(turn.aside)},
            "credits": _by_author(shown["recap"]) if self.is_over else None,
        }


def _by_author(recap: list[Json]) -> list[tuple[str | None, list[str]]]:
    """Each author's words, in the order of their names. The deck's come last, under None."""
    written: dict[str | None, list[str]] = {}
    for each in recap:
        for name in each["by"] or [None]:
            written.setdefault(name, []).append(each["word"])
    return sorted(written.items(), key=lambda each: (each[0] is None, (each[0] or "").casefold()))
