"""What has gone wrong and what to do about it, in plain words."""

import re
from typing import NamedTuple

from .log import SETTINGS_LINE

INSTALL_AGAIN = (
    "Put the card in your computer and run `sandless card` again, or run the installer again on the Pi. "
    "Your settings and games are kept."
)
SEND_IT = "If it happens again, send this file to whoever looks after sandless."


class Cause(NamedTuple):
    what: str
    cure: str
    headline: str = ""  # for one line of the panel, if the box has stopped
    is_on_panel: bool = False  # the box itself has left it there


def _broken_install(how: str) -> Cause:
    return Cause(f"The install is broken: {how}.", INSTALL_AGAIN, "Broken install")


BROKEN_INSTALL = _broken_install("the program's files are missing or damaged")
BAD_CARD = Cause(
    "The card is full, read-only or failing.",
    "Free some space on it, or write a new card with Imager and run `sandless card` on that.",
    "Card full or failing",
)
NO_MEMORY = Cause(
    "The Pi ran out of memory.",
    "Take the largest decks off the card, and stop other programs.",
    "Out of memory",
)

# By what the log says.
BY_LOG = {
    "No space left on device|Read-only file system|Input/output error": BAD_CARD,
    "^MemoryError": NO_MEMORY,
    "^(Import|ModuleNotFound|Syntax|EOF)Error|^Fatal Python error": BROKEN_INSTALL,
}
# By the exit status, as systemd.exec(5) lists them, or by systemd's word for how the service ended.
BY_ENDING = {
    "203": BROKEN_INSTALL,
    "216": _broken_install("a group that the box needs is missing"),
    "217": _broken_install("the box's user is missing"),
    "238": BAD_CARD,
    "oom-kill": NO_MEMORY,
    "watchdog": Cause(
        "The box hung, and was started again.", f"Check the Pi's power supply. {SEND_IT}", "It hung"
    ),
    "timeout": Cause(
        "The box took too long to start or to stop.",
        "Take the largest decks off the card.",
        "It took too long",
    ),
}


def of_failure(log: str, result: str, status: str) -> Cause:
    """Why the service ended, given what it logged in that run, once that has been cleared."""
    known = (cause for sign, cause in BY_LOG.items() if re.search(sign, log, re.MULTILINE))
    if cause := BY_ENDING.get(status) or BY_ENDING.get(result) or next(known, None):
        return cause
    if status == "2":
        place = found[0] if (found := SETTINGS_LINE.search(log)) else "the settings or the unit's flags"
        return Cause(
            f"There is a mistake in {place}.", "Mend it. sandless-mistakes.txt says more.", is_on_panel=True
        )
    if "Traceback" not in log and (fault := re.search(r"^sandless: (.*?\.)(?: (.*))?$", log, re.MULTILINE)):
        return Cause(
            f"The box cannot start: {fault[1]}",
            fault[2] or INSTALL_AGAIN,
            "It cannot start",
            "is busy" in fault[1],
        )
    if "Traceback" in log:
        return Cause(
            "The box stopped because of a bug, or a damaged file.",
            f"{INSTALL_AGAIN} {SEND_IT}",
            "A bug, or a bad file",
        )
    return Cause(
        f"The box was ended from outside ({result}, {status}).",
        f"Check the power supply. {SEND_IT}",
        "Ended from outside",
    )


def of_failed_install(log: str) -> Cause:
    if re.search("No space left on device|Read-only file system", log):
        return BAD_CARD
    reasons = re.findall(r"^(?:ERROR|E|install\.sh): (.*)", log, re.MULTILINE) or ["sandless.log says why."]
    cure = "It needs 64-bit Raspberry Pi OS Lite, Bookworm or Trixie. If this is one, put the card in your "
    cure += "computer, run `sandless card` again, and eject the card before you pull it out."
    return Cause(f"The install did not finish: {reasons[0]}", cure, "The install failed")


def of_no_panel(findings: str) -> Cause:
    what = "No panel was found, so the screen is dark."
    if found := _first_failure(findings):
        return Cause(f"{what} {found.what}", found.cure)
    return Cause(what, "It has answered since, so look for a loose wire between the panel and the Pi.")


def of_request(findings: str) -> Cause:
    what = "This report was asked for under Setup."
    if found := _first_failure(findings):
        return Cause(f"{what} {found.what}", found.cure)
    return Cause(f"{what} The doctor found nothing wrong.", "None is needed, unless the log below shows one.")


def _first_failure(findings: str) -> Cause | None:
    """The doctor's first failed check. Its cures are the indented lines under it."""
    found = re.search(r"^FAIL  (.{13})(.*)((?:\n +.*)*)", findings, re.MULTILINE)
    return found and Cause(f"{found[1].strip()}: {found[2]}", " ".join(found[3].split()) or INSTALL_AGAIN)
