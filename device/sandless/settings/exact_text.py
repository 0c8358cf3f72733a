"""Guards text that must be kept to the letter, since YAML cuts some of it short without a word."""

import re
from collections.abc import Iterable
from functools import partial

from sandless.files.mistakes import Findings, Where
from sandless.gamekit.settings import Exact, Setting

# Left uncompiled, to spare the launch.
SECTION = r"(?im)^{} *:.*\n(?:(?:[ #].*)?\n)*"
LINE = r"(?im)^( +{} *: +)(.*)"
WELL_QUOTED = r"""('([^']|'')*'|"([^"\\]|\\.)*")\s*(#.*)?"""
MISREAD = r"""['"‘’‚“”„!&*\[{|>%@`]|[^#]*: """
CUT_SHORT = "everything from the # is a comment. If that is wrong, put single quotes round it all."


def without_misread_text(text: str, table: Iterable[Setting], file: str, findings: Findings) -> str:
    """Empties any exact text that YAML would not take as it was typed, which makes it a mistake."""

    def checked(kind: Exact, section: re.Match[str], line: re.Match[str]) -> str:
        if not section.start() < line.start() < section.end() or re.fullmatch(WELL_QUOTED, line[2]):
            return line[0]
        if re.match(MISREAD, line[2]):
            return line[1]
        if " #" in line[2] and kind.holds(line[2].rstrip()):
            findings.warn(Where(file, text.count("\n", 0, line.start()) + 1), CUT_SHORT)
        return line[0]

    for setting in table:
        outer, _, key = setting.key.partition(".")
        if isinstance(setting.kind, Exact) and (section := re.search(SECTION.format(outer), f"{text}\n")):
            text = re.sub(LINE.format(key), partial(checked, setting.kind, section), text)
    return text
