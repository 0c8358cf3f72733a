"""The host's Wi-Fi page: what the box is on, and moving it to another network."""

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.settings.country import country_code
from sandless.settings.wifi import KINDS, Network
from sandless.web.jobs.resources import Resources
from sandless.wifi.switch import trouble_in


def show(box: Resources) -> Json:
    attempt = box.wifi.attempt
    found = box.wifi.look()
    trouble = trouble_in(found)
    return {
        "on": found.get("on"),
        "nearby": found.get("nearby", []),
        "country": found.get("country", ""),
        "why_not": trouble and trouble.sentence,
        "attempt": attempt and attempt._asdict() | {"trouble": attempt.trouble and attempt.trouble.sentence},
    }


def join(box: Resources, network: Network) -> dict[str, str]:
    """Begins to, or gives the mistakes by field."""
    mistakes = {
        field: f"It must be {KINDS[field].wanted}."
        for field, text in network._asdict().items()
        if not KINDS[field].holds(text)
    }
    if not network.name:
        mistakes["name"] = "Give the network's name."
    if not network.country.strip():
        mistakes["country"] = f"It must be {KINDS['country'].wanted}."
    if not mistakes:
        if box.loop.navigation.turn_runs:
            raise Refusal("Phones lose the box while it moves. Pause first, or wait until this turn ends.")
        box.wifi.join(network._replace(country=country_code(network.country)))
    return mistakes
