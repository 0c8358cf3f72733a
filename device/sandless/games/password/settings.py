"""Password Express's section of the settings."""

from collections.abc import Sequence
from math import inf

from sandless.decks.header import Headings
from sandless.decks.library import Library
from sandless.decks.reader import Deck, distinct
from sandless.files.mistakes import Mistake
from sandless.gamekit.options import TURN_SECONDS
from sandless.settings.schema import COLOUR, TEXT, Kind, number, several, whole
from sandless.settings.section import Section

from .play import PasswordOffer
from .rules import CARDS_PER_GAME, PLACES, POSITIONS, ROWS, TURNED_OVER, Rules

LETTER = Kind("a letter", lambda node: "".join(map(_capital, TEXT.read(node))))


def read(section: Section, library: Library) -> PasswordOffer:
    stars = section.section("stars")
    letter = section.shown(LETTER.such_that(_is_one_card, "a list of cards, as in [A, CH, Q/K]"), 5)
    names = several(section.shown(TEXT, 24), 2, 2, "two names").such_that(
        lambda names: len(distinct(names)) == 2, "two different names"
    )
    return PasswordOffer(
        seconds=section.get("turn_seconds", number(TURN_SECONDS)),
        rules=Rules(
            tokens_per_team=section.get("tokens_per_team", whole(1, len(PLACES))),
            blank_turns=section.get("blank_turns", whole(1, 999)),
            stars={position: stars.get(position, whole(0, 99)) for position in (*POSITIONS, TURNED_OVER)},
        ),
        zero_rows=section.get("zero_rows", whole(0, ROWS)),
        letters=section.get("letters", several(letter, 1, inf, "letters")),
        names=section.get("names", names),
        colours=section.get("colours", several(COLOUR, 2, 2, "two colours")),
        decks=library.decks(section, "password.csv", Headings({}, {}), _stack),
    )


def _capital(letter: str) -> str:
    """A letter whose capital is two others, such as the German sharp s, stays as it is."""
    return letter.upper() if len(letter.upper()) == 1 else letter


def _is_one_card(letters: str) -> bool:
    return " " not in letters and all(0 < len(letter) <= 3 for letter in letters.split("/"))


def _stack(decks: Sequence[Deck]) -> tuple[str, ...]:
    subjects = distinct(subject for deck in decks for subject in (*deck.subjects, *deck.plain))
    if len(subjects) < CARDS_PER_GAME:
        what = f"has {len(subjects)} different subjects, and a game needs {CARDS_PER_GAME}."
        raise Mistake(decks[0].where, f"{what} Add more, or list it with `shipped` under password.deck.")
    return subjects
