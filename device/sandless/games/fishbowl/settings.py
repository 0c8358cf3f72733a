"""Fishbowl's settings, options and flags."""

from collections.abc import Iterator, Sequence

from sandless.gamekit.options import (
    DECK_FLAG,
    SECONDS_FLAG,
    Flag,
    Option,
    deck_option,
    mix_options,
    seconds_option,
)
from sandless.gamekit.party import MOST_WORDS, TEAM_COUNTS
from sandless.gamekit.passes import PASSES_FLAG, PASSES_PER_TURN, passes_option
from sandless.gamekit.settings import DECK, TURN_SECONDS, Doubt, Given, Setting, Several, Text, Values, whole
from sandless.gamekit.word_decks import LEAVE_OUT

WORDS = whole(1, MOST_WORDS)
MOST_ROUNDS = 100  # the history keeps each one's points
ROUNDS = Several(Text(40, noun="a round's rule"), 1, MOST_ROUNDS, f"from 1 to {MOST_ROUNDS} rules")
TOP_UP = "The bowl has all the guests' unplayed words. The deck tops it up to this many."


def _doubt_rounds(given: Given) -> Iterator[Doubt]:
    if len(given.value) == 1 and given.value[0].isdecimal():
        yield Doubt(f'That is one round, called "{given.value[0]}". List each round\'s rule instead.')


SETTINGS = (
    Setting("teams", whole(TEAM_COUNTS[0], TEAM_COUNTS[-1]), "How many teams play"),
    Setting("words", WORDS, "The deck tops the bowl up to this many words"),
    TURN_SECONDS,
    PASSES_PER_TURN,
    Setting("rounds", ROUNDS, "Each round's rule", doubts=_doubt_rounds),
    LEAVE_OUT,
    DECK,
)

FLAGS = {
    "teams": Flag("N", "2 to 6 (default: 2)"),
    "words": Flag("N", f"the deck tops the bowl up to this many, from 1 to {MOST_WORDS} (default: 30)"),
    "seconds": SECONDS_FLAG,
    "passes": PASSES_FLAG,
    "cards": DECK_FLAG,
}


def options(values: Values, decks: Sequence[str]) -> tuple[Option, ...]:
    words = values.get("words")
    return (
        Option("teams", tuple(TEAM_COUNTS), values.get("teams")),
        Option("words", tuple(sorted({10, 15, 20, 30, 40, 60, words})), words, WORDS, help=TOP_UP),
        seconds_option(values.get("turn_seconds"), usual=(20, 30, 45, 60, 90)),
        passes_option(values),
        deck_option(decks),
        *mix_options(decks),
    )
