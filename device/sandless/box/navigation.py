"""Where the players are (the menu, a game or its pause menu), and where each press takes them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control
from sandless.box import menu, pause
from sandless.box.match import Ending, Match
from sandless.box.menu import Begin, Games, Menu, NextVolume, Power
from sandless.box.pause import Adjust, Pause, Paused, Quit, Quitting
from sandless.box.records import Records
from sandless.gamekit.options import Choices, after, complete
from sandless.gamekit.phases import Over
from sandless.gamekit.play import Leave, Move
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


class Navigation(NamedTuple):
    games: Games
    habits: Habits
    seed: int
    records: Records
    view: View
    games_begun: int = 0
    finished: tuple[Ending, ...] = ()  # the games left from `over` since the program began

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

    def go(self, view: View) -> Self:
        return self._replace(view=view)

    def reopen(self, match: Match) -> Self:
        """A saved game waits, paused. One that is over is in the history already."""
        return self._replace(records=self.records.leave(match)) if match.ending else self.go(Paused(match))

    def leave(self) -> Self:
        at_home, match = self.go(menu.home(self.games)), self.match
        if match is None:
            return at_home
        finished = (*self.finished, match.ending) if match.ending else self.finished
        return at_home._replace(records=self.records.leave(match), finished=finished)

    def begin(self, name: str, wanted: Choices) -> Self:
        game = self.games[name]
        choices = complete(game.options, wanted)
        left = self.leave()
        records = left.records.choose(game, choices)
        serial = self.games_begun + 1
        play = game.begin(choices, records.seen, Random(f"{self.seed} {serial}"))
        return left._replace(records=records, view=Match(name, serial, play), games_begun=serial)

    def pause(self) -> Self:
        return self.go(Paused(self.playing)) if self.playing else self

    def expire(self, match: Match) -> Reaction:
        return self._play_on(*match.expire(), moves_on=False)

    def press(self, control: Control) -> Reaction:
        if isinstance(self.view, Match):
            return self._press_in_game(self.view, control)
        if not isinstance(control, Button):
            return Reaction(self)
        if isinstance(self.view, Pause):
            return self._carry_out(pause.press(self.view, control))
        return self._carry_out(menu.press(self.view, control, self.games, self.records))

    def _carry_out(self, request: View | Begin | Adjust | Quit | NextVolume) -> Reaction:
        match request:
            case Begin(game, choices):
                return Reaction(self.begin(game, choices), ignore_for=DOUBLE_PRESS)
            case Adjust(match, move, remark):
                match, sounds = match.make(move)
                if match.play.result:  # with fewer players, the last turn may have been played already
                    return self._play_on(match, sounds, moves_on=True)
                return Reaction(self.go(Paused(match, remark=remark)))
            case Quit():
                return Reaction(self.leave(), ignore_for=DOUBLE_PRESS)
            case NextVolume():
                records = self.records._replace(volume=after(self.volume, list(Volume)))
                return Reaction(self._replace(records=records))
            case Match():  # the press that resumes is one that `buzzer` waits after
                return Reaction(self.go(request.touch()), ignore_for=DOUBLE_PRESS)
            case Quitting() | Power():
                return Reaction(self.go(request), ignore_for=DOUBLE_PRESS)
            case _:
                return Reaction(self.go(request))

    def _press_in_game(self, match: Match, control: Control) -> Reaction:
        match match.play.press(control, match.clock):
            case Move() as move:
                return self._play_on(*match.make(move), move.moves_on)
            case Leave.TO_PLAY_AGAIN:
                return self._carry_out(Begin(match.game, match.play.choices))
            case Leave.TO_MENU:
                return self._carry_out(Quit())
        return Reaction(self)

    def _play_on(self, match: Match, sounds: list[Sound], moves_on: bool) -> Reaction:
        if isinstance(match.play.phase, Over):
            return Reaction(self.go(match), sounds, CHEERING)
        return Reaction(self.go(match), sounds, DOUBLE_PRESS if moves_on else 0)
