"""Where the players are (the menu, a game or its pause menu), and where each press takes them."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control, Notice
from sandless.box import menu, pause
from sandless.box.match import Ending, Match
from sandless.box.menu import (
    Begin,
    Games,
    Home,
    Item,
    Joining,
    Menu,
    NextVolume,
    Options,
    Order,
    Power,
    SelfTest,
    Shuffle,
    Switch,
)
from sandless.box.pause import Answer, Pause, Paused, Quit, Quitting
from sandless.box.records import Records
from sandless.box.room import Asking, Hotspot, Room
from sandless.gamekit.options import Choices, after, complete, gone
from sandless.gamekit.play import Leave, Move, Question
from sandless.gamekit.players import Lineup
from sandless.gamekit.sounds import Sound, Volume

# How long presses are ignored after one that moves on, and on reaching `over`.
DOUBLE_PRESS = 350 * MILLISECOND
CHEERING = 2 * SECOND

View = Menu | Match | Pause


class Preferences(NamedTuple):
    volume: Volume  # until the players choose
    dim_after: int
    blank_after: int
    release: int  # how long a contact must stay open to have been let go


class Reaction(NamedTuple):
    navigation: "Navigation"
    sounds: Sequence[Sound] = ()
    ignore_for: int = 0
    notices: Sequence[Notice] = ()


class Navigation(NamedTuple):
    games: Games
    preferences: Preferences
    seed: int
    records: Records
    view: View
    games_begun: int = 0
    finished: tuple[Ending, ...] = ()  # the games left from `over` since the program began
    evening_began: int = 0  # how many of those belong to earlier evenings
    shuffles: int = 0
    self_tests: int = 0  # how often one has been asked for
    serving: bool = False  # whether the pages are on
    room: Room = Room()
    hotspot: Hotspot = Hotspot()
    card_seat: str | None = None  # the phone that had the card as the clock was started
    answered: tuple[int, bool] | None = None  # the latest request to be a host, and whether it was granted

    @property
    def volume(self) -> Volume:
        return self.records.volume or self.preferences.volume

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
        if isinstance(view, Match) and not self._turn_runs and view.turn_left is not None:
            return self._replace(view=view, card_seat=self.room.card_holder(view.play))
        return self._replace(view=view)

    @property
    def _turn_runs(self) -> bool:
        return self.playing is not None and self.playing.turn_left is not None

    @property
    def card_is_away(self) -> bool:
        """Whether a phone has the card, or is about to."""
        if self._turn_runs:
            return self.card_seat is not None
        return self.playing is not None and self.room.card_holder(self.playing.play) is not None

    @property
    def asking(self) -> Asking | None:
        """A request to be a host waits until no game is being played."""
        asking = None if self.playing else self.room.asking
        return None if asking and self.answered and self.answered[0] == asking.number else asking

    def meet(self, room: Room) -> Self:
        """If the phone that has the card drops out, nobody can see it."""
        met = self._replace(room=room)
        if self.playing and self._turn_runs and self.card_seat and self.card_seat not in room.seats:
            return met.go(Paused(self.playing, remark="The card's phone dropped out"))
        return met

    def reopen(self, match: Match) -> Self:
        """A saved game waits, paused. One that is over is in the history already."""
        if match.play.is_over:
            return self._replace(records=self.records.leave(match))
        return self.go(Paused(match))

    def remember(self, **changes: Any) -> Self:
        return self._replace(records=self.records._replace(**changes))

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
        """A menu that may have been on a player who is now forgotten goes back to its top."""
        changed = self._replace(records=self.records.line_up(lineup, self.games.values()))
        forgotten = set(self.records.lineup.known) - set(lineup.known)
        return changed.go(menu.home(self.games)) if forgotten and not self.match else changed

    def expire(self, match: Match) -> Reaction:
        return self._play_on(*match.expire(), moves_on=False)

    def press(self, control: Control) -> Reaction:
        if isinstance(self.view, Match):
            return self._press_in_game(self.view, control)
        if not isinstance(control, Button):
            return Reaction(self)
        if asking := self.asking:
            answered = self._replace(answered=(asking.number, control is Button.CORRECT))
            return Reaction(answered, ignore_for=DOUBLE_PRESS)
        if isinstance(self.view, Pause):
            return self.carry_out(pause.press(self.view, control, self.records.lineup))
        return self.carry_out(menu.press(self.view, control, self.games, self.records))

    def carry_out(self, order: View | Order | Answer | Quit) -> Reaction:
        match order:
            case Begin(game, choices):
                notices = gone(self.games[game].options(self.records.lineup), choices)
                return Reaction(self.begin(game, choices), ignore_for=DOUBLE_PRESS, notices=notices)
            case Options(game, options) if isinstance(self.view, Home):
                last_time = self.records.choices.get(game.name, {})
                return Reaction(self.go(order), notices=gone(options, last_time))
            case Answer(question, value):
                return self._answer(question, value)
            case Lineup():
                return Reaction(self.line_up(order))
            case Shuffle():
                teams = self.records.lineup.shuffle_teams(Random(f"{self.seed} teams {self.shuffles}"))
                return Reaction(self.line_up(teams)._replace(shuffles=self.shuffles + 1))
            case Switch(item, on):
                view = Joining(item) if on else Home(item)
                return Reaction(self._switch(item, on).go(view), ignore_for=DOUBLE_PRESS)
            case SelfTest():
                return Reaction(self._replace(self_tests=self.self_tests + 1), ignore_for=DOUBLE_PRESS)
            case Quit():
                return Reaction(self.leave(), ignore_for=DOUBLE_PRESS)
            case NextVolume():
                return Reaction(self.remember(volume=after(self.volume, list(Volume))))
            case Match():  # the press that resumes is one that `buzzer` waits after
                return Reaction(self.go(order.touch()), ignore_for=DOUBLE_PRESS)
            case Quitting() | Power():
                return Reaction(self.go(order), ignore_for=DOUBLE_PRESS)
            case _:
                return Reaction(self.go(order))

    def _switch(self, item: Item, on: bool) -> Self:
        if item is Item.WIFI:
            return self if on == self.hotspot.wanted else self._replace(hotspot=Hotspot(wanted=on))
        return self._replace(serving=on).remember(pages_on=on)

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
