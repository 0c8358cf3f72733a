"""The whole box at one moment, and how edges and time carry it to the next.

A function that takes `cues` adds to it the sounds that it sets off.
"""

from typing import NamedTuple, Self

from sandless.backend import MINUTE, SECOND, Brightness, Control, Edge, Notice, Signal
from sandless.box.debounce import Debouncer
from sandless.box.menu import Home, Item, Power
from sandless.box.navigation import Navigation, Reaction
from sandless.box.presses import Presses
from sandless.gamekit.sounds import Cue, Sound

HEARTBEAT = SECOND // 2  # how often a running clock is drawn and saved
BETWEEN_EVENINGS = 6 * 60 * MINUTE
NOTICE_LASTS = 3 * SECOND  # when several take turns


class State(NamedTuple):
    navigation: Navigation
    now: int
    active_at: int  # when something last went down or a clock last ran
    presses: Presses
    debouncer: Debouncer = Debouncer()
    notices: tuple[Notice, ...] = ()
    saving: bool = True
    replies: tuple[tuple[int, str | None], ...] = ()  # to the latest requests, each with its refusal, if any

    @classmethod
    def begin(cls, navigation: Navigation, notices: tuple[Notice, ...], now: int) -> Self:
        presses = Presses(last_down=now, ignored_until=now)
        return cls(navigation, now, now, presses, Debouncer(navigation.preferences.release), notices)

    @property
    def time_left(self) -> int | None:
        """On the clock that is running, if one is."""
        return match.time_left if (match := self.navigation.playing) else None

    @property
    def brightness(self) -> Brightness:
        idle, preferences = self.now - self.active_at, self.navigation.preferences
        if idle >= preferences.blank_after:
            return Brightness.BLANK
        return Brightness.DIM if idle >= preferences.dim_after else Brightness.FULL

    @property
    def notice(self) -> Notice | None:
        """Notices take turns until the next press, but never cover a running clock."""
        if not self.notices or self.time_left is not None:
            return None
        return self.notices[(self.now - self.active_at) // NOTICE_LASTS % len(self.notices)]


def take_edge(state: State, edge: Edge) -> State:
    """Take a raw edge, once the state has advanced to its timestamp."""
    return state._replace(debouncer=state.debouncer.take_edge(edge))


def advance(state: State, until: int, cues: list[Cue]) -> State:
    """Time stops short at an edge that may yet prove to be noise, since it would be dated from its start."""
    while state.debouncer.waiting and (edge := state.debouncer.waiting[0]).at <= until:
        state = _elapse(state, edge.at, cues)
        if not state.debouncer.has_lasted(until):
            return state
        state = _act(state._replace(debouncer=state.debouncer.accept()), edge, cues)
    return _elapse(state, until, cues)


def take_news(state: State, news: Notice | Signal) -> State:
    match news:
        case Notice():
            return state._replace(notices=(*state.notices, news))
        case Signal.SAVING | Signal.NOT_SAVING:
            return state._replace(saving=news is Signal.SAVING)
        case Signal.STILL_ON if state.navigation.view is Power.GOING_OFF:
            state = state._replace(navigation=state.navigation.go(Home(Item.POWER_OFF)))
            return take_news(state, Notice("Could not power off", "The log says why"))
    return state


def next_change(state: State) -> int | None:
    """When there will next be something new to see, hear or save, if nobody touches the box."""
    moments = [_next_event(state)]
    if (left := state.time_left) is not None:
        moments.append(state.now + (left % HEARTBEAT or HEARTBEAT))
    elif state.brightness is not Brightness.BLANK:
        waits = state.navigation.preferences.dim_after, state.navigation.preferences.blank_after
        moments += [state.active_at + wait for wait in waits if state.active_at + wait > state.now]
        if len(state.notices) > 1:
            moments.append(state.now + NOTICE_LASTS - (state.now - state.active_at) % NOTICE_LASTS)
    soonest = _earliest(moments)
    if state.debouncer.waiting and (soonest is None or soonest > state.debouncer.waiting[0].at):
        return state.debouncer.due
    return soonest


def _earliest(moments: list[int | None]) -> int | None:
    return min((moment for moment in moments if moment is not None), default=None)


def _next_event(state: State) -> int | None:
    """When a hold completes, a screen runs out or the box gives up on the players."""
    moments = [state.presses.hold_due]
    if (match := state.navigation.playing) and (left := match.time_left) is not None:
        moments.append(state.now + left)
        if match.play.pauses_after:
            moments.append(state.presses.last_down + match.play.pauses_after)
    return _earliest(moments)


def _elapse(state: State, until: int, cues: list[Cue]) -> State:
    while (due := _next_event(state)) is not None and due <= until:
        state = _run_clock(state, due, cues)
        if due == state.presses.hold_due:
            state = _hold(state)
        elif (match := state.navigation.playing) and match.time_left == 0:
            state = react(state, state.navigation.expire(match), cues)
        else:
            state = state._replace(navigation=state.navigation.pause())
    return _run_clock(state, until, cues)


def _run_clock(state: State, until: int, cues: list[Cue]) -> State:
    match, duration = state.navigation.playing, until - state.now
    if match is None or match.time_left is None or not duration:
        return state._replace(now=until)
    if state.navigation.volume.allows(Sound.TICK):
        cues += [Cue(state.now + wait, Sound.TICK) for wait in match.ticks_within(duration)]
    navigation = state.navigation.go(match._replace(clock=match.clock + duration))
    return state._replace(navigation=navigation, now=until, active_at=until)


def _hold(state: State) -> State:
    """Holding Dispute pauses, whatever else is being ignored. In the menu it is only a slow press."""
    presses = state.presses._replace(hold_due=None)
    if state.navigation.match:
        presses = presses.ignore(until=state.now)
    return state._replace(navigation=state.navigation.pause(), presses=presses)


def _act(state: State, edge: Edge, cues: list[Cue]) -> State:
    asleep = state.brightness is Brightness.BLANK
    presses, press = state.presses.take_edge(edge, asleep)
    state = state._replace(presses=presses)
    if edge.down:
        state = touch(wake(state, asleep), edge.control)
    return state if press is None else react(state, state.navigation.press(press), cues)


def wake(state: State, was_blank: bool) -> State:
    """Somebody is there, and has read any notice that could be seen."""
    navigation = state.navigation
    if state.now - state.active_at > BETWEEN_EVENINGS:
        on_over = bool(navigation.match and navigation.match.ending)
        navigation = navigation._replace(evening_began=len(navigation.finished) + on_over)
    unread = state.notices if was_blank or state.notice is None else ()
    return state._replace(navigation=navigation, active_at=state.now, notices=unread)


def touch(state: State, control: Control) -> State:
    match = state.navigation.playing
    return state._replace(navigation=state.navigation.go(match.touch(control))) if match else state


def react(state: State, reaction: Reaction, cues: list[Cue]) -> State:
    cues += [Cue(state.now, sound) for sound in reaction.sounds if reaction.navigation.volume.allows(sound)]
    if reaction.ignore_for:
        state = state._replace(presses=state.presses.ignore(until=state.now + reaction.ignore_for))
    return state._replace(navigation=reaction.navigation, notices=(*state.notices, *reaction.notices))
