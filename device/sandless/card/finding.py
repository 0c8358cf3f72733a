"""Finds the Pi's card among this computer's drives."""

import string
import sys
from glob import glob
from os.path import isfile, join, realpath
from pathlib import Path

from sandless.files.mistakes import Mistake, Where, all_of

# Where removable drives are mounted. A Pi's own card is not, and must not be taken for another's.
DRIVES = (
    [f"{letter}:\\" for letter in string.ascii_uppercase[2:]]
    if sys.platform == "win32"
    else ["/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt", "/mnt/*"]
)
COMMAND = Where("sandless card")


def confirmed_card() -> Path:
    """The one that is mounted, once its owner has said yes. Raises a Mistake."""
    cards = sorted({realpath(drive) for pattern in DRIVES for drive in glob(pattern) if _is_a_pis(drive)})
    if not cards:
        cure = (
            "Take it out and put it in again, so that the drive bootfs appears. Or name that drive's folder."
        )
        raise Mistake(COMMAND, f"no Raspberry Pi card was found. {cure}")
    if cards[1:]:
        raise Mistake(COMMAND, f"there is more than one Raspberry Pi card: {all_of(cards)}. Name one.")
    try:
        answer = input(f"Found a Raspberry Pi card at {cards[0]}. Put sandless on it? [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise Mistake(
            COMMAND, "nothing was written. Answer y, or name the card's folder to write without asking."
        )
    return Path(cards[0])


def _is_a_pis(drive: str) -> bool:
    return all(isfile(join(drive, name)) for name in ("config.txt", "cmdline.txt"))
