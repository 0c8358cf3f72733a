"""Articulate's settings, options and flags."""

from collections.abc import Sequence
from math import inf

from sandless.gamekit.options import (
    CARDS_FLAG,
    PRINTED,
    SECONDS_FLAG,
    Flag,
    Option,
    cards_option,
    mix_options,
    players_option,
    seconds_option,
)
from sandless.gamekit.party import MOST_PLAYING
from sandless.gamekit.passes import PASSES_FLAG, PASSES_OR_UNLIMITED, PASSES_PER_TURN, passes_option
from sandless.gamekit.settings import (
    BUZZER,
    DECK,
    NAME,
    SECONDS,
    TURN_SECONDS,
    Checked,
    Setting,
    Several,
    Text,
    Values,
    colour,
    whole,
)
from sandless.gamekit.word_decks import LEAVE_OUT

from .decks import doubt_category, doubt_colours
from .rules import LEVELS, MATCHED, PLAYERS, ROUNDS, TURNS

MOST_COLOURS = 32  # each needs a pile of its own
SHARED_ROWS = {6: ". 2 and 3 players use this row too", 8: ". More players use this row too"}
MATCHED_HELP = "Matched has the box's own targets, set by these players' earlier games or by round 1."

NAMES = Several(NAME, 0, MOST_PLAYING, f"up to {MOST_PLAYING} names")
DECK_NAME = Text(noun="a deck's name")
TARGETS = Checked(
    Several(whole(1, 999), ROUNDS, ROUNDS, "three targets"),
    lambda targets: targets[0] < targets[1] < targets[2],
    "three targets that rise",
)
BOARD = Checked(
    Several(colour(20), 1, inf, "colours"),
    lambda colours: len(set(colours)) <= MOST_COLOURS,
    f"at most {MOST_COLOURS} different colours",
)

SETTINGS = (
    TURN_SECONDS,
    PASSES_PER_TURN,
    Setting("colours", BOARD, "The board's colours from START, which repeat", doubts=doubt_colours),
    Setting(
        "categories.*",
        Text(24),
        "What is described on this colour",
        doubts=doubt_category,
        one_for_each="colours",
    ),
    *(
        Setting(
            f"targets.{level}.{players}",
            TARGETS,
            f"The spaces that {players} players must reach in the three rounds"
            + SHARED_ROWS.get(players, ""),
        )
        for level in LEVELS
        for players in TURNS
    ),
    Setting("names", NAMES, "The players, youngest first", fills="names"),
    LEAVE_OUT,
    BUZZER,
    Setting("handicaps.*.seconds", SECONDS, "This player's seconds in a turn", "handicaps"),
    Setting("handicaps.*.passes", PASSES_OR_UNLIMITED, "This player's passes in a turn", "handicaps"),
    Setting("handicaps.*.cards", DECK_NAME, "The deck that this player is dealt from", "handicaps"),
    DECK,
)

FLAGS = {
    "players": Flag("N", "2 to 40 (default: 4)"),
    "level": Flag("LEVEL", "standard, harder, difficult or matched"),
    "cards": CARDS_FLAG,
    "seconds": SECONDS_FLAG,
    "passes": PASSES_FLAG,
}


def options(values: Values, playing: int, decks: Sequence[str]) -> tuple[Option, ...]:
    return (
        players_option(PLAYERS, playing, usual=4),
        Option("level", (*LEVELS, MATCHED), LEVELS[0], help=MATCHED_HELP),
        cards_option(PRINTED, decks),
        seconds_option(values.get("turn_seconds"), usual=(15, 20, 30, 45, 60, 90)),
        passes_option(values),
        *mix_options(decks),
    )
