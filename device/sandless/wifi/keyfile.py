"""Connection profiles, in NetworkManager's keyfile format.

A file is how a password reaches NetworkManager without being in a command's arguments, where every user
could read it.
"""

from collections.abc import Mapping

CHANNEL = 6  # left to itself NetworkManager may pick 13, which some phones cannot see

Sections = Mapping[str, Mapping[str, object]]


def client(uuid: str, name: str, password: str, security: str | None) -> str:
    """`security` is what a scan found, or None if the network is hidden or out of reach."""
    sections = _basics("sandless-trial", uuid, name, {"hidden": "true" if security is None else "false"})
    only_wpa3 = security is not None and "WPA3" in security and "WPA2" not in security
    secrets = {"key-mgmt": "sae" if only_wpa3 else "wpa-psk", "psk": _escaped(password)}
    return _written({**sections, "wifi-security": secrets} if password else sections)


def hotspot(uuid: str, name: str, password: str) -> str:
    """Some of the Pi's radios cannot be joined unless protected management frames are off, which is 1."""
    wpa2 = {"key-mgmt": "wpa-psk", "proto": "rsn", "pairwise": "ccmp", "group": "ccmp", "pmf": 1}
    return _written(
        {
            **_basics("sandless-hotspot", uuid, name, {"mode": "ap", "band": "bg", "channel": CHANNEL}),
            "wifi-security": wpa2 | {"psk": _escaped(password)},
            "ipv4": {"method": "shared"},
            "ipv6": {"method": "disabled"},
        }
    )


def _basics(label: str, uuid: str, name: str, wifi: Mapping[str, object]) -> Sections:
    """The name is given as its bytes' numbers, so that no character in it means anything."""
    return {
        "connection": {"id": label, "uuid": uuid, "type": "wifi", "autoconnect": "false"},
        "wifi": {"ssid": "".join(f"{byte};" for byte in name.encode()), **wifi},
    }


def _escaped(text: str) -> str:
    return text.translate(str.maketrans({"\\": r"\\", " ": r"\s", "\n": r"\n", "\r": r"\r", "\t": r"\t"}))


def _written(sections: Sections) -> str:
    return "".join(
        f"[{name}]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())
        for name, keys in sections.items()
    )
