"""The events that are not edges: requests from pages, cards that have been drawn, and changes outside."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from sandless.backend import SECOND
from sandless.box import upkeep
from sandless.box.items import Item
from sandless.box.lobby import Dealt, Games
from sandless.box.navigation import DOUBLE_PRESS, Navigation, Preferences, Reaction
from sandless.box.records import Recount
from sandless.box.room import Hotspot, Joined, Room
from sandless.box.state import Outputs, Reply, State, notice_of, react, wake
from sandless.box.taps import TOO_SOON
from sandless.box.tonight import Calendar
from sandless.gamekit.catalogue import Catalogue
from sandless.gamekit.party import Presets
from sandless.gamekit.refusal import Refusal

TO_NOTICE = SECOND  # for which a request to be a host ignores presses, so that none grants it by chance


class NewSettings(NamedTuple):
    """For the games that begin from now on."""

    games: Games
    preferences: Preferences
    presets: Presets
    damage: tuple[str, ...]


class Stalled(NamedTuple):
    """The loop stood still from this event's moment, so the room saw and heard nothing."""

    until: int


def take_message(state: State, message: object, outputs: Outputs) -> State:
    before = state.navigation
    match message:
        case Room(known=known):
            party = before.party if known is None else before.party.keep_devices(known)
            after = before._replace(room=message).remember(party=party)
            if after.asking and after.asking != before.asking:
                state = state._replace(
                    presses=state.presses.ignore(state.now + TO_NOTICE), active_at=state.now
                )
        case Hotspot(wanted, name, _, trouble):
            after = before._replace(hotspot=message, serving=before.serving or bool(name))
            if name or not (wanted or trouble):  # so one that did not come back is tried at the next boot
                after = after.remember(own_wifi=bool(name))
        case Joined():
            after = before.switch(Item.WIFI, on=False).switch(Item.PAGES, on=True).off_the_wifi_screen()
            after = after.remember(own_wifi=False)
        case Catalogue():
            after = before._replace(catalogue=message)
        case NewSettings(games, preferences, presets, damage):
            after = before._replace(games=dict(games), preferences=preferences, damage=damage)
            after = after.remember(party=before.party.fill_in(presets))
            if preferences.volume is not before.preferences.volume:  # a later choice than the menu's
                after = after.remember(volume=preferences.volume)
        case Calendar():
            after, state = (
                _move_dates(before, message.moved - state.calendar.moved),
                state._replace(calendar=message),
            )
        case Recount():
            after = _take_recount(before, message)
        case Stalled(until) if before.match and not before.match.play.is_over:
            after = before.pause("The box stood still")  # what was pressed meanwhile must not resume it
            state = state._replace(presses=state.presses.ignore(until + DOUBLE_PRESS))
        case Stalled():
            return state
        case Dealt():
            return _take_cards(state, message, outputs)
        case _:
            return _take_request(state, message, outputs)
    return react(state, Reaction(after), outputs)


def _take_request(state: State, message: object, outputs: Outputs) -> State:
    """A tap follows the rules of a button's press, except that it acts even if it wakes the screen."""
    from sandless.box import remote, requests, senders  # a box with no pages is spared these imports

    request = cast(requests.Request, message)
    number, ask, sender, moment = request
    is_tap, control = sender.device is not None, None  # a program's press is no tap
    try:
        if isinstance(ask, requests.SetClock) and sender.is_host:
            calendar = remote.read_clock(ask.value, state.calendar, state.date)
            outputs.append(Reply(number, None))
            return take_message(state, calendar, outputs)
        control = remote.control_of(ask)
        reaction = remote.carry_out(state.navigation, request, state.date)
        if is_tap and moment and isinstance(ask, requests.Timely):
            if why := state.taps.why_mistimed(state.navigation, ask, state.now):
                raise Refusal(why)
            state = state._replace(taps=state.taps._replace(last=ask, last_at=state.now))
    except Refusal as refusal:
        outputs.append(Reply(number, refusal))
        return state._replace(navigation=state.navigation.touch(control)) if is_tap and control else state
    if control and state.presses.ignores(control, state.now):
        reaction = Reaction(state.navigation.touch(control), refused=TOO_SOON)
    if (dealing := reaction.navigation.dealing) and not state.navigation.dealing:
        reaction = reaction._replace(
            navigation=reaction.navigation._replace(dealing=dealing._replace(request=number))
        )
    else:
        outputs.append(
            Reply(number, Refusal(reaction.refused) if is_tap and reaction.refused else reaction.said)
        )
    if isinstance(ask, requests.Timely):
        state = wake(state._replace(presses=state.presses._replace(last_down=state.now)), was_blank=False)
    if reaction.told and isinstance(ask, requests.GiveName):  # a latecomer, whom the box did not yet know
        return react(state, reaction, outputs, ask.name)
    return react(state, reaction, outputs, senders.name_of(state.navigation, sender) if reaction.told else "")


def _take_cards(state: State, dealt: Dealt, outputs: Outputs) -> State:
    navigation, dealing = state.navigation, state.navigation.dealing
    if dealing is None or dealing.id != dealt.id:
        return state
    if dealt.play:
        reaction = navigation.start(dealing, dealt.play, dealt.unseen)
    else:
        reaction = Reaction(navigation._replace(dealing=None), notices=[notice_of(dealt.trouble)])
    if dealing.request is not None:
        outputs.append(Reply(dealing.request, reaction.said if dealt.play else Refusal(dealt.trouble)))
    return react(state._replace(active_at=state.now), reaction, outputs)


def _move_dates(navigation: Navigation, seconds: float) -> Navigation:
    """The clock has been put right, so what this run has dated moves with it."""
    records = navigation.records
    if not seconds:
        return navigation
    words = (word._replace(date=word.date + seconds * word.is_from_this_run) for word in records.party.words)
    records = records._replace(
        party=records.party._replace(words=tuple(words)), tonight=records.tonight.move(seconds)
    )
    navigation = navigation._replace(records=records)
    return upkeep.end_earlier_night(navigation) if records.tonight.is_broken else navigation


def _take_recount(navigation: Navigation, recount: Recount) -> Navigation:
    """Play may have gone on while the history was read, so the latest game is counted on top."""
    records, match = navigation.records, navigation.match
    wins: Mapping[str, str] = recount.tonight.wins
    if match and match.id in records.tonight.wins and match.id not in recount.ids:
        wins = {**wins, match.id: records.tonight.wins[match.id]}
    tonight = records.tonight._replace(earlier=recount.tonight.earlier, wins=wins)
    party = records.party.note_finishers(recount.finishers)
    records = records._replace(bests=recount.bests, tonight=tonight, party=party)
    return navigation._replace(records=records.with_score(navigation.counted))
