"""`sandless card`: makes a card that Imager has written install the box by itself, with no network.

Any computer can write to the card's boot partition. The installer and its wheels go there, and a hook in
cmdline.txt runs systemd/card-hook.sh at the next boot.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from sandless.backend import Fault
from sandless.card import cmdline, partition, wheels
from sandless.card.shipped import CONSTRAINTS, SYSTEMD
from sandless.log import log

SETTINGS_HEADING = """\
# This box's settings: only what differs from the shipped ones. Any text editor will do.
# They overrule /etc/sandless/box.yaml, and what the box's self-test learnt. Upgrades leave them alone.
#
# To use an example, delete the "# " before each of its lines. Save, eject the card and start the Pi.
# The box shows any mistake, and also writes it to sandless-mistakes.txt, beside this file.

"""
READY = """\
The card is ready. Eject it, put it in the Pi and switch on. The Pi installs the box, may restart a few
times, and begins its self-test. If it has not after 15 minutes, read sandless-report.txt on the card.
The box's settings are in sandless.yaml."""
NO_COUNTRY = """\
warning: the card has no Wi-Fi country, so the Pi's Wi-Fi stays off, and the box cannot make its own.
To give one, run this again with your own two letters, as in --country GB, or set wifi in sandless.yaml."""


def prepare(folder: Path, country: str | None = None, machine: str = "aarch64") -> str:
    """Writes the card, once everything for it has been fetched. Gives what to tell the maker."""
    partition.check(folder)
    line = cmdline.hooked((folder / "cmdline.txt").read_bytes())
    if country is not None:
        line = cmdline.with_country(line, country)

    with TemporaryDirectory() as scratch:
        files = {f"wheels/{path.name}": path for path in wheels.gather(Path(scratch), machine)}
        files |= wheels.files_in(SYSTEMD, "systemd")
        files["constraints.txt"] = CONSTRAINTS
        try:
            _copy(files, folder / "sandless-install")
            _add_owners_files(folder)
            partition.write(folder / "cmdline.txt", line)  # last, so that no half copy is ever run
        except OSError as error:
            cure = "Check that the card is not locked or full, and run this again."
            raise Fault(f"cannot write to {folder}: {error.strerror}. {cure}") from None
    if not partition.has_country(folder):
        log(NO_COUNTRY)
    return READY


def _copy(files: dict[str, Path], folder: Path) -> None:
    for wheel in list(folder.glob("wheels/[!.]*.whl")):  # the hidden ones are macOS's own
        if f"wheels/{wheel.name}" not in files:
            wheel.unlink()
    for name, source in files.items():
        data = source.read_bytes()
        partition.write(folder / name, data if source.suffix == ".whl" else data.replace(b"\r\n", b"\n"))


def _add_owners_files(folder: Path) -> None:
    (folder / "decks").mkdir(exist_ok=True)
    if not (folder / "sandless.yaml").exists():
        _, examples = (SYSTEMD / "box.yaml").read_text("utf-8").split("\n\n", 1)
        partition.write(folder / "sandless.yaml", (SETTINGS_HEADING + examples).encode())
