"""Whether a tap on a page still means what its screen showed (law 3). Every button comes through here.

The page judges the finger: a held key, and a second tap in one place. The box judges the screen.
"""

from typing import NamedTuple
from zlib import crc32

from sandless.backend import MILLISECOND
from sandless.box.match import Match
from sandless.box.navigation import Navigation
from sandless.gamekit.phases import Buzzer, Running, Timed

TO_READ = 750 * MILLISECOND  # a tap this soon after a new screen was on its way before it
AT_ONCE = 250 * MILLISECOND  # less than the page allows, since the network may bring two taps closer

STALE = "Too late: the game has moved on."
TOO_SOON = "The screen had only just changed, so that did nothing. Tap again if you mean it."
REPEATED = "That had just been tapped, so it counts once."


class Taps(NamedTuple):
    """What the next tap is judged against."""

    screen_since: int | None = None
    last: object = None  # what the latest tap that counted asked for
    last_at: int = 0

    def why_mistimed(self, navigation: Navigation, ask: object, now: int) -> str | None:
        """`buzzer` keeps the turn's buttons in their places, so a late shout needs no time to read it."""
        keeps_buttons = navigation.playing and isinstance(navigation.playing.play.phase, Buzzer)
        if self.screen_since is not None and now < self.screen_since + TO_READ and not keeps_buttons:
            return TOO_SOON
        return REPEATED if ask == self.last and now < self.last_at + AT_ONCE else None


def screen(navigation: Navigation) -> object:
    """Changes with each new screen, and with each new showing of one, such as the next verdict or a loan."""
    if (match := navigation.match) is None:
        return None
    is_paused, holder = navigation.playing is None, navigation.records.holder
    loan = holder.device if holder and not holder.has_shown else None
    return match.id, is_paused, match.play.phase.screen, _occasion(match, is_paused), loan


def moment(navigation: Navigation, of_red: bool = False) -> str:
    """Changes whenever a press would come to mean something else: a new screen, turn or card.

    Red's may lag behind, for as long as it would dispute the card before.
    """
    if (match := navigation.match) is None:
        return "menu"
    own = match.play.disputable_moment(match.clock) if of_red else match.play.moment
    return f"{crc32(repr((screen(navigation), own)).encode()):08x}"


def _occasion(match: Match, is_paused: bool) -> object:
    match match.play.phase:
        case Running(began=began) if not is_paused:  # not its end, which may be a secret
            return began
        case Timed() if not is_paused:  # presses put off its end, and mean the same all through it
            return None
    return match.past and match.past.number, match.clock
