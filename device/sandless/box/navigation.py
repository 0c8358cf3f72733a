"""Where the players are (the menu, a game or its pause menu), and where each press takes them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control
from sandless.box import menu, pause
from sandless.box.match import Ending, Match
from sandless.box.menu import Begin, Menu, NextVolume, Power
from sandless.box.pause import Adjust, Pause, Paused, Quit, Quitting
from sandless.box.records import Records
from sandless.gamekit.options import Choices, after, complete
from sandless.gamekit.phases import Over, Tally
from sandless.gamekit.play import Listing
from sandless.gamekit.sounds import Sound, Volume

# How long presses are ignored after one that moves on, and on reaching `over`.
DOUBLE_PRESS = 350 * MILLISECOND
CHEERING = 2 * SECOND

View = Menu | Match | Pause


class Reaction(NamedTuple):
    navigation: "Navigation"
    sounds: Sequence[Sound] = ()
    ignore_for: int = 0


class Navigation(NamedTuple):
    listings: tuple[Listing, ...]
    usual_volume: Volume
    seed: int
    records: Records
    view: View
    games_begun: int = 0
    finished: tuple[Ending, ...] = ()  # the games left from `over` since the program began

    @property
    def volume(self) -> Volume:
        return self.records.volume or self.usual_volume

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
        at_home, match = self.go(menu.home(self.listings)), self.match
        if match is None:
            return at_home
        finished = (*self.finished, match.ending) if match.ending else self.finished
        return at_home._replace(records=self.records.leave(match), finished=finished)

    def begin(self, game: str, wanted: Choices) -> Self:
        listing = next(listing for listing in self.listings if listing.name == game)
        choices = complete(listing.offer.options, wanted)
        left = self.leave()
        records = left.records.choose(listing, choices)
        serial = self.games_begun + 1
        play = listing.offer.begin(choices, records.seen, Random(f"{self.seed} {serial}"))
        return left._replace(records=records, view=Match(game, serial, play), games_begun=serial)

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
        return self._carry_out(menu.press(self.view, control, self.listings, self.records))

    def _carry_out(self, request: View | Begin | Adjust | Quit | NextVolume) -> Reaction:
        match request:
            case Begin(listing, choices):
                return Reaction(self.begin(listing.name, choices), ignore_for=DOUBLE_PRESS)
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
        match match.play.phase, control:
            case Over(), Button.CORRECT:
                return Reaction(self.begin(match.game, match.play.choices), ignore_for=DOUBLE_PRESS)
            case Over(), Button.DISPUTE:
                return self._carry_out(Quit())
            case Tally() as tally, Button.PASS | Button.DISPUTE:
                mended = tally.mend(1 if control is Button.PASS else -1)
                return Reaction(self.go(match._replace(play=match.play.at(mended))))
        move = match.play.press(control, match.clock)
        return self._play_on(*match.make(move), move.moves_on) if move else Reaction(self)

    def _play_on(self, match: Match, sounds: list[Sound], moves_on: bool) -> Reaction:
        if isinstance(match.play.phase, Over):
            return Reaction(self.go(match), sounds, CHEERING)
        return Reaction(self.go(match), sounds, DOUBLE_PRESS if moves_on else 0)
