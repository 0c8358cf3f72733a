"""The whole box at one moment, and how edges and time carry it to the next.

A function that takes `cues` adds to it the sounds that it sets off.
"""

from typing import NamedTuple, Self

from sandless.backend import SECOND, Brightness, Edge, Notice, Signal
from sandless.box.debounce import Debouncer
from sandless.box.menu import POWER_OFF, Home, Power
from sandless.box.navigation import Console, Reaction
from sandless.box.presses import Hands
from sandless.gamekit.sounds import Cue, Sound

HEARTBEAT = SECOND // 2  # how often a running clock is drawn and saved
NOTICE_LASTS = 3 * SECOND  # when several take turns


class Idle(NamedTuple):
    dim_after: int
    blank_after: int


class State(NamedTuple):
    console: Console
    idle: Idle
    now: int
    stirred: int  # when something last went down or a clock last ran
    hands: Hands
    debouncer: Debouncer = Debouncer()
    notices: tuple[Notice, ...] = ()
    saving: bool = True

    @classmethod
    def begin(cls, console: Console, idle: Idle, notices: tuple[Notice, ...], now: int) -> Self:
        hands = Hands(last_down=now, deaf_until=now)
        return cls(console, idle, now, stirred=now, hands=hands, notices=notices)

    @property
    def time_left(self) -> int | None:
        """On the clock that is running, if one is."""
        return table.time_left if (table := self.console.playing) else None

    @property
    def brightness(self) -> Brightness:
        if self.now >= self.stirred + self.idle.blank_after:
            return Brightness.BLANK
        return Brightness.DIM if self.now >= self.stirred + self.idle.dim_after else Brightness.FULL

    @property
    def notice(self) -> Notice | None:
        """Notices take turns until the next press, but never cover a running clock."""
        if not self.notices or self.time_left is not None:
            return None
        return self.notices[(self.now - self.stirred) // NOTICE_LASTS % len(self.notices)]


def feel(state: State, edge: Edge) -> State:
    """Take a raw edge, once the state has advanced to its timestamp."""
    return state._replace(debouncer=state.debouncer.feel(edge))


def advance(state: State, until: int, cues: list[Cue]) -> State:
    """Time stops short at an edge that may yet prove to be noise, since it would be dated from its start."""
    while state.debouncer.waiting and (edge := state.debouncer.waiting[0]).at <= until:
        state = _elapse(state, edge.at, cues)
        if not state.debouncer.has_lasted(until):
            return state
        state = _act(state._replace(debouncer=state.debouncer.accept()), edge, cues)
    return _elapse(state, until, cues)


def hear(state: State, news: Notice | Signal) -> State:
    match news:
        case Notice():
            return state._replace(notices=(*state.notices, news))
        case Signal.SAVING | Signal.NOT_SAVING:
            return state._replace(saving=news is Signal.SAVING)
        case Signal.STILL_ON if state.console.view is Power.GOING_OFF:
            state = state._replace(console=state.console.go(Home(POWER_OFF)))
            return hear(state, Notice("Could not power off", "The log says why"))
    return state


def next_change(state: State) -> int | None:
    """When there will next be something new to see, hear or save, if nobody touches the box."""
    moments = [_next_event(state)]
    if (left := state.time_left) is not None:
        moments.append(state.now + (left % HEARTBEAT or HEARTBEAT))
    elif state.brightness is not Brightness.BLANK:
        moments += [state.stirred + wait for wait in state.idle if state.stirred + wait > state.now]
        if len(state.notices) > 1:
            moments.append(state.now + NOTICE_LASTS - (state.now - state.stirred) % NOTICE_LASTS)
    soonest = _earliest(moments)
    if state.debouncer.waiting and (soonest is None or soonest > state.debouncer.waiting[0].at):
        return state.debouncer.due
    return soonest


def _earliest(moments: list[int | None]) -> int | None:
    return min((moment for moment in moments if moment is not None), default=None)


def _next_event(state: State) -> int | None:
    """When a hold completes, a screen runs out or the box gives up on the players."""
    moments = [state.hands.hold_due]
    if (table := state.console.playing) and (left := table.time_left) is not None:
        moments.append(state.now + left)
        if table.play.patience:
            moments.append(state.hands.last_down + table.play.patience)
    return _earliest(moments)


def _elapse(state: State, until: int, cues: list[Cue]) -> State:
    while (due := _next_event(state)) is not None and due <= until:
        state = _run_clock(state, due, cues)
        if due == state.hands.hold_due:
            state = _hold(state)
        elif (table := state.console.playing) and table.time_left == 0:
            state = _react(state, state.console.expire(table), cues)
        else:
            state = state._replace(console=state.console.pause())
    return _run_clock(state, until, cues)


def _run_clock(state: State, until: int, cues: list[Cue]) -> State:
    table, duration = state.console.playing, until - state.now
    if table is None or table.time_left is None or not duration:
        return state._replace(now=until)
    if state.console.volume.allows(Sound.TICK):
        cues += [Cue(state.now + wait, Sound.TICK) for wait in table.ticks_within(duration)]
    console = state.console.go(table._replace(clock=table.clock + duration))
    return state._replace(console=console, now=until, stirred=until)


def _hold(state: State) -> State:
    """Holding Dispute pauses, whatever else is being ignored. In the menu it is only a slow press."""
    hands = state.hands._replace(hold_due=None)
    if state.console.table:
        hands = hands.ignore(until=state.now)
    return state._replace(console=state.console.pause(), hands=hands)


def _act(state: State, edge: Edge, cues: list[Cue]) -> State:
    asleep = state.brightness is Brightness.BLANK
    hands, press = state.hands.feel(edge, asleep)
    state = state._replace(hands=hands)
    if edge.down:
        console = state.console.go(table.touch()) if (table := state.console.playing) else state.console
        unread = state.notices if asleep or state.notice is None else ()
        state = state._replace(console=console, stirred=state.now, notices=unread)
    return state if press is None else _react(state, state.console.press(press), cues)


def _react(state: State, reaction: Reaction, cues: list[Cue]) -> State:
    cues += [Cue(state.now, sound) for sound in reaction.sounds if reaction.console.volume.allows(sound)]
    hands = state.hands.ignore(until=state.now + reaction.deaf_for) if reaction.deaf_for else state.hands
    return state._replace(console=reaction.console, hands=hands)
