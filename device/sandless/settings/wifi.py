"""The network to join, as the settings or the host's page give it."""

import re
from typing import NamedTuple

from sandless.gamekit.settings import Exact, Setting, Values
from sandless.settings.country import WANTED, country_code, is_country


class Network(NamedTuple):
    name: str = ""
    password: str = ""  # none for an open network
    country: str = ""


def _is_password(text: str) -> bool:
    is_key = re.fullmatch("[0-9a-fA-F]{64}", text)
    return not text or bool(is_key or (8 <= len(text.encode()) <= 63 and not re.search("[\0-\x1f]", text)))


KINDS = {
    "name": Exact(lambda text: len(text.encode()) <= 32, "at most 32 characters, and fewer with accents"),
    "password": Exact(_is_password, "from 8 to 63 characters, or empty for an open network"),
    "country": Exact(lambda text: not text.strip() or is_country(text), WANTED),
}
WIFI = (
    Setting("wifi.name", KINDS["name"], "The Wi-Fi network for an installed box to join"),
    Setting("wifi.password", KINDS["password"], "Its password", is_secret=True),
    Setting("wifi.country", KINDS["country"], "The country that the box is in, for its radio"),
)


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
