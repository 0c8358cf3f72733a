"""The end of the box's log, and how it is cleared of anything that a person typed."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from .system import BOOT, output, read

MOST_LINES = 200
JOURNAL_TIMEOUT = 10  # seconds
LEFT_OUT = "(left out, since it may hold a name or a word)"

# A line is left out unless it begins as one of these, so a new kind of line cannot leak.
HARMLESS = re.compile(
    r"sandless: |the display |the pages|a page failed|could not |not saving to |saving to |Wi-Fi: |Report: "
    r"|Traceback |During handling |The above exception |Exception in thread |Fatal Python error"
    r"|(Import|ModuleNotFound|Syntax|Memory|OS|Permission|FileNotFound|EOF)Error"
    r"|\+ |== |ERROR: |E: |install\.sh: |fsck\.fat "
)
FRAME = re.compile(r'  File "[^"]*", line \d+(, in \S+)?$')
EXCEPTION = re.compile(r"[\w.]+(Error|Exception|Refusal|Mistake)(?=: |$)")
SETTINGS_LINE = re.compile(r"/\S*/(sandless|box|learnt|house-rules)\.yaml(:\d+)?(?=: )")
MODULE = re.compile(r"(Import|ModuleNotFound)Error")
QUOTED = re.compile(r"""(?<!\w)["'].*["']|\S*/decks/.*""")


class Line(NamedTuple):
    text: str
    seconds: float | None = None  # since the Pi was switched on
    is_systemds: bool = False


def journal() -> list[Line]:
    """What the box's units have logged since the Pi was switched on."""
    limit = time.monotonic() + JOURNAL_TIMEOUT  # the box may fail before the journal has started
    while output("systemctl", "is-active", "systemd-journald") == "activating" and time.monotonic() < limit:
        time.sleep(0.2)
    output("journalctl", "--sync")
    printed = output("journalctl", "--boot", "--unit=sandless*", f"--lines={MOST_LINES}", "--output=json")
    entries = (json.loads(each) for each in printed.split("\n") if each.startswith("{"))
    return [
        Line(entry["MESSAGE"], int(entry["__MONOTONIC_TIMESTAMP"]) / 1e6, entry.get("_PID") == "1")
        for entry in entries
        if isinstance(entry.get("MESSAGE"), str)  # otherwise it is not text
    ]


def installers() -> list[Line]:
    """What the latest install from the card has logged."""
    latest = "== " + read(BOOT / "sandless.log").rpartition("== Installing")[2].strip()
    return [Line(text) for text in latest.split("\n")[-MOST_LINES:]]


def latest_run(lines: list[Line]) -> list[Line]:
    """Those since the box last failed. systemd logs this failure only once the report is written."""
    ends = [n for n, line in enumerate(lines) if line.text.startswith("sandless.service: Failed with result")]
    return lines[ends[-1] + 1 :] if ends else lines


def cleared(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, without any password, code, name or word."""
    follows_frame = False
    for line in lines:
        is_code = follows_frame and line.text.startswith("    ")
        follows_frame = is_code or bool(FRAME.match(line.text))
        yield line if line.is_systemds or follows_frame else line._replace(text=_cleared(line.text))


def _cleared(text: str) -> str:
    if HARMLESS.match(text):
        return text if MODULE.match(text) else QUOTED.sub("...", text)
    if start := SETTINGS_LINE.match(text) or EXCEPTION.match(text):
        return f"{start[0]}: {LEFT_OUT}"
    return LEFT_OUT


def printed(lines: Iterable[Line]) -> str:
    """Each with its time. A line that repeats is given once."""
    firsts = (next(same) for _, same in groupby(lines, key=lambda line: line.text))
    return "\n".join(
        each.text if each.seconds is None else f"{each.seconds:8.1f}  {each.text}" for each in firsts
    )
