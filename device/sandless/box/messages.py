"""What comes from beside the loop: requests from pages, and news of the room, the Wi-Fi and the settings."""

from sandless.backend import SECOND
from sandless.box import menu, remote
from sandless.box.menu import Choosing, Options
from sandless.box.navigation import Navigation
from sandless.box.remote import Admissions, NewSettings, Refusal, Request, Tap
from sandless.box.room import Hotspot, Room
from sandless.box.state import State, react, touch, wake
from sandless.gamekit.players import Lineup
from sandless.gamekit.sounds import Cue

REPLIES_KEPT = 64
TO_NOTICE = SECOND  # for which a request to be a host ignores presses, so that none grants it by chance


def take_message(state: State, message: object, cues: list[Cue]) -> State:
    if isinstance(message, Request):
        return _take_request(state, message, cues)
    navigation = _told(state.navigation, message)
    if navigation.asking and navigation.asking != state.navigation.asking:
        state = state._replace(presses=state.presses.ignore(state.now + TO_NOTICE), active_at=state.now)
    return state._replace(navigation=navigation)


def _take_request(state: State, request: Request, cues: list[Cue]) -> State:
    """A tap follows the rules of a button's press, except that it acts even if it wakes the screen."""
    try:
        remote.check(state.navigation, request)
    except Refusal as refusal:
        return _reply(state, request, str(refusal))
    presses, order = state.presses._replace(last_down=state.now), request.order
    state = wake(_reply(state, request, None)._replace(presses=presses), was_blank=False)
    if isinstance(order, Tap):
        state = touch(state, order.control)
        if state.now < presses.ignored_until:
            return state
    return react(state, remote.carry_out(state.navigation, order), cues)


def _reply(state: State, request: Request, refusal: str | None) -> State:
    return state._replace(replies=(*state.replies, (request.number, refusal))[-REPLIES_KEPT:])


def _told(navigation: Navigation, news: object) -> Navigation:
    match news:
        case Room():
            return navigation.meet(news)
        case Hotspot():
            return navigation._replace(hotspot=news, serving=navigation.serving or bool(news.name))
        case Lineup():
            return navigation.line_up(news)
        case Admissions(saved):
            return navigation.remember(admissions=saved)
        case NewSettings(games, preferences):
            if preferences.volume is not navigation.preferences.volume:  # a later choice than the menu's
                navigation = navigation.remember(volume=preferences.volume)
            if isinstance(navigation.view, Options | Choosing):  # they may list a deck that has gone
                navigation = navigation.go(menu.home(games))
            return navigation._replace(games=games, preferences=preferences)
    return navigation
