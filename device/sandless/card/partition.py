"""The boot partition: whether a folder is one that the box can install itself from, and writing to it."""

import re
from pathlib import Path

from sandless.files import state_files
from sandless.files.mistakes import Mistake, Where
from sandless.settings.country import KERNEL_PARAMETER, is_country

_FIRST_BOOKWORM = "2023-10-10"
_WRITE_ANOTHER = "Write Raspberry Pi OS Lite (64-bit) to the card with Imager 2 or later"
# Where a Wi-Fi country may be: from --country, from Imager for Bookworm or for Trixie, or from the owner.
_COUNTRIES = {
    "cmdline.txt": rf"{re.escape(KERNEL_PARAMETER)}([A-Z]+)",
    "firstrun.sh": r"country=([A-Z]+)",
    "network-config": r"(?m)^[^#\n]*regulatory-domain: *\W?([A-Z]+)",
    "sandless.yaml": r"(?im)^[^#\n]*\bcountry: +\W?([a-z]+)",
}


def check(folder: Path) -> None:
    if why := _why_unfit(folder):
        raise Mistake(Where(str(folder)), why)


def _why_unfit(folder: Path) -> str | None:
    if not folder.is_dir():
        return "is not a folder. Name the card's drive, which is called bootfs, or name none."
    if not (folder / "config.txt").is_file():
        cure = "Name the card's drive, which is called bootfs. If there is none, put the card in again."
        return f"has no config.txt, so it is not a Raspberry Pi's boot partition. {cure}"
    if b"root=" not in _read(folder / "cmdline.txt").partition(b"\n")[0]:
        return f"has no cmdline.txt that starts Raspberry Pi OS. {_WRITE_ANOTHER}."
    if any((folder / f"kernel{kind}.img").exists() for kind in ("", "7", "7l")):
        cure = "On a Pi too old for that, use the installer, as docs/install.md says."
        return f"holds a 32-bit system. {_WRITE_ANOTHER}. {cure}"
    made = re.match(rb"Raspberry Pi reference (\d{4}-\d\d-\d\d)", _read(folder / "issue.txt"))
    if made and made[1].decode() < _FIRST_BOOKWORM:
        return f"holds a system older than Bookworm. {_WRITE_ANOTHER}."
    return None


def has_country(folder: Path) -> bool:
    texts = {name: _read(folder / name).replace(b"\0", b"").decode("latin-1") for name in _COUNTRIES}
    return any(
        is_country(code) for name, sign in _COUNTRIES.items() for code in re.findall(sign, texts[name])
    )


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def write(path: Path, data: bytes) -> None:
    """Replaces the file atomically, unless it is right already. A full card leaves the old file whole."""
    if _read(path) != data:
        state_files.write(path, data)
