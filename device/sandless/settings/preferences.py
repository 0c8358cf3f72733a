"""The box's own settings, apart from its parts."""

from sandless.backend import MILLISECOND, MINUTE
from sandless.box.navigation import Preferences
from sandless.gamekit.settings import Choice, File, Number, Setting, Several, Values, whole
from sandless.gamekit.sounds import Volume

MINUTES = Number(0.01, 10_000)
VOLUME = Choice(tuple(volume.value for volume in Volume))

PREFERENCES = (
    Setting("sound", VOLUME, "The sound, until the menu changes it"),
    Setting("idle.dim_minutes", MINUTES, "Minutes without a press until the screen dims"),
    Setting("idle.blank_minutes", MINUTES, "Minutes without a press until it goes blank"),
)
RELEASE = Setting(
    "buttons.release_ms", Number(1, 200), "How long a contact must stay open to count as let go"
)
LIGHTS = Setting("lights.*", Several(whole(0, 255), 3, 3, "red, green and blue"), "How the LED mixes it")
DECK_FOLDERS = Setting("deck_folders", Several(File(), 0, 20, "folders"), "Where else to look for decks")


def read_preferences(values: Values) -> Preferences:
    dim, blank = (round(minutes * MINUTE) for minutes in values.get("idle").values())
    release = round(values.get("buttons")["release_ms"] * MILLISECOND)
    return Preferences(Volume(values.get("sound")), dim, blank, release)
