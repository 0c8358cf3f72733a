"""The slow work that pages ask of the daemon, which alone keeps players, rules and decks.

It is done one job at a time, on a thread of the link's, and never on the loop.
"""

from datetime import timedelta, timezone
from time import time

from sandless.box.remote import Refusal
from sandless.gamekit.play import Json
from sandless.web.link import Service
from sandless.web.link.requests import Malformed
from sandless.web.services import backup, decks, rules
from sandless.web.services.house import House
from sandless.web.services.league import League

YEARS = range(2024 - 1970, 2200 - 1970)


def by_name(house: House) -> dict[str, Service]:
    league = League(house)

    def restore(given: Json) -> str:
        league.forget()
        return backup.restore(house, given)

    return {
        "rules": lambda _: rules.form(house),
        "set_rules": lambda given: rules.change(house, given["fields"]),
        "decks": lambda _: decks.listing(house),
        "deck": lambda given: decks.text_of(house, given["name"]),
        "save_deck": lambda given: decks.save(house, given["name"], given["text"], given["replaces"]),
        "delete_deck": lambda given: decks.delete(house, given["name"]),
        "add_word": lambda given: decks.add_word(house, given["word"]),
        "league": lambda _: league.tables(),
        "backup": lambda _: backup.make(house),
        "restore": restore,
        "look_up": lambda given: _look_up(house, given["value"]),
        "clock": lambda given: _set_clock(house, given["value"]),
    }


def _look_up(house: House, word: str) -> str:
    match = house.navigation().match
    if not (said := match and match.play.look_up(word.strip()[:60])):
        raise Refusal("No word is being judged.")
    return said


def _set_clock(house: House, text: str) -> None:
    """From a host's phone: milliseconds since 1970, and minutes east of Greenwich."""
    try:
        milliseconds, minutes = map(int, text.split())
        zone = timezone(timedelta(minutes=minutes))
    except (ValueError, OverflowError):
        raise Malformed("That is not a date.") from None
    if milliseconds // (1000 * 365 * 86400) in YEARS:  # a phone that has lost its date knows no better
        house.clock_error = milliseconds / 1000 - time()
        house.saver.set_clock(timedelta(seconds=house.clock_error), zone)
