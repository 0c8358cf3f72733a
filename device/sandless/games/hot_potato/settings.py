"""Hot potato's settings, options and flags."""

from collections.abc import Sequence

from sandless.gamekit.options import DECK_FLAG, Flag, Option, deck_option, mix_options
from sandless.gamekit.settings import DECK, SECONDS, Checked, Setting, Several, Values, whole
from sandless.gamekit.word_decks import LEAVE_OUT

TEAMS = range(2)
POINTS = whole(1, 99)
SPAN = Checked(
    Several(SECONDS, 2, 2, "two times"), lambda span: span[0] < span[1], "two times, the shorter first"
)

SETTINGS = (
    Setting("points", POINTS, "The points that win"),
    Setting("secret_seconds", SPAN, "The shortest and the longest that a round can be"),
    LEAVE_OUT,
    DECK,
)

FLAGS = {"points": Flag("N", "the points that win, from 1 to 99 (default: 7)"), "cards": DECK_FLAG}


def options(values: Values, decks: Sequence[str]) -> tuple[Option, ...]:
    points = values.get("points")
    return (
        Option("points", tuple(sorted({3, 5, 7, 10, 15, points})), points, POINTS),
        deck_option(decks),
        *mix_options(decks),
    )
