"""Password's settings, options and flags."""

from collections.abc import Iterable, Iterator
from math import inf

from sandless.files.mistakes import quoted
from sandless.gamekit.cards import distinct
from sandless.gamekit.options import (
    BOX,
    CARDS_FLAG,
    SECONDS_FLAG,
    Flag,
    Option,
    cards_option,
    mix_options,
    seconds_option,
)
from sandless.gamekit.settings import (
    BUZZER,
    DECK,
    NAME,
    TURN_SECONDS,
    Checked,
    Choice,
    Doubt,
    Given,
    Number,
    Setting,
    Several,
    Text,
    Values,
    colour,
    doubt_colour,
    whole,
)

from .play import BY_BOX, BY_CARDS
from .rules import LEVELS, PLACES, POSITIONS, ROWS, TURNED_OVER


def _capitals(text: str) -> str:
    """A letter whose capital is two others, such as the German sharp s, stays as it is."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def _is_one_card(letters: str) -> bool:
    return all(0 < len(letter) <= 3 for letter in letters.split("/"))


def _doubt_letters(given: Given) -> Iterator[Doubt]:
    for card in dict.fromkeys(given.value):
        for letter in card.split("/"):
            if not letter.isalpha():
                yield Doubt(f"{quoted(letter)} is not a letter, so no word has it.")


def _doubt_colours(given: Given) -> Iterator[Doubt]:
    first, second = given.value
    if first == second:
        yield Doubt(f"Both teams are {quoted(first)}. Give each its own colour.", is_refused=True)
    for each in dict.fromkeys(given.value):
        yield from doubt_colour(each, given.lights)


LETTER = Checked(
    Text(5, _capitals, "a letter", has_spaces=False), _is_one_card, "a list of cards, as in [A, CH, Q/K]"
)
TEAMS = Checked(
    Several(NAME, 2, 2, "two names"), lambda names: len(distinct(names)) == 2, "two different names"
)

SETTINGS = (
    TURN_SECONDS,
    Setting("tokens_per_team", whole(1, len(PLACES)), "Each team's tokens"),
    Setting("blank_turns", whole(1, 999), "Empty turns in a row that end a round"),
    Setting("zero_rows", whole(0, ROWS), "Rows that have a 0 in the advanced game"),
    *(
        Setting(f"stars.{position}", whole(0, 99), "What this position is worth")
        for position in (*POSITIONS, TURNED_OVER)
    ),
    Setting("deal", Choice(("fair", "random")), "Whether every position must have a known answer"),
    Setting("reveal_seconds", Number(0, 10), "Seconds for which each new row is shown"),
    BUZZER,
    Setting("letters", Several(LETTER, 1, inf, "letters"), "The letter cards", doubts=_doubt_letters),
    Setting("names", TEAMS, "The teams' names", fills="team_names"),
    Setting("colours", Several(colour(), 2, 2, "two colours"), "The teams' colours", doubts=_doubt_colours),
    DECK,
)

FLAGS = {
    "level": Flag("LEVEL", "basic or advanced"),
    "cards": CARDS_FLAG,
    "seconds": SECONDS_FLAG,
    "zeros": Flag("N", "rows that have a 0 in the advanced game, from 0 to 4"),
    "scoring": Flag("BY", "box, or cards to leave the score to the printed ones"),
}

ZEROS = "At the advanced level, how many rows have a 0, which needs an answer without the letter."
SCORING = "Who keeps the score. With cards, you play with the printed ones and the box only times."


def options(values: Values, decks: Iterable[str]) -> tuple[Option, ...]:
    return (
        Option("level", LEVELS, LEVELS[0], help="Advanced has positions for answers without the letter."),
        cards_option(BOX, decks),
        seconds_option(values.get("turn_seconds"), usual=(10, 15, 20, 30, 45, 60)),
        Option("zeros", tuple(range(ROWS + 1)), values.get("zero_rows"), is_extra=True, help=ZEROS),
        Option("scoring", (BY_BOX, BY_CARDS), BY_BOX, is_extra=True, help=SCORING),
        *mix_options(decks),
    )
