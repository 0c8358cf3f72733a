"""The whole box at one moment, and how edges and time carry it to the next.

A function that takes `outputs` adds to it the sounds that it sets off, and its replies to pages.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sandless.backend import SECOND, Brightness, Button, Edge, Event, Frame, Notice, Signal, Tune
from sandless.box import taps, upkeep
from sandless.box.debounce import Debouncer
from sandless.box.items import Item
from sandless.box.menu import Home, Power
from sandless.box.navigation import Navigation, Reaction
from sandless.box.presses import FIRST_REPEAT, NEXT_REPEAT, Presses, Repeat
from sandless.box.taps import Taps
from sandless.box.tonight import Calendar
from sandless.gamekit.refusal import Refusal
from sandless.gamekit.sounds import Cue, Sound

HEARTBEAT = SECOND // 2  # how often a running clock is drawn and saved
NOTICE_LASTS = 3 * SECOND  # when several take turns
SHUFFLING = Notice("Shuffling the cards...", "")  # shown once that has taken a heartbeat


class Reply(NamedTuple):
    """To a page's request."""

    number: int
    answer: str | Refusal | None


Outputs = list[Cue | Reply]


class State(NamedTuple):
    navigation: Navigation
    now: int
    active_at: int  # when something last went down or a clock last ran
    presses: Presses
    debouncer: Debouncer = Debouncer()
    notices: tuple[Notice, ...] = ()
    saving: bool = True
    calendar: Calendar = Calendar()
    taps: Taps = Taps()

    @classmethod
    def begin(cls, navigation: Navigation, notices: tuple[Notice, ...], now: int) -> Self:
        presses = Presses(last_down=now, ignored_until=now)
        return cls(navigation, now, now, presses, Debouncer(navigation.preferences.release), notices)

    @property
    def date(self) -> float:
        return self.calendar.date(self.now)

    @property
    def tonight_ends(self) -> int | None:
        ends = self.navigation.records.tonight.ends
        return None if ends is None else max(self.now, self.calendar.moment(ends))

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
        if self.navigation.dealing and self.now >= self.active_at + HEARTBEAT:
            return SHUFFLING
        if not self.notices or self.time_left is not None:
            return None
        return self.notices[(self.now - self.active_at) // NOTICE_LASTS % len(self.notices)]


class Step(NamedTuple):
    """What one turn of the loop has come to."""

    state: State
    frame: Frame
    now: int = 0
    events: Sequence[Event] = ()
    tune: Tune = ()
    replies: Sequence[Reply] = ()


def take_edge(state: State, edge: Edge) -> State:
    """Take a raw edge, once the state has advanced to its timestamp."""
    return state._replace(debouncer=state.debouncer.take_edge(edge))


def advance(state: State, until: int, outputs: Outputs) -> State:
    """Time stops short at an edge that may yet prove to be noise, since it would be dated from its start."""
    while state.debouncer.waiting and (edge := state.debouncer.waiting[0]).at <= until:
        state = _elapse(state, edge.at, outputs)
        if not state.debouncer.has_lasted(until):
            return state
        state = _act(state._replace(debouncer=state.debouncer.accept()), edge, outputs)
    return _elapse(state, until, outputs)


def take_signal(state: State, signal: Notice | Signal) -> State:
    match signal:
        case Notice():
            return state._replace(notices=(*state.notices, signal))
        case Signal.SAVING | Signal.NOT_SAVING:
            return state._replace(saving=signal is Signal.SAVING)
        case Signal.REPORTED:
            return state._replace(navigation=state.navigation._replace(reporting=None), active_at=state.now)
        case Signal.STILL_ON if state.navigation.view is Power.GOING_OFF:
            state = state._replace(navigation=state.navigation.go(Home(Item.POWER_OFF)))
            return take_signal(state, Notice("Could not power off", "The log says why"))
    return state


def next_change(state: State) -> int | None:
    """When there will next be something new to see, hear or save, if nobody touches the box."""
    moments = [_next_event(state)]
    if (match := state.navigation.playing) and (left := match.time_left) is not None:
        beat = (-match.clock if match.play.hides_clock else left) % HEARTBEAT or HEARTBEAT
        moments.append(state.now + min([beat, *match.ticks_within(beat)]))
    elif state.brightness is not Brightness.BLANK:
        waits: tuple[int, ...] = (
            state.navigation.preferences.dim_after,
            state.navigation.preferences.blank_after,
        )
        waits += (HEARTBEAT,) if state.navigation.dealing else ()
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
    """When a hold completes or repeats, a screen runs out, the box gives up on the table or tonight ends."""
    repeat = state.presses.repeat
    moments = [state.presses.hold_due, repeat.due if repeat else None, state.tonight_ends]
    if (match := state.navigation.playing) and (left := match.time_left) is not None:
        moments.append(state.now + left)
        if match.play.pauses_after:
            moments.append(state.presses.last_down + match.play.pauses_after)
    return _earliest(moments)


def _elapse(state: State, until: int, outputs: Outputs) -> State:
    while (due := _next_event(state)) is not None and due <= until:
        state = _run_clock(state, due, outputs)
        if due == state.presses.hold_due:
            state = _hold(state, outputs)
        elif (repeat := state.presses.repeat) and due == repeat.due:
            state = _repeat(state, repeat, outputs)
        elif due == state.tonight_ends:
            state = react(state, Reaction(upkeep.end_tonight(state.navigation)), outputs)
        elif (match := state.navigation.playing) and match.time_left == 0:
            state = react(state, state.navigation.expire(match), outputs)
        else:
            state = react(state, Reaction(state.navigation.pause()), outputs)
    return _run_clock(state, until, outputs)


def _run_clock(state: State, until: int, outputs: Outputs) -> State:
    match, duration = state.navigation.playing, until - state.now
    if match is None or match.time_left is None or not duration:
        return state._replace(now=until)
    if state.navigation.volume.allows(Sound.TICK):
        outputs += [Cue(state.now + wait, Sound.TICK) for wait in match.ticks_within(duration)]
    navigation = state.navigation.go(match._replace(clock=match.clock + duration))
    return state._replace(navigation=navigation, now=until, active_at=until)


def _hold(state: State, outputs: Outputs) -> State:
    """Holding Dispute pauses, whatever else is being ignored. In the menu it is only a slow press."""
    presses = state.presses._replace(hold_due=None)
    if state.navigation.playing:
        presses = presses.ignore(until=state.now)
    elif state.navigation.match:  # what was pressed during a stall stays ignored
        presses = presses.ignore(until=max(state.now, presses.ignored_until))
    return react(state._replace(presses=presses), Reaction(state.navigation.pause()), outputs)


def _repeat(state: State, repeat: Repeat, outputs: Outputs) -> State:
    """Presses the held control again, for as long as the game or the list asks for that."""
    if not state.navigation.repeats(repeat.control):
        return state._replace(presses=state.presses._replace(repeat=None))
    presses = state.presses._replace(repeat=repeat._replace(due=state.now + NEXT_REPEAT))
    state = state._replace(presses=presses, active_at=state.now)
    return react(state, state.navigation.repeat(repeat.control), outputs)


def _act(state: State, edge: Edge, outputs: Outputs) -> State:
    asleep = state.brightness is Brightness.BLANK
    presses, press = state.presses.take_edge(edge, asleep)
    match, is_red = state.navigation.playing, edge.control is Button.DISPUTE
    if edge.down and is_red:
        presses = presses._replace(aim=match.play.aim(match.clock) if match else None)
    elif edge.down and press and state.navigation.repeats(press):
        presses = presses._replace(repeat=Repeat(press, edge.at + FIRST_REPEAT))
    state = state._replace(presses=presses)
    if edge.down:
        state = wake(state, asleep)._replace(navigation=state.navigation.touch(edge.control))
    if press is None:
        return state
    try:
        return react(state, state.navigation.press(press, presses.aim if is_red else None), outputs)
    except Refusal as refusal:
        return state._replace(notices=(notice_of(str(refusal)),))


def notice_of(sentence: str) -> Notice:
    """On two lines, broken near its middle."""
    cut = sentence.rfind(" ", 0, len(sentence) // 2 + 4) + 1
    return Notice(sentence[:cut].rstrip(), sentence[cut:])


def wake(state: State, was_blank: bool) -> State:
    """Somebody is there, and has read any notice that could be seen."""
    unread = state.notices if was_blank or state.notice is None else ()
    return state._replace(active_at=state.now, notices=unread)


def react(state: State, reaction: Reaction, outputs: Outputs, by: str = "The box") -> State:
    navigation = upkeep.settle(state.navigation, reaction.navigation, state.date)
    if reaction.told:
        navigation = navigation._replace(announcement=f"{by} {reaction.told}.")
    if taps.screen(navigation) != taps.screen(state.navigation):
        state = state._replace(taps=state.taps._replace(screen_since=state.now))
    outputs += [Cue(state.now, sound) for sound in reaction.sounds if navigation.volume.allows(sound)]
    if reaction.ignore_for:
        state = state._replace(presses=state.presses.ignore(until=state.now + reaction.ignore_for))
    if reaction.ignore_red_for:
        state = state._replace(presses=state.presses.ignore_red(until=state.now + reaction.ignore_red_for))
    return state._replace(navigation=navigation, notices=(*state.notices, *reaction.notices))
