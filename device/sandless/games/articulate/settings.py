"""Articulate's settings, options and flags."""

from collections.abc import Iterable
from math import inf

from sandless.gamekit.options import (
    CARDS_FLAG,
    PRINTED,
    SECONDS_FLAG,
    Flag,
    Option,
    cards_option,
    seconds_option,
)
from sandless.gamekit.settings import (
    DECK,
    NAME,
    TURN_SECONDS,
    Checked,
    OrWord,
    Setting,
    Several,
    Values,
    colour,
    whole,
)

from .play import UNLIMITED
from .rules import LEVELS, PLAYERS, ROUNDS

MOST_COLOURS = 32  # each needs a pile of its own

PASSES = whole(0, 999)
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
    Setting("passes_per_turn", OrWord(PASSES, {UNLIMITED: UNLIMITED}), "Free passes in a turn"),
    Setting("colours", BOARD, "The board's colours from START, which repeat"),
    Setting("categories.*", NAME, "What is described on this colour"),
    *(
        Setting(f"targets.{level}.{players}", TARGETS, "The spaces to reach in the three rounds")
        for level in LEVELS
        for players in PLAYERS
        if players >= 4
    ),
    Setting("names", Several(NAME, 0, PLAYERS[-1], "up to eight names"), "The players, youngest first"),
    DECK,
)

FLAGS = {
    "players": Flag("N", "2 to 8 (default: 4)"),
    "level": Flag("LEVEL", "standard, harder or difficult"),
    "cards": CARDS_FLAG,
    "seconds": SECONDS_FLAG,
    "passes": Flag("N", "passes per turn, 0 to 999 or unlimited"),
}


def options(values: Values, decks: Iterable[str]) -> tuple[Option, ...]:
    named, passes = len(values.get("names")), values.get("passes_per_turn")
    counts = sorted({0, 1, 2, 3, passes} - {UNLIMITED})
    return (
        Option("players", tuple(PLAYERS), named if named in PLAYERS else 4),
        Option("level", LEVELS, LEVELS[0]),
        cards_option(PRINTED, decks),
        seconds_option(values.get("turn_seconds"), usual=(15, 20, 30, 45, 60, 90)),
        Option("passes", (*counts, UNLIMITED), passes, PASSES),
    )
