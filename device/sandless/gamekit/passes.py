"""Passes, for a game that allows so many in a turn: the setting, the option and the flag."""

from sandless.gamekit.options import Flag, Option, Value
from sandless.gamekit.settings import OrWord, Setting, Values, whole

UNLIMITED = "unlimited"
NO_PASS = "There is no pass left in this turn."
PASSES = whole(0, 999)
PASSES_OR_UNLIMITED = OrWord(PASSES, {UNLIMITED: UNLIMITED})
PASSES_PER_TURN = Setting("passes_per_turn", PASSES_OR_UNLIMITED, "Free passes in a turn")
PASSES_FLAG = Flag("N", "passes per turn, 0 to 999 or unlimited")


def passes_option(values: Values) -> Option:
    passes = values.get(PASSES_PER_TURN.key)
    return Option("passes", (*sorted({0, 1, 2, 3, passes} - {UNLIMITED}), UNLIMITED), passes, PASSES)


def passes_of(value: Value) -> int | None:
    """None is unlimited."""
    return None if value == UNLIMITED else int(value)
