"""The slow work that pages ask of the daemon, which alone keeps players, rules and decks.

It is done one job at a time, on a thread of the link's, and never on the loop.
"""

from datetime import UTC, datetime, timedelta, timezone
from functools import partial
from time import time

from sandless.box.remote import Admissions, Refusal
from sandless.gamekit.play import Json
from sandless.web.link.connection import Service
from sandless.web.link.requests import Malformed
from sandless.web.services import backup, decks, rules
from sandless.web.services.house import House
from sandless.web.services.league import League
from sandless.web.services.tonight import LONGEST_WORD, Tonight

YEARS = range(2024, 2200)  # a phone that has lost its date knows no better than the box


def by_name(house: House) -> dict[str, Service]:
    league, tonight = League(house), Tonight(house)

    def restore(saved: Json) -> str:
        league.forget()
        return backup.restore(house, saved)

    def set_clock(text: str) -> None:
        _set_clock(house, text)
        tonight.expire()

    return {
        "admissions": partial(_keep_admissions, house),
        "rules": partial(rules.form, house),
        "set_rules": partial(rules.change, house),
        "decks": partial(decks.listing, house),
        "deck": partial(decks.text_of, house),
        "save_deck": partial(decks.save, house),
        "delete_deck": partial(decks.delete, house),
        "add_word": tonight.add,
        "league": league.tables,
        "backup": partial(backup.make, house),
        "restore": restore,
        "look_up": partial(_look_up, house),
        "clock": set_clock,
    }


def _keep_admissions(house: House, saved: Json) -> None:
    house.loop.post(Admissions(saved))
    house.loop.wait_for(lambda navigation: navigation.records.admissions is saved)
    house.saver.flush()


def _look_up(house: House, text: str) -> str:
    match = house.loop.navigation.match
    if not (said := match and match.play.look_up(text.strip()[:LONGEST_WORD])):
        raise Refusal("No word is being judged.")
    return said


def _set_clock(house: House, text: str) -> None:
    """From a host's phone: milliseconds since 1970, and minutes east of Greenwich."""
    try:
        milliseconds, minutes = map(int, text.split())
        now, zone = datetime.fromtimestamp(milliseconds / 1000, UTC), timezone(timedelta(minutes=minutes))
    except (ValueError, OverflowError, OSError):
        raise Malformed("That is not a date.") from None
    if now.year in YEARS:
        house.clock_error = now.timestamp() - time()
        house.saver.set_clock(timedelta(seconds=house.clock_error), zone)
