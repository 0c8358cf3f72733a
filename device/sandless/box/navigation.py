"""Where the players are (the menu, a game or its pause menu), and where each press takes them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control
from sandless.box import menu, pause
from sandless.box.match import Table
from sandless.box.menu import Begin, Menu, NextVolume, Power
from sandless.box.pause import Adjust, Pause, Paused, Quit, Quitting
from sandless.box.records import Memory
from sandless.gamekit.options import Choices, after, complete
from sandless.gamekit.phases import Over, Tally
from sandless.gamekit.play import Listing
from sandless.gamekit.sounds import Sound, Volume

# How long presses are ignored after one that moves on, and on reaching `over`.
MOVING_ON = 350 * MILLISECOND
TAKING_IN_THE_RESULT = 2 * SECOND

View = Menu | Table | Pause


class Reaction(NamedTuple):
    console: "Console"
    sounds: Sequence[Sound] = ()
    deaf_for: int = 0


class Console(NamedTuple):
    listings: tuple[Listing, ...]
    usual_volume: Volume
    seed: int
    memory: Memory
    view: View
    games_begun: int = 0

    @property
    def volume(self) -> Volume:
        return self.memory.volume or self.usual_volume

    @property
    def table(self) -> Table | None:
        """The game under way, paused or not."""
        return self.view.table if isinstance(self.view, Pause) else self.playing

    @property
    def playing(self) -> Table | None:
        return self.view if isinstance(self.view, Table) else None

    def go(self, view: View) -> Self:
        return self._replace(view=view)

    def reopen(self, table: Table) -> Self:
        """A saved game waits, paused. One that is over has nothing left to wait for."""
        return self.go(table).leave() if table.play.result else self.go(Paused(table))

    def leave(self) -> Self:
        memory = self.memory.leave(self.table) if self.table else self.memory
        return self._replace(memory=memory, view=menu.home(self.listings))

    def begin(self, game: str, wanted: Choices) -> Self:
        listing = next(listing for listing in self.listings if listing.name == game)
        choices = complete(listing.offer.options, wanted)
        memory = self.leave().memory.choose(listing, choices)
        serial = self.games_begun + 1
        play = listing.offer.begin(choices, memory.seen, Random(f"{self.seed} {serial}"))
        return self._replace(memory=memory, view=Table(game, serial, play), games_begun=serial)

    def pause(self) -> Self:
        return self.go(Paused(self.playing)) if self.playing else self

    def expire(self, table: Table) -> Reaction:
        return self._play_on(*table.expire(), moves_on=False)

    def press(self, control: Control) -> Reaction:
        if isinstance(self.view, Table):
            return self._press_in_game(self.view, control)
        if not isinstance(control, Button):
            return Reaction(self)
        if isinstance(self.view, Pause):
            return self._obey(pause.press(self.view, control))
        return self._obey(menu.press(self.view, control, self.listings, self.memory))

    def _obey(self, wish: View | Begin | Adjust | Quit | NextVolume) -> Reaction:
        match wish:
            case Begin(listing, choices):
                return Reaction(self.begin(listing.name, choices), deaf_for=MOVING_ON)
            case Adjust(table, move, remark):
                table, sounds = table.make(move)
                if table.play.result:  # with fewer players, the last turn may have been played already
                    return self._play_on(table, sounds, moves_on=True)
                return Reaction(self.go(Paused(table, remark=remark)))
            case Quit():
                return Reaction(self.leave(), deaf_for=MOVING_ON)
            case NextVolume():
                memory = self.memory._replace(volume=after(self.volume, list(Volume)))
                return Reaction(self._replace(memory=memory))
            case Table():  # the press that resumes is one that `buzzer` waits after
                return Reaction(self.go(wish.touch()), deaf_for=MOVING_ON)
            case Quitting() | Power():
                return Reaction(self.go(wish), deaf_for=MOVING_ON)
            case _:
                return Reaction(self.go(wish))

    def _press_in_game(self, table: Table, control: Control) -> Reaction:
        match table.play.phase, control:
            case Over(), Button.CORRECT:
                return Reaction(self.begin(table.game, table.play.choices), deaf_for=MOVING_ON)
            case Over(), Button.DISPUTE:
                return self._obey(Quit())
            case Tally() as tally, Button.PASS | Button.DISPUTE:
                mended = tally.mend(1 if control is Button.PASS else -1)
                return Reaction(self.go(table._replace(play=table.play.at(mended))))
        move = table.play.press(control, table.clock)
        return self._play_on(*table.make(move), move.moves_on) if move else Reaction(self)

    def _play_on(self, table: Table, sounds: list[Sound], moves_on: bool) -> Reaction:
        if isinstance(table.play.phase, Over):
            return Reaction(self.go(table), sounds, TAKING_IN_THE_RESULT)
        return Reaction(self.go(table), sounds, MOVING_ON if moves_on else 0)
