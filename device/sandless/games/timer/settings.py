"""The timer's settings, options and flags."""

from sandless.gamekit.options import SECONDS_FLAG, Option, seconds_option
from sandless.gamekit.settings import TURN_SECONDS, Values

SETTINGS = (TURN_SECONDS,)
FLAGS = {"seconds": SECONDS_FLAG}


def options(values: Values) -> tuple[Option, ...]:
    usual = (10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)
    return (seconds_option(values.get("turn_seconds"), usual),)
