"""The network to join, as the settings or the host's page give it."""

import re
from typing import NamedTuple

from sandless.files.mistakes import Findings, Where
from sandless.gamekit.settings import Exact, Setting, Values

# Left uncompiled, to spare the launch.
SECTION = r"(?im)^wifi *:.*\n(?:(?:[ #].*)?\n)*"
TEXT_LINE = r"(?im)^( +(?:name|password) *: +)(.*)"
WELL_QUOTED = r"""('([^']|'')*'|"([^"\\]|\\.)*")\s*(#.*)?"""
MISREAD = r"""['"‘’‚“”„!&*\[{|>%@`]|[^#]*: """


class Network(NamedTuple):
    name: str = ""
    password: str = ""  # none for an open network
    country: str = ""


def _is_password(text: str) -> bool:
    is_key = re.fullmatch("[0-9a-fA-F]{64}", text)
    return not text or bool(is_key or (8 <= len(text.encode()) <= 63 and not re.search("[\0-\x1f]", text)))


def country_code(text: str) -> str:
    return text.strip().upper().replace("UK", "GB")


KINDS = {
    "name": Exact(lambda text: len(text.encode()) <= 32, "at most 32 characters, and fewer with accents"),
    "password": Exact(_is_password, "from 8 to 63 characters, or empty for an open network", is_secret=True),
    "country": Exact(lambda text: re.fullmatch("([A-Z]{2})?", country_code(text)), "two letters, such as GB"),
}
WIFI = (
    Setting("wifi.name", KINDS["name"], "The Wi-Fi network for an installed box to join"),
    Setting("wifi.password", KINDS["password"], "Its password"),
    Setting("wifi.country", KINDS["country"], "The country that the box is in, for its radio"),
)


def without_misread_text(text: str, file: str, findings: Findings) -> str:
    """Empties any name or password that YAML would not take as it was typed, which makes it a mistake."""
    if not (section := re.search(SECTION, f"{text}\n")):
        return text

    def checked(line: re.Match[str]) -> str:
        if not section.start() < line.start() < section.end() or re.fullmatch(WELL_QUOTED, line[2]):
            return line[0]
        if re.match(MISREAD, line[2]):
            return line[1]
        if " #" in line[2]:
            what = "everything from the # is a comment. If that is wrong, put single quotes round it all."
            findings.warn(Where(file, text.count("\n", 0, line.start()) + 1), what)
        return line[0]

    return re.sub(TEXT_LINE, checked, text)


def doubt_network(values: Values) -> None:
    section = values.section("wifi")
    if section.get("password") and not (section.get("name") or section.refused):
        values.findings.warn(section.where, "wifi has a password but no name, so no network is joined.")


def read_network(values: Values) -> Network:
    """With a mistake in any part, it has no name, and so is not tried."""
    section = values.section("wifi")
    network = Network(**section.plain())
    return network._replace(
        name="" if section.refused else network.name, country=country_code(network.country)
    )
