"""The plain timer's section of the settings."""

from sandless.decks.library import Library
from sandless.gamekit.options import TURN_SECONDS
from sandless.settings.schema import number
from sandless.settings.section import Section

from .play import TimerOffer


def read(section: Section, library: Library) -> TimerOffer:
    return TimerOffer(section.get("turn_seconds", number(TURN_SECONDS)))
