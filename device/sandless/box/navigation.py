"""Where the players are (the menu, a game or its pause menu), and where each press takes them."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control, Notice
from sandless.box import menu, pause
from sandless.box.match import Ending, Match
from sandless.box.menu import Begin, Games, Home, Menu, NextVolume, Options, Order, Picking, Power, Shuffle
from sandless.box.pause import Answer, Pause, Paused, Quit, Quitting
from sandless.box.records import Records
from sandless.gamekit.options import Choices, after, complete, gone
from sandless.gamekit.play import Leave, Move, Question
from sandless.gamekit.players import Lineup
from sandless.gamekit.sounds import Sound, Volume

# How long presses are ignored after one that moves on, and on reaching `over`.
DOUBLE_PRESS = 350 * MILLISECOND
CHEERING = 2 * SECOND

View = Menu | Match | Pause


class Habits(NamedTuple):
    volume: Volume  # until the players choose
    dim_after: int
    blank_after: int


class Reaction(NamedTuple):
    navigation: "Navigation"
    sounds: Sequence[Sound] = ()
    ignore_for: int = 0
    notices: Sequence[Notice] = ()


class Navigation(NamedTuple):
    games: Games
    habits: Habits
    seed: int
    records: Records
    view: View
    games_begun: int = 0
    finished: tuple[Ending, ...] = ()  # the games left from `over` since the program began
    evening_began: int = 0  # how many of those belong to earlier evenings
    shuffles: int = 0

    @property
    def volume(self) -> Volume:
        return self.records.volume or self.habits.volume

    @property
    def match(self) -> Match | None:
        """The game under way, paused or not."""
        return self.view.match if isinstance(self.view, Pause) else self.playing

    @property
    def playing(self) -> Match | None:
        return self.view if isinstance(self.view, Match) else None

    @property
    def tonight(self) -> str | None:
        """The running score of this game's results, on `over`."""
        if not (self.match and (ending := self.match.ending)):
            return None
        wins = Counter[str]()
        for each in (*self.finished[self.evening_began :], ending):
            if each.game == ending.game:
                wins.update(each.result.wins)
        return ", ".join(f"{side} {wins[side]}" for side in ending.result.wins)

    def go(self, view: View) -> Self:
        return self._replace(view=view)

    def reopen(self, match: Match) -> Self:
        """A saved game waits, paused. One that is over is in the history already."""
        return (
            self._replace(records=self.records.leave(match)) if match.play.is_over else self.go(Paused(match))
        )

    def leave(self) -> Self:
        at_home, match = self.go(menu.home(self.games)), self.match
        if match is None:
            return at_home
        finished = (*self.finished, match.ending) if match.ending else self.finished
        return at_home._replace(records=self.records.leave(match), finished=finished)

    def begin(self, name: str, wanted: Choices) -> Self:
        game = self.games[name]
        choices = complete(game.options(self.records.lineup), wanted)
        left = self.leave()
        records = left.records.choose(game, choices)
        serial = self.games_begun + 1
        play = game.begin(choices, records.lineup, records.seen, Random(f"{self.seed} {serial}"))
        return left._replace(records=records, view=Match(name, serial, play), games_begun=serial)

    def pause(self) -> Self:
        return self.go(Paused(self.playing)) if self.playing else self

    def line_up(self, lineup: Lineup) -> Self:
        """A menu that lists what has now changed goes back a step."""
        changed = self._replace(records=self.records.line_up(lineup, self.games.values()))
        if isinstance(self.view, Pause):
            return changed.go(Paused(self.view.match))
        keeps_place = isinstance(self.view, Picking) and lineup.known == self.records.lineup.known
        return changed if self.playing or keeps_place else changed.go(menu.home(self.games))

    def expire(self, match: Match) -> Reaction:
        return self._play_on(*match.expire(), moves_on=False)

    def press(self, control: Control) -> Reaction:
        if isinstance(self.view, Match):
            return self._press_in_game(self.view, control)
        if not isinstance(control, Button):
            return Reaction(self)
        if isinstance(self.view, Pause):
            return self.carry_out(pause.press(self.view, control, self.records.lineup))
        return self.carry_out(menu.press(self.view, control, self.games, self.records))

    def carry_out(self, order: View | Order | Answer | Quit) -> Reaction:
        match order:
            case Begin(game, choices):
                notices = gone(self.games[game].options(self.records.lineup), choices)
                return Reaction(self.begin(game, choices), ignore_for=DOUBLE_PRESS, notices=notices)
            case Options(game, options) if isinstance(self.view, Home):
                return Reaction(
                    self.go(order), notices=gone(options, self.records.choices.get(game.name, {}))
                )
            case Answer(question, value):
                return self._answer(question, value)
            case Lineup():
                return Reaction(self.line_up(order))
            case Shuffle():
                lineup = self.records.lineup
                return Reaction(
                    self.line_up(lineup.shuffle_teams(Random(f"{self.seed} {self.shuffles}")))._replace(
                        shuffles=self.shuffles + 1
                    )
                )
            case Quit():
                return Reaction(self.leave(), ignore_for=DOUBLE_PRESS)
            case NextVolume():
                records = self.records._replace(volume=after(self.volume, list(Volume)))
                return Reaction(self._replace(records=records))
            case Match():  # the press that resumes is one that `buzzer` waits after
                return Reaction(self.go(order.touch()), ignore_for=DOUBLE_PRESS)
            case Quitting() | Power():
                return Reaction(self.go(order), ignore_for=DOUBLE_PRESS)
            case _:
                return Reaction(self.go(order))

    def _answer(self, question: Question, value: str) -> Reaction:
        """A game that was paused stays so."""
        assert self.match
        move = self.match.play.answer(question, value, self.records.lineup, self.match.clock)
        match, sounds = self.match.make(move)
        if self.playing:
            return Reaction(self.go(match), sounds)
        view = pause.ask(match, move.asks) if move.asks else Paused(match, remark=move.action)
        return Reaction(self.go(view), ignore_for=DOUBLE_PRESS if move.asks else 0)

    def _press_in_game(self, match: Match, control: Control) -> Reaction:
        match match.play.press(control, match.clock):
            case Move() as move:
                return self._play_on(*match.make(move), move.moves_on)
            case Leave.TO_PLAY_AGAIN:
                return self.carry_out(Begin(match.game, match.play.choices))
            case Leave.TO_MENU:
                return self.carry_out(Quit())
        return Reaction(self)

    def _play_on(self, match: Match, sounds: list[Sound], moves_on: bool) -> Reaction:
        if match.play.is_over:
            return Reaction(self.go(match), sounds, CHEERING)
        return Reaction(self.go(match), sounds, DOUBLE_PRESS if moves_on else 0)
