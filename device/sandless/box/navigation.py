"""Where the players are (the menu, a game or its pause menu), and where each press takes them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Self

from sandless.backend import MILLISECOND, SECOND, Button, Control, Notice
from sandless.box import card, menu, pause, seats, supply
from sandless.box.items import CarryOn, Item
from sandless.box.lobby import Dealing, Games, Lobby
from sandless.box.match import Ending, Match
from sandless.box.menu import Begin, Home, Menu, MenuAction, Options, Power, Replacing
from sandless.box.pause import Answer, Pause, PauseAction, Paused, Quit, Quitting, SettingUp
from sandless.box.records import Records
from sandless.box.room import Asking, Hotspot, Room
from sandless.box.scrolling import scrolled
from sandless.box.setup import (
    Joining,
    NextVolume,
    Reporting,
    SelfTest,
    Setup,
    SetupScreen,
    Switch,
    WriteReport,
)
from sandless.gamekit.cast import Cast
from sandless.gamekit.catalogue import Catalogue
from sandless.gamekit.game import Game, PastGame
from sandless.gamekit.options import Choices, after, gone
from sandless.gamekit.party import Party, Seat
from sandless.gamekit.phases import Buzzer, Ready, Running, Tally, Verdict
from sandless.gamekit.play import Correction, Leave, Move, Play
from sandless.gamekit.sounds import Sound, Volume

# How long presses are ignored after one that moves on, and on reaching `over`.
DOUBLE_PRESS = 350 * MILLISECOND
CHEERING = 2 * SECOND
LATE_RED = SECOND  # for which a tally that follows the buzzer ignores red, which was meant for the turn
NEEDS_PHONE = "These cards need a phone"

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
    said: str | None = None  # to the page that asked
    ignore_red_for: int = 0
    told: str | None = None  # to the room, after the name of whoever did it
    refused: str | None = None  # why a press did nothing


class Navigation(NamedTuple):
    games: Games
    preferences: Preferences
    catalogue: Catalogue
    seed: int
    run: str  # tells this run's games from every other's
    records: Records
    view: View
    dealing: Dealing | None = None
    previous: Match | None = None  # the last that reached `over`. Undo brings it back until the next turn
    aside: Mapping[str, Match] = {}  # unfinished, by game. None is of the same game as the one under way
    counted: Ending | None = None  # the latest result that Undo can no longer reach
    games_begun: int = 0
    shuffles: int = 0
    self_tests: int = 0  # how often one has been asked for
    reporting: WriteReport | None = None  # until it has been written
    damage: tuple[str, ...] = ()  # to the rules' file, in sentences for the host
    serving: bool = False  # whether the pages are on
    room: Room = Room()
    hotspot: Hotspot = Hotspot()
    has_box: bool = True  # if not, there are only the pages, and no OLED to show a card
    announcement: str | None = None  # the latest lift, swap, verdict or loan, until play moves on
    used_up: tuple[str, ...] = ()  # the decks and piles that the OLED has said so of, in this game
    attending: frozenset[int] = frozenset()  # the ids of those who have been here tonight, in this run
    answered: tuple[int, bool] | None = None  # the latest request to be a host, and whether it was granted

    @property
    def volume(self) -> Volume:
        return self.records.volume or self.preferences.volume

    @property
    def party(self) -> Party:
        return self.records.party

    @property
    def lobby(self) -> Lobby:
        return Lobby(self.games, self.catalogue, self.records, self.aside)

    @property
    def match(self) -> Match | None:
        """The game under way, paused or not."""
        return self.view.match if isinstance(self.view, Pause) else self.playing

    @property
    def playing(self) -> Match | None:
        return self.view if isinstance(self.view, Match) else None

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """Those that can be made now."""
        offered = self.games[match.game].corrections(match.play, self.party) if (match := self.match) else ()
        return tuple(correction for correction in offered if correction.answers)

    @property
    def tonight(self) -> str | None:
        """The running score of this game's results, on `over`."""
        if not (self.match and (ending := self.match.ending)):
            return None
        wins = Counter(self.records.tonight.wins.values())
        return ", ".join(f"{side} {wins[f'{ending.game}: {side}']}" for side in ending.result.sides)

    @property
    def asking(self) -> Asking | None:
        """A request to be a host waits until no game is being played."""
        asking = None if self.playing else self.room.asking
        return None if asking and self.answered and self.answered[0] == asking.number else asking

    @property
    def takes_turns(self) -> list[int]:
        """The ids of those who have turns of their own in an unfinished game."""
        play = self.match.play if self.match else None
        return play.ids if play and not play.is_over and not play.cast.teams else []

    # Phones

    @property
    def turn_runs(self) -> bool:
        return self.playing is not None and self.playing.turn_left is not None

    @property
    def card_is_in_play(self) -> bool:
        return bool(self.playing and self.turn_runs and self.playing.play.reader)

    @property
    def seating(self) -> dict[int, Seat]:
        holder = self.card_holder if self.turn_runs else None
        return seats.seating(self.party, self.match.play, self.room.awake, holder) if self.match else {}

    @property
    def card_holder(self) -> int | None:
        """The phone that has the card, or is about to."""
        given = self.records.holder
        if (match := self.match) is None or self.turn_runs:
            return given.device if match and given and given.has_shown else None
        is_mid_turn = isinstance(match.play.phase, Running | Buzzer | Verdict)
        return card.next_holder(given, self.party, match.play, self.room.awake, is_mid_turn)

    @property
    def neutral_phone(self) -> int | None:
        """The phone that the teams hand to each other with the card. Like the box, it acts for none."""
        return self.card_holder if self.match and self.match.play.hands_card_round else None

    @property
    def card_is_on_oled(self) -> bool:
        """Whether it is, or is about to be."""
        return self.has_box and self.card_holder is None

    @property
    def waits_for_phone(self) -> bool:
        """Whether the card would be on the OLED, which can draw none of this turn's."""
        return bool(self.match and self.match.play.needs_phone and self.card_is_on_oled)

    # Moving about

    def go(self, view: View) -> Self:
        return self._replace(view=view)

    def with_match(self, match: Match) -> Self:
        """On the same screen."""
        return self._replace(view=self.view._replace(match=match) if isinstance(self.view, Pause) else match)

    def remember(self, **changes: Any) -> Self:
        return self._replace(records=self.records._replace(**changes))

    def pause(self, remark: str | None = None) -> Self:
        return self.go(Paused(self.playing, remark=remark)) if self.playing else self

    def touch(self, control: Control) -> Self:
        return self.go(self.playing.touch(control)) if self.playing else self

    def leave(self) -> Self:
        """To the menu. A game that is over can still be brought back."""
        match = self.match
        if match and match.play.is_over:
            return self.count_previous()._replace(previous=match)._go_home(match)
        return self._go_home(match)

    def _go_home(self, match: Match | None) -> Self:
        return self._replace(records=self.records.see(match), view=menu.home(self.games), announcement=None)

    def count_previous(self) -> Self:
        """From now on its result stands."""
        if self.previous is None:
            return self
        ending = self.previous.ending
        return self._replace(
            records=self.records.with_score(ending), previous=None, counted=ending or self.counted
        )

    def drop_result(self, id: str) -> Self:
        """Leaves that game if it is on `over`, and forgets how it ended."""
        left = self.leave() if self.match and self.match.ending and self.match.id == id else self
        previous, counted = left.previous, left.counted
        return left._replace(
            previous=None if previous and previous.id == id else previous,
            counted=None if counted and counted.id == id else counted,
        )

    def undo(self) -> Self:
        """Takes back the latest step. With none, brings back the game before."""
        match = self.match
        if self.previous and not (match and match.past):
            back = Paused(self.previous, Item.UNDO, "Back to the last result")
            return self._replace(records=self.records.see(match), view=back, previous=None)
        return self._replace(view=pause.undo(match), announcement=None) if match else self

    # Beginning a game

    @property
    def unfinished(self) -> Mapping[str, Match]:
        """By game: those set aside, and the one under way if it would be. A new one discards its namesake."""
        match = self.match
        return {**self.aside, match.game: match} if match and match.is_worth_keeping else self.aside

    def begin(self, name: str, wanted: Choices) -> Reaction:
        """Raises a Refusal if it cannot begin yet. A game with nothing to read begins at once."""
        lobby, game, number = (
            self.lobby._replace(records=self.records.see(self.match)),
            self.games[name],
            self.games_begun + 1,
        )
        dealing = lobby.order(game, wanted, f"{self.run}-{number}", f"{self.seed} {number}")
        dealing = dealing._replace(
            table=dealing.table._replace(
                has_pages=bool(self.room.here) or not self.has_box, has_box=self.has_box
            ),
            notices=[*gone(lobby.options(game), wanted), *dealing.notices],
        )
        if reads_history := game.reads_history(dealing.table):
            dealing = dealing._replace(table=dealing.table._replace(history=self._last_games(name)))
        if dealing.sources or reads_history:
            return Reaction(self.pause()._replace(dealing=dealing))
        return self.start(dealing, game.begin(dealing.table, Random(dealing.seed)))

    def _last_games(self, name: str) -> list[PastGame]:
        """The latest first. They are all the history that a box with no store has."""
        endings = (*(each and each.ending for each in (self.match, self.previous)), self.counted)
        return [PastGame(each.choices, each.result.players) for each in endings if each and each.game == name]

    def start(self, dealing: Dealing, play: Play, unseen: Mapping[str, frozenset[str]] = {}) -> Reaction:
        game = dealing.game
        left = self._make_way_for(game, play.cast)
        records = left.records.choose(game.name, self.lobby.options(game), dealing.table.choices)
        match = Match(game.name, dealing.id, play, unseen=unseen)
        spent = tuple(name for name, cards in unseen.items() if not cards)
        notices = [
            *dealing.notices,
            *(supply.left_out(play, dealing.table.words) if self.has_box else ()),
            *supply.used_up_notice(spent),
        ]
        begun = left._replace(
            records=records, view=match, dealing=None, games_begun=self.games_begun + 1, used_up=spent
        )
        return Reaction(begun, notices=notices, said=". ".join(map(" ".join, notices)) or None)

    def carry_on(self, name: str) -> Self:
        match = self.aside[name]
        return self._make_way_for(self.games[name], match.play.cast).go(Paused(match))

    def _make_way_for(self, game: Game, cast: Cast) -> Self:
        """Sets aside the game under way, takes any of this kind off that list, and seats the party."""
        left = self.leave()
        if self.match and self.match.is_worth_keeping:  # or Undo could bring back a second of its kind
            left = left.count_previous()
        has_other_teams = cast.teams and len(cast.teams) != left.party.team_count
        party = seats.for_new_game(
            cast.put_in_teams(left.party) if has_other_teams else left.party, game.name
        )
        aside = {name: match for name, match in self.unfinished.items() if name != game.name}
        return left._replace(aside=aside).remember(party=party)

    # Presses

    def expire(self, match: Match) -> Reaction:
        match, sounds = match.expire()
        reaction = self._play_on(match, sounds, moves_on=False)
        return reaction._replace(ignore_red_for=LATE_RED) if isinstance(match.play.phase, Tally) else reaction

    def press(self, control: Control, aim: int | None = None) -> Reaction:
        """A red has the aim that the play gave it as it went down, if any."""
        if self.dealing:
            return Reaction(self, refused="The cards are being shuffled.")
        if isinstance(self.view, Match):
            return self._press_in_game(self.view, control, aim)
        if not isinstance(control, Button):
            return Reaction(self)
        if asking := self.asking:
            answered = self._replace(answered=(asking.number, control is Button.CORRECT))
            return Reaction(answered, ignore_for=DOUBLE_PRESS)
        if isinstance(self.view, Pause):
            return self.carry_out(pause.press(self.view, control, self.corrections))
        return self.carry_out(menu.press(self.view, control, self.lobby))

    def repeats(self, control: Control) -> bool:
        """Whether holding it does anything more than pressing it."""
        if self.playing:
            return self.playing.play.repeats(control)
        return control is Button.PASS and not self.asking and scrolled(self.view, self.party) is not None

    def repeat(self, control: Control) -> Reaction:
        """One repeat of a control that `repeats`."""
        view = scrolled(self.view, self.party)
        return Reaction(self.go(view)) if view else self.press(control)

    def carry_out(self, action: View | MenuAction | PauseAction) -> Reaction:
        match action:
            case Begin(game, choices):
                return self.begin(game, choices)._replace(ignore_for=DOUBLE_PRESS)
            case CarryOn(game):
                return Reaction(self.carry_on(game), ignore_for=DOUBLE_PRESS)
            case Options(game, options) if isinstance(self.view, Home):
                return Reaction(self.go(action), notices=gone(options, self.records.chosen(game.name)))
            case Answer(correction, value):
                return self._correct(correction, value)
            case pause.TakeBack():
                return Reaction(self.undo())
            case Party():
                return Reaction(self.remember(party=action))
            case menu.Shuffle():
                party = self.party.shuffle_teams(Random(f"{self.seed} teams {self.shuffles}"))
                return Reaction(self.remember(party=party)._replace(shuffles=self.shuffles + 1))
            case Switch(item, on):
                screen = Joining(item) if on else Setup(item)
                return Reaction(self.switch(item, on)._go_to_setup(screen), ignore_for=DOUBLE_PRESS)
            case WriteReport():
                asked = self._replace(reporting=self.reporting or action)._go_to_setup(Setup(Item.REPORT))
                return Reaction(asked, ignore_for=DOUBLE_PRESS)
            case SelfTest():
                return Reaction(self._replace(self_tests=self.self_tests + 1), ignore_for=DOUBLE_PRESS)
            case Quit():
                return Reaction(self.leave(), ignore_for=DOUBLE_PRESS)
            case NextVolume():
                return Reaction(self.remember(volume=after(self.volume, list(Volume))))
            case Match() if self.waits_for_phone and action.turn_left is not None:
                return Reaction(self.go(Paused(action, remark=NEEDS_PHONE)), refused=f"{NEEDS_PHONE}.")
            case Match():
                shown = action._replace(play=action.play.shown_on(self.card_is_on_oled))
                return Reaction(self.go(shown.resume()), ignore_for=DOUBLE_PRESS)
            case Quitting() | Replacing() | Power() | Reporting() | SettingUp(_, Reporting()):
                return Reaction(self.go(action), ignore_for=DOUBLE_PRESS)
            case _:
                return Reaction(self.go(action))

    def off_the_wifi_screen(self) -> Self:
        """To the pages' own, since that one has no network left to show."""
        screen = self.view.screen if isinstance(self.view, SettingUp) else self.view
        is_there = isinstance(screen, Joining) and screen.item is Item.WIFI
        return self._go_to_setup(Joining(Item.PAGES)) if is_there else self

    def _go_to_setup(self, screen: SetupScreen) -> Self:
        return self.go(SettingUp(self.match, screen) if self.match else screen)

    def switch(self, item: Item, on: bool) -> Self:
        """The pages, or the box's own Wi-Fi."""
        if item is Item.WIFI:
            switched = self._replace(hotspot=Hotspot(wanted=on)).remember(own_wifi=False)
            return self if on == self.hotspot.wanted else switched
        return self._replace(serving=on).remember(pages_on=on)

    def _correct(self, correction: Correction, value: str) -> Reaction:
        """A game that was paused stays so."""
        assert self.match
        move = self.games[self.match.game].apply(
            self.match.play, correction, value, self.party, self.match.clock
        )
        match, sounds = self.match.make(move)
        if self.playing:
            return Reaction(self.go(match), sounds, told=move.told)
        view = pause.ask(match, move.asks) if move.asks else Paused(match, remark=move.action)
        return Reaction(self.go(view), ignore_for=DOUBLE_PRESS if move.asks else 0, told=move.told)

    def _press_in_game(self, match: Match, control: Control, aim: int | None) -> Reaction:
        play = match.play
        if play.is_over and control is Button.PASS and (afterword := play.afterword):
            return Reaction(self.go(match._replace(page=(match.page + 1) % (len(afterword.pages) + 1))))
        if isinstance(play.phase, Ready) and control is Button.CORRECT:
            if self.waits_for_phone:
                return Reaction(self, [Sound.REFUSED], refused=f"{NEEDS_PHONE}.")
            play = play.shown_on(self.card_is_on_oled)
        match play.press(control, match.clock) if aim is None else play.dispute(aim, match.clock):
            case Move() as move:
                moved = self._replace(announcement=None) if move.moves_on else self
                reaction = moved._play_on(*match.make(move), move.moves_on)
                return reaction._replace(told=move.told, refused=move.refused)
            case Leave.TO_PLAY_AGAIN:
                return self.carry_out(Begin(match.game, self.records.chosen(match.game)))
            case Leave.TO_MENU:
                return self.carry_out(Quit())
        return Reaction(self, refused=match.why_idle)

    def _play_on(self, match: Match, sounds: list[Sound], moves_on: bool) -> Reaction:
        if match.play.is_over:
            return Reaction(self.go(match), sounds, CHEERING)
        reaction = Reaction(self.go(match), sounds, DOUBLE_PRESS if moves_on else 0)
        if isinstance(match.play.phase, Ready) and not match.play.is_in_round:
            names = tuple(supply.used_up(match))
            notices = supply.used_up_notice([name for name in names if name not in self.used_up])
            return reaction._replace(navigation=reaction.navigation._replace(used_up=names), notices=notices)
        return reaction
