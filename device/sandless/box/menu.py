"""The menu: Correct chooses, Pass goes to the next item or value, and Dispute goes back."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sandless.backend import Button
from sandless.box.records import Records
from sandless.gamekit.options import Choices, Option, Value, after, complete
from sandless.gamekit.play import Listing

HOW_TO_PLAY, SOUND, POWER_OFF = "How to play", "Sound", "Power off"
START = "Start"


class Home(NamedTuple):
    selected: str


class Options(NamedTuple):
    listing: Listing
    choices: Choices
    option: Option | None = None  # None is Start

    @property
    def selected(self) -> str:
        return self.option.label if self.option else START


class Choosing(NamedTuple):
    """An option is open, and Pass steps through its values."""

    options: Options
    option: Option
    value: Value

    @property
    def selected(self) -> str:
        return self.option.label


class Topics(NamedTuple):
    listing: Listing

    @property
    def selected(self) -> str:
        return self.listing.title


class Lesson(NamedTuple):
    listing: Listing
    page: int = 0

    @property
    def selected(self) -> str:
        return self.listing.lesson[self.page].title


class Power(Enum):
    ASKING = auto()
    GOING_OFF = auto()

    @property
    def selected(self) -> str:
        return POWER_OFF


Menu = Home | Options | Choosing | Topics | Lesson | Power


class Begin(NamedTuple):
    listing: Listing
    choices: Choices


class NextVolume:
    """Sound was chosen."""


def home(listings: Sequence[Listing]) -> Home:
    return Home(listings[0].title)


def home_items(listings: Sequence[Listing]) -> list[str]:
    return [*(listing.title for listing in listings), HOW_TO_PLAY, SOUND, POWER_OFF]


def press(
    menu: Menu, button: Button, listings: Sequence[Listing], records: Records
) -> Menu | Begin | NextVolume:
    match menu, button:
        case Home(selected), Button.CORRECT:
            return _choose(selected, listings, records)
        case Home(selected), Button.PASS:
            return Home(after(selected, home_items(listings)))
        case Home(), Button.DISPUTE:
            return home(listings)

        case Options(listing, choices, option) as options, Button.CORRECT:
            return Choosing(options, option, choices[option.name]) if option else Begin(listing, choices)
        case Options(listing, choices, option), Button.PASS:
            return Options(listing, choices, after(option, [None, *listing.offer.options]))
        case Options(listing), Button.DISPUTE:
            return Home(listing.title)

        case Choosing(options, option, value), Button.CORRECT:
            return options._replace(choices={**options.choices, option.name: value})
        case Choosing(options, option, value), Button.PASS:
            return Choosing(options, option, after(value, option.values))
        case Choosing(options), Button.DISPUTE:
            return options

        case Topics(listing), Button.CORRECT:
            return Lesson(listing)
        case Topics(listing), Button.PASS:
            return Topics(after(listing, listings))
        case Topics(), Button.DISPUTE:
            return Home(HOW_TO_PLAY)

        case Lesson(listing, page), _:
            page += -1 if button is Button.DISPUTE else 1
            return Lesson(listing, page) if 0 <= page < len(listing.lesson) else Topics(listing)

        case Power.ASKING, _:
            return Power.GOING_OFF if button is Button.CORRECT else Home(POWER_OFF)
        case Power.GOING_OFF, Button.DISPUTE:  # a box that somehow stays on must not be stranded
            return Home(POWER_OFF)
    return menu


def _choose(selected: str, listings: Sequence[Listing], records: Records) -> Menu | NextVolume:
    for listing in listings:
        if listing.title == selected:
            return Options(listing, complete(listing.offer.options, records.choices.get(listing.name, {})))
    if selected == HOW_TO_PLAY:
        return Topics(listings[0])
    return NextVolume() if selected == SOUND else Power.ASKING
