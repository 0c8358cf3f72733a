"""`sandless wifi up|down|serve`: what the Wi-Fi's units run, as root."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from sandless.log import log
from sandless.settings.wifi import Network
from sandless.wifi import hotspot, joining
from sandless.wifi.trouble import WifiError

LARGEST_REQUEST = 4096


def main(verb: str) -> int:
    if "STATE_DIRECTORY" not in os.environ or verb not in ("up", "down", "serve"):
        log(
            "sandless: only the box's own units run this. Set `wifi` in the settings, or use the host's page."
        )
        return 2
    state = Path(os.environ["STATE_DIRECTORY"])
    try:
        if verb == "serve":
            print(json.dumps(answer(json.loads(sys.stdin.readline(LARGEST_REQUEST)), state)))
        elif verb == "up":
            hotspot.up(Path(os.environ["RUNTIME_DIRECTORY"]), state)
        else:
            hotspot.down(Path(os.environ["RUNTIME_DIRECTORY"]))
    except WifiError as error:
        log(f"Wi-Fi: {error.trouble.sentence}")
        return 1
    return 0


def answer(request: list[Any], state: Path) -> dict[str, object]:
    """Does one thing that the box asks over sandless-wifi.socket."""
    verb, network = request[0], Network(*request[1])
    try:
        match verb:
            case "look":
                return joining.look()
            case "find":
                return {"is_found": joining.is_on_a_known_network()}
            case "join":
                joining.Joiner(state).join(network)
            case "start":
                joining.Joiner(state).start(network)
    except WifiError as error:
        return {"trouble": error.trouble.name}
    return {}
